package render_test

import (
	"bytes"
	"image/color"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/kazami/kazami/render"
	"github.com/kazami/kazami/rig"
)

// skinOnCPU is the slow, obvious twin of the skinning shader.
func skinOnCPU(v rig.Vertex, spherical rig.SphericalSkin, motions []rig.Transform) (position, normal rig.Vec3) {
	rest, restNormal := rig.Widen(v.Position), rig.Widen(v.Normal)
	switch v.Skinning {
	case rig.SphericalSkinning:
		a, b, share := motions[v.Bones[0]], motions[v.Bones[1]], float64(v.Weights[1])
		c, r0, r1 := rig.Widen(spherical.C), rig.Widen(spherical.R0), rig.Widen(spherical.R1)
		shift := c.Sub(r0.Lerp(r1, share))
		turn := a.Rot.Slerp(b.Rot, share)
		centre := a.Apply(c.Lerp(r0.Add(shift), 0.5)).Lerp(b.Apply(c.Lerp(r1.Add(shift), 0.5)), share)
		return centre.Add(turn.Rotate(rest.Sub(c))), turn.Rotate(restNormal)
	case rig.DualQuaternionSkinning:
		var turn, dual rig.Quat
		add := func(sum, q rig.Quat, w float64) rig.Quat {
			return rig.Quat{X: sum.X + q.X*w, Y: sum.Y + q.Y*w, Z: sum.Z + q.Z*w, W: sum.W + q.W*w}
		}
		for slot, bone := range v.Bones {
			m := motions[bone]
			w := math.Copysign(float64(v.Weights[slot]), m.Rot.Dot(motions[v.Bones[0]].Rot))
			turn, dual = add(turn, m.Rot, w), add(dual, rig.Quat{X: m.Pos.X, Y: m.Pos.Y, Z: m.Pos.Z}.Mul(m.Rot), w)
		}
		shift := dual.Mul(turn.Inverse())
		return turn.Unit().Rotate(rest).Add(rig.V(shift.X, shift.Y, shift.Z).Scale(1 / turn.Dot(turn))), turn.Unit().Rotate(restNormal)
	}
	for slot, bone := range v.Bones {
		position = position.Add(motions[bone].Apply(rest).Scale(float64(v.Weights[slot])))
		normal = normal.Add(motions[bone].Rot.Rotate(restNormal).Scale(float64(v.Weights[slot])))
	}
	return position, normal.Unit()
}

func TestSkinningMatchesItsTwin(t *testing.T) {
	for name, c := range map[string]struct {
		kind  rig.Skinning
		slots int
	}{
		"BDEF1": {rig.LinearSkinning, 1}, "BDEF2": {rig.LinearSkinning, 2}, "BDEF4": {rig.LinearSkinning, 4},
		"SDEF": {rig.SphericalSkinning, 2}, "QDEF": {rig.DualQuaternionSkinning, 4},
	} {
		t.Run(name, func(t *testing.T) {
			random := rand.New(rand.NewPCG(1, 2))
			vector := func() rig.Vec3 { return rig.V(random.Float64()-0.5, random.Float64()-0.5, random.Float64()-0.5) }
			joints := make([]rig.Vec3, 3000) // far more than uniforms could hold
			for i := range joints {
				joints[i] = vector()
			}
			b := newModel(t, joints...)
			m := b.ball(origin, 3, white)
			m.Sphere, m.SphereMode = 0, rig.SphereMultiply // shows the normals
			skin := rig.SphericalSkin{C: vector().Narrow(), R0: vector().Scale(4).Narrow(), R1: vector().Scale(4).Narrow()}
			for i := range b.Vertices {
				v := &b.Vertices[i]
				up, right := v.Position[1]/6+0.5, v.Position[0]/6+0.5
				v.Skinning, v.Bones = c.kind, [4]int32{2999, 511, 512, 0}
				v.Weights = map[int][4]float32{
					1: {1}, 2: {up, 1 - up}, 4: {up * right, (1 - up) * right, up * (1 - right), (1 - up) * (1 - right)},
				}[c.slots]
				if skin.Vertex = i; c.kind == rig.SphericalSkinning {
					b.Spherical = append(b.Spherical, skin)
				}
			}
			normals := tiles(2, red, green, blue, white)
			frame := b.frame(normals)
			figure := &frame.Figures[0]
			figure.Placement = rig.Transform{Pos: vector(), Rot: rig.AxisAngle(vector().Unit(), 0.5)}
			motions := make([]rig.Transform, len(joints))
			for i := range motions {
				// A full turn more on every other bone gives the same rotation with the opposite sign.
				figure.Bones[i] = rig.Transform{Pos: vector(), Rot: rig.AxisAngle(vector().Unit(), 1+2*math.Pi*float64(i%2))}
				motions[i] = figure.Placement.Mul(figure.Bones[i]).Mul(rig.Transform{Pos: joints[i].Scale(-1), Rot: rig.NoRotation()})
			}

			twin := newModel(t)
			twin.Indices, twin.Materials = b.Indices, b.Materials
			for _, v := range b.Vertices {
				position, normal := skinOnCPU(v, skin, motions)
				twin.Vertices = append(twin.Vertices, rig.Vertex{Position: position.Narrow(), Normal: normal.Narrow()})
			}
			got := picture(t, frame, render.Options{})
			if count := differing(got, picture(t, twin.frame(normals), render.Options{}), 2); count > 3 {
				t.Errorf("%d pixels differ from the twin", count)
			}
			if count := differing(got, picture(t, b.frame(normals), render.Options{}), 2); count < 500 {
				t.Errorf("only %d pixels differ from the rest pose", count)
			}
		})
	}
}

func TestVertexAndUVMorphs(t *testing.T) {
	b := newModel(t, origin)
	b.square(rig.V(-3, -3, 0), 1, white).Texture = 0
	b.Morphs = make([]rig.Morph, 3)
	for i := range uint32(4) {
		b.Vertices[i].UV = [2]float32{0.25, 0.5}
		b.Morphs[0].Vertices = append(b.Morphs[0].Vertices, rig.VertexOffset{Vertex: i, Offset: [3]float32{12, 0, 0}})
		b.Morphs[1].Vertices = append(b.Morphs[1].Vertices, rig.VertexOffset{Vertex: i, Offset: [3]float32{0, -6, 9}})
		b.Morphs[2].UVs = append(b.Morphs[2].UVs, rig.UVOffset{Vertex: i, Offset: [4]float32{0.5}})
	}
	frame := b.frame(tiles(2, red, green))
	for _, c := range []struct {
		weights []float64
		at      rig.Vec3
		want    color.NRGBA
	}{
		{[]float64{0.5, 0, 0}, rig.V(3, -3, 0), red},
		{[]float64{0.5, -1, 0}, rig.V(3, 3, 0), red},
		{[]float64{0, -1, 1}, rig.V(-3, 3, 0), green},
		{[]float64{math.NaN(), 0, 0}, rig.V(-3, -3, 0), red},
	} {
		frame.Figures[0].Morphs = c.weights
		got := picture(t, frame, render.Options{})
		expect(t, frame, got, c.at, c.want)
		if _, count := region(got, c.want, 2); count != 400 {
			t.Errorf("weights %v: the square covers %d pixels, want 400", c.weights, count)
		}
	}
}

func TestMaterialMorphsMultiplyAndThenAdd(t *testing.T) {
	ones := [4]float32{1, 1, 1, 1}
	b := newModel(t)
	b.square(rig.V(-3, 0, 0), 1, gray(200))
	b.square(origin, 1, color.NRGBA{0, 255, 0, 0})
	b.square(rig.V(3, 0, 0), 1, white).Texture = 0
	b.Morphs = []rig.Morph{
		{Materials: []rig.MaterialOffset{
			{Material: 0, Add: true, Shading: rig.Shading{Ambient: [3]float32{0.2, 0, 0}}},
			{Material: 1, Add: true, Shading: rig.Shading{Diffuse: [4]float32{3: 1}}},
		}},
		{Materials: []rig.MaterialOffset{{
			Material: rig.None, Shading: rig.Shading{Diffuse: ones, Ambient: [3]float32{0, 1, 1}},
			TextureTint: [4]float32{1, 1, 0, 1}, SphereTint: ones, ToonTint: ones,
		}}},
	}
	frame := b.frame(tiles(1, gray(200)))
	expect(t, frame, picture(t, frame, render.Options{}), origin, black)
	frame.Figures[0].Morphs = []float64{1, 0.5}
	got := picture(t, frame, render.Options{})
	expect(t, frame, got, rig.V(-3, 0, 0), color.NRGBA{151, 200, 200, 255})
	expect(t, frame, got, origin, green)
	expect(t, frame, got, rig.V(3, 0, 0), color.NRGBA{100, 200, 100, 255})
}

func TestAPictureDoesNotDependOnEarlierOnes(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	b := newModel(t, origin)
	m := b.ball(rig.V(0, 3, 0), 3, white)
	m.Texture, m.Toon, m.Edge = 0, 1, true
	b.Morphs = make([]rig.Morph, 6)
	for i := range b.Morphs {
		for range 300 {
			vertex := uint32(random.IntN(len(b.Vertices)))
			b.Morphs[i].Vertices = append(b.Morphs[i].Vertices, rig.VertexOffset{Vertex: vertex, Offset: [3]float32{random.Float32()}})
			b.Morphs[i].UVs = append(b.Morphs[i].UVs, rig.UVOffset{Vertex: vertex, Offset: [4]float32{random.Float32()}})
		}
	}
	frame := b.frame(tiles(2, red, green, blue, white), tiles(1, white, gray(128)))
	frame.Light.Toward, frame.Look.ShadowDensity = rig.V(1, 2, -1).Unit(), 0.5
	for round := range 12 {
		lookDown(frame, 30+float64(round/4))
		frame.Figures[0].Morphs[random.IntN(6)] = random.Float64() * float64(random.IntN(3))
		frame.Figures[0].Bones[0].Pos.X = float64(round / 3)
		frame.Stage.Grid, frame.Look.SelfShadow = round%5 != 2, round%2 == 1
		options := render.Options{Width: side + round/6, Height: side, Transparent: round == 8}
		got := picture(t, frame, options)
		if round%3 != 0 {
			continue
		}
		fresh, err := newOffscreen()
		if err != nil {
			t.Fatal(err)
		}
		want, err := fresh.Picture(frame, options)
		fresh.Close()
		if err != nil || !bytes.Equal(got.Pix, want.Pix) {
			t.Fatalf("round %d differs from the first picture of a new context (%v)", round, err)
		}
	}
}

func TestFiguresOfOneModelArePosedApart(t *testing.T) {
	b := newModel(t, origin)
	b.square(origin, 1, red)
	frame := b.frame()
	frame.Figures = slices.Insert(frame.Figures, 0, b.figure())
	frame.Figures[0].Bones[0].Pos.X, frame.Figures[1].Placement.Pos.X = -3, 3
	got := picture(t, frame, render.Options{})
	expect(t, frame, got, rig.V(-3, 0, 0), red)
	expect(t, frame, got, origin, black)
	expect(t, frame, got, rig.V(3, 0, 0), red)
}
