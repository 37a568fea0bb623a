package cloth_test

import (
	"math"
	"slices"
	"testing"

	"github.com/kazami/kazami/internal/core/cloth"
	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/sim"
)

// surface is triangles, each with corners of its own, as some exporters write them.
type surface [][3]rig.Vec3

func grid(columns, rows int, at func(u, v float64) rig.Vec3) (s surface) {
	corner := func(column, row int) rig.Vec3 {
		return at(float64(column)/float64(columns), float64(row)/float64(rows))
	}
	for row := range rows {
		for column := range columns {
			a, b, c, d := corner(column, row), corner(column+1, row), corner(column+1, row+1), corner(column, row+1)
			s = append(s, [3]rig.Vec3{a, b, c}, [3]rig.Vec3{a, c, d})
		}
	}
	return s
}

func rectangle(columns, rows int, corner, across, down rig.Vec3) surface {
	return grid(columns, rows, func(u, v float64) rig.Vec3 { return corner.Add(across.Scale(u)).Add(down.Scale(v)) })
}

// cone runs from one place to another, with a radius at each.
func cone(from, to rig.Vec3, first, last float64, sides, rows int) surface {
	axis := to.Sub(from).Unit()
	return grid(sides, rows, func(u, v float64) rig.Vec3 {
		return from.Lerp(to, v).Add(rig.AxisAngle(axis, 2*math.Pi*u).Rotate(axis.Perpendicular()).Scale(first + v*(last-first)))
	})
}

func rod(from, to rig.Vec3, radius float64) surface { return cone(from, to, radius, radius, 8, 1) }

// back returns the surface facing the other way, moved.
func (s surface) back(by rig.Vec3) (moved surface) {
	for _, t := range s {
		moved = append(moved, [3]rig.Vec3{t[0].Add(by), t[2].Add(by), t[1].Add(by)})
	}
	return moved
}

// modelOf gives each surface a material, and each vertex the bone that boneAt names.
func modelOf(t testing.TB, bones []rig.Bone, boneAt func(rig.Vec3) string, surfaces ...surface) *rig.Model {
	t.Helper()
	skeleton, err := rig.NewSkeleton(bones)
	if err != nil {
		t.Fatal(err)
	}
	model := &rig.Model{Skeleton: skeleton}
	for _, s := range surfaces {
		model.Materials = append(model.Materials, rig.Material{
			Shading: rig.Shading{Diffuse: [4]float32{1, 1, 1, 1}}, FirstIndex: len(model.Indices), IndexCount: 3 * len(s),
			Texture: rig.None, Sphere: rig.None, Toon: rig.None,
		})
		for _, triangle := range s {
			for _, at := range triangle {
				v := rig.Vertex{Position: at.Narrow(), UV: [2]float32{float32(at.X), float32(at.Y)}}
				if len(bones) > 0 {
					v.Bones[0], v.Weights[0] = int32(skeleton.Find(boneAt(at))), 1
				}
				model.Indices, model.Vertices = append(model.Indices, uint32(len(model.Vertices))), append(model.Vertices, v)
			}
		}
	}
	return model
}

func stage(t testing.TB, surfaces ...surface) *rig.Model {
	return modelOf(t, []rig.Bone{{Name: "root", Parent: rig.None}}, func(rig.Vec3) string { return "root" }, surfaces...)
}

// The figure is 160 cm tall, and holds its left arm out level.
var shoulder, elbow, wrist = rig.V(1.3, 16, 0), rig.V(4, 16, 0), rig.V(7, 16, 0)

func figure(t testing.TB, surfaces ...surface) *rig.Model {
	bones := []rig.Bone{
		{Name: "センター", Parent: rig.None, Position: rig.V(0, 9, 0)},
		{Name: "下半身", Parent: 0, Position: rig.V(0, 12.5, 0)}, {Name: "上半身", Parent: 0, Position: rig.V(0, 12.5, 0)},
		{Name: "頭", Parent: 2, Position: rig.V(0, 17.4, 0)},
		{Name: "左腕", Parent: 2, Position: shoulder}, {Name: "左ひじ", Parent: 4, Position: elbow}, {Name: "左手首", Parent: 5, Position: wrist},
		{Name: "左足", Parent: 1, Position: rig.V(0.8, 10.7, 0)}, {Name: "左ひざ", Parent: 7, Position: rig.V(0.8, 6, 0)}, {Name: "左足首", Parent: 8, Position: rig.V(0.8, 1, 0)},
		{Name: "右足", Parent: 1, Position: rig.V(-0.8, 10.7, 0)}, {Name: "右ひざ", Parent: 10, Position: rig.V(-0.8, 6, 0)}, {Name: "右足首", Parent: 11, Position: rig.V(-0.8, 1, 0)},
	}
	head := cone(rig.V(0, 17.4, 0), rig.V(0, 20, 0), 1, 1, 8, 2)
	return modelOf(t, bones, func(at rig.Vec3) string {
		side := "左"
		if at.X < 0 {
			side = "右"
		}
		switch {
		case at.X > elbow.X && at.Y > 10:
			return "左ひじ"
		case at.X > 1.9 && at.Y > 11 && math.Abs(at.Z) < 1:
			return "左腕"
		case at.Y > 17.3:
			return "頭"
		case at.Y > 12.5:
			return "上半身"
		case at.Y > 10:
			return "下半身"
		case at.Y > 6:
			return side + "足"
		}
		return side + "ひざ"
	}, append(surfaces, head)...)
}

func mustMake(t testing.TB, model *rig.Model, choice cloth.Choice) *cloth.Cloth {
	t.Helper()
	if choice.Name = "Cloth"; choice.Materials == nil {
		choice.Materials = []int{0}
	}
	made, err := cloth.Make(model, choice)
	if err != nil {
		t.Fatal(err)
	}
	return made
}

// blown returns a model's vertices after some seconds of a steady wind of 3.6 m/s.
func blown(t *testing.T, model *rig.Model, way rig.Vec3, turn func(*rig.Pose)) []rig.Vec3 {
	t.Helper()
	var groups sim.Component
	for _, def := range (sim.Derivation{Solver: sim.Natural}).Groups(model) {
		def.Winds[0].ConstantForce, def.Winds[0].Direction, def.WarmUp = 10*way.Len(), rig.V(1e-9, 0, 0).Add(way).Unit(), 150
		group, err := sim.NewGroup(model.Skeleton, def)
		if err != nil {
			t.Fatal(err)
		}
		groups = append(groups, group)
	}
	pose := rig.NewPose(model)
	if turn != nil {
		turn(pose)
	}
	pose.UpdateWorld(model.Skeleton)
	groups.Evaluate(1.0/60, pose, rig.Identity(), nil)
	points := make([]rig.Vec3, len(model.Vertices))
	for i, v := range model.Vertices {
		for slot, bone := range v.Bones {
			at := rig.Widen(v.Position).Sub(model.Skeleton.Bones()[bone].Position)
			points[i] = points[i].Add(pose.World[bone].Apply(at).Scale(float64(v.Weights[slot])))
		}
	}
	return points
}

// vertexNear returns the vertex of a material that is nearest to a place at rest.
func vertexNear(model *rig.Model, material int, at rig.Vec3) uint32 {
	m := &model.Materials[material]
	return slices.MinFunc(model.Indices[m.FirstIndex:][:m.IndexCount], func(a, b uint32) int {
		return int(math.Copysign(1, rig.Widen(model.Vertices[a].Position).Sub(at).Len()-rig.Widen(model.Vertices[b].Position).Sub(at).Len()))
	})
}

// checkWhole fails if vertices in one place have parted, or an edge has stretched to more than twice its length and 2 cm.
func checkWhole(t *testing.T, model *rig.Model, points []rig.Vec3) {
	t.Helper()
	movedTo := map[[3]float32]rig.Vec3{}
	for i, v := range model.Vertices {
		if other, twice := movedTo[v.Position]; twice && other.Sub(points[i]).Len() > 1e-5 || !points[i].Finite() {
			t.Fatalf("a seam opens at %v: %v and %v", v.Position, other, points[i])
		}
		movedTo[v.Position] = points[i]
	}
	for at, a := range model.Indices {
		b := model.Indices[at/3*3+(at+1)%3]
		rest := rig.Widen(model.Vertices[a].Position).Sub(rig.Widen(model.Vertices[b].Position)).Len()
		if now := points[a].Sub(points[b]).Len(); now > 2*rest+0.25 {
			t.Fatalf("the edge at %v has stretched from %.2f to %.2f", model.Vertices[a].Position, rest, now)
		}
	}
}
