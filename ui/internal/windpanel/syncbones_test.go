//go:build !headless

package windpanel

import (
	"testing"

	"github.com/kazami/kazami/sim"
)

func TestSubdivisionAndSyncBonesAreEdited(t *testing.T) {
	b := openSkirt(t)
	b.edit("GROUP_SET|*|Solver=Kawaii", "SYNC_SET|*:Skirt|左ひざ")
	b.clicks("Legs through a skirt", "左ひざ", "Less far from it")
	b.Enter("##BoneConstraintSubdivisionCount", "2")
	b.Enter("##AttenuationOuterRadius", "25")
	want(t, "the subdivision", b.skirt().Subdivision, sim.Subdivision{Links: 2, Feedback: 1})
	want(t, "the outer radius", b.skirt().SyncBones[0].Outer, 25)
	b.Click("Delete the sync bone")
	want(t, "sync bones", len(b.skirt().SyncBones), 0)
}
