package scene

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/internal/core/timeline"
	"github.com/kazami/kazami/sim"
)

const (
	// LatestVersion is the newest version of scene files that this build reads, and the one that it writes.
	LatestVersion = param.LatestVersion
	// FormatVersion is the version of release 1's files. A Document of this Version has that release's defaults.
	FormatVersion = 1
)

// Document is what a scene file holds: what exists at step 0, and the cues that follow. In memory its
// file names are complete; in a file they are relative to it. A nil pointer leaves the default in place.
// Values behind pointers, and lists of plain values, are shared between copies: replace them
// instead of writing through them.
type Document struct {
	Version     int          `toml:"version" help:"Chooses the defaults."` // 0, where no file has given one, is the latest
	Seed        int          `toml:"seed,omitempty" help:"Of scripts' random values; added to every wind's Seed."`
	Length      message.Time `toml:"length,omitempty" help:"A TIME: how long the shot lasts. By default as long as its motions, music and timeline."`
	Script      string       `toml:"script,omitempty" file:"yes" help:"An .mdf or .fst file."`
	PresetFiles []string     `toml:"preset_files,omitempty" file:"yes"`
	Start       []Message    `toml:"start,omitempty" help:"Messages for step 0."`

	Defaults    Defaults     `toml:"defaults,omitempty"` // where they are not those of Version
	Camera      *CameraDef   `toml:"camera,omitempty"`
	Stage       StageDef     `toml:"stage,omitempty"`
	Models      []ModelDef   `toml:"model,omitempty" unique:"yes"`
	SharedWinds []SharedWind `toml:"shared_wind,omitempty" unique:"yes"`
	Colliders   []Collider   `toml:"collider,omitempty" unique:"yes"` // fixed in the world
	Presets     []Preset     `toml:"preset,omitempty"`
	Keys        []Key        `toml:"key,omitempty" unique:"yes"`
	Music       Music        `toml:"music,omitempty"`
	Markers     []Marker     `toml:"marker,omitempty"`
	Tracks      []Track      `toml:"track,omitempty"`
	NoPhysics   bool         `toml:"-"` // it comes from a recording that was made without
	CueList     []ListedCue  `toml:"cue_list,omitempty"`
	Cues        []Cue        `toml:"-"` // the timeline, which a file writes as [[cue]]
}

// ModelDef is a model and its tuning. Without a file it is the tuning, place and motions of the
// model that a script or a cue adds under that alias.
type ModelDef struct {
	Alias    string      `toml:"alias,required"`
	File     string      `toml:"file,omitempty" file:"yes" needed:"yes"`
	Position *Vector     `toml:"position,omitempty"`
	Rotation *Vector     `toml:"rotation,omitempty" unit:"°"`
	Scale    *float64    `toml:"scale,omitempty" range:"0.001,1000" unit:"×" help:"For props and stages. Hair and cloth move as at 1."`
	Parent   string      `toml:"parent,omitempty" needed:"yes" help:"The alias of an earlier model to ride on."`
	Bone     string      `toml:"bone,omitempty" needed:"yes" help:"The parent's bone."`
	Toon     *bool       `toml:"toon,omitempty"`
	Scenery  bool        `toml:"scenery,omitempty" help:"It casts no ground shadow and is not framed."`
	Defaults Defaults    `toml:"defaults,omitempty"` // where they are not the scene's
	Motions  []MotionDef `toml:"motion,omitempty" unique:"yes"`
	Tuning
}

// Tuning is what has been changed or added for one model, over what its file gives.
type Tuning struct {
	Groups   []Group       `toml:"group,omitempty" unique:"yes"`
	IK       []Controller  `toml:"ik,omitempty" unique:"yes"`
	Notifies []Notify      `toml:"notify,omitempty" unique:"yes"`
	Morphs   []MorphWeight `toml:"morph,omitempty" unique:"yes"`
}

// Clone returns a copy whose lists of tables can be edited without changing d.
func (d *Document) Clone() *Document {
	c := *d
	param.CloneLists(&c)
	c.Cues = slices.Clone(d.Cues)
	return &c
}

func (t Tuning) clone() Tuning {
	param.CloneLists(&t)
	return t
}

// Model returns the entry for an alias, or nil.
func (d *Document) Model(alias string) *ModelDef { return param.Lookup(d.Models, alias) }

var noModel ModelDef

// modelOrNone is Model for reading only, and never nil.
func (d *Document) modelOrNone(alias string) *ModelDef { return cmp.Or(d.Model(alias), &noModel) }

// defaultsFor returns every default that holds for a model, or with "" for the scene.
func (d *Document) defaultsFor(alias string) Defaults {
	return param.DefaultsOf(d.Version, d.Defaults, d.modelOrNone(alias).Defaults)
}

// SetSolver makes a solver that of every group that names none.
func (d *Document) SetSolver(solver sim.Solver) {
	d.Defaults.Solver = new(solver.String())
	for i := range d.Models {
		d.Models[i].Defaults.Solver = nil
	}
}

// HasOldDefaults reports whether the document keeps an earlier version's look in more than its choice of solver.
func (d *Document) HasOldDefaults() bool {
	return slices.ContainsFunc(append(param.NamesOf(d.Models), ""), func(alias string) bool {
		old := param.Departures(d.defaultsFor(alias), param.DefaultsOf(LatestVersion))
		old.Solver = nil
		return old != Defaults{}
	})
}

// UseLatestDefaults gives up the look of any earlier version.
func (d *Document) UseLatestDefaults() {
	d.Version, d.Defaults = LatestVersion, Defaults{}
	for i := range d.Models {
		d.Models[i].Defaults = Defaults{}
	}
}

// check finds what is wrong with a document whatever its files hold.
func (d *Document) check() error {
	errs := []error{param.Check(d), checkTracks(d.Tracks)}
	for i, key := range d.Keys {
		errs = append(errs, param.AtItem(message.CheckKey(key), param.Keys, i))
		if len(key.Key) > 1 && slices.ContainsFunc(d.Keys[:i], func(other Key) bool { return other.Key != key.Key && message.SameKey(other.Key, key.Key) }) {
			errs = append(errs, param.AtItem(fmt.Errorf("the key %q is bound twice", key.Key), param.Keys, i))
		}
	}
	if len(d.CueList) > maxListedCues {
		errs = append(errs, param.AtItem(fmt.Errorf("the cue list has more than %d entries", maxListedCues), "cue_list", maxListedCues))
	}
	if d.Camera != nil && d.Camera.FieldOfView != nil {
		errs = append(errs, param.AtKey(message.CheckFieldOfView(*d.Camera.FieldOfView), "camera.fov"))
	}
	for _, cue := range d.Cues {
		if cue.Step < 0 || cue.Step > MaxStep {
			return fmt.Errorf("the cue %q is not between 0 and 24 hours", cue)
		}
	}
	return cmp.Or(errs...)
}

// mapFiles renames every file that the document names. It writes to the lists that Clone copies.
func (d *Document) mapFiles(rename func(string) string) {
	param.MapFiles(d, rename)
	d.mapMessages(func(m Message) Message { return message.MapFiles(m, rename) })
}

func (d *Document) mapMessages(change func(Message) Message) {
	mapped := func(messages []Message) (changed []Message) {
		for _, m := range messages {
			changed = append(changed, change(m))
		}
		return changed
	}
	d.Start = mapped(d.Start)
	for i, key := range d.Keys {
		d.Keys[i].Messages, d.Keys[i].Off = mapped(key.Messages), mapped(key.Off)
	}
	for i, cue := range d.CueList {
		d.CueList[i].Messages = mapped(cue.Messages)
	}
	for i, cue := range d.Cues {
		d.Cues[i].Message = change(cue.Message)
	}
}

// withCues returns a document that shares all but its cues with d.
func (d *Document) withCues(cues []Cue) *Document {
	c := *d
	c.Cues = cues
	return &c
}

// sameBase reports that two documents differ at most in their timelines.
func sameBase(a, b *Document) bool {
	for f := range param.Differences(a, b) { // the schema has no row for the cues
		if !slices.Contains([]string{"track", "marker", "music", "length"}, f.Key) {
			return false
		}
	}
	return true
}

func sameDocument(a, b *Document) bool {
	return a == b || sameBase(a, b) && slices.EqualFunc(a.Cues, b.Cues, timeline.SameCue) && sameAnnotations(a, b) && param.Equal(&a.Tracks, &b.Tracks)
}

// withTuningOf returns d with all that a running scene can take over, but the cues, from another document.
func (d *Document) withTuningOf(other *Document) *Document {
	c, stage := *d, d.Stage
	c.SharedWinds, c.Colliders, c.Presets, c.PresetFiles, c.Keys = other.SharedWinds, other.Colliders, other.Presets, other.PresetFiles, other.Keys
	c.CueList = other.CueList
	for _, value := range param.ValuesOf(stage) {
		param.Put(&c.Stage, param.Values{value.Reset()})
	}
	param.Put(&c.Stage, param.ValuesOf(other.Stage))
	c.Models = slices.Clone(d.Models)
	for _, m := range other.Models {
		if m.File == "" {
			param.Ensure(&c.Models, m.Alias)
		}
	}
	for i, m := range c.Models {
		if other.Model(m.Alias) != nil || m.File == "" {
			c.Models[i].Tuning = other.modelOrNone(m.Alias).Tuning
		}
	}
	c.Models = slices.DeleteFunc(c.Models, func(m ModelDef) bool { return param.Equal(&m, &ModelDef{Alias: m.Alias}) })
	return &c
}

// sameStructure reports that two documents differ at most in their tuning and their cues.
func sameStructure(a, b *Document) bool { return sameBase(a.withTuningOf(b), b.withTuningOf(b)) }
