//go:build !headless

package notifies

import (
	"slices"
	"testing"

	"github.com/kazami/kazami/sim"
	"github.com/kazami/kazami/ui/internal/kit/kittest"
)

type panel struct{ Editor }

func (*panel) ID() string    { return "notifies" }
func (*panel) Title() string { return "" }

func TestNotifyFiresWhereItWasAdded(t *testing.T) {
	b := kittest.New(t, kittest.Cache, &panel{}, kittest.Mascot, kittest.Walk)
	b.Click("Add one at this frame")
	b.Enter("##Frame", "5")
	b.Step(5)
	kittest.Want(t, "before", len(b.Effects("Skirt")), 0)
	b.Step(10)
	kittest.Want(t, "after", len(b.Effects("Skirt")), 1)
	b.Clicks("##Kind", "Multiplier range")
	b.Enter("##Damping", "2")
	b.Step(3)
	kittest.Want(t, "range", slices.ContainsFunc(b.Effects("Skirt"), func(e sim.Effect) bool { return e.Scale.Damping == 2 }), true)
	b.Click("Delete the notify")
	kittest.Want(t, "deleted", len(b.Context.Model().Tuning().Notifies), 0)
	kittest.Want(t, "notices", len(b.Notices), 0)
}
