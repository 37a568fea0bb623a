package workspace

import (
	"cmp"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gofrs/flock"

	"github.com/kazami/kazami/internal/app/atomicfile"
	"github.com/kazami/kazami/internal/app/capture"
	"github.com/kazami/kazami/internal/core/asset"
	"github.com/kazami/kazami/internal/core/document"
	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/ui/host"
)

const lockExtension = ".lock"

// draft is a scene file of unsaved work. A running program holds a lock beside it, which the
// system lets go when the program ends in any way.
type draft struct {
	stem string
	lock *flock.Flock
	host.Draft
	heading draftHeading
}

// draftHeading is a comment on a draft's first line.
type draftHeading struct {
	Name, Path string
	Take       string // as a cue file beside the draft
}

func (d *draft) file() string { return d.stem + asset.SceneExtension }

func (d *draft) release() {
	_ = d.lock.Close() // it holds nothing
	if !exists(d.file()) {
		_ = os.Remove(d.lock.Path()) // a lock that stays is swept by the next run
	}
}

func (d *draft) remove() error {
	if err := os.Remove(d.file()); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

func claim(stem string) (*draft, error) {
	lock := flock.New(stem + lockExtension)
	if locked, err := lock.TryLock(); !locked {
		return nil, cmp.Or(err, fmt.Errorf("%s: another program holds it", lock.Path()))
	}
	return &draft{stem: stem, lock: lock}, nil
}

type drafts struct {
	folder  string
	own     *draft
	heading draftHeading
	written *document.Document // what own holds, or nil
	orphans []*draft           // the latest first
}

// claimOrphans takes the drafts of programs that are no longer running.
func (d *drafts) claimOrphans() {
	entries, _ := os.ReadDir(d.folder) // there may never have been a draft
	for _, entry := range entries {
		stem, isLock := strings.CutSuffix(entry.Name(), lockExtension)
		if !isLock {
			continue
		}
		orphan, err := claim(filepath.Join(d.folder, stem))
		if err != nil {
			continue
		}
		info, err := os.Stat(orphan.file())
		if err != nil {
			orphan.release()
			continue
		}
		line, _, _ := strings.Cut(contentOf(orphan.file()), "\n")
		_ = json.Unmarshal([]byte(strings.TrimLeft(line, "#!")), &orphan.heading) // without one it is nameless
		orphan.Draft = host.Draft{ID: stem, Name: orphan.heading.Name, Time: info.ModTime()}
		d.orphans = append(d.orphans, orphan)
	}
	slices.SortFunc(d.orphans, func(a, b *draft) int { return b.Time.Compare(a.Time) })
}

func (d *drafts) offered() (list []host.Draft) {
	for _, orphan := range d.orphans {
		list = append(list, orphan.Draft)
	}
	return list
}

// take removes an orphan from the list, and returns nil if it is not there.
func (d *drafts) take(id string) *draft {
	at := slices.IndexFunc(d.orphans, func(orphan *draft) bool { return orphan.ID == id })
	if at < 0 {
		return nil
	}
	orphan := d.orphans[at]
	d.orphans = slices.Delete(d.orphans, at, at+1)
	return orphan
}

func (d *drafts) write(writer *backgroundWriter, heading draftHeading, doc *document.Document) (err error) {
	if d.own == nil {
		if err := os.MkdirAll(d.folder, 0o700); err != nil {
			return err
		}
		if d.own, err = claim(filepath.Join(d.folder, rand.Text())); err != nil {
			return err
		}
	}
	if param.Equal(&doc, &d.written) && heading == d.heading {
		return nil
	}
	d.written, d.heading = doc, heading
	file := d.own.file()
	writer.put(file, func() error { // a long timeline takes several frames' time to encode
		line, _ := json.Marshal(heading) // strings always encode
		body, err := doc.Encode(file)
		if err != nil {
			return err
		}
		return atomicfile.Write(file, fmt.Appendf(nil, "#! %s\n%s", line, body))
	})
	return nil
}

func (d *drafts) clear(writer *backgroundWriter) {
	if d.written != nil {
		d.written = nil
		writer.put(d.own.file(), d.own.remove)
	}
}

func (d *drafts) release() {
	for _, held := range append(d.orphans, d.own) {
		if held != nil {
			held.release()
		}
	}
	d.own, d.written, d.orphans = nil, nil, nil
}

func (w *Workspace) autosave() {
	if w.drafts.folder == "" {
		return
	}
	take := w.session.UnsavedTake()
	if !w.session.Modified() && len(take) == 0 {
		w.drafts.clear(w.writer)
		return
	}
	heading := draftHeading{Name: w.origin.name}
	if w.origin.path != "" {
		heading.Path = absolute(w.origin.path)
	}
	doc := w.session.Document()
	doc.Cues, heading.Take = asSent(doc.Cues), string(message.FormatCues(filepath.Join(w.drafts.folder, "take"), asSent(take)))
	if err := w.drafts.write(w.writer, heading, doc); err != nil {
		w.drafts.folder = ""
		w.say(engine.LevelWarning, host.N("Autosave is off. %s"), err.Error())
	}
}

// asSent returns cues that name their files on the disk, where a program has sent copies that end with this run.
func asSent(cues []message.Cue) []message.Cue {
	cues = slices.Clone(cues)
	for i, cue := range cues {
		cues[i].Message, cues[i].SentAs = message.Sent(cue.Message, cue.SentAs), ""
	}
	return cues
}

// keepEditsSince offers as a draft any edits that were made while another scene was loading,
// since nobody has been asked about those.
func (w *Workspace) keepEditsSince(before *document.Document) {
	if !w.session.Modified() || document.Same(w.session.Document(), before) {
		return
	}
	w.autosave()
	if kept := w.drafts.own; w.drafts.written != nil {
		w.writer.flush()
		w.drafts.own, w.drafts.written = nil, nil
		kept.release()
		w.drafts.claimOrphans()
	}
}

// DropDraft is that of host.Host.
func (w *Workspace) DropDraft(id string, discard bool) {
	orphan := w.drafts.take(id)
	if orphan == nil {
		return
	}
	if discard {
		w.fail(orphan.remove())
	}
	orphan.release()
}

// Recover is that of host.Host. A draft that does not open stays on the disk.
func (w *Workspace) Recover(id string) {
	orphan := w.drafts.take(id)
	if orphan == nil {
		return
	}
	w.open(capture.Source{Inputs: []string{orphan.file()}, NoPhysics: !w.session.Scene().Physics()}, func(err error) {
		if w.fail(err); err != nil {
			orphan.release()
			return
		}
		if w.origin = (origin{name: orphan.heading.Name}); orphan.heading.Path != "" {
			w.origin = originOf(capture.Source{Inputs: []string{orphan.heading.Path}})
		}
		take, err := message.ParseCues(orphan.file(), []byte(orphan.heading.Take))
		w.fail(err)
		w.session.RestoreTake(take)
		w.session.SetModified(true)
		w.drafts.clear(w.writer)
		if w.writer.flush(); w.drafts.own != nil {
			w.drafts.own.release()
		}
		w.drafts.own, w.drafts.written = orphan, &document.Document{} // the next autosave writes it anew
	})
}
