package stage

import (
	"math"

	"github.com/kazami/kazami/assets/internal/model"
	"github.com/kazami/kazami/assets/internal/paint"
	"github.com/kazami/kazami/assets/internal/shape"
	"github.com/kazami/kazami/rig"
)

const (
	lawnRadius    = 12.5
	compassRadius = 4.4
)

func (s island) addGround() {
	const sides, lobes = 96, 16
	const belowShadows = -0.02
	s.fix(model.Unlit(paint.White).Textured(s.Picture("island_lawn", lawnTexture())),
		shape.Lathe(sides, 0, belowShadows, lawnRadius, belowShadows).Each(func(v *shape.Vertex) {
			v.U, v.V = lawnUV(v.Pos)
		}))
	turf := shape.Lathe(sides, lawnRadius, belowShadows, lawnRadius+0.35, -0.12, lawnRadius+0.55, -0.45, lawnRadius+0.45, -0.8, lawnRadius-0.3, -0.9).
		Each(func(v *shape.Vertex) {
			v.Pos.Y -= 0.45 * shape.Step(0.4, 0.75, v.V) * math.Abs(math.Sin(math.Pi*lobes*v.U))
			v.V = shape.Mix(0.02, 0.98, v.V)
		})
	s.fix(model.Unlit(paint.White).Textured(s.Picture("island_turf", paint.New(4, 64, paint.Gradient(paint.At(0, grass), paint.At(0.7, leaf))))), turf)
	soil := shape.Lathe(32, 12.5, -0.6, 12.3, -1.9, 11.2, -2.9, 10.4, -3.1, 9.4, -4.4, 7, -5.6, 6, -5.8, 4.4, -7.2, 1.8, -8.3, 0, -8.6).
		Each(func(v *shape.Vertex) {
			v.Pos.Y += v.V * (1 - v.V) * (math.Sin(10*math.Pi*v.U) + 0.7*math.Sin(16*math.Pi*v.U+5*v.V))
			v.V = shape.Mix(0.02, 0.98, v.V)
		}).Smooth()
	strata := paint.New(4, 128, paint.Gradient(paint.At(0, paint.Hex(0xC29A78)), paint.At(0.12, paint.Hex(0xE8C49A)), paint.At(1, paint.Hex(0xC9B2B8))))
	strata.Band(paint.Hex(0xD6AE8C), 0.22, 0.33)
	strata.Band(paint.Hex(0xC9A694), 0.56, 0.66)
	s.fix(s.soft.Textured(s.Picture("island_soil", strata)), soil)
}

func lawnUV(p rig.Vec3) (u, v float64) { return 0.5 + p.X/(2*lawnRadius), 0.5 - p.Z/(2*lawnRadius) }

// lawnTexture is the lawn from above, with a compass rose in the paving where she stands.
func lawnTexture() *paint.Canvas {
	canvas := paint.New(768, 768, paint.Solid(grass))
	canvas.Glow(paint.Solid(paint.Hex(0xCDEC9A)), 0.5, 0.5, 0.5, 0.5)
	for i := range 150 {
		x, y := shape.Scatter(i)
		if distance := math.Hypot(x-0.5, y-0.5); distance > 0.21 && distance < 0.47 {
			ink, size := [3]paint.Color{cream, paint.Hex(0x98D37E), paint.Hex(0xFFF0A0)}[i%3], [3]float64{0.005, 0.016, 0.004}[i%3]
			canvas.Ellipse(paint.Solid(ink), x, y, size, size)
		}
	}
	shade := func(at rig.Vec3, size float64) {
		u, v := lawnUV(at)
		canvas.Glow(paint.Solid(leaf).Faded(0.8), u, v, size/lawnRadius, 0.8*size/lawnRadius)
	}
	shade(poleFoot, 0.9)
	shade(crookFoot, 0.5)
	shade(flagFoot, 0.6)
	for _, b := range bushes {
		shade(b.at, 1.7*b.size)
	}
	paintCompass(canvas)
	return canvas
}

func paintCompass(canvas *paint.Canvas) {
	const radius = compassRadius / (2 * lawnRadius)
	paving, inlay := paint.Hex(0xFBF3E0), paint.Hex(0xA9CFF0)
	for _, ring := range []struct {
		ink   paint.Color
		share float64
	}{{paint.Hex(0x9CD07E), 1.05}, {paint.Hex(0xE9D9BC), 1}, {paving, 0.93}, {inlay, 0.8}, {paving, 0.77}} {
		canvas.Ellipse(paint.Solid(ring.ink), 0.5, 0.5, radius*ring.share, radius*ring.share)
	}
	for _, point := range []struct {
		first, length float64
		light, dark   paint.Color
	}{{45, 0.62, paint.Hex(0xFFE4A0), paint.Hex(0xF5C875)}, {0, 0.92, inlay, paint.Hex(0x7FAFE6)}} {
		at := func(angle, share float64) rig.Vec3 {
			out := shape.Radial(angle).Scale(share * radius)
			return rig.V(0.5+out.X, 0.5+out.Z, 0)
		}
		for quarter := range 4 {
			angle := point.first + 90*float64(quarter)
			canvas.Fill(paint.Solid(point.light), shape.Outline{at(0, 0), at(angle-45, 0.22), at(angle, point.length)})
			canvas.Fill(paint.Solid(point.dark), shape.Outline{at(0, 0), at(angle+45, 0.22), at(angle, point.length)})
		}
	}
}

// heap is a row of overlapping balls, each given as x, y and radius.
func heap(balls ...[3]float64) shape.Mesh {
	var meshes []shape.Mesh
	for i, ball := range balls {
		meshes = append(meshes, shape.Ball(ball[2], 20).Turn(shape.Left, 90).Move(rig.V(ball[0], ball[1], 0.3*float64(i%2))))
	}
	return shape.Join(meshes...)
}

func (s island) addClouds() {
	const base, height = -0.35, 2.2
	cloud := heap([3]float64{-1.9, 0.1, 0.8}, [3]float64{-0.8, 0.55, 1.25}, [3]float64{0.7, 0.35, 1}, [3]float64{1.8, 0.05, 0.7}).
		Each(func(v *shape.Vertex) {
			v.Pos.Y = max(v.Pos.Y, base+0.25*(v.Pos.Y-base))
			v.V = shape.Mix(0.9, 0.1, (v.Pos.Y-base)/height)
		})
	vapour := model.Unlit(paint.White).Textured(s.Picture("island_cloud", paint.New(4, 64, paint.Gradient(paint.At(0.4, paint.White), paint.At(0.95, paint.Hex(0xE4EFFD))))))
	// They lie beyond the camera's orbit, so that none comes between it and the island.
	s.fix(vapour,
		cloud.Scale(3.45).Move(rig.V(-37.5, 11.7, 67)), cloud.Mirror().Scale(2.55).Move(rig.V(38, 18.5, 70)),
		cloud.Mirror().Scale(3.9).Move(rig.V(32, -7.8, 58)), cloud.Scale(2.55).Move(rig.V(-32, -9.3, 52)))
}
