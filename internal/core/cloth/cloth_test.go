package cloth_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/kazami/kazami/internal/core/cloth"
	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/sim"
)

var (
	v          = rig.V
	pole       = rod(v(-0.2, 0, 0), v(-0.2, 20.5, 0), 0.2)
	rail       = rod(v(-1, 20.2, 0), v(13, 20.2, 0), 0.2)
	floor      = rectangle(1, 1, v(-30, 0, -30), v(60, 0, 0), v(0, 0, 60))
	crosswind  = v(0.3, 0, 1)
	hoist, fly = []rig.Vec3{v(0, 20, 0), v(0, 17.5, 0), v(0, 15, 0)}, []rig.Vec3{v(7.5, 20, 0), v(7.5, 15, 0)}
	curtainTop = []rig.Vec3{v(0, 20, 0), v(6, 20, 0), v(12, 20, 0)}
	curtainHem = []rig.Vec3{v(0, 0, 0), v(6, 0, 0), v(12, 0, 0)}
)

func flag(columns, rows int) surface {
	return rectangle(columns, rows, v(0, 20, 0), v(7.5, 0, 0), v(0, -5, 0))
}

func curtain(columns, rows int, pleats float64) surface {
	return grid(columns, rows, func(u, w float64) rig.Vec3 { return v(12*u, 20-20*w, pleats*math.Sin(12*math.Pi*u)) })
}

// slab is a flag 8 mm thick.
func slab() surface {
	front := flag(12, 8)
	return slices.Concat(front, front.back(v(0, 0, 0.1)),
		rectangle(12, 1, v(0, 20, 0.1), v(7.5, 0, 0), v(0, 0, -0.1)), rectangle(12, 1, v(0, 15, 0), v(7.5, 0, 0), v(0, 0, 0.1)),
		rectangle(1, 8, v(0, 20, 0.1), v(0, 0, -0.1), v(0, -5, 0)), rectangle(1, 8, v(7.5, 20, 0), v(0, 0, 0.1), v(0, -5, 0)))
}

func TestClothOnAStageIsHeldByWhatBearsIt(t *testing.T) {
	wall := rectangle(1, 1, v(-9, 24, 0.4), v(30, 0, 0), v(0, -24, 0))
	pillars := slices.Concat(rod(v(-0.5, 0, 0), v(-0.5, 22, 0), 0.49), rod(v(12.5, 0, 0), v(12.5, 22, 0), 0.49))
	for name, c := range map[string]struct {
		surfaces   []surface // the first is chosen
		held, free []rig.Vec3
		kind       rig.ClothKind
	}{
		"a flag":                 {[]surface{flag(15, 10), pole, floor}, hoist, fly, rig.Flag},
		"of two triangles":       {[]surface{flag(1, 1), pole}, hoist, fly, rig.Flag},
		"with a two-sided copy":  {[]surface{slices.Concat(flag(15, 10), flag(15, 10).back(rig.Vec3{})), pole}, hoist, fly, rig.Flag},
		"closed and thick":       {[]surface{slab(), pole}, hoist, fly, rig.Flag},
		"in its pole's material": {[]surface{slices.Concat(flag(15, 10), pole)}, hoist, fly, rig.Flag},
		"sewn to its pole":       {[]surface{slices.Concat(flag(6, 5), cone(v(0, 0, -0.2), v(0, 21, -0.2), 0.2, 0.2, 8, 21))}, hoist, fly, rig.Flag},
		"3 cm from its pole":     {[]surface{flag(15, 10), rod(v(-0.6, 0, 0), v(-0.6, 21, 0), 0.2)}, hoist, fly, rig.Flag},
		"on a pole no longer":    {[]surface{flag(15, 10), rod(v(-0.2, 14.9, 0), v(-0.2, 20.1, 0), 0.2)}, hoist, fly, rig.Flag},
		"a pennant":              {[]surface{grid(12, 4, func(u, w float64) rig.Vec3 { return v(15*u, 17.5+(2.5-5*w)*(1-u), 0) }), pole}, hoist, []rig.Vec3{v(15, 17.5, 0)}, rig.Flag},
		"a curtain":              {[]surface{curtain(12, 20, 0), rail, floor}, curtainTop, curtainHem, rig.Curtain},
		"that floats":            {[]surface{curtain(12, 20, 0)}, curtainTop, curtainHem, rig.Curtain},
		"of needles, on a wall":  {[]surface{curtain(72, 1, 0.3), rail, wall, floor}, curtainTop, curtainHem, rig.Curtain},
		"between pillars":        {[]surface{curtain(12, 20, 0), rail, pillars, floor}, curtainTop, curtainHem, rig.Curtain},
		"in an opening":          {[]surface{curtain(12, 20, 0), pillars, floor}, curtainTop, curtainHem, rig.Curtain},
		"on rings":               {[]surface{curtain(12, 20, 0), slices.Concat(rod(v(0, 20, 0.1), v(0, 21, 0.1), 0.05), rod(v(6, 20, 0.1), v(6, 21, 0.1), 0.05), rod(v(12, 20, 0.1), v(12, 21, 0.1), 0.05))}, curtainTop, curtainHem, rig.Curtain},
		"on two pegs":            {[]surface{curtain(12, 20, 0), slices.Concat(rod(v(0, 20, 0.1), v(0, 21, 0.1), 0.05), rod(v(12, 20, 0.1), v(12, 21, 0.1), 0.05))}, []rig.Vec3{v(0, 20, 0), v(12, 20, 0)}, curtainHem, rig.Curtain},
		"a tapestry":             {[]surface{curtain(12, 20, 0), wall, floor}, curtainTop, curtainHem, rig.Curtain},
		"a valance":              {[]surface{rectangle(60, 3, v(0, 20, 0), v(60, 0, 0), v(0, -3, 0))}, curtainTop, []rig.Vec3{v(30, 17, 0)}, rig.Curtain},
		"a banner on two poles":  {[]surface{rectangle(12, 4, v(0, 20, 0), v(12, 0, 0), v(0, -4, 0)), pillars}, []rig.Vec3{v(0, 16, 0), v(12, 16, 0)}, []rig.Vec3{v(6, 20, 0)}, rig.Curtain},
		"a veil over a beam": {[]surface{grid(2, 40, func(u, w float64) rig.Vec3 {
			return v(3*u, 20.6-14*(math.Hypot(2*w-1, 0.05)-0.05), 1.5*math.Tanh(8*(2*w-1)))
		}), rod(v(-2, 20.1, 0), v(5, 20.1, 0), 0.45)}, []rig.Vec3{v(1.5, 20.6, 0)}, []rig.Vec3{v(0, 7, 1.5), v(0, 7, -1.5)}, rig.Curtain},
		"a cloth over a table":    {[]surface{grid(20, 6, func(u, w float64) rig.Vec3 { return v(min(max(20*u-10, -5), 5), 9.02-max(math.Abs(20*u-10)-5, 0), 6*w) }), rectangle(1, 1, v(-4.9, 9, 0), v(9.8, 0, 0), v(0, 0, 6)), floor}, []rig.Vec3{v(0, 9, 3), v(4, 9, 0)}, []rig.Vec3{v(5, 4, 3), v(-5, 4, 3)}, rig.Curtain},
		"a windsock on its pole":  {[]surface{cone(v(0, 18, 0), v(10, 18, 0), 1, 0.5, 12, 12), pole, rod(v(-2, 18, 0), v(0, 18, 0), 0.99)}, []rig.Vec3{v(0, 19, 0), v(0, 17, 0)}, []rig.Vec3{v(10, 18, 0)}, rig.Flag},
		"a flag hung from a wire": {[]surface{flag(15, 10), rod(v(-5, 20.02, 0), v(15, 20.02, 0), 0.02)}, []rig.Vec3{v(0, 20, 0), v(7.5, 20, 0)}, []rig.Vec3{v(0, 15, 0), v(7.5, 15, 0)}, rig.Curtain},
	} {
		t.Run(name, func(t *testing.T) {
			model := mustMake(t, stage(t, c.surfaces...), cloth.Choice{}).Model
			points := blown(t, model, crosswind, nil)
			checkWhole(t, model, points)
			travel := func(material int, at rig.Vec3) float64 {
				vertex := vertexNear(model, material, at)
				return points[vertex].Sub(rig.Widen(model.Vertices[vertex].Position)).Len()
			}
			for _, at := range c.held {
				if travel(0, at) > 1e-6 {
					t.Errorf("%v is not held: it moves by %.2f", at, travel(0, at))
				}
			}
			for _, at := range c.free {
				if travel(0, at) < 0.2 {
					t.Errorf("%v does not sway: it moves by %.2f", at, travel(0, at))
				}
			}
			for i, vertex := range model.Vertices {
				if own := i < 3*len(c.surfaces[0]) && vertex.Position[1] > 1 || i >= len(slices.Concat(c.surfaces...))*3; !own && c.kind == rig.Flag && points[i] != rig.Widen(vertex.Position) {
					t.Fatalf("what bears it moves at %v", vertex.Position)
				}
			}
			if got := model.Cloths[0].Kind; got != c.kind {
				t.Errorf("its kind is %d, want %d", got, c.kind)
			}
		})
	}
}

func TestTrimAndLiningsGoWithTheirCloth(t *testing.T) {
	for name, trim := range map[string]surface{
		"a lining":            flag(9, 7).back(v(0, 0, 0.04)),
		"a sewn border":       rectangle(2, 10, v(7.5, 20, 0), v(0.8, 0, 0), v(0, -5, 0)),
		"a border that abuts": rectangle(1, 7, v(7.5, 19.9, 0), v(0.8, 0, 0), v(0, -4.8, 0)),
		"a badge":             cone(v(6, 17, -0.02), v(6, 17, -0.3), 0.4, 0.01, 8, 1),
	} {
		t.Run(name, func(t *testing.T) {
			model := mustMake(t, stage(t, flag(45, 30), trim, pole), cloth.Choice{}).Model
			points := blown(t, model, crosswind, nil)
			checkWhole(t, model, points)
			own := model.Materials[1]
			for _, vertex := range model.Indices[own.FirstIndex:][:own.IndexCount] {
				at := rig.Widen(model.Vertices[vertex].Position)
				under := vertexNear(model, 0, at)
				if was, now := at.Sub(rig.Widen(model.Vertices[under].Position)).Len(), points[vertex].Sub(points[under]).Len(); now > 1.5*was+0.1 {
					t.Fatalf("at %v it was %.2f from the flag, and is now %.2f", at, was, now)
				}
			}
		})
	}
}

func TestOnlyPickedPiecesSway(t *testing.T) {
	banner := func(x, length float64) surface { return rectangle(2, 10, v(x, 20, 0), v(2, 0, 0), v(0, -length, 0)) }
	model := stage(t, slices.Concat(banner(0, 10), banner(2.1, 10), banner(8, 16)), rail)
	sways := func(choice cloth.Choice) (moves [3]bool) {
		made := mustMake(t, model, choice).Model
		for i, x := range []float64{1, 3.1, 9} {
			moves[i] = made.Vertices[vertexNear(made, 0, v(x, 10, 0))].Bones[0] != 0
		}
		return moves
	}
	for want, choice := range map[[3]bool]cloth.Choice{
		{true, true, true}:   {},
		{false, true, false}: {Pieces: []rig.Vec3{v(3, 15, 0)}},
		{true, true, false}:  {Pieces: cloth.Alike(model, 0, v(3, 15, 0))},
	} {
		if got := sways(choice); got != want {
			t.Errorf("with %v: %v sway, want %v", choice.Pieces, got, want)
		}
	}
}

func TestWhatIsWornIsCarriedAsItWasSkinned(t *testing.T) {
	round := func(from, to, top, bottom float64, radius func(y float64) float64) surface {
		return grid(24, 24, func(u, w float64) rig.Vec3 {
			y, angle := top+w*(bottom-top), (from+u*(to-from))*math.Pi/180
			return v(radius(y)*math.Sin(angle), y, -radius(y)*math.Cos(angle))
		})
	}
	flared := func(y float64) float64 { return 1.4 + 0.25*max(12.5-y, 0) }
	kimono := grid(10, 24, func(u, w float64) rig.Vec3 {
		return v(2+4.5*u, 13.5+3*math.Cos(2*math.Pi*w), 0.5*math.Sin(2*math.Pi*w))
	})
	for name, c := range map[string]struct {
		surface    surface
		held, free rig.Vec3
		kind       rig.ClothKind
		carriers   string
	}{
		"a skirt":         {round(0, 360, 12, 7, flared), v(0, 12, 1.5), v(0, 7, 2.8), rig.Skirt, "下半身"},
		"an open coat":    {round(20, 340, 16.5, 5, flared), v(0, 13, 1.4), v(0, 5, 3.3), rig.Skirt, "下半身"},
		"a cape":          {round(120, 240, 16.8, 6, func(y float64) float64 { return 1.3 + 0.15*(16.8-y) }), v(0, 16.8, 1.3), v(0, 13, 1.9), rig.Cloak, "上半身"},
		"a bell sleeve":   {cone(v(2, 16, 0), v(7.5, 16, 0), 0.4, 1, 16, 12), v(3.5, 15.5, 0), v(7.5, 15, 0), rig.Cuff, "左ひじ"},
		"a kimono sleeve": {kimono, v(6.5, 16.5, 0), v(5, 10.5, 0), rig.Sleeve, "左ひじ 左腕"},
	} {
		t.Run(name, func(t *testing.T) {
			bare := figure(t, c.surface)
			made := mustMake(t, bare, cloth.Choice{})
			model, bones := made.Model, made.Model.Skeleton.Bones()
			if held, free := made.Held[vertexNear(model, 0, c.held)], !made.Held[vertexNear(model, 0, c.free)]; !held || !free {
				t.Errorf("%v is held: %v; %v is free: %v", c.held, held, c.free, free)
			}
			var carriers []string
			for _, root := range model.Cloths[0].Roots {
				carriers = append(carriers, bones[bones[root].Parent].Name)
			}
			if got := strings.Join(slices.Compact(slices.Sorted(slices.Values(carriers))), " "); got != c.carriers || model.Cloths[0].Kind != c.kind || len(model.Cloths) > 1 {
				t.Errorf("it hangs from %s as %v, want %s as %v", got, model.Cloths, c.carriers, c.kind)
			}
			for i, at := range blown(t, model, rig.Vec3{}, nil) {
				if rest := rig.Widen(model.Vertices[i].Position); at.Sub(rest).Len() > 0.1 {
					t.Fatalf("in still air %v has moved to %v", rest, at)
				}
			}
			turn := rig.AxisAngle(v(0, 1, 0), 1)
			turned, free := func(pose *rig.Pose) { pose.Local[0].Rot = turn }, vertexNear(model, 0, c.free)
			checkWhole(t, model, blown(t, model, crosswind.Scale(0.3), turned))
			if at := blown(t, model, rig.Vec3{}, turned)[free]; at.Sub(turn.Rotate(rig.Widen(model.Vertices[free].Position))).Len() > 0.1 {
				t.Errorf("in a turn %v has gone to %v", c.free, at)
			}
		})
	}
}

func TestACoatAvoidsTheLegsButNotAStiffScarf(t *testing.T) {
	scarf, leg := cone(v(0, 16, 2.6), v(0, 9, 2.6), 0.4, 0.4, 8, 4), cone(v(0.8, 9.9, 0), v(0.8, 6.1, 0), 0.6, 0.6, 8, 4)
	bare := figure(t, cone(v(0, 12, 0), v(0, 7, 0), 1.6, 2, 16, 8), scarf, leg)
	own := bare.Skeleton.Len()
	bare.Skeleton, _ = rig.NewSkeleton(append(slices.Clone(bare.Skeleton.Bones()),
		rig.Bone{Name: "マフラー1", Parent: bare.Skeleton.Find("上半身"), Position: v(0, 16.5, 1)}, rig.Bone{Name: "マフラー2", Parent: own, Position: v(0, 16, 2.6)}))
	for i := range bare.Materials[1].IndexCount {
		bare.Vertices[bare.Materials[1].FirstIndex+i].Bones[0] = int32(own + 1)
	}
	colliders := (sim.Derivation{Solver: sim.Natural}).Groups(mustMake(t, bare, cloth.Choice{}).Model)[0].Colliders
	avoids := func(bone int) bool {
		return slices.ContainsFunc(colliders, func(c sim.Collider) bool { return c.Bone == bone })
	}
	if !avoids(bare.Skeleton.Find("左足")) || avoids(own+1) {
		t.Errorf("its colliders are %v", colliders)
	}
}

func TestTheHeldPartCanBeCorrected(t *testing.T) {
	model := stage(t, curtain(12, 20, 0), rail)
	heldAt := func(choice cloth.Choice, at rig.Vec3) bool {
		made := mustMake(t, model, choice)
		return made.Held[vertexNear(made.Model, 0, at)]
	}
	pinned, freed := cloth.Dab{At: v(12, 0, 0), Radius: 1, Held: true}, cloth.Dab{At: v(0, 20, 0), Radius: 4}
	for i, c := range []struct {
		choice cloth.Choice
		at     rig.Vec3
		held   bool
	}{
		{cloth.Choice{}, v(6, 11, 0), false}, {cloth.Choice{Hold: 0.5}, v(6, 11, 0), true}, {cloth.Choice{Hold: 0.5}, v(6, 9, 0), false},
		{cloth.Choice{Paint: []cloth.Dab{pinned}}, v(12, 0, 0), true}, {cloth.Choice{Paint: []cloth.Dab{freed}}, v(0, 20, 0), false},
		{cloth.Choice{Paint: []cloth.Dab{pinned, {At: pinned.At, Radius: 2}}}, v(12, 0, 0), false},
	} {
		if got := heldAt(c.choice, c.at); got != c.held {
			t.Errorf("%d: %v is held: %v", i, c.at, got)
		}
	}
	vest := figure(t, cone(v(0, 16.5, 0), v(0, 12.6, 0), 1.4, 1.4, 16, 8))
	if made := mustMake(t, vest, cloth.Choice{Hold: -0.7}); made.Held[vertexNear(made.Model, 0, v(0, 12.6, 1.4))] {
		t.Error("the hem of a vest cannot be freed")
	}
}

func TestDivisionsAreTheBonesAlongIt(t *testing.T) {
	for _, divisions := range []int{2, 5, 8, 16} {
		model := mustMake(t, stage(t, flag(30, 20), pole), cloth.Choice{Divisions: divisions}).Model
		for _, root := range model.Cloths[0].Roots {
			if got := len(model.Skeleton.Subtree(root)) - 1; got != divisions {
				t.Errorf("a chain has %d bones and a tip, want %d", got, divisions)
			}
		}
	}
}

func TestFinerTrianglesKeepTheSurfaceAndItsMorphs(t *testing.T) {
	bare := stage(t, flag(1, 1), pole)
	bare.Morphs = []rig.Morph{{Name: "bulge"}}
	for i, vertex := range bare.Vertices {
		bare.Morphs[0].Vertices = append(bare.Morphs[0].Vertices, rig.VertexOffset{Vertex: uint32(i), Offset: [3]float32{2: vertex.Position[0]}})
	}
	before := fmt.Sprint(bare.Mesh, bare.Morphs, bare.Skeleton.Bones())
	model, area := mustMake(t, bare, cloth.Choice{}).Model, 0.0
	for at := 0; at < model.Materials[0].IndexCount; at += 3 {
		corner := func(k int) rig.Vec3 { return rig.Widen(model.Vertices[model.Indices[at+k]].Position) }
		area -= corner(1).Sub(corner(0)).Cross(corner(2).Sub(corner(0))).Z / 2
	}
	offsets := map[uint32]float32{}
	for _, o := range model.Morphs[0].Vertices {
		offsets[o.Vertex] = o.Offset[2]
	}
	for i, vertex := range model.Vertices {
		if vertex.UV != [2]float32(vertex.Position[:2]) || offsets[uint32(i)] != vertex.Position[0] {
			t.Fatalf("at %v the UV is %v and the morph %v", vertex.Position, vertex.UV, offsets[uint32(i)])
		}
	}
	if math.Abs(area-7.5*5) > 1e-3 || len(model.Vertices) < len(bare.Vertices)+60 || model.Materials[1].IndexCount != bare.Materials[1].IndexCount {
		t.Errorf("an area of %v in %d vertices", area, len(model.Vertices))
	}
	if fmt.Sprint(bare.Mesh, bare.Morphs, bare.Skeleton.Bones()) != before {
		t.Error("the model that was given has changed")
	}
}

func TestAFlagWithOneSideGetsTwo(t *testing.T) {
	for want, s := range map[bool]surface{true: flag(6, 4), false: slices.Concat(flag(6, 4), flag(6, 4).back(rig.Vec3{}))} {
		if got := mustMake(t, stage(t, s, pole), cloth.Choice{}).Model.Materials[0].TwoSided; got != want {
			t.Errorf("with %d triangles it is two-sided: %v", len(s), got)
		}
	}
}

func TestOnlyClothThatWasModelledAboveTheFloorAvoidsIt(t *testing.T) {
	for want, drop := range map[bool]float64{true: 0, false: -3} {
		model := mustMake(t, stage(t, curtain(6, 10, 0).back(v(0, drop, 0))), cloth.Choice{}).Model
		if got := (sim.Derivation{Solver: sim.Natural}).Groups(model)[0].WorldCollision; got != want {
			t.Errorf("with its hem at %v it avoids the floor: %v", drop, got)
		}
	}
}

func TestAModelWithoutBonesGetsOne(t *testing.T) {
	model := mustMake(t, modelOf(t, nil, nil, flag(6, 4), pole), cloth.Choice{}).Model
	points := blown(t, model, crosswind, nil)
	if foot := vertexNear(model, 1, rig.Vec3{}); points[foot] != rig.Widen(model.Vertices[foot].Position) {
		t.Errorf("the pole has gone to %v", points[foot])
	}
}

func TestWhatCannotSwayIsRefused(t *testing.T) {
	legs := slices.Concat(cone(v(0.8, 10.5, 0), v(0.8, 1, 0), 0.75, 0.6, 12, 10), cone(v(-0.8, 10.5, 0), v(-0.8, 1, 0), 0.75, 0.6, 12, 10))
	var many surface
	for i := range cloth.MostPieces + 1 {
		many = append(many, rectangle(1, 2, v(3*float64(i), 20, 0), v(0.5, 0, 0), v(0, -1, 0))...)
	}
	for _, c := range []struct {
		model  *rig.Model
		choice cloth.Choice
		want   string
	}{
		{stage(t, nil), cloth.Choice{}, "no triangles"},
		{stage(t, pole), cloth.Choice{}, "no sheet"},
		{stage(t, floor, pole), cloth.Choice{}, "lies flat"},
		{stage(t, floor.back(v(0, 9, 0))), cloth.Choice{}, "lies flat"},
		{stage(t, rectangle(1, 1, v(0, 1, 0), v(0.2, 0, 0), v(0, 0.2, 0))), cloth.Choice{}, "too small"},
		{figure(t, legs), cloth.Choice{}, "held all over"},
		{mustMake(t, stage(t, flag(6, 4), pole), cloth.Choice{}).Model, cloth.Choice{}, "already sways"},
		{stage(t, flag(6, 4), pole), cloth.Choice{Paint: []cloth.Dab{{Radius: 100}}}, "nothing holds it"},
		{stage(t, flag(6, 4), pole), cloth.Choice{Pieces: []rig.Vec3{v(50, 0, 0)}}, "is not there"},
		{stage(t, many), cloth.Choice{}, "more than 256 pieces"},
	} {
		c.choice.Materials = []int{0}
		if _, err := cloth.Make(c.model, c.choice); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
}

func TestMaterialsGoByNameOrNumber(t *testing.T) {
	model := stage(t, nil, nil, nil, nil)
	model.Materials[0].Name, model.Materials[1].Name, model.Materials[2].Name = "ドレス", "cloth", "cloth"
	for name, want := range map[string]string{
		"ト\u3099レス": "[0]", "cloth": "[1 2]", "#4": "[3]", "＃２": "[1]", "#5": "#1 to #4", "2": "#1 to #4", "clot": `the nearest is "cloth"`,
	} {
		if got := fmt.Sprint(cloth.FindMaterials(model, name)); !strings.Contains(got, want) {
			t.Errorf("%s: got %s, want %s", name, got, want)
		}
	}
	for i, want := range []string{"ドレス", "#2", "#3", "#4"} {
		if got := cloth.MaterialName(model, i); got != want {
			t.Errorf("material %d is called %s, want %s", i, got, want)
		}
	}
}

func TestAnyTrianglesGiveASoundModelOrAnError(t *testing.T) {
	for seed := range uint64(40) {
		random := rand.New(rand.NewPCG(seed, 1))
		size := []float64{1, 20, 20, 3000}[seed%4]
		points := make([]rig.Vec3, 4+random.IntN(8))
		for i := range points {
			points[i] = v(float64(random.IntN(5)), float64(random.IntN(5)), float64(random.IntN(2))).Scale(size / 4)
		}
		soup := make(surface, 2+random.IntN(8))
		for i := range soup {
			soup[i] = [3]rig.Vec3{points[random.IntN(len(points))], points[random.IntN(len(points))], points[random.IntN(len(points))]}
		}
		bare := []func(testing.TB, ...surface) *rig.Model{stage, figure}[seed/4%2](t, soup[1:], soup[:1])
		choice := cloth.Choice{Name: "Cloth", Materials: []int{0}, Hold: float64(random.IntN(3)-1) / 2, Divisions: 2 + random.IntN(6)}
		made, err := cloth.Make(bare, choice)
		if err != nil {
			continue
		}
		for _, vertex := range made.Model.Vertices {
			if sum := vertex.Weights[0] + vertex.Weights[1] + vertex.Weights[2] + vertex.Weights[3]; !(math.Abs(float64(sum)-1) < 1e-5) {
				t.Fatalf("seed %d: the weights %v", seed, vertex.Weights)
			}
		}
		if text := fmt.Sprint(made.Model.Bodies, made.Model.Joints); strings.Contains(text, "NaN") || strings.Contains(text, "Inf") {
			t.Fatalf("seed %d: %s", seed, text)
		}
		if seed%8 == 1 {
			if again, _ := cloth.Make(bare, choice); !reflect.DeepEqual(again, made) {
				t.Fatalf("seed %d: a second run differs", seed)
			}
		}
	}
}

// BenchmarkMake makes a pleated curtain on a rail. Its vertices are counted once they are welded.
func BenchmarkMake(b *testing.B) {
	for _, side := range []int{50, 100, 200, 400} {
		b.Run(fmt.Sprintf("%d vertices", side*side), func(b *testing.B) {
			model := stage(b, curtain(side-1, side-1, 0.3), rail, floor)
			for b.Loop() {
				mustMake(b, model, cloth.Choice{})
			}
			b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(b.N*side*side), "µs/vertex")
		})
	}
}
