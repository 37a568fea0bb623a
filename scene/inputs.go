package scene

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/kazami/kazami/motion"
	"github.com/kazami/kazami/rig"
)

type fileKind uint8

const (
	unknownFile fileKind = iota
	modelFile
	motionFile
	scriptFile
	presetsFile
	sceneFile
	archiveFile // as models are distributed
)

func kindOf(name string) fileKind {
	if strings.HasSuffix(strings.ToLower(name), PresetExtension) {
		return presetsFile
	}
	return map[string]fileKind{
		".pmd": modelFile, ".pmx": modelFile, ".vmd": motionFile, ".vpd": motionFile,
		".mdf": scriptFile, ".fst": scriptFile, ".toml": sceneFile,
		".zip": archiveFile, ".rar": archiveFile, ".7z": archiveFile, ".lzh": archiveFile,
	}[extensionOf(name)]
}

// Open returns the document that a list of inputs describes: see [Document.Add].
func Open(cache *Cache, inputs ...string) (*Document, error) {
	doc := &Document{Version: FormatVersion}
	if err := doc.Add(cache, "", inputs...); err != nil {
		return nil, err
	}
	return doc, nil
}

// Add loads inputs into the document: models, motions and poses, an .mdf or .fst script, preset
// files, scene files and "demo:NAME". A motion plays on the model before it; with none, on the
// model whose alias is given, or else on the next. After an error the document is unchanged.
func (d *Document) Add(cache *Cache, model string, inputs ...string) error {
	cache.forgetFailures()
	o := opener{loader: blank(cache, Options{}), doc: d.Clone(), model: model}
	o.loader.seen = map[sighting]bool{}
	for _, input := range inputs {
		if err := o.add(input); err != nil {
			return err
		}
	}
	if len(o.waiting) > 0 {
		return fmt.Errorf("%s: there is no model to play it on; name a .pmd or .pmx file before it", o.waiting[0].file)
	}
	*d = *o.doc
	return nil
}

type opener struct {
	loader  *Scene
	doc     *Document
	model   string       // that motions go to
	waiting []*clipAsset // motions that came before any model
}

func (o *opener) add(input string) (err error) {
	name := joinPath("", input)
	if demo, isDemo := strings.CutPrefix(input, demoPrefix); isDemo && !strings.Contains(demo, ".") {
		if name, err = o.findDemo(demo); err != nil {
			return err
		}
	}
	switch kindOf(name) {
	case modelFile:
		alias := o.freeAlias(name, func(alias string) bool { return o.doc.Model(alias) != nil })
		o.doc.Models = append(o.doc.Models, ModelDef{Alias: alias, File: name})
		o.choose(alias)
	case motionFile:
		return o.addMotion(name)
	case scriptFile:
		if o.doc.Script != "" && o.doc.Script != name {
			return fmt.Errorf("%s: the scene has a script already, %s", name, o.doc.Script)
		}
		o.doc.Script = name
	case presetsFile:
		o.loader.linkPresets(o.doc, append(slices.Clone(o.doc.PresetFiles), name))
	case sceneFile:
		return o.addScene(name)
	case archiveFile:
		return fmt.Errorf("%s: this is an archive; unpack it, and open the files in it", name)
	default:
		return fmt.Errorf("%s: not a kind of file that Kazami opens (.pmd, .pmx, .vmd, .vpd, .mdf, .fst, %s or %s)", name, SceneExtension, PresetExtension)
	}
	return nil
}

func (o *opener) findDemo(name string) (string, error) {
	var names []string
	entries, _ := o.loader.cache.files.ReadDir(demoPrefix) // without demos, no name is known
	for _, entry := range entries {
		if demo, isScene := strings.CutSuffix(entry.Name(), SceneExtension); isScene {
			names = append(names, demo)
		}
	}
	if !slices.Contains(names, name) {
		return "", fmt.Errorf("%s%s: there is no such demo; the demos are %s", demoPrefix, name, strings.Join(names, ", "))
	}
	return demoPrefix + "/" + name + SceneExtension, nil
}

// freeAlias makes an alias from a file's name, without the characters that messages give a meaning to.
func (*opener) freeAlias(file string, taken func(string) bool) string {
	base := strings.NewReplacer("|", "_", ":", "_", "*", "_").Replace(rig.Printable(stemOf(file)))
	if base == "" {
		base = "_"
	}
	return freeName(base, "-%d", taken)
}

// choose makes a model the one that motions go to.
func (o *opener) choose(alias string) {
	o.model = alias
	for _, clip := range o.waiting {
		o.play(clip)
	}
	o.waiting = nil
}

func (o *opener) addMotion(name string) error {
	clip, err := o.loader.loadClip(name)
	if err != nil {
		return err
	}
	if keys := clip.clip; len(keys.Camera)+len(keys.Light) > 0 {
		camera := or(o.doc.Camera, CameraDef{})
		camera.Motion, o.doc.Camera = name, &camera
		if len(keys.Bones)+len(keys.Morphs) == 0 {
			return nil
		}
	}
	if o.model == "" {
		o.waiting = append(o.waiting, clip)
	} else {
		o.play(clip)
	}
	return nil
}

// play makes a model's first motion its base, and layers later ones over it.
func (o *opener) play(clip *clipAsset) {
	m := ensure(&o.doc.Models, o.model) // a script may add this model
	layer := MotionDef{Alias: baseAlias, File: clip.file, Loop: true}
	taken := func(alias string) bool { return lookup(m.Motions, alias) != nil }
	isPose := func(layer MotionDef) bool { return extensionOf(layer.File) == ".vpd" }
	if base := lookup(m.Motions, baseAlias); base != nil && isPose(*base) && !isPose(layer) {
		base.Alias = o.freeAlias(base.File, taken) // a pose is the base only until there is a motion
	} else if len(m.Motions) > 0 {
		layer.Alias = o.freeAlias(clip.file, taken)
		layer.Part = clip.clip.Length() > 0 // PART would leave nothing of a pose
	}
	if isPose(layer) || isBaked(clip.clip) {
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
	data, err := o.loader.cache.files.ReadFile(name)
	if err != nil {
		return err
	}
	added, err := Decode(o.loader.cache, name, data)
	if err != nil {
		return err
	}
	if err := o.doc.merge(added); err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	if at := slices.IndexFunc(added.Models, func(m ModelDef) bool { return !m.Scenery }); at >= 0 {
		o.choose(added.Models[at].Alias)
	}
	return nil
}

// merge adds another document. Where both set the same thing, the added one wins.
func (d *Document) merge(added *Document) error {
	if d.Script != "" && added.Script != "" && d.Script != added.Script {
		return fmt.Errorf("the scene has a script already, %s", d.Script)
	}
	for _, m := range added.Models {
		existing := ensure(&d.Models, m.Alias)
		switch {
		case m.File == "":
			existing.Tuning = m.Tuning
			existing.Position, existing.Rotation = cmp.Or(m.Position, existing.Position), cmp.Or(m.Rotation, existing.Rotation)
			carryEntries(nil, m.Motions, &existing.Motions, replaceEntry)
		case existing.File != "":
			return fmt.Errorf("the alias %q is in use", m.Alias)
		default:
			*existing = m
		}
	}
	d.Script, d.Seed, d.Camera = cmp.Or(added.Script, d.Script), cmp.Or(added.Seed, d.Seed), cmp.Or(added.Camera, d.Camera)
	d.Stage = cmp.Or(added.Stage, d.Stage)
	d.PresetFiles, d.Start = slices.Concat(d.PresetFiles, added.PresetFiles), slices.Concat(d.Start, added.Start)
	d.Presets = slices.Concat(added.Presets, d.Presets)
	carryEntries(nil, added.SharedWinds, &d.SharedWinds, replaceEntry)
	carryEntries(nil, added.Colliders, &d.Colliders, replaceEntry)
	carryEntries(nil, added.Keys, &d.Keys, replaceEntry)
	return nil
}
