package render

import (
	"image"
	"math"
	"slices"

	"github.com/go-gl/gl/v3.3-core/gl"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/kazami/kazami/internal/core/display"
	"github.com/kazami/kazami/internal/picture/bounds"
	"github.com/kazami/kazami/internal/picture/lens"
	pictures "github.com/kazami/kazami/loaders/texture"
	"github.com/kazami/kazami/render/internal/gpu"
	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/shaders"
)

// gridSize is half the grid's extent, which makes the shader's cells 5 units wide.
var gridSize = rig.V(60, 0, 60)

// backdropKey is everything that a painted backdrop depends on.
type backdropKey struct {
	stage     display.Backdrop
	lens      lens.Lens
	tile      image.Rectangle
	lineWidth float64
}

func floorOf(size rig.Vec3) quad {
	return quad{rig.V(-size.X, 0, size.Z), rig.V(2*size.X, 0, 0), rig.V(0, 0, -2*size.Z)}
}

func wallOf(size rig.Vec3) quad {
	return quad{rig.V(-size.X, size.Y, size.Z), rig.V(2*size.X, 0, 0), rig.V(0, -size.Y, 0)}
}

func (q quad) normal() rig.Vec3 { return q.across.Cross(q.down).Unit() }

// faces reports whether the camera sees a quad's front. From behind, the stage does not get in the way.
func (p *pass) faces(q quad) bool {
	toEye := p.lens.View.Eye.Pos.Sub(q.corner)
	if p.lens.View.Orthographic {
		toEye = p.lens.Forward().Scale(-1)
	}
	return q.normal().Dot(toEye) > 1e-6
}

// stageImage returns the texture of the floor or the wall, or nil if it is not seen.
func (p *pass) stageImage(source *pictures.Picture, q quad) *texture {
	if t := p.texture(source, asPicture); !p.options.Transparent && p.faces(q) {
		return t
	}
	return nil
}

// backdropPass is the part of a pass that draws the background, the grid, and the images of the floor and the wall.
type backdropPass struct{ *pass }

// drawBackdrop starts the canvas with what lies behind the models.
func (p backdropPass) drawBackdrop(tile image.Rectangle) {
	t, stage := p.target, p.frame.Stage
	floor, wall := p.stageImage(stage.Floor, floorOf(stage.Size)), p.stageImage(stage.Wall, wallOf(stage.Size))
	grid := stage.Grid && floor == nil && !p.options.Transparent && p.faces(floorOf(gridSize))
	p.canvas.Bind()
	if floor == nil && wall == nil && !grid {
		t.painted, t.wanted = backdropKey{}, backdropKey{}
		p.clearToBackground()
		return
	}
	key := backdropKey{stage, p.lens, tile, p.options.scale() * float64(p.options.Supersample*t.Size().Y) / float64(tile.Dy())}
	if key != t.wanted { // while the camera moves, a copy would never be used
		t.wanted = key
		p.paintBackdrop(floor, wall, grid)
		return
	}
	if key != t.painted {
		t.painted = key
		t.Provide(&t.backdrop, t.Size(), gl.RGBA8).Bind()
		p.paintBackdrop(floor, wall, grid)
		p.canvas.Bind()
	}
	gl.BindFramebuffer(gl.READ_FRAMEBUFFER, t.backdrop.Framebuffer)
	width, height := int32(t.Size().X), int32(t.Size().Y)
	gl.BlitFramebuffer(0, 0, width, height, 0, 0, width, height, gl.COLOR_BUFFER_BIT, gl.NEAREST)
}

func (p backdropPass) clearToBackground() {
	if c := p.frame.Stage.Background; p.options.Transparent {
		gl.ClearColor(0, 0, 0, 0)
	} else {
		gl.ClearColor(c[0], c[1], c[2], 1)
	}
	gl.Clear(gl.COLOR_BUFFER_BIT)
}

func (p backdropPass) paintBackdrop(floor, wall *texture, grid bool) {
	stage := &p.frame.Stage
	use := func(used shaders.Features) *gpu.Program {
		return p.device.Use(gpu.Key{Vertex: "quad.vert", Fragment: "backdrop.frag", Features: used})
	}
	p.clearToBackground()
	gl.Enable(gl.BLEND)
	if grid {
		shader := use(shaders.Grid)
		shader.SetFloat("lineWidth", p.target.wanted.lineWidth)
		ink := [3]float32{1, 1, 1}
		if 0.3*stage.Background[0]+0.6*stage.Background[1]+0.1*stage.Background[2] > 0.5 {
			ink = [3]float32{}
		}
		shader.SetVec3("ink", ink)
		p.paintRectangle(shader, floorOf(gridSize), false)
	}
	if floor != nil {
		floor.bind(gpu.BaseUnit)
		p.paintRectangle(use(0), floorOf(stage.Size), wall != nil)
	}
	if wall != nil {
		wall.bind(gpu.BaseUnit)
		p.paintRectangle(use(0), wallOf(stage.Size), false)
	}
	gl.Disable(gl.SCISSOR_TEST)
}

// toQuad returns the matrix from (pixel, 1) to homogeneous coordinates along the sides of a quad.
func (p *pass) toQuad(q quad) mgl64.Mat3 {
	// Depth plays no part, so any planes will do; fixed ones keep the models out of the result.
	toClip := p.crop.Mul4(p.lens.Projection(1, 2)).Mul4(p.lens.ViewMatrix())
	toPixel := func(v rig.Vec3, w float64) mgl64.Vec3 {
		clip := toClip.Mul4x1(lens.Homogeneous(v, w))
		return mgl64.Vec3{(clip[0] + clip[3]) * float64(p.target.Size().X) / 2, (clip[1] + clip[3]) * float64(p.target.Size().Y) / 2, clip[3]}
	}
	return mgl64.Mat3FromCols(toPixel(q.across, 0), toPixel(q.down, 0), toPixel(q.corner, 1)).Inv()
}

// paintRectangle maps pixels back onto a quad. A tucked one reaches a pixel past its top side, under what is
// drawn next, so that no background shows in the seam.
func (p backdropPass) paintRectangle(shader *gpu.Program, q quad, tucked bool) {
	toUV := p.toQuad(q)
	u, v, w := toUV.Rows()
	size := p.target.Size()
	width, height := float64(size.X), float64(size.Y)
	seen := []mgl64.Vec3{{0, 0, 1}, {width, 0, 1}, {width, height, 1}, {0, height, 1}}
	var sides mgl64.Mat4x3
	for row, side := range [...]mgl64.Vec3{v, w.Sub(v), u, w.Sub(u)} {
		side = side.Mul(1 / max(math.Hypot(side[0], side[1]), 1e-15))
		if tucked && row == 0 {
			side[2]++
		}
		sides.SetRow(row, side)
		seen = clipPolygon(seen, side.Add(mgl64.Vec3{0, 0, 1}))
	}
	var covered bounds.Footprint
	for _, corner := range seen {
		covered.Include(mgl64.Vec2{2*corner[0]/width - 1, 2*corner[1]/height - 1})
	}
	gpu.Scissor(covered.Pixels(size, 1))
	shader.SetMatrix("toUV", toUV[:])
	shader.SetMatrix("sides", sides[:])
	p.fill(shader)
}

// clipPolygon keeps the part of a convex polygon of points (x, y, 1) on the positive side of a line.
func clipPolygon(corners []mgl64.Vec3, line mgl64.Vec3) (kept []mgl64.Vec3) {
	for i, from := range corners {
		to := corners[(i+1)%len(corners)]
		a, b := line.Dot(from), line.Dot(to)
		if a >= 0 {
			kept = append(kept, from)
		}
		if a*b < 0 {
			kept = append(kept, from.Add(to.Sub(from).Mul(a/(a-b))))
		}
	}
	return kept
}

// drawStageDepth lets the floor and the wall hide what is behind them, in the few pixels where something may be.
// It reports whether anything may be behind the wall.
func (p backdropPass) drawStageDepth() (walled bool) {
	stage := &p.frame.Stage
	gpu.WriteColor(false)
	gl.Enable(gl.POLYGON_OFFSET_FILL)
	gl.PolygonOffset(1, 4) // what lies exactly on them stays visible
	p.drawOccluder(stage.Floor, floorOf(stage.Size))
	walled = p.drawOccluder(stage.Wall, wallOf(stage.Size))
	gl.Disable(gl.POLYGON_OFFSET_FILL)
	gl.Disable(gl.SCISSOR_TEST)
	gpu.WriteColor(true)
	return walled
}

func (p backdropPass) drawOccluder(source *pictures.Picture, q quad) bool {
	picture := p.stageImage(source, q)
	if picture == nil {
		return false
	}
	var hidden bounds.Footprint
	normal := q.normal()
	behind := func(corner rig.Vec3) bool { return normal.Dot(corner.Sub(q.corner)) < -1e-6 }
	p.eachHull(func(h *bounds.Hull) {
		if slices.ContainsFunc(h[:], behind) {
			hidden.Add(h, &p.toClip)
		}
	})
	area := hidden.Pixels(p.viewport, 3*p.edgeMargin()) // a slanted layer stretches a pixel by up to 3
	if area.Empty() {
		return false
	}
	gpu.Scissor(area)
	picture.bind(gpu.BaseUnit)
	// The stage may be nearer than the planes, which fit the models.
	gl.Enable(gl.DEPTH_CLAMP)
	p.drawQuad(p.device.Use(gpu.Key{Vertex: "quad.vert", Fragment: "flat.frag", Features: shaders.Cutout.When(!picture.opaque)}), &p.toClip, q)
	gl.Disable(gl.DEPTH_CLAMP)
	return true
}
