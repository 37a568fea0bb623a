package sim

import (
	"math"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/kazami/kazami/ik"
	"github.com/kazami/kazami/internal/corpus"
	"github.com/kazami/kazami/loaders"
	"github.com/kazami/kazami/motion"
	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/sim/internal/chains"
	"github.com/kazami/kazami/sim/internal/spec"
)

// character is a model with its derived groups, stepped as a scene steps it.
type character struct {
	model         *rig.Model
	mixer         *motion.Mixer
	solver        *ik.Solver
	groups        Component
	posed, solved *rig.Pose // before and after physics
	floor         []Collider
}

func newCharacter(model *rig.Model) *character {
	c := &character{
		model: model, mixer: motion.NewMixer(model), solver: ik.NewSolver(model), posed: rig.NewPose(model), solved: rig.NewPose(model),
		floor: []Collider{DefaultCollider(Plane)},
	}
	var bones []int
	for _, def := range Derive(model) {
		c.groups = append(c.groups, must(NewGroup(model.Skeleton, def)))
		bones = append(bones, c.groups[len(c.groups)-1].Bones()...)
	}
	c.solver.SetPhysicsBones(bones)
	return c
}

func loadModel(tb testing.TB, path string) *rig.Model {
	model, _, err := loaders.Model(loaders.Disk{}, path)
	accept(tb, err)
	return model
}

func (c *character) play(tb testing.TB, name string, options motion.Options) *character {
	clip, _, err := loaders.Clip(loaders.Disk{}, corpus.Path(tb, name))
	accept(tb, err)
	names, _ := loaders.Match(clip, c.model)
	c.mixer.Add("base", clip, names, options, nil)
	return c
}

func (c *character) in(preset string) *character {
	must(c.groups.SetWind(Filter{}, EveryWind, must(Presets{}.Find(preset)).Update()))
	return c
}

func (c *character) pose() {
	c.mixer.Step(0.5)
	c.solver.Solve(c.mixer.Pose(), c.solved, ik.Inputs{Morphs: c.mixer.Pose().Morphs, Off: c.mixer.IKOff()})
	copy(c.posed.World, c.solved.World)
}

func (c *character) simulate() {
	for _, group := range c.groups {
		group.Evaluate(tick, c.solved, rig.Identity(), c.floor)
	}
}

func (c *character) run(steps int) *character {
	for range steps {
		c.pose()
		c.simulate()
	}
	return c
}

// step runs one, and returns the farthest that a particle moved in it, in centimetres. Staying where it
// was counts as no movement, and so does going along with its root.
func (c *character) step() float64 {
	var before []*Group
	for _, g := range c.groups {
		before = append(before, g.Clone())
	}
	most, posed := 0.0, slices.Clone(c.posed.World)
	for k, g := range c.run(1).groups {
		for _, chain := range g.plan.Chains {
			root := g.plan.Nodes[chain.From].Bone
			along := spec.InCentimetres(c.posed.World[root]).Mul(spec.InCentimetres(posed[root]).Inverse())
			for i, was := range before[k].solver.Common().Shown[chain.From:chain.To] {
				now := g.solver.Common().Shown[chain.From+i]
				most = max(most, min(now.Sub(was).Len(), now.Sub(along.Apply(was)).Len()))
			}
		}
	}
	return most
}

// reaches calls visit with each chain's way from its root to its farthest tip, as posed and as shown.
func (g *Group) reaches(visit func(posed, shown rig.Vec3)) {
	for _, chain := range g.plan.Chains {
		tip := chain.From + slices.IndexFunc(g.plan.Nodes[chain.From:chain.To], func(n chains.Node) bool { return n.Rate == 1 })
		visit(g.solver.Common().Pose[tip].Sub(g.solver.Common().Pose[chain.From]), g.solver.Common().Shown[tip].Sub(g.solver.Common().Pose[chain.From]))
	}
}

func angleBetween(a, b rig.Vec3) float64 { return rig.Arc(a, b).Angle() / spec.Degree }

func (g *Group) hangs() bool { return g.plan.Def.Support == 0 }

// eachCharacter runs a check on the generated skirt and on every corpus model that has chains and a head.
func eachCharacter(t *testing.T, check func(*testing.T, *rig.Model)) {
	t.Run("dense skirt", func(t *testing.T) { check(t, denseSkirt()) })
	t.Run("corpus", func(t *testing.T) {
		for _, path := range corpus.Files(t, "corpus", ".pmd", ".pmx") {
			if model := loadModel(t, path); model.Skeleton.Find("頭") != rig.None && len(Derive(model)) > 0 {
				t.Run(filepath.Base(path), func(t *testing.T) {
					t.Parallel()
					check(t, model)
				})
			}
		}
	})
}

func TestInStillAirShapesHoldLongHairHangsAndAllComesToRest(t *testing.T) {
	eachCharacter(t, func(t *testing.T, model *rig.Model) {
		c := newCharacter(model).run(1)
		if jolt := c.step(); jolt > 0.05 {
			t.Errorf("a particle moves %.3f cm in the first step", jolt)
		}
		c.run(600)
		for range 60 {
			if moved := c.step() / rig.CentimetresPerUnit; moved > 0.002 {
				t.Fatalf("after 10 s a bone still moves %.4f units a step", moved)
			}
		}
		c.floor = nil // some hair is long enough to lie on it
		for _, g := range c.run(300).groups {
			g.reaches(func(posed, shown rig.Vec3) {
				if off := angleBetween(shown, rig.Vec3{Y: -1}); g.hangs() && off > 20 {
					t.Errorf("%s hangs %.0f° off the vertical", g.Tag(), off)
				}
				if off := shown.Sub(posed).Len(); !g.hangs() && off > 0.05 {
					t.Errorf("%s is %.2f cm out of shape", g.Tag(), off)
				}
			})
		}
	})
}

func TestHairHangsDownWhenTheModelBows(t *testing.T) {
	eachCharacter(t, func(t *testing.T, model *rig.Model) {
		c := newCharacter(model)
		c.floor = nil
		for step := range 60 {
			c.mixer.Pose().Local[model.Skeleton.Find("上半身")].Rot = rig.AxisAngle(rig.Vec3{X: 1}, -float64(step+1)*spec.Degree)
			c.run(1)
		}
		c.run(300)
		for _, g := range c.groups {
			var before, after, count float64
			g.reaches(func(posed, shown rig.Vec3) {
				before, after, count = before+angleBetween(posed, rig.Vec3{Y: -1}), after+angleBetween(shown, rig.Vec3{Y: -1}), count+1
			})
			// Short hair lies on the head, and cannot fall far.
			if before, after = before/count, after/count; strings.HasPrefix(g.Tag(), "Hair") && after > before-10 {
				t.Errorf("%s is posed %.0f° off the vertical, and falls only to %.0f°", g.Tag(), before, after)
			}
			// Long hair lies along the back first, so it is its free ends that hang straight.
			depths := g.depths()
			for i, n := range g.plan.Nodes {
				if g.hangs() && n.IsTip && n.Depth > 1 && depths[i] == -1 {
					if off := angleBetween(g.solver.Common().Shown[i].Sub(g.solver.Common().Shown[n.Parent]), rig.Vec3{Y: -1}); off > 20 {
						t.Errorf("an end of %s hangs %.0f° off the vertical", g.Tag(), off)
					}
				}
			}
		}
	})
}

func TestPresetsAreStrongerInOrder(t *testing.T) {
	eachCharacter(t, func(t *testing.T, model *rig.Model) {
		still := newCharacter(model).run(300)
		bends := make([][]float64, len(still.groups))
		for _, preset := range []string{Breeze, Strong, Storm} {
			c, sums := newCharacter(model).in(preset), make([]float64, len(still.groups))
			const steps = 420
			for range steps {
				for i, g := range c.run(1).groups {
					var calm []rig.Vec3
					still.groups[i].reaches(func(_, shown rig.Vec3) { calm = append(calm, shown) })
					g.reaches(func(_, shown rig.Vec3) {
						sums[i], calm = sums[i]+angleBetween(calm[0], shown)/float64(steps*len(g.plan.Chains)), calm[1:]
					})
				}
			}
			for i := range bends {
				bends[i] = append(bends[i], sums[i])
			}
		}
		for i, bend := range bends {
			tag := still.groups[i].Tag()
			if t.Logf("%s bends by %.1f°", tag, bend); bend[0] < 0.5 || bend[1] < 2*bend[0] || bend[2] < 1.2*bend[1] || bend[2] < 10 {
				t.Errorf("%s bends by %.1f° in Breeze, Strong and Storm", tag, bend)
			}
		}
	})
}

// depths returns how far each particle's sphere reaches into the colliders that it avoids, down to -1 cm.
func (g *Group) depths() []float64 {
	depths := slices.Repeat([]float64{-1}, len(g.plan.Nodes))
	particles := g.AppendParticles(nil)
	for _, o := range g.plan.Obstacles {
		collider, toLocal := &g.plan.Def.Colliders[o.Collider], g.solver.ColliderAt(o.Collider).Inverse()
		for _, i := range o.Targets {
			depths[i] = max(depths[i], particles[i].Settings.Radius-collider.Distance(toLocal.Apply(g.solver.Common().Shown[i])))
		}
	}
	return depths
}

func (g *Group) buried() int {
	return len(slices.DeleteFunc(g.depths(), func(depth float64) bool { return depth <= 1 }))
}

const (
	dance, danceSteps = "corpus/wavefile/wavefile_v2.vmd", 2 * 2809
	walk              = "corpus/example/example_motion/walk.vmd"
)

func TestDanceInStormStaysFiniteUnstretchedAndOutOfColliders(t *testing.T) {
	if testing.Short() {
		t.Skip("a long run on one goroutine")
	}
	eachCharacter(t, func(t *testing.T, model *rig.Model) {
		c := newCharacter(model).in(Storm).play(t, dance, motion.Options{})
		buried, total := map[string]int{}, 0
		for step := range danceSteps {
			for _, g := range c.run(1).groups {
				buried[g.Tag()], total = buried[g.Tag()]+g.buried(), total+len(g.plan.Free)
				for _, i := range g.plan.Free {
					bone, parent := g.plan.Nodes[i].Bone, g.plan.Nodes[g.plan.Nodes[i].Parent].Bone
					length := func(p *rig.Pose) float64 { return p.World[bone].Pos.Sub(p.World[parent].Pos).Len() }
					if !(math.Abs(length(c.solved)-length(c.posed)) <= 0.01*length(c.posed)+1e-9) || math.IsNaN(c.solved.World[bone].Rot.W) || !g.solver.Common().Started {
						t.Fatalf("step %d: %s is %v long, not %v", step, model.Skeleton.Bones()[bone].Name, length(c.solved), length(c.posed))
					}
				}
			}
		}
		sum := 0
		for _, count := range buried {
			sum += count
		}
		if t.Logf("%.3f%% buried: %v", 100*float64(sum)/float64(total), buried); sum*100 >= total {
			t.Errorf("%d of %d particle-steps end inside a collider", sum, total)
		}
	})
}

func (c *character) colliders() (all []PlacedCollider) {
	for _, g := range c.groups {
		all = g.AppendColliders(all)
	}
	return all
}

func TestNoJoltAtALoopSeamOrAMotionChange(t *testing.T) {
	eachCharacter(t, func(t *testing.T, model *rig.Model) {
		worst := func(c *character, steps int) (most float64) {
			for range steps {
				// In a step in which a limb itself jumps, hair has to make way; it must not whip afterwards.
				before := c.colliders()
				moved := c.step()
				if slices.EqualFunc(before, c.colliders(), func(a, b PlacedCollider) bool { return a.At.Pos.Sub(b.At.Pos).Len() <= 15 }) {
					most = max(most, moved)
				}
			}
			return most
		}
		usual := worst(newCharacter(model).play(t, dance, motion.Options{}).run(900), 600)
		for _, smooth := range []bool{true, false} {
			options := motion.Options{Loop: true, Smooth: smooth}
			change := worst(newCharacter(model).play(t, dance, options).run(600).play(t, walk, options), 30)
			seam := worst(newCharacter(model).play(t, walk, options).run(180), 40)
			if max(change, seam) > 0.75*usual {
				t.Errorf("smooth %v: hair moves %.1f cm a step at a change and %.1f at a seam, against %.1f in the dance", smooth, change, seam, usual)
			}
		}
	})
}

func benchmarkCharacter(b *testing.B, model, clip string) {
	c := newCharacter(loadModel(b, corpus.Path(b, model))).in(Storm).play(b, clip, motion.Options{Loop: true})
	var poses [][]rig.Transform
	for range 600 {
		poses = append(poses, slices.Clone(c.run(1).posed.World))
	}
	b.ReportAllocs()
	for i := 0; b.Loop(); i++ {
		copy(c.solved.World, poses[i%len(poses)])
		c.simulate()
	}
}

func BenchmarkMokouDancing(b *testing.B) { benchmarkCharacter(b, "corpus/mokou/mokou_B.pmd", dance) }

func BenchmarkGeneWalking(b *testing.B) {
	benchmarkCharacter(b, "corpus/example/gene/Gene_light.pmd", walk)
}
