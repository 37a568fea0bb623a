//go:build !headless

package kit_test

import (
	"slices"
	"testing"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/kazami/kazami/ui/internal/kit"
	"github.com/kazami/kazami/ui/internal/kit/kittest"
)

func drive(t *testing.T, content func()) *kittest.Driver {
	d := kittest.Drive(t, 800, 600, func() {
		imgui.SetNextWindowPos(imgui.Vec2{})
		imgui.SetNextWindowSize(imgui.Vec2{X: 400, Y: 600})
		imgui.Begin("test")
		content()
		imgui.End()
	})
	d.Frames(2)
	return d
}

func TestLines(t *testing.T) {
	var japanese, english []string
	drive(t, func() {
		japanese = kit.Lines("風を、選びます。次はShiftで風", kit.TextWidth("風を、選びます")+1)
		english = kit.Lines("Open a hero.pmx now or never", kit.TextWidth("hero.pmx now")+1)
	})
	if want := []string{"風を、選びま", "す。次はShift", "で風"}; !slices.Equal(japanese, want) {
		t.Errorf("got %q, want %q", japanese, want)
	}
	if want := []string{"Open a", "hero.pmx now", "or never"}; !slices.Equal(english, want) {
		t.Errorf("got %q, want %q", english, want)
	}
}

func TestSlider(t *testing.T) {
	value := 2.0
	d := drive(t, func() { kit.Slider{Label: "Force", Unit: "%s", Max: 10, Digits: 1, Default: new(2.0)}.Draw(&value) })
	for _, step := range []struct {
		name string
		do   func()
		want float64
	}{
		{"click", func() { d.Click("Force") }, 2},
		{"drag", func() { d.Drag("Force", 0.3) }, 5},
		{"drag past the end", func() { d.Drag("Force", 0.9) }, 10},
		{"type past the end", func() { d.Enter("Force", "25.25") }, 25.25},
		{"type full-width digits", func() { d.Enter("Force", "３,５") }, 3.5},
		{"type no number", func() { d.Enter("Force", "NaN") }, 3.5},
		{"escape", func() { d.DoubleClick("Force"); d.Type("7"); d.Press(imgui.KeyEscape) }, 3.5},
		{"reset", func() { d.Click("Reset to 2.0 %s") }, 2},
	} {
		if step.do(); value != step.want {
			t.Fatalf("%s: %v, want %v", step.name, value, step.want)
		}
	}
}

func TestPickerSearches(t *testing.T) {
	name := ""
	d := drive(t, func() {
		kit.Picker("Bone", &name, func() []string { return []string{"", "頭", "左足ＩＫ", "a##b"} })
	})
	d.Click("Bone")
	if d.Type("ik"); d.Shows("頭") {
		t.Error("the search left another name in the list")
	}
	if d.Press(imgui.KeyEnter); name != "左足ＩＫ" {
		t.Errorf("Enter chose %q", name)
	}
	d.Click("Bone")
	if d.Click("a##b"); name != "a##b" || d.Shows("頭") {
		t.Errorf("a click chose %q and left %q", name, d.Labels())
	}
}

func TestNamesStayText(t *testing.T) {
	const name = "%s%n##a###b\nc"
	var wanted float32
	d := drive(t, func() {
		kit.Button(name)
		wanted = imgui.CalcTextSize("%s%n##a###b c").X + 2*imgui.CurrentStyle().FramePadding().X
	})
	if low, high := d.Rect(name); high.X-low.X != wanted || high.Y-low.Y > 30 {
		t.Errorf("the button measures %v, want one line of width %v", high.Sub(low), wanted)
	}
}
