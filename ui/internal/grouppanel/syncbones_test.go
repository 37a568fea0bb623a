//go:build !headless

package grouppanel

import (
	"testing"

	"github.com/kazami/kazami/sim"
	"github.com/kazami/kazami/ui/internal/kit/kittest"
)

func TestSubdivisionAndSyncBonesAreEdited(t *testing.T) {
	b := openSkirt(t)
	b.Perform("GROUP_SET|*|Solver=Kawaii", "SYNC_SET|*:Skirt|左ひざ")
	b.Clicks("Legs through a skirt", "左ひざ", "Less far from it")
	b.Enter("##BoneConstraintSubdivisionCount", "2")
	b.Enter("##AttenuationOuterRadius", "25")
	kittest.Want(t, "the subdivision", skirt(b).Subdivision, sim.Subdivision{Links: 2, Feedback: 1})
	kittest.Want(t, "the outer radius", skirt(b).SyncBones[0].Outer, 25)
	b.Click("Delete the sync bone")
	kittest.Want(t, "sync bones", len(skirt(b).SyncBones), 0)
}
