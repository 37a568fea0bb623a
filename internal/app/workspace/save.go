package workspace

import (
	"cmp"
	"fmt"
	"os"

	"github.com/kazami/kazami/internal/app/atomicfile"
	"github.com/kazami/kazami/internal/app/capture"
	"github.com/kazami/kazami/internal/app/export"
	"github.com/kazami/kazami/internal/app/pipe"
	"github.com/kazami/kazami/internal/core/asset"
	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/loaders"
	"github.com/kazami/kazami/loaders/tomlfile"
	"github.com/kazami/kazami/ui/host"
)

// Save is that of host.Host.
func (w *Workspace) Save(path string) error {
	if !isSceneFile(path) {
		return fmt.Errorf("%s: the name of a scene must end in %s", path, asset.SceneExtension)
	}
	if err := w.writeScene(path); err != nil {
		return err
	}
	w.session.SetModified(false)
	w.origin = originOf(capture.Source{Inputs: []string{path}})
	w.remember(w.origin.inputs)
	w.drafts.clear(w.writer)
	w.say(engine.LevelInfo, host.N("Saved %s"), path)
	return nil
}

func (w *Workspace) writeScene(path string) error {
	doc, keeper := w.session.Document(), pipe.Keeper{Cache: w.session.Cache(), Output: path}
	doc.MapFiles(keeper.Keep)
	data, err := doc.Encode(path)
	if err = cmp.Or(keeper.Err, err); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	guard := export.Guard(w.session.Scene())
	guard.StartsFrom(path) // the window has asked
	if err := guard.Check(path); err != nil {
		return err
	}
	return atomicfile.Write(path, data)
}

// ChangedElsewhere is that of host.Host.
func (w *Workspace) ChangedElsewhere() bool {
	now := contentOf(w.origin.path)
	return now != "" && now != w.origin.known[w.origin.path]
}

// reproducible returns inputs that give the document. If none do, it stores the document as a new
// scene file named after stem, and returns that as stored too.
func (w *Workspace) reproducible(stem string) (inputs []string, stored string, err error) {
	if !w.session.Modified() && len(w.changedScenes()) == 0 {
		return w.origin.inputs, "", nil
	}
	return w.storeScene(stem)
}

// storeScene is reproducible that always stores the document.
func (w *Workspace) storeScene(stem string) (inputs []string, stored string, err error) {
	stored = stem + asset.SceneExtension
	for n := 2; exists(stored); n++ {
		stored = fmt.Sprintf("%s-%d%s", stem, n, asset.SceneExtension)
	}
	return []string{stored}, stored, w.writeScene(stored)
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// Files is that of host.Host.
func (*Workspace) Files() loaders.Files { return capture.Files() }

// WriteFile is that of host.Host.
func (w *Workspace) WriteFile(path string, data []byte) error {
	if err := w.checkOutput(atomicfile.KindOf(path, data), path); err != nil {
		return err
	}
	if host.HasExtension(path, asset.PresetExtension) {
		data = tomlfile.CommentsOf([]byte(contentOf(path))).AddTo(data)
	}
	return atomicfile.Write(path, data)
}

func (w *Workspace) checkOutput(kind atomicfile.Kind, path string) error {
	if host.HasExtension(path, asset.PresetExtension) { // presets are read by the scene, and saved by the window too
		return new(atomicfile.Guard).CheckAs(kind, path)
	}
	return export.Guard(w.session.Scene()).CheckAs(kind, path)
}
