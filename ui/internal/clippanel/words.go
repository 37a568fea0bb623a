//go:build !headless

package clippanel

import (
	"slices"
	"strings"

	"github.com/kazami/kazami/internal/app/clipping"
	"github.com/kazami/kazami/internal/app/clipping/reduce"
	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/ui/internal/kit"
)

func nameOf(part clipping.Part) string {
	if part.Limb != "" {
		return kit.T(part.Limb)
	}
	return part.String()
}

func (p *Panel) partName(part clipping.Part) string {
	if p.several {
		return kit.Tf("%s of %s", nameOf(part), part.Model)
	}
	return nameOf(part)
}

func (p *Panel) words(pair clipping.Pair) string {
	switch pair.Fault {
	case clipping.Crumpled:
		return kit.Tf("%s is crumpled", p.partName(pair.Group))
	case clipping.Hoisted:
		return kit.Tf("%s is hoisted", p.partName(pair.Group))
	}
	what, through := pair.Order()
	return kit.Tf("%s through %s", p.partName(what), p.partName(through))
}

func when(clip clipping.Clip) string {
	if clip.From == clip.To {
		return clipping.Clock(clip.From)
	}
	return kit.Tf("%s to %s", clipping.Clock(clip.From), clipping.Clock(clip.To))
}

func noHelp() string {
	return kit.T("No values were found that clip less and keep the movement and the shape at rest. Nothing was changed.")
}

func gain(result *reduce.Result, now []clipping.Sample) string {
	before, after := clipping.Mean(result.Before), clipping.Mean(now)
	return kit.Tf("Clipping is down from %.0f to %.0f cm. Movement kept: %.0f%%.", before, after, 100*min(result.Movement, 1))
}

// settingLabel returns what the Groups panel calls a setting.
func settingLabel(key string) string {
	for _, field := range param.SchemaOf[param.Group]().Fields {
		if field.Key == key {
			return kit.T(field.Label)
		}
	}
	return key
}

func changeWords(change reduce.Change) string {
	if change.Parts == nil {
		return kit.Tf("%s: %.3g → %.3g", settingLabel(change.Value), change.From, change.To)
	}
	var parts []string
	for _, part := range change.Parts {
		parts = append(parts, nameOf(part))
	}
	slices.Sort(parts)
	if change.Value == reduce.Avoids {
		return kit.Tf("Now avoids: %s (%+.1f cm)", strings.Join(parts, ", "), change.To)
	}
	return kit.Tf("Colliders %+.1f cm: %s", change.To, strings.Join(parts, ", "))
}
