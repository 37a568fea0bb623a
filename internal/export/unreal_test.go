package export

import (
	"slices"
	"strings"
	"testing"

	"github.com/kazami/kazami/internal/corpus"
	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/scene"
	"github.com/kazami/kazami/sim"
)

// checkNodeText plays the text on the GLB's skeleton, with nothing else from the scene than its animated
// pose, and compares that with the preview.
func checkNodeText(t *testing.T, inputs []string, cues ...string) {
	t.Helper()
	animated := open(t, scene.Options{NoPhysics: true}, inputs, cues...)
	must(t, animated.RunTo(0))
	m := animated.Models()[0]
	text, _, err := UnrealNodes(animated, m)
	must(t, err)
	previewed, _ := unrealGroups(animated, m)
	skeleton, err := newPortableSkeleton(m.Rig().Skeleton, previewed)
	must(t, err)
	pasted, err := sim.ParseNodes(text, skeleton.Skeleton)
	must(t, err)
	start := func(skeleton *rig.Skeleton, defs []sim.GroupDef) (groups []*sim.Group) {
		for _, def := range defs {
			g, err := sim.NewGroup(skeleton, def)
			must(t, err)
			groups = append(groups, g)
		}
		return groups
	}
	nodes, groups := start(skeleton.Skeleton, pasted), start(m.Rig().Skeleton, previewed)
	pose, swing := rig.NewPose(&rig.Model{Skeleton: skeleton.Skeleton}), 0.0
	for step := range 60 {
		must(t, animated.RunTo(step))
		want := m.Pose().Clone()
		copy(pose.World, want.World)
		for tip := skeleton.root + 1; tip < skeleton.Len(); tip++ {
			pose.World[tip] = pose.World[skeleton.Bones()[tip].Parent].Mul(rig.Transform{Pos: skeleton.Offsets()[tip], Rot: rig.NoRotation()})
		}
		for i, node := range nodes {
			node.Evaluate(1.0/scene.StepsPerSecond, pose, m.Placement(), nil)
			groups[i].Evaluate(1.0/scene.StepsPerSecond, want, m.Placement(), nil)
		}
		for bone, joint := range want.World {
			if gap := pose.World[bone].Apply(rig.V(0, 1, 0)).Sub(joint.Apply(rig.V(0, 1, 0))).Len(); !(gap < 0.005) {
				t.Fatalf("%s: at step %d, %s is off by %v units", inputs[0], step, skeleton.Bones()[bone].Name, gap)
			}
			swing = max(swing, joint.Pos.Sub(m.Pose().World[bone].Pos).Len())
		}
	}
	if swing < 0.1 {
		t.Errorf("%s: nothing swings", inputs[0])
	}
}

func TestNodeTextGivesThePosesOfThePreview(t *testing.T) {
	checkNodeText(t, walker, "0 WIND_PRESET|*|Strong")
	checkNodeText(t, awkward(t), windy[0])
}

func TestNodeTextOfRealModelsGivesThePosesOfThePreview(t *testing.T) {
	for _, model := range []string{"example/gene/Gene.pmx", "mokou/mokou_B.pmd"} {
		checkNodeText(t, []string{corpus.Path(t, "corpus/"+model), corpus.Path(t, "corpus/wavefile/wavefile_v2.vmd")}, "0 WIND_PRESET|*|Breeze")
	}
}

func TestNodeTextNamesTheBonesOfTheGLB(t *testing.T) {
	subject := open(t, scene.Options{}, walker)
	names := playGLB(t, Baking{Duration: 2}, subject).Names
	text, _, err := UnrealNodes(subject, subject.Models()[0])
	must(t, err)
	for _, rest := range strings.Split(text, `BoneName="`)[1:] {
		if name, _, _ := strings.Cut(rest, `"`); !slices.Contains(names, name) {
			t.Errorf("the GLB has no bone %q", name)
		}
	}
}

func TestASharedWindGoesIntoEachNode(t *testing.T) {
	subject := open(t, scene.Options{}, []string{"demo:wind"}, "0 SHARED_WIND_SET|*|ConstantForce=12.5")
	must(t, subject.RunTo(1))
	text, changes, err := UnrealNodes(subject, subject.Models()[0])
	must(t, err)
	if strings.Count(text, "ConstantForce=12.5,") < strings.Count(text, "Begin Object") || strings.Contains(text, "WindSource") || !strings.Contains(strings.Join(changes, "\n"), "shared wind") {
		t.Errorf("changes %q in %.2000s", changes, text)
	}
}
