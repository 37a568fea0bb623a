package rig_test

import (
	"fmt"
	"log"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/kazami/kazami/rig"
)

func TestTreeQueriesAgreeWithParents(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 1))
	for range 50 {
		bones, order := make([]rig.Bone, 20), r.Perm(20)
		for i, bone := range order {
			bones[bone] = rig.Bone{Parent: rig.None, Position: scatter(r, 5)}
			if above := r.IntN(i + 1); above < i {
				bones[bone].Parent = order[above]
			}
		}
		skeleton, err := rig.NewSkeleton(bones)
		if err != nil {
			t.Fatal(err)
		}
		pose := rig.NewPose(&rig.Model{Skeleton: skeleton})
		pose.UpdateWorld(skeleton)
		for bone := range bones {
			samePoint(t, "a joint at rest", pose.World[bone].Pos, bones[bone].Position)
			above := map[int]bool{}
			for parent := bones[bone].Parent; parent != rig.None; parent = bones[parent].Parent {
				above[parent] = true
			}
			for other := range bones {
				early := slices.Index(skeleton.Order(), other) < slices.Index(skeleton.Order(), bone)
				if skeleton.IsAncestor(other, bone) != above[other] || slices.Contains(skeleton.Subtree(other)[1:], bone) != above[other] || above[other] && !early {
					t.Fatalf("bones %d and %d of %v", other, bone, bones)
				}
			}
		}
	}
}

func TestBadSkeletons(t *testing.T) {
	for want, bones := range map[string][]rig.Bone{
		"parent 7 is out of range": {{Parent: 7}},
		"form a cycle":             {{Parent: rig.None}, {Parent: 2}, {Parent: 1}},
		"inherits from -1":         {{Parent: rig.None, Inherit: rig.Inherit{Source: -1, Rotation: true}}},
		"not finite":               {{Parent: rig.None, Position: rig.V(math.NaN(), 0, 0)}},
	} {
		if _, err := rig.NewSkeleton(bones); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestNames(t *testing.T) {
	skeleton, err := rig.NewSkeleton([]rig.Bone{{Name: "左足", Parent: rig.None}, {Name: "左足ＩＫ"}, {Name: "左足"}})
	if err != nil {
		t.Fatal(err)
	}
	if first := skeleton.Find("左足"); first != 0 {
		t.Errorf("a repeated name finds bone %d", first)
	}
	if _, err := skeleton.Lookup("左足ik"); err == nil || err.Error() != `unknown bone "左足ik"; the nearest is "左足ＩＫ"` {
		t.Errorf("half-width letters give %v", err)
	}
	if nearest, edits := rig.Nearest("kitten", []string{"dog", "sitting", "fitting"}); nearest != "sitting" || edits != 3 {
		t.Errorf("the nearest is %q, %d edits away", nearest, edits)
	}
	if got := rig.Printable("\nhair\x1b[2J\u202e%s"); got != "hair [2J %s" {
		t.Errorf("printed as %q", got)
	}
}

func TestExpandMorphs(t *testing.T) {
	members := []rig.Member{{Morph: 0, Weight: 0.5}, {Morph: 1, Weight: 2}}
	model := rig.Model{Morphs: []rig.Morph{{}, {}, {Members: members}, {Members: members, Flip: true}}}
	for _, c := range []struct{ weights, want []float64 }{
		{[]float64{0.25, 0, 0.5, 0}, []float64{0.5, 1}},
		{[]float64{0, 0, 0, 0.2}, []float64{0, 0}},
		{[]float64{0, 0, 0, 0.5}, []float64{0.5, 0}},
		{[]float64{0, 0, 0, 1}, []float64{0, 2}},
	} {
		got := make([]float64, 4)
		if model.ExpandMorphs(c.weights, got); !slices.Equal(got[:2], c.want) {
			t.Errorf("%v expands to %v, want %v", c.weights, got[:2], c.want)
		}
	}
}

func ExamplePose_UpdateWorld() {
	skeleton, err := rig.NewSkeleton([]rig.Bone{
		{Name: "shoulder", Parent: rig.None, Position: rig.V(1, 10, 1)},
		{Name: "elbow", Parent: 0, Position: rig.V(4, 10, 1)},
	})
	if err != nil {
		log.Fatal(err)
	}
	pose := rig.NewPose(&rig.Model{Skeleton: skeleton})
	pose.Local[0].Rot = rig.AxisAngle(rig.V(0, 0, 1), math.Pi/2)
	pose.UpdateWorld(skeleton)
	fmt.Printf("%.0f\n", pose.World[skeleton.Find("elbow")].Pos)
	// Output: {1 13 1}
}
