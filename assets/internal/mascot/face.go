package mascot

import (
	"math"

	"github.com/kazami/kazami/assets/internal/model"
	"github.com/kazami/kazami/assets/internal/paint"
	"github.com/kazami/kazami/assets/internal/shape"
	"github.com/kazami/kazami/rig"
)

// expression is a morph: how the features differ from rest. Every feature is drawn afresh for each one.
type expression struct {
	name              string
	panel             rig.Panel
	leftEye, rightEye eye
	brow              brow
	mouth             mouth
}

var (
	shut    = eye{upper: 1, lower: 1, arch: -0.24}
	beaming = eye{upper: 1, lower: 1, arch: 0.27}
	wide    = eye{upper: -0.13, lower: -0.08}
	narrow  = eye{upper: 0.42, lower: 0.1}

	expressions = []expression{
		{name: "まばたき", panel: rig.PanelEye, leftEye: shut, rightEye: shut},
		{name: "笑い", panel: rig.PanelEye, leftEye: beaming, rightEye: beaming},
		{name: "ウィンク", panel: rig.PanelEye, leftEye: beaming},
		{name: "ウィンク右", panel: rig.PanelEye, rightEye: beaming},
		{name: "ウィンク２", panel: rig.PanelEye, leftEye: shut},
		{name: "ｳｨﾝｸ２右", panel: rig.PanelEye, rightEye: shut},
		{name: "びっくり", panel: rig.PanelEye, leftEye: wide, rightEye: wide},
		{name: "じと目", panel: rig.PanelEye, leftEye: narrow, rightEye: narrow},
		{name: "にこり", panel: rig.PanelBrow, brow: brow{inner: 0.03, middle: 0.09, outer: -0.02}},
		{name: "真面目", panel: rig.PanelBrow, brow: brow{inner: -0.08, middle: -0.07}},
		{name: "困る", panel: rig.PanelBrow, brow: brow{inner: 0.14, middle: -0.08, outer: -0.1}},
		{name: "怒り", panel: rig.PanelBrow, brow: brow{inner: -0.22, middle: -0.1, outer: 0.12}},
		{name: "上", panel: rig.PanelBrow, brow: brow{0.15, 0.15, 0.15}},
		{name: "下", panel: rig.PanelBrow, brow: brow{-0.14, -0.14, -0.14}},
		{name: "あ", panel: rig.PanelMouth, mouth: mouth{widen: 0.04, raise: 0.09, drop: 0.22, smile: -0.02}},
		{name: "い", panel: rig.PanelMouth, mouth: mouth{widen: 0.12, raise: 0.04, drop: 0.07}},
		{name: "う", panel: rig.PanelMouth, mouth: mouth{widen: -0.21, raise: 0.07, drop: 0.07, smile: -0.085}},
		{name: "え", panel: rig.PanelMouth, mouth: mouth{widen: 0.07, raise: 0.06, drop: 0.14, smile: -0.03}},
		{name: "お", panel: rig.PanelMouth, mouth: mouth{widen: -0.13, raise: 0.12, drop: 0.18, smile: -0.095}},
		{name: "ワ", panel: rig.PanelMouth, mouth: mouth{widen: 0.14, raise: 0.08, drop: 0.25, smile: 0.04}},
		{name: "にやり", panel: rig.PanelMouth, mouth: mouth{widen: 0.1, smile: 0.06}},
		{name: "∧", panel: rig.PanelMouth, mouth: mouth{widen: -0.09, smile: -0.16}},
	}
)

// paired draws a feature of the eye on both sides.
func paired(feature func(eye) shape.Mesh) func(expression) shape.Mesh {
	return func(e expression) shape.Mesh { return shape.Join(feature(e.leftEye), feature(e.rightEye).Mirror()) }
}

func (f figure) addFace() {
	skin := f.Shaded("face", paint.Toon(paint.Hex(0xFCDDD4), 0.66, 0.78)).Textured(f.Picture("mascot_face", faceTexture()))
	ink := func(rgb uint32) model.Material { return model.Unlit(paint.Hex(rgb)) }
	for _, feature := range []struct {
		material model.Material
		draw     func(expression) shape.Mesh
	}{
		{skin, expression.skin},
		{ink(0xF6EEF2), paired(eye.rim)},
		{ink(0x452431), paired(eye.lashes)},
		{ink(0xA85850), paired(eye.lowerLashes)},
		{ink(0xE0A090), paired(eye.crease)},
		{ink(0xA85850), func(e expression) shape.Mesh { return e.brow.lines() }},
		{ink(0xA85850), func(e expression) shape.Mesh { return e.mouth.lips() }},
		{ink(0xFFFFFF).Textured(f.Picture("mascot_mouth", mouthTexture())), func(e expression) shape.Mesh { return e.mouth.inside() }},
	} {
		part := f.Add(feature.material, feature.draw(expression{}))
		for _, e := range expressions {
			f.Morph(e.name, e.panel, part, feature.draw(e))
		}
	}
}

// brow is how far three points of each eyebrow have risen.
type brow struct{ inner, middle, outer float64 }

func (b brow) lines() shape.Mesh {
	path := shape.Spline(rig.V(0.55, 2.67+b.inner, 0), rig.V(1.03, 2.72+b.middle, 0), rig.V(1.52, 2.55+b.outer, 0))
	one := line(path, shape.Through(0, 0.008, 0.25, 0.032, 1, 0), 0.015, 10)
	return shape.Join(one, one.Mirror())
}

// mouth is a change from her resting smile.
type mouth struct {
	widen, smile float64 // of the corners
	raise, drop  float64 // of the upper and the lower lip
}

// at runs across the mouth with t, and from the upper lip to the lower with share.
func (m mouth) at(t, share float64) rig.Vec3 {
	const height, halfWidth, smile, parting = 0.59, 0.32, 0.09, 0.005
	sin, cos := math.Sincos(t * math.Pi)
	bulge := shape.Mix(m.raise+parting, -m.drop-parting, share)
	return rig.V(-cos*(halfWidth+m.widen), height+(smile+m.smile)*cos*cos+bulge*sin*(1+0.2*cos*cos), 0)
}

func (m mouth) lips() shape.Mesh {
	lip := func(share, weight float64) shape.Mesh {
		path := func(t float64) rig.Vec3 { return m.at(t, share) }
		return line(path, shape.Through(0, 0.009, 0.2, weight, 0.8, weight, 1, 0.009), 0.035, 14)
	}
	return shape.Join(lip(0, 0.019), lip(1, 0.014))
}

func (m mouth) inside() shape.Mesh {
	return onFace(shape.Grid(14, 4, func(t, share float64) rig.Vec3 { return m.at(t, share).Add(shape.Front.Scale(0.025)) }))
}

func mouthTexture() *paint.Canvas {
	canvas := paint.New(64, 64, paint.Solid(paint.Hex(0xCB5560)))
	canvas.Ellipse(paint.Solid(paint.Hex(0xFF9499)), 0.5, 0.88, 0.3, 0.45)
	return canvas
}
