// Package document is what users store: scene files, preset files and recordings. It opens, checks, changes and
// writes them, and knows nothing of running.
package document

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/kazami/kazami/internal/core/arrange"
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/internal/core/timeline"
	"github.com/kazami/kazami/internal/core/track"
	"github.com/kazami/kazami/loaders/tomlfile"
	"github.com/kazami/kazami/sim"
)

// maxListedCues bounds the states that are kept for going back.
const maxListedCues = 500

// Document is what a scene file holds: what exists at step 0, and the cues that follow. In memory its
// file names are complete; in a file they are relative to it. A nil pointer leaves the default in place.
// Values behind pointers, and lists of plain values, are shared between copies: replace them
// instead of writing through them.
type Document struct {
	Seed        int               `toml:"seed,omitempty" help:"Of scripts' random values; added to every wind's Seed."`
	Length      message.Time      `toml:"length,omitempty" help:"How long the shot lasts. By default as long as its motions, music and timeline."`
	Script      string            `toml:"script,omitempty" file:"yes" help:"An .mdf or .fst file."`
	PresetFiles []string          `toml:"preset_files,omitempty" file:"yes"`
	Start       []message.Message `toml:"start,omitempty" help:"Messages for step 0."`

	Defaults    param.Defaults      `toml:"defaults,omitempty"`
	Camera      param.CameraDef     `toml:"camera,omitempty"`
	Stage       param.StageDef      `toml:"stage,omitempty"`
	Look        param.LookDef       `toml:"look,omitempty"`
	Export      Export              `toml:"export,omitempty"`
	Models      []ModelDef          `toml:"model,omitempty" unique:"yes"`
	SharedWinds []param.SharedWind  `toml:"shared_wind,omitempty" unique:"yes"`
	Fans        []param.Fan         `toml:"fan,omitempty" unique:"yes"`
	Particles   param.ParticlesDef  `toml:"particles,omitempty"`
	Colliders   []param.Collider    `toml:"collider,omitempty" unique:"yes"` // fixed in the world
	Presets     []param.Preset      `toml:"preset,omitempty"`
	Keys        []message.Key       `toml:"key,omitempty" unique:"yes"`
	Music       param.Music         `toml:"music,omitempty"`
	Markers     []arrange.Marker    `toml:"marker,omitempty"`
	Tracks      []track.Track       `toml:"track,omitempty"`
	NoPhysics   bool                `toml:"-"` // it comes from a recording that was made without
	CueList     []message.ListedCue `toml:"cue_list,omitempty"`
	Cues        []message.Cue       `toml:"-"` // the timeline, which a file writes as [[cue]]

	Folder   string              `toml:"-"` // of the first scene file or recording that it was read from, if any
	Comments []tomlfile.Comments `toml:"-"` // of its scene files
}

// ModelDef is a model and its tuning. Without a file it is the tuning, place and motions of the
// model that a script or a cue adds under that alias.
type ModelDef struct {
	Alias    string            `toml:"alias,required"`
	File     string            `toml:"file,omitempty" file:"yes" needed:"yes"`
	Position *param.Vector     `toml:"position,omitempty"`
	Rotation *param.Vector     `toml:"rotation,omitempty" unit:"°"`
	Scale    *float64          `toml:"scale,omitempty" range:"0.001,1000" unit:"×" help:"For props and stages. Hair and cloth move as at 1."`
	Parent   string            `toml:"parent,omitempty" needed:"yes" help:"The alias of an earlier model to ride on."`
	Bone     string            `toml:"bone,omitempty" needed:"yes" help:"The parent's bone."`
	Toon     *bool             `toml:"toon,omitempty"`
	Scenery  bool              `toml:"scenery,omitempty" help:"It casts no ground shadow and is not framed."`
	Defaults param.Defaults    `toml:"defaults,omitempty"` // where they are not the scene's
	Motions  []param.MotionDef `toml:"motion,omitempty" unique:"yes"`
	Tuning
}

// Tuning is what has been changed or added for one model, over what its file gives.
type Tuning struct {
	param.Life
	param.Visibility
	Cloths   []param.Cloth       `toml:"cloth,omitempty" unique:"yes"`
	Groups   []param.Group       `toml:"group,omitempty" unique:"yes"`
	IK       []param.Controller  `toml:"ik,omitempty" unique:"yes"`
	Notifies []param.Notify      `toml:"notify,omitempty" unique:"yes"`
	Morphs   []param.MorphWeight `toml:"morph,omitempty" unique:"yes"`
	Bones    []param.TouchUp     `toml:"touch_up,omitempty" unique:"yes"`
}

// Clone returns a copy whose lists of tables can be edited without changing d.
func (d *Document) Clone() *Document {
	c := *d
	param.CloneLists(&c)
	c.Cues = slices.Clone(d.Cues)
	return &c
}

// Clone returns a copy whose lists can be edited without changing t.
func (t Tuning) Clone() Tuning {
	param.CloneLists(&t)
	return t
}

// Model returns the entry for an alias, or nil.
func (d *Document) Model(alias string) *ModelDef { return param.Lookup(d.Models, alias) }

var noModel ModelDef

// ModelOrNone is Model for reading only, and never nil.
func (d *Document) ModelOrNone(alias string) *ModelDef { return cmp.Or(d.Model(alias), &noModel) }

// SolverOf returns the solver of the groups that name none, for a model or with "" for the scene.
func (d *Document) SolverOf(alias string) sim.Solver {
	name := cmp.Or(d.ModelOrNone(alias).Defaults.Solver, d.Defaults.Solver, new(sim.Natural.String()))
	solver, _ := sim.ParseSolver(*name) // the schema has checked it
	return solver
}

// SetSolver makes a solver that of every group that names none.
func (d *Document) SetSolver(solver sim.Solver) {
	d.Defaults.Solver = new(solver.String())
	for i := range d.Models {
		d.Models[i].Defaults.Solver = nil
	}
}

// Check finds what is wrong with a document whatever its files hold.
func (d *Document) Check() error {
	errs := []error{param.Check(d), CheckTracks(d.Tracks)}
	for i, key := range d.Keys {
		errs = append(errs, param.AtItem(message.CheckKey(key), param.Keys, i))
		if len(key.Key) > 1 && slices.ContainsFunc(d.Keys[:i], func(other message.Key) bool { return other.Key != key.Key && message.SameKey(other.Key, key.Key) }) {
			errs = append(errs, param.AtItem(fmt.Errorf("the key %q is bound twice", key.Key), param.Keys, i))
		}
	}
	if fps := d.Export.FPS; fps > 0 && fps < 1 { // 0 is the default
		errs = append(errs, param.AtKey(fmt.Errorf("fps: %v is not from 1 to 60", fps), "export.fps"))
	}
	if len(d.CueList) > maxListedCues {
		errs = append(errs, param.AtItem(fmt.Errorf("the cue list has more than %d entries", maxListedCues), "cue_list", maxListedCues))
	}
	for _, cue := range d.Cues {
		if cue.Step < 0 || cue.Step > message.MaxStep {
			return fmt.Errorf("the cue %q is not between 0 and 24 hours", cue)
		}
	}
	return cmp.Or(errs...)
}

// MapFiles renames every file that the document names. It writes to the lists that Clone copies.
func (d *Document) MapFiles(rename func(string) string) {
	param.MapFiles(d, rename)
	d.MapMessages(func(m message.Message) message.Message { return message.MapFiles(m, rename) })
}

// MapMessages replaces every message that the document holds, as MapFiles does its files.
func (d *Document) MapMessages(change func(message.Message) message.Message) {
	mapped := func(messages []message.Message) (changed []message.Message) {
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

// WithCues returns a document that shares all but its cues with d.
func (d *Document) WithCues(cues []message.Cue) *Document {
	c := *d
	c.Cues = cues
	return &c
}

// Files lists every file that the document names.
func (d *Document) Files() (names []string) {
	d.Clone().MapFiles(func(name string) string {
		names = append(names, name)
		return name
	})
	return names
}

// CheckTracks refuses malformed tracks, and two of one subject.
func CheckTracks(tracks []track.Track) error {
	for i := range tracks {
		err := tracks[i].Check()
		if err == nil && track.Find(tracks, tracks[i].Subject) < i {
			err = fmt.Errorf("there is a track of %s with this target already", tracks[i].Name)
		}
		if err != nil {
			return param.AtItem(err, "track", i)
		}
	}
	return nil
}

// WithTrack returns a document that has t in the place of any track of its subject.
func (d *Document) WithTrack(t track.Track) *Document {
	c := *d
	c.Tracks = track.Put(d.Tracks, t)
	return &c
}

// Sorted returns a copy with its cues in order.
func (d *Document) Sorted() *Document {
	d = d.Clone()
	d.Cues = timeline.Sorted(d.Cues)
	return d
}

// Schedule returns the document's timed parts, with a take.
func (d *Document) Schedule(take []message.Cue) timeline.Schedule {
	return timeline.Schedule{Cues: d.Cues, Take: take, Tracks: d.Tracks}
}
