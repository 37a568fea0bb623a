//go:build !headless

package windpanel

import (
	"github.com/kazami/kazami/scene"
	"github.com/kazami/kazami/sim"
	"github.com/kazami/kazami/ui/internal/kit"
)

type multiplierDraft struct {
	scales                      scene.Settings
	duration, blendIn, blendOut float64
	holds                       bool
	lease                       int
}

func newMultiplierDraft() multiplierDraft {
	initial := sim.DefaultMultiplier()
	initial.Scale.Stiffness = 0.2 // so that Start shows something
	return multiplierDraft{scales: scene.SettingsOf(initial.Scale), duration: initial.Duration, blendIn: initial.BlendIn, blendOut: initial.BlendOut}
}

func settingField(setting sim.Setting) field { return fieldOf[scene.Settings](setting.String()) }

func settingValues(s *scene.Settings) [sim.SettingCount]*float64 {
	return [...]*float64{s.Damping, s.Stiffness, s.WorldDampingLocation, s.WorldDampingRotation, s.Radius, s.LimitAngle}
}

func (f *form) scales(scales *scene.Settings) {
	slider := factor(10)
	slider.Default = new(1.0)
	for setting, value := range settingValues(scales) {
		f.number(settingField(sim.Setting(setting)), slider, value)
	}
}

func (f *form) blends(in, out *float64) {
	f.number(field{"BlendIn", kit.T("Blend in"), ""}, seconds(5), in)
	f.number(field{"BlendOut", kit.T("Blend out"), ""}, seconds(5), out)
}

func (d *multiplierDraft) draw(t target) {
	kit.Hint(kit.T("Scales the groups' settings for a while, and leaves their tuning as it is."))
	var f form
	f.scales(&d.scales)
	f.blends(&d.blendIn, &d.blendOut)
	duration := -1.0
	if f.flag(field{"Duration=-1", kit.T("Hold until stopped"), ""}, &d.holds); !d.holds {
		f.number(field{"Duration", kit.T("Lasts"), kit.T("The whole length. The blends are squeezed if they do not fit.")}, seconds(20), &d.duration)
		duration = d.duration
	}
	if kit.Toggle(kit.T("Start the multiplier"), false, -1) {
		start(t.Context, message("MULTIPLIER_START", []string{t.selector, aliasFor(t.Context, kit.N("Multiplier"))},
			append(numbers(duration, d.blendIn, d.blendOut), scene.Assignments(d.scales)...)))
	}
	d.drawPush(t)
}

func (d *multiplierDraft) drawPush(t target) {
	alias, weight := kit.N("Pushed"), 0.0
	for _, effect := range t.lead().Sim().AppendEffects(nil) {
		if effect.Kind == sim.MultiplierEffect && t.Scene().Alias(effect.Handle) == alias {
			weight = effect.Value
		}
	}
	var f form
	live := weight > 0
	if f.number(field{"Push", kit.T("Push by hand"), kit.T("Drives the multiplier's weight directly. 0 ends it.")}, share, &weight) {
		if weight > 0 {
			t.Send(message("MULTIPLIER_PUSH", []string{t.selector, alias}, append(numbers(weight, float64(d.lease), d.blendOut), scene.Assignments(d.scales)...)))
		} else if live {
			t.Send(scene.NewMessage("MULTIPLIER_STOP", t.selector, alias, "0"))
		}
	}
	f.integer(field{"Lease", kit.T("Lease (steps)"), kit.T("A push blends out after this many steps without another. At 0 it stays.")}, whole(0, 120), &d.lease)
}
