package render

import (
	"cmp"
	"image"
	"math"

	"github.com/go-gl/gl/v3.3-core/gl"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/kazami/kazami/internal/picture/lens"
	"github.com/kazami/kazami/render/internal/gpu"
	"github.com/kazami/kazami/render/internal/post"
	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/shaders"
)

// usualHeadHeight is that of a standard model, in units. The sizes of a look suit it, and scale with the subject.
const usualHeadHeight = 16.5

func (p *pass) hasLook() bool { return p.look.Finishes() || p.look.Rim > 0 || p.look.Spotlight > 0 }

// planLook works out what the effects need to know of the camera, the light and the subject.
func (p *pass) planLook() {
	p.look = post.Settings{Effects: p.frame.Look.Effects, Transparent: p.options.Transparent, Aspect: p.lens.Width / p.lens.Height}
	p.subject = p.findSubject()
	p.planGlow()
	// A lamp on the line of sight counts as above, so the rim does not spin as the camera passes it.
	lamp := p.lens.ToEye.Rot.Rotate(p.frame.Light.Toward.Unit())
	p.look.ToLamp = mgl64.Vec2{1.5 * lamp.X, max(lamp.Y, 0)/2 + 0.2}.Normalize()
	const rimWidth = 0.2 // units
	p.look.RimWidth = mgl64.Clamp(rimWidth*p.subjectSize()/p.lens.PixelSize(p.focusPoint())/p.lens.Height, 0.003, 0.012)
}

func (p *pass) findSubject() (subject *figure) {
	rank := func(f *figure) int {
		switch {
		case f == nil:
			return 0
		case f.Alias == p.look.Subject && f.Alias != "":
			return 3
		case f.Scenery:
			return 0
		case f.head() != rig.None:
			return 2
		}
		return 1
	}
	for i := range p.figures {
		if f := &p.figures[i]; rank(f) > rank(subject) {
			subject = f
		}
	}
	return subject
}

func (f *figure) head() int { return f.Model.Skeleton.Humanoid().Head }

// size compares a figure with a standard model.
func (f *figure) size() float64 {
	if f.head() == rig.None {
		return 1
	}
	return cmp.Or(f.Scale, 1) * max(f.Model.Skeleton.Bones()[f.head()].Position.Y/usualHeadHeight, 0.05)
}

func (p *pass) subjectSize() float64 {
	if p.subject == nil {
		return 1
	}
	return p.subject.size()
}

// face returns the sphere that holds a figure's face, in the world. Without a head it holds nothing.
func (f *figure) face() (centre rig.Vec3, radius float64) {
	head, skeleton := f.head(), f.Model.Skeleton
	if head == rig.None {
		return rig.V(1e6, 0, 0), 1e-6
	}
	bones, sides := skeleton.Bones(), skeleton.Humanoid().Sides
	toEyes := rig.V(0, 1, -0.6).Scale(bones[head].Position.Y / usualHeadHeight)
	radius = toEyes.Len()
	if left, right := sides[rig.Left].Eye, sides[rig.Right].Eye; left != rig.None && right != rig.None {
		toEyes = bones[left].Position.Lerp(bones[right].Position, 0.5).Sub(bones[head].Position)
		radius = max(radius, toEyes.Len())
	}
	return f.Place(f.Bones[head].Apply(rig.V(toEyes.X, 0.65*toEyes.Y, toEyes.Z))), max(radius*cmp.Or(f.Scale, 1), 1e-6)
}

// footing returns the point of the floor under the subject, or under what the camera looks at.
func (p *pass) footing() (at rig.Vec3) {
	switch f := p.subject; {
	case f == nil:
		at = p.lens.View.Eye.Apply(rig.Vec3{Z: p.lens.Reach()})
	case f.Model.Skeleton.Humanoid().Hips != rig.None:
		at = f.Place(f.Bones[f.Model.Skeleton.Humanoid().Hips].Pos)
	default:
		box := p.hullsOf(func(other *figure) bool { return other == f }).boxIn(rig.Identity())
		at = box.Low.Lerp(box.High, 0.5)
	}
	return rig.V(at.X, 0, at.Z)
}

// focusPoint is the subject's face. As that leaves the picture, it slides down her body to the part that is looked at,
// and if she is behind the camera it is the camera's target.
func (p *pass) focusPoint() rig.Vec3 {
	target := p.lens.View.Eye.Apply(rig.Vec3{Z: p.lens.Reach()})
	if p.subject == nil {
		return target
	}
	feet := p.footing()
	face, _ := p.subject.face()
	if p.subject.head() == rig.None {
		face = feet.Add(rig.V(0, target.Y, 0))
	}
	low, high := p.lens.ToEye.Apply(feet), p.lens.ToEye.Apply(face)
	up := rig.V(high.X-low.X, high.Y-low.Y, 0)
	point := feet.Lerp(face, mgl64.Clamp(-low.Dot(up)/max(up.Dot(up), 1e-9), 0, 1))
	if _, y, ahead := p.lens.Project(face); ahead {
		point = face.Lerp(point, mgl64.Clamp(2*math.Abs(2*y/p.lens.Height-1)-2, 0, 1))
	}
	if p.lens.ToEye.Apply(point).Z <= 0 {
		return target
	}
	return point
}

// drawOverview draws the whole picture small, for the maps that its tiles will share.
func (p *pass) drawOverview() {
	const rows = 720 // enough for the finest of those maps
	shrink := min(rows/p.lens.Height, tileSide/math.Sqrt(p.lens.Width*p.lens.Height), float64(p.maxSide)/p.lens.Width, 1)
	size := image.Pt(max(int(p.lens.Width*shrink), 1), max(int(p.lens.Height*shrink), 1))
	tile := p.target
	p.target, p.crop = p.overview, mgl64.Ident4()
	p.target.resize(p.device, size)
	p.whole.Scale = mgl64.Vec2{1 / float64(size.X), 1 / float64(size.Y)}
	p.drawScene(image.Rect(0, 0, int(p.lens.Width), int(p.lens.Height)))
	p.target, p.overviewed = tile, true
}

// toFloor returns the matrix from a pixel to the floor, in radii from a point. It is zero if the floor is not seen.
func (p *pass) toFloor(centre rig.Vec3, radius float64) mgl64.Mat3 {
	floor := quad{centre, rig.Vec3{X: radius}, rig.Vec3{Z: -radius}}
	if !p.faces(floor) {
		return mgl64.Mat3{}
	}
	return p.toQuad(floor)
}

// spotlightDarkness is the share of their light that the surroundings lose under a full spotlight.
const spotlightDarkness = 0.8

func (p *pass) drawSpotlight() {
	if !(p.look.Spotlight > 0) {
		return
	}
	const poolRadius = 13 // units
	toFloor := p.toFloor(p.footing(), poolRadius*p.subjectSize())
	if toFloor == (mgl64.Mat3{}) {
		toFloor[6] = 1 // every pixel is far from the pool
	}
	p.canvas.Bind()
	shader := p.device.Use(gpu.Key{Vertex: "quad.vert", Fragment: "spotlight.frag"})
	shader.SetMatrix("toFloor", toFloor[:])
	shader.SetFloat("darkness", spotlightDarkness*p.look.Spotlight)
	gl.Enable(gl.BLEND)
	gl.BlendFuncSeparate(gl.ONE, gl.ONE_MINUS_SRC_ALPHA, gl.ZERO, gl.ONE)
	p.fill(shader)
	gl.BlendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA)
}

// drawDefocus goes by the layer's depth, and where that is empty by the floor and the wall.
func (p *pass) drawDefocus() {
	distance := lens.Matrix(p.lens.ToEye).Row(2)
	farthest, toFloor, toEye := 1e9, p.toFloor(rig.Vec3{}, 1), p.projection.Inv()
	focus, stage := p.lens.ToEye.Apply(p.focusPoint()).Z, &p.frame.Stage
	if wall := distance.Dot(mgl64.Vec4{p.footing().X, 0, stage.Size.Z, 1}); wall > focus && p.stageImage(stage.Wall, wallOf(stage.Size)) != nil {
		farthest = wall
	}
	set := func(shader *gpu.Program) *gpu.Program {
		shader.SetPoint("toDistance", mgl64.Vec4{-2 * toEye[10], toEye[10] - toEye[14], 2 * toEye[11], toEye[15] - toEye[11]})
		shader.SetMatrix("toFloor", toFloor[:])
		shader.SetVec3("floorDistance", rig.V(distance[0], -distance[2], distance[3]).Narrow())
		shader.SetFloat("farthest", farthest)
		shader.SetFloat("focus", focus)
		return shader
	}
	p.target.post.Defocus().Bind()
	gl.Disable(gl.BLEND)
	p.fill(set(p.device.Use(gpu.Key{Vertex: "quad.vert", Fragment: "defocus.frag"})))
	if !p.area.Empty() {
		p.readLayer(p.target.layer.depth, p.bands(p.eachHull), set(p.layerReader("defocus.frag", shaders.Layer)))
	}
}
