package document

import (
	"fmt"
	"slices"
	"strings"

	"github.com/kazami/kazami/internal/core/asset"
	"github.com/kazami/kazami/rig"
)

// Opening says how inputs are added to a document.
type Opening struct {
	Cache   *asset.Cache
	Model   string   // the alias that motions go to until a model is named
	Verify  Verifier // of scene files; with none they may name what is not there
	NoMusic bool     // a song need only be there
	// FindTempo listens to a song among the inputs, which takes up to a second.
	FindTempo bool
}

// Add loads inputs into the document: models, motions and poses, an .mdf or .fst script, preset
// files, scene files, ZIP archives of these and "demo:NAME". A stage among several models becomes
// scenery. A motion plays on the model before it; with none, on the opening's model, or else on
// the next. After an error the document is unchanged.
//
// An empty document takes the solver of the first scene file. Otherwise a file's models keep that for themselves.
func (d *Document) Add(how Opening, inputs ...string) error {
	asset.ForgetFailures(how.Cache)
	o := opener{loader: asset.Loader{Cache: how.Cache}, verify: how.Verify, noMusic: how.NoMusic, doc: d.Clone(), model: how.Model, solverOpen: d.isEmpty()}
	if err := o.addAll(inputs); err != nil {
		return err
	}
	o.markStages(d)
	if len(o.waiting) > 0 {
		return fmt.Errorf("%s: there is no model to play it on; name a .pmd or .pmx file before it", o.waiting[0].File)
	}
	o.joinDance(d)
	if len(d.Models) > 0 { // a list of inputs alone, as suites and recordings store it, leaves all at the origin
		o.standApart()
	}
	if how.FindTempo {
		if err := o.findTempo(d); err != nil {
			return err
		}
	}
	*d = *o.doc
	return nil
}

func (d *Document) isEmpty() bool { return len(d.Models) == 0 && d.Script == "" }

type opener struct {
	loader  asset.Loader
	verify  Verifier
	noMusic bool
	doc     *Document
	model   string        // that motions go to
	waiting []*asset.Clip // motions that came before any model

	played     [][2]string // the model and the alias of each layer that has been added
	hasScene   bool        // a scene file is among the inputs
	solverOpen bool        // no scene file has chosen the solver yet
	crowded    bool        // the scene may come to have several models
	latest     string      // the model that was added last
	added      []string    // the models that came from model files
	stages     []string    // the models that are taken for scenery

	recordings []string // the inputs that recordings have brought
}

func (o *opener) addAll(inputs []string) error {
	inputs, err := asset.ExpandArchives(asset.Files(o.loader.Cache), inputs)
	if err != nil {
		return err
	}
	o.crowded = o.crowded || len(o.doc.Models) > 0 || o.doc.Script != "" || len(slices.DeleteFunc(slices.Clone(inputs), bringsNoModel)) > 1
	for _, input := range inputs {
		if err := o.add(input); err != nil {
			return err
		}
	}
	return nil
}

func (o *opener) add(input string) (err error) {
	name := asset.Join("", input)
	if demo, isDemo := strings.CutPrefix(input, asset.DemoPrefix); isDemo && !strings.Contains(demo, ".") {
		if name, err = o.findDemo(demo); err != nil {
			return err
		}
	}
	switch asset.KindOf(name) {
	case asset.ModelFile:
		return o.addModel(name)
	case asset.MotionFile:
		return o.addMotion(name)
	case asset.ScriptFile:
		return o.addScript(name)
	case asset.PresetsFile:
		return o.addPresets(name)
	case asset.SceneFile:
		return o.addScene(name)
	case asset.CuesFile:
		return o.addRecording(name)
	case asset.SoundFile:
		o.doc.Music.File = name
		_, err := o.loader.Find(name)
		if err == nil && !o.noMusic && asset.ArchiveOf(asset.Folder(name)) == "" { // the scene warns of an archive's song
			_, err = o.loader.Sound(name)
		}
		return err
	}
	return fmt.Errorf("%s: not a kind of file that Kazami opens (%s)", name, strings.Join(asset.InputExtensions(), ", "))
}

func (o *opener) addModel(name string) error {
	alias := o.freeAlias(name, func(alias string) bool { return o.doc.Model(alias) != nil })
	o.doc.Models = append(o.doc.Models, ModelDef{Alias: alias, File: name})
	o.admit(alias)
	return nil
}

func (o *opener) addScript(name string) error {
	if o.doc.Script != "" && o.doc.Script != name {
		return fmt.Errorf("%s: the scene has a script already, %s", name, o.doc.Script)
	}
	o.doc.Script = name
	return nil
}

func (o *opener) addPresets(name string) error {
	before := *o.doc
	o.doc.PresetFiles = append(slices.Clone(o.doc.PresetFiles), name)
	o.doc.SharedWinds = keepSharedPresets(o.loader, &before, o.doc)
	return nil
}

func (o *opener) findDemo(name string) (string, error) {
	var names []string
	entries, _ := asset.Files(o.loader.Cache).ReadDir(asset.DemoPrefix) // without demos, no name is known
	for _, entry := range entries {
		if demo, isScene := strings.CutSuffix(entry.Name(), asset.SceneExtension); isScene {
			names = append(names, demo)
		}
	}
	if !slices.Contains(names, name) {
		return "", fmt.Errorf("%s%s: there is no such demo; the demos are %s", asset.DemoPrefix, name, strings.Join(names, ", "))
	}
	return asset.DemoPrefix + "/" + name + asset.SceneExtension, nil
}

// freeAlias makes an alias from a file's name, without the characters that messages give a meaning to.
func (*opener) freeAlias(file string, taken func(string) bool) string {
	base := strings.NewReplacer("|", "_", ":", "_", "*", "_").Replace(rig.Printable(asset.Stem(file)))
	if base == "" {
		base = "_"
	}
	return asset.FreeName(base, "-%d", taken)
}

// choose makes a model the one that motions go to.
func (o *opener) choose(alias string) {
	o.model, o.latest = alias, alias
	for _, clip := range o.waiting {
		o.play(alias, clip)
	}
	o.waiting = nil
}

func (o *opener) addScene(name string) error {
	data, err := asset.Files(o.loader.Cache).ReadFile(name)
	if err != nil {
		return err
	}
	verify := o.verify
	if asset.IsDemo(name) {
		verify = nil
	}
	added, err := Decode(name, data, verify)
	if err != nil {
		return err
	}
	o.hasScene = true
	if !asset.IsDemo(name) {
		o.mergeSolver(added)
	}
	if err := o.doc.merge(added); err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	if at := slices.IndexFunc(added.Models, func(m ModelDef) bool { return !m.Scenery }); at >= 0 {
		o.choose(added.Models[at].Alias)
	}
	return nil
}

func (o *opener) mergeSolver(added *Document) {
	if o.solverOpen || o.doc.isEmpty() {
		o.doc.Defaults, o.solverOpen = added.Defaults, false
	}
	for i, m := range added.Models {
		if solver := added.SolverOf(m.Alias); solver != o.doc.SolverOf("") {
			added.Models[i].Defaults.Solver = new(solver.String())
		}
	}
}
