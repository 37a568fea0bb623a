//go:build !headless

package ui_test

import (
	"testing"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/kazami/kazami/internal/core/cloth"
	"github.com/kazami/kazami/internal/picture/lens"
	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/ui/internal/kit"
)

func TestAClickedFlagSwaysAndItsHeldPartIsPainted(t *testing.T) {
	d := sit(t, "island.pmd")
	d.shell.Session.SetPaused(true)
	d.Frames(3)
	onScreen := func(at rig.Vec3) imgui.Vec2 {
		view := d.shell.Viewport()
		own := lens.New(d.shell.Session.Camera().View(), float64(view.Max.X-view.Min.X), float64(view.Max.Y-view.Min.Y))
		place, _ := kit.Viewport{Min: view.Min, Lens: own}.Project(at)
		return place
	}
	made := func() *cloth.Cloth { return d.shell.Model().Cloths()[0] }
	held := func() (count int) {
		for _, is := range made().Held {
			if is {
				count++
			}
		}
		return count
	}
	d.ClickAt(onScreen(rig.V(-9, 16, -2.6)), imgui.MouseButtonLeft)
	d.Click("Make this sway")
	d.Frames(3)
	d.expect("the flag is a selected group", len(d.shell.Model().Cloths()) == 1 && d.shell.Selection.Group == "Cloth")
	d.expect("its held part is shown", d.shell.View.Tint.Over == d.shell.Model().Rig())

	d.Enter("##divisions", "4")
	d.Frames(2)
	d.expect("it is divided less", made().Choice.Divisions == 4)
	d.Click("##simulated", 2) // so that it stands out to be painted
	atFirst := held()
	d.Click("Pin")
	d.Enter("Brush size", "4")
	d.DragAt(onScreen(rig.V(-10.5, 16, -2.6)), onScreen(rig.V(-9.5, 16, -2.6)))
	d.Frames(2)
	d.expect("more is held", held() > atFirst)
	d.shell.Session.Undo()
	d.Frames(2)
	d.expect("the stroke is undone as one", held() == atFirst && len(made().Choice.Paint) == 0)

	d.Click("Remove the cloth")
	d.Frames(2)
	d.expect("it is gone, with its tint", len(d.shell.Model().Cloths()) == 0 && d.shell.View.Tint.Model == nil)
	d.Click("Make cloth sway…")
	d.ClickAt(onScreen(rig.V(-9, 16, -2.6)), imgui.MouseButtonLeft)
	d.expect("one click makes it again", len(d.shell.Model().Cloths()) == 1 && !d.shell.View.ChoosingCloth)
}
