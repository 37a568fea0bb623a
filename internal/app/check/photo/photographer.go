// Package photo renders shots, and finds what would make a picture worthless as a baseline.
package photo

import (
	"context"
	"image"
	"path/filepath"
	"slices"
	"sync"

	"github.com/kazami/kazami/internal/app/capture"
	"github.com/kazami/kazami/internal/app/check/baseline"
	"github.com/kazami/kazami/internal/app/check/inputs"
	"github.com/kazami/kazami/internal/app/check/state"
	"github.com/kazami/kazami/internal/app/check/suite"
	"github.com/kazami/kazami/internal/core/asset"
	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/internal/picture/overlay"
	"github.com/kazami/kazami/render"
)

// Photo is a rendered shot and what was learnt on the way.
type Photo struct {
	baseline.Picture
	Warnings []string // the scene's own
	Findings []Finding
	Unmet    []string // one line for each requirement that does not hold
	Facts    []inputs.Fact
}

// Photographer renders the shots of a suite with one OpenGL context. It keeps the latest scene, so
// that a later shot of the same timeline carries on from there, and the files of the latest first input.
type Photographer struct {
	suite  string
	env    capture.Env
	studio *capture.Studio

	firstInput string
	tracker    *inputs.Tracker
	cache      *asset.Cache
	digests    state.Digests

	timeline string
	scene    *engine.Scene
	failure  error // of the timeline: it also fails every later shot
	log      *log
	scan     scan
}

// New starts to open a context for the suite at a path. If that fails, every shot says so.
func New(suitePath string, env capture.Env) *Photographer {
	return &Photographer{suite: suitePath, env: env, studio: capture.NewStudio()}
}

// Close releases the context.
func (p *Photographer) Close() { p.studio.Close() }

// Driver is that of capture.Studio.
func (p *Photographer) Driver() (capture.Driver, error) { return p.studio.Driver() }

// FirstInput is what shots must have in common to share their loaded files.
func FirstInput(shot suite.Shot) string {
	if len(shot.Inputs) == 0 {
		return ""
	}
	return shot.Inputs[0]
}

// Take renders one shot.
func (p *Photographer) Take(ctx context.Context, shot suite.Shot) (photo Photo, err error) {
	var frames []*image.NRGBA
	var states []*state.State
	modelSeen := false
	for _, step := range shot.Steps() {
		err := p.advance(ctx, shot, step)
		if photo.Warnings = slices.Clone(p.log.warnings); err != nil {
			return photo, err
		}
		driver, err := p.Driver()
		if err != nil {
			return photo, err
		}
		// Before drawing, which lets go of the textures' pixels.
		states = append(states, state.Record(p.scene, shot, driver.Renderer, p.digests))
		frame, seen, err := p.draw(shot)
		if err != nil {
			return photo, err
		}
		frames, modelSeen = append(frames, frame), modelSeen || seen
		photo.Findings = append(photo.Findings, missingTextures(p.scene)...)
	}
	if photo.Image = frames[0]; shot.Filmstrip != nil {
		photo.Image = filmstrip(shot, frames)
	}
	photo.State = states[len(states)-1]
	photo.State.Suite, photo.State.Earlier = filepath.Base(p.suite), states[:len(states)-1]
	photo.State.Cues = []string{}
	for _, cue := range slices.Concat(p.scene.Document().Cues, shot.Cues) {
		if cue.Step <= shot.Step {
			cue.Message = cue.Message.Relative(filepath.ToSlash(filepath.Dir(p.suite)))
			photo.State.Cues = append(photo.State.Cues, cue.String())
		}
	}
	photo.State.Files, photo.Facts = p.tracker.Report()
	photo.Findings = distinct(slices.Concat(p.log.findings, photo.Findings, cueFindings(shot, p.scene), viewFindings(shot, modelSeen)))
	clips, err := p.unmetClipping(ctx, shot)
	photo.Unmet = append(p.unmet(shot), clips...)
	return photo, err
}

func (p *Photographer) advance(ctx context.Context, shot suite.Shot, step int) error {
	if shot.Timeline != p.timeline || p.log == nil || p.scene != nil && p.scene.Now() > step {
		p.open(shot)
	}
	for p.failure == nil && p.scene.Now() < step {
		if err := ctx.Err(); err != nil {
			return err
		}
		p.failure = p.scene.Step()
	}
	return p.failure
}

func (p *Photographer) open(shot suite.Shot) {
	if p.cache == nil || FirstInput(shot) != p.firstInput {
		if p.cache != nil {
			p.studio.Unload()
		}
		p.tracker = inputs.NewTracker(capture.Files(), filepath.Dir(p.suite), p.env)
		p.firstInput, p.cache, p.digests = FirstInput(shot), asset.NewCache(p.tracker), state.Digests{}
	}
	p.tracker.BeginScene()
	for _, file := range shot.CueFiles {
		_, _ = p.tracker.ReadFile(filepath.ToSlash(file)) // only so that a change in it can be named
	}
	p.timeline, p.log = shot.Timeline, newLog(shot.Cues)
	p.scene, p.failure = shot.Source().Open(p.cache, engine.Options{NoMusic: true, OnNote: p.log.note, Env: p.tracker.Getenv, OnFile: p.tracker.Use})
}

// panels guards ImGui, which has one context for the whole process.
var panels sync.Mutex

// draw returns the scene as it is now, and whether a model shows.
func (p *Photographer) draw(shot suite.Shot) (picture *image.NRGBA, modelSeen bool, err error) {
	options := render.Options{Width: shot.Size.X, Height: shot.Size.Y, Transparent: shot.Transparent, Overlay: overlay.Options{Shown: shot.Overlays}, BuiltInFont: true}
	var camera *engine.Camera
	if shot.Camera != (suite.Camera{}) {
		camera = new(shot.Camera.ApplyTo(p.scene.Camera()))
	}
	watched := options
	watched.ModelSeen = &modelSeen
	if picture, err = p.studio.Picture(p.scene, camera, watched); err != nil || !shot.UI {
		return picture, modelSeen, err
	}
	source := shot.Source()
	source.Env = p.env
	session, err := source.PlaySession(p.cache, p.scene.Now())
	if err != nil {
		return nil, false, err
	}
	defer session.Close()
	if camera != nil {
		session.Look(*camera)
	}
	panels.Lock()
	defer panels.Unlock()
	picture, err = p.studio.Panels(session, options)
	return picture, modelSeen, err
}
