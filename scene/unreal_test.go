package scene_test

import (
	"testing"

	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/scene"
	"github.com/kazami/kazami/sim"
)

func TestASyncBoneIsWrittenInTheUsersAxes(t *testing.T) {
	const file = `version = 2
[[model]]
alias = "hero"
file = "demo:/mascot.pmd"
[[model.group]]
tag = "Skirt"
Solver = "Kawaii"
BoneSubdivisionCount = 2
[[model.group.sync]]
bone = "左ひざ"
ApplyDirectionZ = "Positive" # forward
`
	cache := texts{"a.kazami.toml": file}.cache()
	doc, err := scene.Open(cache, "a.kazami.toml")
	must(t, err)
	cues, err := message.ParseCues("cues", []byte("1 SYNC_SET|hero:Skirt|右ひざ\n1 SYNC_SET|hero:Skirt|左ひざ|GlobalScale=1,0,0.5\n2 SYNC_DELETE|hero:Skirt|左ひざ"))
	must(t, err)
	s, err := scene.New(cache, doc, scene.Options{Cues: cues})
	must(t, err)
	skirt := func(step int) *engine.Group {
		must(t, s.RunTo(step))
		groups, err := s.Groups("hero:=Skirt")
		must(t, err)
		return groups[0]
	}
	def := skirt(1).Sim().Def()
	if sync := def.SyncBones; def.Subdivision.Bones != 2 || len(sync) != 2 || sync[0].Directions[2] != sim.SyncNegative || sync[0].Scale.Z != 0.5 {
		t.Errorf("got %+v and %+v", def.Subdivision, sync)
	}
	if described := skirt(1).Describe().SyncBones[0]; *described.ApplyDirectionZ != "Positive" {
		t.Errorf("described as %v", param.Assignments(described))
	}
	if left := skirt(2).Describe().SyncBones; len(left) != 1 || left[0].Bone != "右ひざ" {
		t.Errorf("%+v are left", left)
	}
}
