// Package machine models the three robots of the IK demos. Each works in the plane z = 0, and its
// motion moves only the goals; the controllers are defined in the scene files.
package machine

import (
	"github.com/kazami/kazami/assets/internal/anim"
	"github.com/kazami/kazami/assets/internal/model"
	"github.com/kazami/kazami/assets/internal/paint"
	"github.com/kazami/kazami/assets/internal/shape"
	"github.com/kazami/kazami/rig"
)

// Machine is a robot and the loop that it plays.
type Machine struct {
	Model  *model.Builder
	Motion anim.Clip
}

// All returns the machines by the name of their demo.
func All() map[string]Machine {
	return map[string]Machine{"ik-series": series(), "ik-claw": claw(), "ik-depth": depth()}
}

const (
	boneRoot    = "Root"
	loopSeconds = 8
)

var (
	shell  = paint.Hex(0xF3F4F8)
	steel  = paint.Hex(0xC5CCDA)
	iron   = paint.Hex(0x596179)
	screen = paint.Hex(0x27304D)
	yellow = paint.Hex(0xFFCB52)
	orange = paint.Hex(0xFF9F4F)
	red    = paint.Hex(0xF2555F)
	green  = paint.Hex(0x4CC67F)
	blue   = paint.Hex(0x4F96F0)
	purple = paint.Hex(0xA07DEB)
	cyan   = paint.Hex(0x8CF4F0)
)

// workshop is a machine under construction.
type workshop struct {
	*model.Builder
	enamel model.Material
}

func newWorkshop(name, comment string, root rig.Vec3) workshop {
	b := model.New(name, comment)
	b.Bones(model.Bone{Name: boneRoot, At: root, Kind: model.Moves})
	ramp := paint.New(4, 64, paint.Gradient(
		paint.At(0.12, paint.White), paint.At(0.24, paint.Hex(0xF1F1F7)), paint.At(0.44, paint.Hex(0xF1F1F7)), paint.At(0.54, paint.Hex(0xB4B8D4))))
	return workshop{b, b.Shaded("machine", ramp)}
}

// bolt fixes painted parts to a bone.
func (w workshop) bolt(bone string, colour paint.Color, parts ...shape.Mesh) {
	w.Add(w.enamel.Tinted(colour), shape.Join(parts...).Bind(bone))
}

// mark fixes flat details, which have neither shade nor outline, to a bone.
func (w workshop) mark(bone string, colour paint.Color, parts ...shape.Mesh) {
	w.Add(model.Unlit(colour), shape.Join(parts...).Bind(bone))
}

func point(x, y float64) rig.Vec3 { return rig.V(x, y, 0) }

// forward is a point that far in front of the machine's plane.
func forward(x, y, distance float64) rig.Vec3 { return rig.V(x, y, -distance) }
