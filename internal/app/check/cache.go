package check

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/kazami/kazami/internal/app/capture"
	"github.com/kazami/kazami/internal/app/check/baseline"
	"github.com/kazami/kazami/internal/app/check/inputs"
	"github.com/kazami/kazami/internal/app/check/photo"
	"github.com/kazami/kazami/internal/app/check/pixels"
	"github.com/kazami/kazami/internal/app/check/report"
	"github.com/kazami/kazami/internal/app/check/state"
	"github.com/kazami/kazami/internal/app/check/suite"
)

// cache remembers shots that passed, in a file each, with all that the outcome depended on.
type cache struct {
	folder, suite string
	setting       string // the build and the driver
	verifier      *inputs.Verifier
}

type cacheEntry struct {
	Key        string             `json:"key"` // of the setting and the shot
	Baseline   string             `json:"baseline"`
	Facts      []inputs.Fact      `json:"facts"`
	Files      []state.File       `json:"files"`
	Identical  bool               `json:"identical"`
	Difference *pixels.Difference `json:"difference"`
	Measure    string             `json:"measure"`
	Warnings   []string           `json:"warnings"`
	Thumbnail  []byte             `json:"thumbnail"`
}

// build returns a digest of the running program. A version would miss changes in a build from source.
var build = sync.OnceValues(func() (string, error) {
	path, err := os.Executable()
	if err != nil {
		return "", err
	}
	program, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer func() { _ = program.Close() }() // it was only read
	sum := sha256.New()
	_, err = io.Copy(sum, program)
	return fmt.Sprintf("%x", sum.Sum(nil)), err
})

// skipCached settles the shots that the cache vouches for, and returns the others.
func (r *run) skipCached(ctx context.Context, photographer Photographer) (pending []int, err error) {
	if r.Cache != "" {
		if err := r.openCache(photographer); err != nil {
			return nil, fmt.Errorf("the cache %s: %w", r.Cache, err)
		}
	}
	entries := make([]*cacheEntry, len(r.shots))
	var lookups errgroup.Group
	lookups.SetLimit(runtime.GOMAXPROCS(0))
	for i := 0; r.cache != nil && i < len(r.shots); i++ {
		lookups.Go(func() error {
			if ctx.Err() == nil {
				entries[i] = r.cache.lookUp(r.shots[i])
			}
			return ctx.Err()
		})
	}
	if err := lookups.Wait(); err != nil {
		return nil, err
	}
	for i, entry := range entries {
		if entry == nil || r.Update == UpdateAll && !entry.Identical {
			pending = append(pending, i)
			continue
		}
		result := &r.report.Shots[i]
		result.Status, result.Cached, result.BaselineSum = report.Passed, true, entry.Baseline
		result.Difference, result.Measure, result.Warnings, result.Thumbnail = entry.Difference, entry.Measure, entry.Warnings, entry.Thumbnail
		r.finish(i, time.Now(), &state.State{Renderer: r.report.Renderer, Files: entry.Files})
	}
	return pending, nil
}

func (r *run) openCache(photographer Photographer) error {
	if err := os.MkdirAll(r.Cache, 0o777); err != nil {
		return err
	}
	program, err := build()
	if err != nil {
		return err
	}
	if driver, err := photographer.Driver(); err == nil { // else every shot will say why not
		r.report.Renderer = driver.Renderer
		r.cache = &cache{r.Cache, r.report.Suite, fmt.Sprintf("%s %q", program, driver), inputs.NewVerifier(capture.Files(), filepath.Dir(r.report.Suite), r.Env)}
	}
	return nil
}

// place returns a shot's file, which a later outcome replaces so that the cache does not grow, and the key that is valid now.
func (c *cache) place(shot suite.Shot) (file, key string) {
	name := sha256.Sum256(fmt.Appendf(nil, "%q %q", filepath.Base(c.suite), shot.Name))
	return filepath.Join(c.folder, fmt.Sprintf("%x.json", name[:16])), fmt.Sprintf("%x", sha256.Sum256([]byte(c.setting+shot.Key())))
}

// lookUp returns nil unless the shot passed with everything as it is now.
func (c *cache) lookUp(shot suite.Shot) *cacheEntry {
	var entry cacheEntry
	file, key := c.place(shot)
	if data, err := os.ReadFile(file); err != nil || json.Unmarshal(data, &entry) != nil || entry.Key != key {
		return nil
	}
	if stored, _ := baseline.Read(shot.Baseline); stored == nil || baseline.Sum(stored) != entry.Baseline || !c.verifier.Hold(entry.Facts) {
		return nil
	}
	return &entry
}

func (c *cache) remember(shot suite.Shot, result report.Shot, taken photo.Photo, identical bool) {
	if shot.UI { // the panels show more of the machine than is tracked
		return
	}
	file, key := c.place(shot)
	entry := cacheEntry{key, result.BaselineSum, taken.Facts, taken.State.Files, identical, result.Difference, result.Measure, result.Warnings, result.Thumbnail}
	if result.Status == report.Updated {
		entry.Baseline, entry.Difference, entry.Measure = result.ActualSum, &pixels.Difference{}, ""
	}
	if data, err := json.Marshal(entry); err == nil {
		_ = os.Remove(file)                 // it may be a link, or not there
		_ = os.WriteFile(file, data, 0o666) // an entry that is missing or cut short only costs a drawing
	}
}
