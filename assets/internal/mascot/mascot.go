// Package mascot models and animates Kazami, the wind spirit. Parts that come in pairs are
// modelled on her left, which is +X.
package mascot

import (
	"github.com/kazami/kazami/assets/internal/model"
	"github.com/kazami/kazami/assets/internal/paint"
	"github.com/kazami/kazami/assets/internal/shape"
	"github.com/kazami/kazami/rig"
)

// An evening sky: apricot hair over blues, with mint and gold for accents.
var (
	skinTone = paint.Hex(0xFFEBDD)
	apricot  = paint.Hex(0xFFBA8A)
	coral    = paint.Hex(0xFF9A88)
	rose     = paint.Hex(0xFA8CAA)
	cream    = paint.Hex(0xFFFAF2)
	navy     = paint.Hex(0x35488C)
	sky      = paint.Hex(0x74B4F2)
	mint     = paint.Hex(0x55D2C0)
	gold     = paint.Hex(0xFFD166)
	leather  = paint.Hex(0xA9694A)
)

// figure is the model under construction, with the materials that its parts share.
type figure struct {
	*model.Builder
	skin, hair, cloth, metal, ribbon model.Material
}

// Model builds her.
func Model() *model.Builder {
	b := model.New("Kazami", "Kazami, the wind spirit. Standard bones, in an A-pose.")
	f := figure{
		Builder: b,
		skin:    b.Shaded("skin", paint.Toon(paint.Hex(0xFAD5CE), 0.52, 0.6)).Tinted(skinTone),
		hair:    b.Shaded("hair", paint.Toon(paint.Hex(0xEEC4D0), 0.46, 0.56)),
		cloth:   b.Shaded("cloth", paint.Toon(paint.Hex(0xCBCBEA), 0.46, 0.56)),
		metal:   b.Shaded("gold", paint.Toon(paint.Hex(0xE0AC8C), 0.3, 0.5)).Tinted(gold),
	}
	f.ribbon = f.cloth.Textured(b.Picture("mascot_ribbon", ribbonTexture()))
	for _, add := range []func(){
		f.addSkeleton, f.addColliders, f.addFace, f.addEyeballs, f.addHair, f.addTails, f.addPinwheel,
		f.addTorso, f.addArms, f.addHands, f.addLegs, f.addSkirt, f.addScarf,
	} {
		add()
	}
	return b
}

// side turns what is modelled on the left into either side's.
type side struct {
	prefix string
	sign   float64
}

var (
	left, right = side{"左", 1}, side{"右", -1}
	sides       = [2]side{left, right}
)

func (s side) name(bone string) string { return s.prefix + bone }

func (s side) point(p rig.Vec3) rig.Vec3 { return rig.V(s.sign*p.X, p.Y, p.Z) }

func (s side) path(p shape.Path) shape.Path { return func(t float64) rig.Vec3 { return s.point(p(t)) } }

func (s side) mesh(m shape.Mesh) shape.Mesh {
	if s == right {
		return m.Mirror()
	}
	return m
}
