package particle_test

import (
	"math"
	"slices"
	"testing"

	"github.com/kazami/kazami/internal/core/particle"
	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/sim"
	"github.com/kazami/kazami/sim/air"
)

const step = 1.0 / 60

type evenAir rig.Vec3

func (a evenAir) At(rig.Vec3) rig.Vec3 { return rig.Vec3(a) }

func box(wind rig.Vec3) *particle.Space {
	return &particle.Space{Low: rig.V(-300, 0, -300), High: rig.V(300, 350, 300), Floor: true, Air: evenAir(wind)}
}

func run(cloud *particle.Cloud, def particle.Def, space *particle.Space, steps int) []particle.Sprite {
	for range steps {
		cloud.Step(step, def, space)
	}
	var view particle.View
	cloud.Capture(&view)
	return view.Sprites
}

// meanVelocity is that of the particles in flight over one step, in cm/s.
func meanVelocity(cloud *particle.Cloud, def particle.Def, space *particle.Space) rig.Vec3 {
	var sum rig.Vec3
	count, before := 0.0, run(cloud, def, space, 0)
	for i, s := range run(cloud, def, space, 1) {
		if moved := s.Position.Sub(before[i].Position); moved.Len() < 5 && s.Position.Y > 5 && s.Opacity > 0 && before[i].Opacity > 0 {
			sum, count = sum.Add(moved), count+1
		}
	}
	return sum.Scale(rig.CentimetresPerUnit / step / count)
}

func TestParticlesGoWithTheAirAndFall(t *testing.T) {
	// Petals, leaves and snow all fall at about a metre a second.
	for kind, fall := range map[particle.Kind][2]float64{particle.Petals: {70, 150}, particle.Leaves: {90, 160}, particle.Snow: {60, 120}, particle.Streaks: {-1, 1}} {
		var cloud particle.Cloud
		def, space := particle.Def{Kind: kind, Amount: 1000, Size: 1}, box(rig.V(400, 0, -100))
		run(&cloud, def, space, 120)
		if v := meanVelocity(&cloud, def, space); math.Abs(v.X-400) > 8 || math.Abs(v.Z+100) > 8 || -v.Y < fall[0] || -v.Y > fall[1] {
			t.Errorf("kind %d moves at %v", kind, v)
		}
	}
}

func TestPetalsCatchUpWithAGustInTheirFallingTime(t *testing.T) {
	var cloud particle.Cloud
	def := particle.Def{Kind: particle.Petals, Amount: 1000, Size: 1}
	run(&cloud, def, box(rig.Vec3{}), 60)
	lag := -meanVelocity(&cloud, def, box(rig.Vec3{})).Y / 980
	run(&cloud, def, box(rig.V(500, 0, 0)), 5)
	if got, want := meanVelocity(&cloud, def, box(rig.V(500, 0, 0))).X, 500*(1-math.Exp(-0.1/lag)); math.Abs(got-want) > 0.08*want {
		t.Errorf("after 0.1 s they move at %.0f cm/s, want %.0f", got, want)
	}
}

func TestCloudStaysDenseAndOutOfBodies(t *testing.T) {
	body := air.Shelter{From: rig.V(0, 50, 0), To: rig.V(0, 200, 0), Radius: 60}
	for _, wind := range []rig.Vec3{{}, {X: 2000}, {Y: 500}, {X: 100, Y: -500}} {
		var cloud particle.Cloud
		space := box(wind)
		space.Bodies = []air.Shelter{body}
		flying := 0
		for _, s := range run(&cloud, particle.Def{Kind: particle.Petals, Amount: 300, Size: 1}, space, 900) {
			at := s.Position.Scale(rig.CentimetresPerUnit)
			if at.Y < 0 || at.Y > 50 && at.Y < 200 && math.Hypot(at.X, at.Z) < 59.9 {
				t.Fatalf("in a wind of %v a petal is at %v", wind, at)
			}
			if at.Y > 5 && s.Opacity > 0 {
				flying++
			}
		}
		if flying < 45 {
			t.Errorf("in a wind of %v only %d of 300 are in the air after 15 s", wind, flying)
		}
	}
}

func TestGustsDoNotGatherTheCloudForGood(t *testing.T) {
	for _, preset := range sim.BuiltinPresets() {
		shared := sim.DefaultPublisherDef()
		shared.Wind = preset.Wind
		publisher, err := sim.NewPublisher(shared)
		if err != nil {
			t.Fatal(err)
		}
		var cloud particle.Cloud
		def, space, open := particle.Def{Kind: particle.Petals, Amount: 300, Size: 1}, box(rig.Vec3{}), sim.NewOpenAir(0)
		open.Group().Subscribe(publisher)
		space.Air = open
		var counts []int // of those round the character, three times a second
		for i := range 1800 {
			publisher.Update(step)
			open.Step(step, rig.Vec3{}, 45)
			if cloud.Step(step, def, space); i%20 == 0 {
				counts = append(counts, len(slices.DeleteFunc(run(&cloud, def, space, 0), func(s particle.Sprite) bool { return math.Abs(s.Position.X) > 12.5 })))
			}
		}
		slices.Sort(counts)
		if few := counts[len(counts)/10]; few < 25 { // an even share is 100
			t.Errorf("%s: for a tenth of the time there are %d or fewer", preset.Name, few)
		}
	}
}

func TestCloneCarriesOnExactly(t *testing.T) {
	var cloud particle.Cloud
	def, space := particle.Def{Kind: particle.Leaves, Amount: 200, Size: 1}, box(rig.V(300, 0, 0))
	run(&cloud, def, space, 100)
	clone := cloud.Clone()
	if !slices.Equal(run(&cloud, def, space, 300), run(&clone, def, space, 300)) {
		t.Error("the clone went another way")
	}
	if allocations := testing.AllocsPerRun(5, func() { cloud.Step(step, def, space) }); allocations > 0 {
		t.Errorf("a step allocates %v times", allocations)
	}
}

func TestStreaksShowOnlyMovingAir(t *testing.T) {
	def := particle.Def{Kind: particle.Streaks, Amount: 100, Size: 1}
	for _, s := range run(&particle.Cloud{}, def, box(rig.Vec3{}), 30) {
		if s.Opacity > 0 {
			t.Fatal("a streak shows in still air")
		}
	}
	for _, s := range run(&particle.Cloud{}, def, box(rig.V(0, 0, 600)), 30) {
		if s.Across.Unit().Z > -0.999 {
			t.Fatalf("a streak trails along %v", s.Across)
		}
	}
}
