package export

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/portable"
	"github.com/kazami/kazami/internal/corpus"
	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/sim"
)

func nodeText(t *testing.T, subject *engine.Scene) (text string, groups []sim.GroupDef, changes []string) {
	t.Helper()
	m := subject.Models()[0]
	groups, changes, err := subject.UnrealGroups(m)
	must(t, err)
	text, err = portable.NodeText(m.Rig().Skeleton, groups, m.Scale())
	must(t, err)
	return text, groups, changes
}

// checkNodeText plays the text on the GLB's skeleton, with nothing else from the scene than its animated
// pose, and compares that with the preview.
func checkNodeText(t *testing.T, inputs []string, cues ...string) {
	t.Helper()
	animated := open(t, engine.Options{}, inputs, cues...)
	must(t, animated.RunTo(0))
	text, groups, _ := nodeText(t, animated)
	skeleton, err := portable.NewSkeleton(animated.Models()[0].Rig().Skeleton, groups)
	must(t, err)
	pasted, err := sim.ParseNodes(text, skeleton.Skeleton)
	must(t, err)
	var nodes []*sim.Group
	for _, def := range pasted {
		node, err := sim.NewGroup(skeleton.Skeleton, def)
		must(t, err)
		nodes = append(nodes, node)
	}
	// Suspended chains leave the pose as physics finds it, with the IK of hair switched off.
	animated = open(t, engine.Options{}, inputs, "0 GROUP_SET|*|Solver=Kawaii|Suspended=true")
	preview := open(t, engine.Options{}, inputs, append(cues, "0 GROUP_SET|*|UnrealPreview=true")...)
	pose, swing := rig.NewPose(&rig.Model{Skeleton: skeleton.Skeleton}), 0.0
	for step := range 60 {
		must(t, animated.RunTo(step))
		must(t, preview.RunTo(step))
		m := animated.Models()[0]
		copy(pose.World, m.Pose().World)
		for tip := skeleton.Root + 1; tip < skeleton.Len(); tip++ {
			pose.World[tip] = pose.World[skeleton.Bones()[tip].Parent].Mul(rig.Transform{Pos: skeleton.Offsets()[tip], Rot: rig.NoRotation()})
		}
		for _, node := range nodes {
			node.Evaluate(1.0/message.StepsPerSecond, pose, m.Placement(), nil)
		}
		for _, g := range preview.Models()[0].Groups() {
			for _, bone := range g.Sim().Bones() {
				want := g.Model().Pose().World[bone]
				if gap := pose.World[bone].Apply(rig.V(0, 1, 0)).Sub(want.Apply(rig.V(0, 1, 0))).Len(); !(gap < 0.005) {
					t.Fatalf("%s: at step %d, %s is off by %v units", inputs[0], step, skeleton.Bones()[bone].Name, gap)
				}
				swing = max(swing, want.Pos.Sub(m.Pose().World[bone].Pos).Len())
			}
		}
	}
	if swing < 0.1 {
		t.Errorf("%s: nothing swings", inputs[0])
	}
}

func TestNodeTextGivesThePosesOfThePreview(t *testing.T) {
	checkNodeText(t, walker, "0 WIND_PRESET|*|Strong")
	checkNodeText(t, awkward(t), windy[0])
	checkNodeText(t, walker, "0 GROUP_SET|*:Skirt|BoneSubdivisionCount=1|BoneConstraintSubdivisionCount=2|Radius=1|LinkTips=true",
		"0 SYNC_SET|*:Skirt|左ひざ|GlobalScale=0.3,0.1,0.5|ApplyDirectionZ=Positive")
}

func TestANaturalGroupWithEditedCollidersIsConverted(t *testing.T) {
	subject := open(t, engine.Options{}, walker)
	must(t, subject.RunTo(0))
	for _, g := range subject.Models()[0].Groups() {
		for _, collider := range g.Describe().Colliders {
			subject.Post(message.New("COLLIDER_SET", g.Selector(), collider.Name, "Radius=2.5"))
		}
	}
	must(t, subject.RunTo(1))
	text, groups, changes := nodeText(t, subject)
	for _, def := range groups {
		if at := slices.IndexFunc(def.Colliders, func(c sim.Collider) bool { return c.Bone == rig.None && c.Shape != sim.Plane }); at >= 0 {
			t.Errorf("%s has a stray collider at the model's origin: %s", def.Tag, def.Colliders[at].Name)
		}
	}
	if !strings.Contains(text, "Radius=2.5,") || !strings.Contains(changes[0], "every group: the Natural solver becomes Kawaii") || !strings.Contains(strings.Join(changes, ""), "(mesh)") {
		t.Errorf("changes %q", changes)
	}
}

func TestNodeTextOfRealModelsGivesThePosesOfThePreview(t *testing.T) {
	for _, model := range []string{"example/gene/Gene.pmx", "mokou/mokou_B.pmd"} {
		checkNodeText(t, []string{corpus.Path(t, "corpus/"+model), corpus.Path(t, "corpus/wavefile/wavefile_v2.vmd")}, "0 WIND_PRESET|*|Breeze")
	}
}

func TestNodeTextNamesTheBonesOfTheGLB(t *testing.T) {
	subject := open(t, engine.Options{}, walker)
	names := playGLB(t, Baking{Duration: 2}, subject).Names
	text, _, _ := nodeText(t, subject)
	for _, rest := range strings.Split(text, `BoneName="`)[1:] {
		if name, _, _ := strings.Cut(rest, `"`); !slices.Contains(names, name) {
			t.Errorf("the GLB has no bone %q", name)
		}
	}
}

func TestASharedWindGoesIntoEachNode(t *testing.T) {
	subject := open(t, engine.Options{}, []string{"demo:wind"}, "0 SHARED_WIND_SET|*|ConstantForce=12.5")
	must(t, subject.RunTo(1))
	text, _, changes := nodeText(t, subject)
	if strings.Count(text, "ConstantForce=12.5,") < strings.Count(text, "Begin Object") || strings.Contains(text, "WindSource") || !strings.Contains(strings.Join(changes, "\n"), "fans are left out: updraft") {
		t.Errorf("changes %q in %.2000s", changes, text)
	}
}

func TestNamesSurviveUnrealsImporter(t *testing.T) {
	const replaced = "+\"',|&!~@#(){}=;^%$`"
	if got := (portable.Names{}).Add("髪"+replaced+"-1", ""); got != "髪"+strings.Repeat("_", len(replaced))+"-1" {
		t.Error(got)
	}
}

func TestNodesHaveTheModelsScale(t *testing.T) {
	radius := regexp.MustCompile(`Limits=\(\([^)]*?Radius0?=([\d.]+)`)
	var radii []float64
	for _, scale := range []string{"1", "2"} {
		subject := open(t, engine.Options{}, walker, "0 MODEL_SET|mascot|scale="+scale)
		must(t, subject.RunTo(0))
		m := subject.Models()[0]
		groups, _, err := subject.UnrealGroups(m)
		must(t, err)
		text, err := portable.NodeText(m.Rig().Skeleton, groups, m.Scale())
		must(t, err)
		number, err := strconv.ParseFloat(radius.FindStringSubmatch(text)[1], 64)
		must(t, err)
		radii = append(radii, number)
	}
	if math.Abs(radii[1]-2*radii[0]) > 1e-3 {
		t.Errorf("radii %v", radii)
	}
}
