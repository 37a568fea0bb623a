package clipping

import (
	"context"
	"errors"
	"image"
	"math"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/kazami/kazami/internal/core/asset"
	"github.com/kazami/kazami/internal/core/display"
	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/picture/lens"
	"github.com/kazami/kazami/loaders"
	"github.com/kazami/kazami/loaders/texture"
	"github.com/kazami/kazami/rig"
)

// The bones and materials of the figure.
const (
	rootBone, rodBone, sheetBone               = 0, 1, 2
	rodMaterial, sheetMaterial, screenMaterial = 0, 1, 2
)

// circumference is that of the rod, whose radius is one unit.
const circumference = 2 * math.Pi * rig.CentimetresPerUnit

// figure is a rod from y = 0 to 10 under a level sheet of cloth at y = 14, all inside a screen that is hidden.
type figure struct {
	model        *rig.Model
	textures     []*texture.Picture
	hidden       []bool
	morph, scale float64
}

func newFigure(t *testing.T, sheetHeight float32) *figure {
	t.Helper()
	skeleton, err := rig.NewSkeleton([]rig.Bone{{Name: "b0", Parent: rig.None}, {Name: "b1"}, {Name: "b2"}})
	if err != nil {
		t.Fatal(err)
	}
	m := &rig.Model{Skeleton: skeleton}
	surface := func(bone int32, columns, rows int, at func(u, v float32) [3]float32) {
		first, material := uint32(len(m.Vertices)), rig.Material{FirstIndex: len(m.Indices), IndexCount: 6 * columns * rows, Texture: rig.None}
		for i := range (columns + 1) * (rows + 1) {
			u, v := float32(i%(columns+1))/float32(columns), float32(i/(columns+1))/float32(rows)
			m.Vertices = append(m.Vertices, rig.Vertex{Position: at(u, v), UV: [2]float32{u, v}, Bones: [4]int32{bone}, Weights: [4]float32{1}})
			if own, below := first+uint32(i), first+uint32(i+columns+1); u < 1 && v < 1 {
				m.Indices = append(m.Indices, own, own+1, below, below, own+1, below+1)
			}
		}
		material.Diffuse[3] = 1
		m.Materials = append(m.Materials, material)
	}
	tube := func(radius, height float32) func(u, v float32) [3]float32 {
		return func(u, v float32) [3]float32 {
			sin, cos := math.Sincos(2 * math.Pi * float64(u))
			return [3]float32{radius * float32(cos), height * v, radius * float32(sin)}
		}
	}
	surface(rodBone, 64, 21, tube(1, 10))
	surface(sheetBone, 20, 20, func(u, v float32) [3]float32 { return [3]float32{6*u - 3, sheetHeight, 6*v - 3} })
	surface(rootBone, 16, 1, tube(5, 20))
	m.Morphs = []rig.Morph{{Materials: []rig.MaterialOffset{{Material: sheetMaterial}}}}
	return &figure{model: m, scale: 1, hidden: []bool{screenMaterial: true}}
}

// moment returns the figure with its sheet moved.
func (f *figure) moment(sheet rig.Vec3) *Moment {
	pose := rig.NewPose(f.model)
	pose.World[sheetBone].Pos = sheet
	far := rig.Transform{Pos: rig.V(9000, 0, 0), Rot: rig.AxisAngle(rig.Vec3{Y: 1}, 1)}
	return &Moment{
		frame:   display.Frame{Figures: []display.Figure{{Model: f.model, Placement: far, Bones: pose.World, Morphs: []float64{f.morph}, Hidden: f.hidden, Opacity: 1, Scale: f.scale}}},
		members: []member{{alias: "a", model: f.model, textures: f.textures, groups: []group{{"Skirt", []int{sheetBone}}}, scale: f.scale, carrier: rig.None}},
	}
}

func (f *figure) size(sheet rig.Vec3) float64 {
	return Sample{Crossings: new(Detector).Measure(f.moment(sheet))}.Size()
}

func TestSizeIsTheLengthOfWhatCanBeSeen(t *testing.T) {
	halfClear := func(f *figure) {
		pixels := image.NewNRGBA(image.Rect(0, 0, 2, 1))
		pixels.Pix[3] = 255
		f.textures, f.model.Materials[sheetMaterial].Texture = []*texture.Picture{texture.NewPicture(pixels)}, 0
	}
	for name, c := range map[string]struct {
		change func(*figure)
		lower  float64
		want   float64
	}{
		"apart":                 {func(*figure) {}, 3, 0},
		"through":               {func(*figure) {}, 9, circumference},
		"half on clear texels":  {halfClear, 9, circumference / 2},
		"at twice the size":     {func(f *figure) { f.scale = 2 }, 9, 2 * circumference},
		"hidden material":       {func(f *figure) { f.hidden[rodMaterial] = true }, 9, 0},
		"clear material":        {func(f *figure) { f.model.Materials[sheetMaterial].Diffuse[3] = 0 }, 9, 0},
		"hidden by a morph":     {func(f *figure) { f.morph = 1 }, 9, 0},
		"behind an outer layer": {func(f *figure) { f.hidden = nil }, 9, 0},
		"behind a clear layer":  {func(f *figure) { f.hidden, f.model.Materials[screenMaterial].Diffuse[3] = nil, 0.1 }, 9, circumference},
		"doubled for its back": {func(f *figure) {
			f.model.Materials, f.model.Morphs[0].Materials = append(f.model.Materials, f.model.Materials[sheetMaterial]), nil
		}, 9, circumference},
	} {
		f := newFigure(t, 14)
		if c.change(f); math.Abs(f.size(rig.Vec3{Y: -c.lower})-c.want) > 0.02*c.want {
			t.Errorf("%s: %.2f cm, want %.2f", name, f.size(rig.Vec3{Y: -c.lower}), c.want)
		}
	}
}

func TestWhatWasModelledDoesNotCount(t *testing.T) {
	f := newFigure(t, 8)
	for slid, want := range map[float64]float64{0: 0, 0.15: 0, 4: circumference} {
		if got := f.size(rig.Vec3{Y: -slid}); math.Abs(got-want) > 0.02*want {
			t.Errorf("%v units from where it was modelled: %.2f cm, want %.2f", slid, got, want)
		}
	}
}

func TestTheCameraShowsTheLines(t *testing.T) {
	f, d := newFigure(t, 14), &Detector{}
	m := f.moment(rig.Vec3{Y: -9})
	pair := d.Measure(m)[0].Pair
	if got := pair.Words(false); got != "b1 through Skirt" {
		t.Errorf("it is called %q", got)
	}
	camera, _ := d.Camera(m, pair)
	lens, lines := lens.New(camera.View(), 100, 100), d.Lines(m, pair, camera.View().Eye.Pos)
	length := 0.0
	for _, line := range lines {
		x, y, _ := lens.Project(line[0])
		if math.Abs(line[0].Sub(rig.V(9000, 5, 0)).Len()-1) > 0.01 || math.Hypot(x-50, y-50) > 20 {
			t.Fatalf("a line starts at %v, which is shown at %.0f, %.0f", line[0], x, y)
		}
		length += line[1].Sub(line[0]).Len() * rig.CentimetresPerUnit
	}
	if length < 0.4*circumference || length > 0.6*circumference {
		t.Errorf("%.1f cm are painted, want the near half of %.1f", length, circumference)
	}
}

func TestLimbsAreNamed(t *testing.T) {
	for name, want := range map[string]string{
		"右足": "right thigh", "右足D": "right thigh", "左足首": "left foot", "左手捩1": "left forearm", "左人指２": "left hand", "上半身2": "torso",
		"LeftForeArm": "left forearm", "upper_arm.R": "right upper arm", "Hips": "hips", "足": "", "bone_07": "",
	} {
		skeleton, err := rig.NewSkeleton([]rig.Bone{{Name: name, Parent: rig.None}})
		if err != nil {
			t.Fatal(err)
		}
		if got := BoneParts("", &rig.Model{Skeleton: skeleton})[0].Limb; got != want || want != "" && !slices.Contains(Limbs(), want) {
			t.Errorf("%s is %q, want %q", name, got, want)
		}
	}
}

func TestClipsJoinOverShortGaps(t *testing.T) {
	var samples []Sample
	for i, size := range []float64{0, 6, 30, 0, 12, 4, 0, 0, 0, 0, 7, 0, 0, 0, 0, 0, 10} {
		samples = append(samples, Sample{6 * i, []Crossing{{Size: size}}})
	}
	want := []Clip{{From: 6, To: 24, Worst: 12, Size: 30}, {From: 96, To: 96, Worst: 96, Size: 10}}
	if diff := cmp.Diff(want, Clips(samples, 10)); diff != "" {
		t.Error(diff)
	}
	if got := (Clip{From: 1386, To: 3599}).When(); got != "0:23.1 to 1:00.0" {
		t.Error(got)
	}
}

func walking(tb testing.TB, inputs ...string) *engine.Scene {
	tb.Helper()
	cache := asset.NewCache(loaders.Disk{})
	doc, err := engine.Open(cache, inputs...)
	if err != nil {
		tb.Fatal(err)
	}
	s, err := engine.New(cache, doc, engine.Options{})
	if err != nil {
		tb.Fatal(err)
	}
	return s
}

var mascot = []string{"../../../assets/demos/mascot.pmd", "../../../assets/demos/walk.vmd"}

func TestAScanIsTheSameOnAnyNumberOfCoresAndStops(t *testing.T) {
	scan := func(ctx context.Context, workers int) ([]Sample, error) {
		s := walking(t, mascot...)
		s.Post(message.New("GROUP_SET", "*", "Gravity=0,-900,-2500", "Stiffness=0"))
		return new(Detector).Scan(ctx, s, Scan{From: 10, To: 70, Workers: workers})
	}
	one, err := scan(t.Context(), 1)
	if err != nil || len(one) != 11 || one[10].Step != 70 || Mean(one) == 0 {
		t.Fatalf("%v, %v", one, err)
	}
	if four, _ := scan(t.Context(), 4); !cmp.Equal(one, four) {
		t.Error(cmp.Diff(one, four))
	}
	stopped, stop := context.WithCancel(t.Context())
	stop()
	if _, err := scan(stopped, 1); !errors.Is(err, context.Canceled) {
		t.Errorf("a stopped scan gave %v", err)
	}
}

func BenchmarkScanOfOneSecond(b *testing.B) {
	s, d := walking(b, mascot...), &Detector{}
	for b.Loop() {
		if _, err := d.Scan(b.Context(), s, Scan{From: s.Now() + 1, To: s.Now() + message.StepsPerSecond}); err != nil {
			b.Fatal(err)
		}
	}
}
