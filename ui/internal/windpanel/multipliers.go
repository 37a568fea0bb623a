//go:build !headless

package windpanel

import (
	"slices"

	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/sim"
	"github.com/kazami/kazami/ui/internal/form"
	"github.com/kazami/kazami/ui/internal/kit"
)

type multiplierDraft struct {
	param.Settings
	BlendIn  float64 `slider:"0,5" unit:"s" label:"Blend in"`
	BlendOut float64 `slider:"0,5" unit:"s" label:"Blend out"`
	Holds    bool    `label:"Hold until stopped"`
	Duration float64 `slider:"0,20" unit:"s" label:"Lasts" help:"The whole length. The blends are squeezed if they do not fit."`
	Push     float64 `slider:"0,1" label:"Push by hand" help:"Drives the multiplier's weight directly. 0 ends it."`
	Lease    int     `slider:"0,120" label:"Lease (steps)" help:"A push blends out after this many steps without another. At 0 it stays."`
}

func newMultiplierDraft() multiplierDraft {
	initial := sim.DefaultMultiplier()
	initial.Scale.Stiffness = 0.2 // so that Start shows something
	return multiplierDraft{Settings: param.SettingsOf(initial.Scale), Duration: initial.Duration, BlendIn: initial.BlendIn,
		BlendOut: initial.BlendOut}
}

func (d *multiplierDraft) scales() []string { return param.ValuesOf(d.Settings).Assignments() }

func (d *multiplierDraft) draw(t target) {
	kit.Hint(kit.T("Scales the groups' settings for a while, and leaves their tuning as it is."))
	f := form.Draft(t.Context, d)
	f.Scales()
	f.Rows("BlendIn", "BlendOut", "Holds")
	duration := -1.0
	if !d.Holds {
		f.Rows("Duration")
		duration = d.Duration
	}
	if kit.Toggle(kit.T("Start the multiplier"), false, -1) {
		t.start("MULTIPLIER_START", kit.N("Multiplier"), append(numbers(duration, d.BlendIn, d.BlendOut), d.scales()...)...)
	}
	d.drawPush(t)
}

func (d *multiplierDraft) drawPush(t target) {
	alias := kit.N("Pushed")
	d.Push = 0
	for _, effect := range t.lead().Sim().AppendEffects(nil) {
		if effect.Kind == sim.MultiplierEffect && t.Scene().Alias(effect.Handle) == alias {
			d.Push = effect.Value
		}
	}
	f, live := form.Draft(t.Context, d), d.Push > 0
	switch moved := f.Rows("Push"); {
	case moved && d.Push > 0:
		arguments := slices.Concat([]string{t.selector, alias}, numbers(d.Push, float64(d.Lease), d.BlendOut), d.scales())
		t.Send(message.New("MULTIPLIER_PUSH", arguments...))
	case moved && live:
		t.Send(message.New("MULTIPLIER_STOP", t.selector, alias, "0"))
	}
	f.Rows("Lease")
}
