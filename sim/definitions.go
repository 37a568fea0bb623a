package sim

import (
	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/sim/internal/derive"
	"github.com/kazami/kazami/sim/internal/spec"
)

// The definitions are declared below the solvers, which read them: `go doc ./sim/internal/spec` has their fields.
type (
	// Shape is the form of a collider.
	Shape = spec.Shape
	// Collider is a shape that particles stay out of.
	Collider = spec.Collider
	// Key is a point of a Curve.
	Key = spec.Key
	// Curve is straight between its keys, which are in rising order of time, and flat beyond them.
	Curve = spec.Curve
	// GroupDef describes a group of chains.
	GroupDef = spec.GroupDef
	// Tip is a particle beyond a last bone.
	Tip = spec.Tip
	// Derivation is a way to work out groups from a model.
	Derivation = derive.Derivation
	// Space is the frame that a force's direction is given in.
	Space = spec.Space
	// ForceKind is how a force gets its value.
	ForceKind = spec.ForceKind
	// Force is a push other than wind.
	Force = spec.Force
	// Link holds two particles at a distance, as the weave of a skirt holds its columns.
	Link = spec.Link
	// Preset is a named wind.
	Preset = spec.Preset
	// Presets is a list to choose from.
	Presets = spec.Presets
	// Subdivision adds particles, so that a limb cannot slip between those of a skirt.
	Subdivision = spec.Subdivision
	// Wind is a procedural wind on a group.
	Wind = spec.Wind
	// WindTerms are the parts of a wind's strength at one moment and one place on a chain.
	WindTerms = spec.WindTerms
	// Settings are the six values that shape a chain's movement, or a multiplier's scales for them.
	Settings = spec.Settings
	// Solver is the method that moves a group.
	Solver = spec.Solver
	// SyncBone moves the pose that chains aim for along with a bone, so that a skirt is out of a leg's way before they touch.
	SyncBone = spec.SyncBone
	// WindParams are the numbers of a procedural wind.
	WindParams = spec.WindParams
	// WindParam names one of them.
	WindParam = spec.WindParam
	// WindValue is the value of any parameter, in as many of its first elements as its kind has.
	WindValue = spec.WindValue
	// WindUpdate changes the parameters that it overrides and leaves the rest.
	WindUpdate = spec.WindUpdate
)

// The solvers.
const (
	Kawaii  = spec.Kawaii
	Natural = spec.Natural
)

// The settings.
const (
	Damping      = spec.Damping
	SettingCount = spec.SettingCount
)

// The shapes of a collider.
const (
	Sphere         = spec.Sphere
	InnerSphere    = spec.InnerSphere
	Capsule        = spec.Capsule
	TaperedCapsule = spec.TaperedCapsule
	Box            = spec.Box
	Plane          = spec.Plane
)

// The kinds of force, and the spaces of forces and winds.
const (
	BasicForce     = spec.BasicForce
	CurveForce     = spec.CurveForce
	GravityForce   = spec.GravityForce
	WorldSpace     = spec.WorldSpace
	ComponentSpace = spec.ComponentSpace
	BoneSpace      = spec.BoneSpace
)

// The sources of a wind, and the tag of the publisher that it follows at first.
const (
	Local            = spec.Local
	Shared           = spec.Shared
	Auto             = spec.Auto
	DefaultSharedTag = spec.DefaultSharedTag
)

// The tags of the built-in presets.
const (
	Breeze = spec.Breeze
	Strong = spec.Strong
	Storm  = spec.Storm
)

// The softest link, and a direction of a sync bone.
const (
	Fat          = spec.Fat
	SyncNegative = spec.SyncNegative
)

// The wind parameters.
const (
	WindEnabled    = spec.WindEnabled
	WindDirection  = spec.WindDirection
	ConstantForce  = spec.ConstantForce
	SwayForce      = spec.SwayForce
	SwayPeriod     = spec.SwayPeriod
	WindTimeScale  = spec.WindTimeScale
	WindParamCount = spec.WindParamCount
)

// DefaultCollider returns a shape at the origin, with the sizes that KawaiiPhysics starts from.
func DefaultCollider(shape Shape) Collider { return spec.DefaultCollider(shape) }

// DefaultGroupDef returns the defaults of KawaiiPhysics, which include no gravity and no wind.
func DefaultGroupDef() GroupDef { return spec.DefaultGroupDef() }

// ParseForceKind is the inverse of String, in any case.
func ParseForceKind(name string) (ForceKind, error) { return spec.ParseForceKind(name) }

// DefaultForce returns an enabled force of that kind: Earth's for gravity, otherwise of no strength.
func DefaultForce(kind ForceKind) Force { return spec.DefaultForce(kind) }

// BuiltinPresets returns Breeze, Strong and Storm.
func BuiltinPresets() Presets { return spec.BuiltinPresets() }

// DefaultWind returns a local wind in world space, along +X, with no strength.
func DefaultWind() Wind { return spec.DefaultWind() }

// UnitScale returns the multiplier scales that change nothing.
func UnitScale() Settings { return spec.UnitScale() }

// ParseSolver is the inverse of String, in any case.
func ParseSolver(name string) (Solver, error) { return spec.ParseSolver(name) }

// DefaultSyncBone returns one that passes all of a bone's travel on to every chain.
func DefaultSyncBone(bone int) SyncBone { return spec.DefaultSyncBone(bone) }

// DefaultWindParams returns an enabled wind along +X with no strength.
func DefaultWindParams() WindParams { return spec.DefaultWindParams() }

// ParseWindParam finds a parameter by name, in any case.
func ParseWindParam(name string) (WindParam, error) { return spec.ParseWindParam(name) }

// Derive returns a model's groups for the Kawaii solver.
func Derive(model *rig.Model) []GroupDef { return Derivation{Solver: Kawaii}.Groups(model) }

// DefFromRoots returns a group of all the bones below some roots, for the Kawaii solver.
func DefFromRoots(model *rig.Model, tag string, roots []int) GroupDef {
	return Derivation{Solver: Kawaii}.FromRoots(model, tag, roots)
}
