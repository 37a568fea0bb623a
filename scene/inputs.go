package scene

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/kazami/kazami/internal/core/asset"
	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/internal/core/timeline"
	"github.com/kazami/kazami/motion"
	"github.com/kazami/kazami/rig"
)

// Open returns the document that a list of inputs describes: see [Document.Add].
func Open(cache *Cache, inputs ...string) (*Document, error) {
	doc := &Document{}
	if err := doc.Add(cache, "", inputs...); err != nil {
		return nil, err
	}
	return doc, nil
}

// Add loads inputs into the document: models, motions and poses, an .mdf or .fst script, preset
// files, scene files, ZIP archives of these and "demo:NAME". A stage among several models becomes
// scenery. A motion plays on the model before it; with none, on the
// model whose alias is given, or else on the next. After an error the document is unchanged.
//
// A document without a version, or without models, takes that of a scene file. Otherwise that file's
// models keep their defaults for themselves. A demo has no version of its own.
func (d *Document) Add(cache *Cache, model string, inputs ...string) error {
	return d.add(cache, opener{model: model}, inputs)
}

// AddUnchecked is Add that does not check scene files against the files that they name: see [Options].Lenient.
func (d *Document) AddUnchecked(cache *Cache, model string, inputs ...string) error {
	return d.add(cache, opener{model: model, lenient: true}, inputs)
}

func (d *Document) add(cache *Cache, o opener, inputs []string) error {
	asset.ForgetFailures(cache)
	o.loader, o.doc = blank(cache, Options{}), d.Clone()
	o.loader.seen = map[sighting]bool{}
	if err := o.addAll(inputs); err != nil {
		return err
	}
	o.markStages(d)
	if len(o.waiting) > 0 {
		return fmt.Errorf("%s: there is no model to play it on; name a .pmd or .pmx file before it", o.waiting[0].File)
	}
	*d = *o.doc
	return nil
}

type opener struct {
	loader  *Scene
	lenient bool // a scene file is not checked against the files that it names
	doc     *Document
	model   string        // that motions go to
	waiting []*asset.Clip // motions that came before any model

	crowded bool     // the scene may come to have several models
	latest  string   // the model that was added last
	stages  []string // the models that are taken for scenery

	recordings []string // the inputs that recordings have brought
}

func (o *opener) addAll(inputs []string) error {
	inputs, err := asset.ExpandArchives(asset.Files(o.loader.cache), inputs)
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
	if open := openers[asset.KindOf(name)]; open != nil {
		return open(o, name)
	}
	return fmt.Errorf("%s: not a kind of file that Kazami opens (%s)", name, strings.Join(asset.InputExtensions(), ", "))
}

// openers add an input of each kind to the document.
var openers = map[asset.Kind]func(o *opener, name string) error{
	asset.ModelFile:   (*opener).addModel,
	asset.MotionFile:  (*opener).addMotion,
	asset.ScriptFile:  (*opener).addScript,
	asset.PresetsFile: (*opener).addPresets,
	asset.SceneFile:   (*opener).addScene,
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
	o.doc.SharedWinds = o.loader.keepSharedPresets(&before, o.doc)
	return nil
}

func (o *opener) findDemo(name string) (string, error) {
	var names []string
	entries, _ := asset.Files(o.loader.cache).ReadDir(asset.DemoPrefix) // without demos, no name is known
	for _, entry := range entries {
		if demo, isScene := strings.CutSuffix(entry.Name(), SceneExtension); isScene {
			names = append(names, demo)
		}
	}
	if !slices.Contains(names, name) {
		return "", fmt.Errorf("%s%s: there is no such demo; the demos are %s", asset.DemoPrefix, name, strings.Join(names, ", "))
	}
	return asset.DemoPrefix + "/" + name + SceneExtension, nil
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

func (o *opener) addMotion(name string) error {
	clip, err := o.loader.loadClip(name)
	if err != nil {
		return err
	}
	if keys := clip.Keys; len(keys.Camera)+len(keys.Light) > 0 {
		camera := param.Or(o.doc.Camera, CameraDef{})
		camera.Motion, o.doc.Camera = name, &camera
		if len(keys.Bones)+len(keys.Morphs) == 0 {
			return nil
		}
	}
	if player := o.playerOf(clip); player == "" {
		o.waiting = append(o.waiting, clip)
	} else {
		o.play(player, clip)
	}
	return nil
}

// play makes a model's first motion its base, and layers later ones over it.
func (o *opener) play(alias string, clip *asset.Clip) {
	m := param.Ensure(&o.doc.Models, alias) // a script may add this model
	layer := MotionDef{Alias: param.BaseMotion, File: clip.File, Loop: true}
	taken := func(alias string) bool { return param.Lookup(m.Motions, alias) != nil }
	isPose := func(layer MotionDef) bool { return asset.Extension(layer.File) == ".vpd" }
	if base := param.Lookup(m.Motions, param.BaseMotion); base != nil && isPose(*base) && !isPose(layer) {
		base.Alias = o.freeAlias(base.File, taken) // a pose is the base only until there is a motion
	} else if len(m.Motions) > 0 {
		layer.Alias = o.freeAlias(clip.File, taken)
		layer.Part = clip.Keys.Length() > 0 // PART would leave nothing of a pose
	}
	if isPose(layer) || isBaked(clip.Keys) {
		layer.Smooth = new(false)
	}
	m.Motions = append(m.Motions, layer)
}

// isBaked reports that a clip takes all of its bones from physics. Such a clip is a finished
// take, which smoothing would only falsify.
func isBaked(clip *motion.Clip) bool {
	return len(clip.Bones) > 0 && !slices.ContainsFunc(clip.Bones, func(track motion.BoneTrack) bool {
		return slices.ContainsFunc(track.Keys, func(key motion.BoneKey) bool { return !key.Keyed })
	})
}

func (o *opener) addScene(name string) error {
	data, err := asset.Files(o.loader.cache).ReadFile(name)
	if err != nil {
		return err
	}
	var added *Document
	if o.lenient || IsDemo(name) {
		added, err = DecodeUnchecked(name, data)
	} else {
		added, err = Decode(o.loader.cache, name, data)
	}
	if err != nil {
		return err
	}
	if !IsDemo(name) {
		o.doc.mergeDefaults(added)
	}
	if err := o.doc.merge(added); err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	if at := slices.IndexFunc(added.Models, func(m ModelDef) bool { return !m.Scenery }); at >= 0 {
		o.choose(added.Models[at].Alias)
	}
	return nil
}

func (d *Document) mergeDefaults(added *Document) {
	if d.Version == 0 || len(d.Models) == 0 && d.Script == "" {
		d.Version, d.Defaults = added.Version, added.Defaults
		return
	}
	for i, m := range added.Models {
		added.Models[i].Defaults = param.Departures(added.defaultsFor(m.Alias), d.defaultsFor(""))
	}
}

// merge adds another document. Where both set the same thing, the added one wins.
func (d *Document) merge(added *Document) error {
	if d.Script != "" && added.Script != "" && d.Script != added.Script {
		return fmt.Errorf("the scene has a script already, %s", d.Script)
	}
	for _, m := range added.Models {
		existing := param.Ensure(&d.Models, m.Alias)
		switch {
		case m.File == "":
			existing.Tuning, existing.Defaults = m.Tuning, m.Defaults
			existing.Position, existing.Rotation = cmp.Or(m.Position, existing.Position), cmp.Or(m.Rotation, existing.Rotation)
			existing.Scale = cmp.Or(m.Scale, existing.Scale)
			mergeEntries(&existing.Motions, m.Motions)
		case existing.File != "":
			return fmt.Errorf("the alias %q is in use", m.Alias)
		default:
			*existing = m
		}
	}
	d.Script, d.Seed, d.Camera = cmp.Or(added.Script, d.Script), cmp.Or(added.Seed, d.Seed), cmp.Or(added.Camera, d.Camera)
	d.Stage = cmp.Or(added.Stage, d.Stage)
	d.PresetFiles, d.Start = slices.Concat(d.PresetFiles, added.PresetFiles), slices.Concat(d.Start, added.Start)
	d.Presets, d.Cues = slices.Concat(added.Presets, d.Presets), timeline.Sorted(slices.Concat(d.Cues, added.Cues))
	timed := Timeline{Tracks: d.Tracks, Markers: d.Markers}.Replaced(nil, Timeline{Tracks: added.Tracks, Markers: added.Markers})
	d.Tracks, d.Markers, d.Music, d.Length = timed.Tracks, timed.Markers, cmp.Or(added.Music, d.Music), cmp.Or(added.Length, d.Length)
	mergeEntries(&d.SharedWinds, added.SharedWinds)
	mergeEntries(&d.Colliders, added.Colliders)
	mergeEntries(&d.Keys, added.Keys)
	d.CueList = slices.Concat(d.CueList, added.CueList)
	return nil
}

func mergeEntries[T any](into *[]T, added []T) {
	for _, entry := range added {
		*param.Ensure(into, param.NameOf(&entry)) = entry
	}
}
