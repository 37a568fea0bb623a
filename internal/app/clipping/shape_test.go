package clipping

import (
	"math"
	"slices"
	"testing"

	"github.com/kazami/kazami/internal/core/display"
	"github.com/kazami/kazami/rig"
)

// A skirt of one chain: two bones of five units below the hips, with its cloth at the end.
const hipsBone, thighBone, upperBone, lowerBone = 0, 1, 2, 3

func skirted(t *testing.T, pose func(local []rig.Transform)) *Moment {
	t.Helper()
	skeleton, err := rig.NewSkeleton([]rig.Bone{
		{Name: "下半身", Parent: rig.None, Position: rig.V(0, 12, 0)}, {Name: "左足", Position: rig.V(0, 11, 0)},
		{Name: "a", Position: rig.V(2, 12, 0)}, {Name: "b", Parent: upperBone, Position: rig.V(2, 7, 0)},
	})
	if err != nil {
		t.Fatal(err)
	}
	m := &rig.Model{Skeleton: skeleton}
	m.Indices, m.Materials = []uint32{0, 1, 2, 3, 4, 5}, []rig.Material{{IndexCount: 6, Texture: rig.None}}
	m.Materials[0].Diffuse[3] = 1
	for i, at := range [][3]float32{{2, 2, -0.1}, {2, 2, 0.1}, {2, 2.01, 0}, {0, 20, 5}, {0, 19, 5}, {1, 20, 5}} {
		m.Vertices = append(m.Vertices, rig.Vertex{Position: at, Bones: [4]int32{[]int32{lowerBone, hipsBone}[i/3]}, Weights: [4]float32{1}})
	}
	p := rig.NewPose(m)
	pose(p.Local)
	p.UpdateWorld(skeleton)
	return &Moment{
		frame:   display.Frame{Figures: []display.Figure{{Model: m, Placement: rig.Identity(), Bones: p.World, Opacity: 1, Scale: 1}}},
		members: []member{{alias: "a", model: m, groups: []group{{"Skirt", []int{upperBone, lowerBone}}}, scale: 1, carrier: rig.None}},
	}
}

func TestHoistedOrCrumpledClothIsNotClean(t *testing.T) {
	turn := func(degrees float64) rig.Quat { return rig.AxisAngle(rig.Vec3{Z: 1}, degrees*math.Pi/180) }
	level := func(local []rig.Transform) { local[upperBone].Rot = turn(90) }
	folded := func(local []rig.Transform) { local[upperBone].Rot, local[lowerBone].Rot = turn(60), turn(-120) }
	for name, c := range map[string]struct {
		pose  func(local []rig.Transform)
		words string
		size  float64 // units
	}{
		"hanging":      {func([]rig.Transform) {}, "", 0},
		"swung out":    {func(local []rig.Transform) { local[upperBone].Rot = turn(45) }, "", 0},
		"level":        {level, "Skirt hoisted", 10 * math.Sqrt2},
		"folded":       {folded, "Skirt crumpled", 5},
		"on a thigh":   {func(local []rig.Transform) { level(local); local[thighBone].Rot = turn(90) }, "", 0},
		"on the floor": {func(local []rig.Transform) { folded(local); local[hipsBone].Pos.Y -= 7 }, "", 0},
	} {
		var d Detector
		moment := skirted(t, c.pose)
		found := d.Measure(moment)
		if math.Abs(Sample{Crossings: found}.Size()-c.size*rig.CentimetresPerUnit) > 0.1 || len(found) > 0 && found[0].Words(false) != c.words {
			t.Errorf("%s: %+v", name, found)
		}
		if len(found) == 0 {
			continue
		}
		if _, aimed := d.Camera(moment, found[0].Pair); !aimed || len(d.Lines(moment, found[0].Pair, rig.Vec3{})) != 1 {
			t.Errorf("%s cannot be shown", name)
		}
		moment.frame.Figures[0].Hidden = []bool{true}
		if len(d.Measure(moment)) > 0 {
			t.Errorf("%s counts while it is hidden", name)
		}
	}
}

func TestOnlyAShapeThatLastsASecondCounts(t *testing.T) {
	samples := make([]Sample, 30)
	for i := range samples {
		samples[i] = Sample{Step: i * Interval, Crossings: []Crossing{{Size: 1}}}
		if i >= 2 && i <= 8 || i >= 12 && i <= 24 {
			samples[i].Crossings = append(samples[i].Crossings, Crossing{Pair{Fault: Crumpled + Fault(i%2)}, 20})
		}
	}
	dropPassingShapes(samples)
	first := slices.IndexFunc(samples, func(s Sample) bool { return s.Size() > 1 })
	if first != 12 || math.Abs(Mean(samples)-(1+20*13.0/30)) > 1e-9 {
		t.Errorf("it starts at sample %d, with a mean of %.2f", first, Mean(samples))
	}
}
