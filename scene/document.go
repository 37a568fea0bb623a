package scene

import (
	"math"
	"slices"
	"strings"

	"github.com/kazami/kazami/rig"
)

// FormatVersion is the newest version of scene and preset files that this build reads and writes.
const FormatVersion = 1

// Document is what exists at step 0, and what a scene file holds. In memory its file names are
// complete; in a file they are relative to it. A nil pointer leaves the default in place.
// Values behind pointers, and lists of plain values, are shared between copies: replace them
// instead of writing through them.
type Document struct {
	Version     int       `toml:"version"`
	Seed        int       `toml:"seed,omitempty"`   // of scripts' random values; added to every wind's Seed
	Script      string    `toml:"script,omitempty"` // an .mdf or .fst file
	PresetFiles []string  `toml:"preset_files,omitempty"`
	Start       []Message `toml:"start,omitempty"` // handled in step 0

	Camera      *CameraDef   `toml:"camera,omitempty"`
	Stage       StageDef     `toml:"stage,omitempty"`
	Models      []ModelDef   `toml:"model,omitempty"`
	SharedWinds []SharedWind `toml:"shared_wind,omitempty"`
	Colliders   []Collider   `toml:"collider,omitempty"` // fixed in the world
	Presets     []Preset     `toml:"preset,omitempty"`
	Keys        []Key        `toml:"key,omitempty"`
}

// Vector is a right-handed position or direction, three angles in degrees, or a colour.
type Vector [3]float64

// VectorOf converts from file coordinates.
func VectorOf(v rig.Vec3) Vector { return Vector{v.X, v.Y, 0 - v.Z} }

// File converts to file coordinates.
func (v Vector) File() rig.Vec3 { return v.plain().Mirror() }

// String returns the form that messages use.
func (v Vector) String() string { return joinNumbers(v[:]) }

func (v Vector) plain() rig.Vec3 { return rig.V(v[0], v[1], v[2]) }

func (v Vector) color() [3]float32 { return v.plain().Narrow() }

const degree = math.Pi / 180

// turn reads v as the angles of Rz·Ry·Rx and returns that rotation in file coordinates.
func (v Vector) turn() rig.Quat { return rig.EulerZYX(v.plain().Scale(degree)).Mirror() }

func anglesOf(turn rig.Quat) Vector {
	angles := turn.Mirror().AnglesZYX().Scale(1 / degree)
	return Vector{angles.X, angles.Y, angles.Z}
}

func joinNumbers(numbers []float64) string {
	parts := make([]string, len(numbers))
	for i, number := range numbers {
		parts[i] = FormatNumber(number)
	}
	return strings.Join(parts, ",")
}

// CameraDef is the camera at step 0. It overrides what a script sets in that step.
type CameraDef struct {
	Target      *Vector  `toml:"target,omitempty"`
	Rotation    *Vector  `toml:"rotation,omitempty"`
	Distance    *float64 `toml:"distance,omitempty"`
	FieldOfView *float64 `toml:"fov,omitempty"`
	Motion      string   `toml:"motion,omitempty"` // a VMD file with camera or light keys
}

// StageDef is the surroundings and the light.
type StageDef struct {
	Model          string   `toml:"model,omitempty" message:"-"`
	Floor          string   `toml:"floor,omitempty" message:"-"`
	Wall           string   `toml:"wall,omitempty" message:"-"`
	Border         string   `toml:"border,omitempty" message:"-"`
	Size           *Vector  `toml:"size,omitempty"` // half width, half depth and height
	Background     *Vector  `toml:"background,omitempty"`
	Grid           *bool    `toml:"grid,omitempty"`
	FloorCollision *bool    `toml:"floor_collision,omitempty"` // chains stay above y = 0
	LightDirection *Vector  `toml:"light_direction,omitempty"` // toward the light
	LightColor     *Vector  `toml:"light_color,omitempty"`
	ShadowDensity  *float64 `toml:"shadow_density,omitempty"`
	SelfShadow     *bool    `toml:"self_shadow,omitempty"`
	EdgeWidth      *float64 `toml:"edge_width,omitempty"`
}

// ModelDef is a model and its tuning. Without a file it is the tuning, place and motions of the
// model that a script or a cue adds under that alias.
type ModelDef struct {
	Alias    string      `toml:"alias,required"`
	File     string      `toml:"file,omitempty"`
	Position *Vector     `toml:"position,omitempty"`
	Rotation *Vector     `toml:"rotation,omitempty"`
	Parent   string      `toml:"parent,omitempty"` // the alias of an earlier model to ride on
	Bone     string      `toml:"bone,omitempty"`   // of the parent
	Toon     *bool       `toml:"toon,omitempty"`
	Scenery  bool        `toml:"scenery,omitempty"` // casts no ground shadow and is not framed
	Motions  []MotionDef `toml:"motion,omitempty"`
	Tuning
}

// MotionDef is a layer that plays from step 0, or from when a message adds its model.
type MotionDef struct {
	Alias      string   `toml:"alias,required" message:"-"`
	File       string   `toml:"file,required" message:"-"`
	Part       bool     `toml:"part,omitempty" message:"-"`
	Loop       bool     `toml:"loop,omitempty" message:"-"`
	Smooth     *bool    `toml:"smooth,omitempty" message:"-"`
	Reposition bool     `toml:"reposition,omitempty" message:"-"`
	Priority   float64  `toml:"priority,omitempty"`
	Mode       *string  `toml:"mode,omitempty" choices:"REPLACE,ADD,MUL"`
	Rate       *float64 `toml:"rate,omitempty"`
	Speed      *float64 `toml:"speed,omitempty"`
}

// Key binds a typed character to messages.
type Key struct {
	Key      string    `toml:"key,required"`
	Label    string    `toml:"label,omitempty"`
	Messages []Message `toml:"messages,omitempty"`
}

// Clone returns a copy whose lists of tables can be edited without changing d.
func (d *Document) Clone() *Document {
	c := *d
	c.Models = slices.Clone(d.Models)
	for i := range c.Models {
		c.Models[i].Motions = slices.Clone(c.Models[i].Motions)
		c.Models[i].Tuning = c.Models[i].clone()
	}
	c.SharedWinds = slices.Clone(d.SharedWinds)
	c.Colliders = slices.Clone(d.Colliders)
	c.Presets = slices.Clone(d.Presets)
	c.Keys = slices.Clone(d.Keys)
	return &c
}

// Model returns the entry for an alias, or nil.
func (d *Document) Model(alias string) *ModelDef { return lookup(d.Models, alias) }

// entry is an element of a list that is addressed by a unique name.
type entry[T any] interface {
	id() string
	withID(id string) T
}

func (m ModelDef) id() string                { return m.Alias }
func (ModelDef) withID(id string) ModelDef   { return ModelDef{Alias: id} }
func (m MotionDef) id() string               { return m.Alias }
func (MotionDef) withID(id string) MotionDef { return MotionDef{Alias: id} }
func (k Key) id() string                     { return k.Key }
func (Key) withID(id string) Key             { return Key{Key: id} }

func lookup[T entry[T]](list []T, id string) *T {
	for i := range list {
		if list[i].id() == id {
			return &list[i]
		}
	}
	return nil
}

// ensure returns the entry of that name, appending an empty one if there is none.
func ensure[T entry[T]](list *[]T, id string) *T {
	if found := lookup(*list, id); found != nil {
		return found
	}
	var empty T
	*list = append(*list, empty.withID(id))
	return &(*list)[len(*list)-1]
}

// discard removes the entry of that name and reports whether there was one.
func discard[T entry[T]](list *[]T, id string) bool {
	before := len(*list)
	if *list = slices.DeleteFunc(*list, func(e T) bool { return e.id() == id }); len(*list) == 0 {
		*list = nil
	}
	return len(*list) < before
}

func idsOf[T entry[T]](list []T) []string {
	ids := make([]string, len(list))
	for i := range list {
		ids[i] = list[i].id()
	}
	return ids
}

// or returns what an optional value holds, or else the fallback.
func or[T any](optional *T, fallback T) T {
	if optional == nil {
		return fallback
	}
	return *optional
}
