//go:build !headless

package timelinepanel

import (
	"cmp"
	"strings"

	"github.com/kazami/kazami/internal/core/arrange"
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/internal/core/track"
	"github.com/kazami/kazami/ui/internal/kit"
)

func numberWords(numbers ...float64) string {
	words := make([]string, len(numbers))
	for i, number := range numbers {
		words[i] = param.FormatNumber(kit.Round(number, 2))
	}
	return strings.Join(words, ", ")
}

// speedWords shows a force as the speed of the air.
func speedWords(force float64) string {
	return numberWords(kit.Round(force*param.MetresPerForce, 1)) + " m/s"
}

func fieldWords(f *param.Field) string {
	return kit.T(cmp.Or(f.Label, f.Key))
}

func presetWords(tag string) string { return kit.T(tag[strings.LastIndex(tag, ".")+1:]) }

// targetWords is empty for everything.
func targetWords(target string) string {
	if target == message.Every {
		return ""
	}
	return strings.NewReplacer(":=", " / ", ":", " / ").Replace(target)
}

func joined(separator string, parts ...string) (text string) {
	for _, part := range parts {
		if text != "" && part != "" {
			text += separator
		}
		text += part
	}
	return text
}

var tableWords = map[string]string{
	"wind": kit.N("Wind"), "shared_wind": kit.N("Shared wind"), "stage": kit.N("Stage"), "ik": "IK",
	"fan": kit.N("Fans"), "particles": kit.N("In the air"), "camera": kit.N("Camera"), "look": kit.N("Look"),
}

func subjectWords(s track.Subject) string {
	s, setting := s.Complete(), kit.T("Preset")
	if f := s.Field(); f != nil {
		setting = fieldWords(f)
	}
	table, target := kit.T(tableWords[s.Table]), targetWords(s.Target)
	if s.Wind > 1 {
		table = kit.Tf("Wind %d", s.Wind)
	}
	if s.Table == "shared_wind" && param.SharedTag(s.Target) == param.SharedTag("") {
		table, target = kit.T("Wind"), ""
	}
	return joined("  ·  ", joined(": ", joined(" ", table, s.Entry), setting), target)
}

func keyWords(f *param.Field, k *track.Key) string {
	switch {
	case f != nil:
		return numberWords(k.Value...)
	case k.With != nil && k.With.ConstantForce != nil:
		return speedWords(*k.With.ConstantForce)
	case k.Preset == "":
		return kit.T("Blend")
	case k.With != nil:
		return kit.Tf("%s, changed", presetWords(k.Preset))
	}
	return presetWords(k.Preset)
}

func markerWords(m arrange.Marker) string { return cmp.Or(m.Name, kit.T("Marker")) }

func cueWords(m message.Message) string {
	effect := func(e message.Effect) string { return kit.T(arrange.EffectName(e.Alias)) }
	data, _ := message.Decode(m)
	switch data := data.(type) {
	case message.GustStart:
		return joined(" ", effect(data.Effect), speedWords(data.Gust.Strength), targetWords(data.Groups))
	case message.SharedGustStart:
		return kit.T("Shared gust") + " " + speedWords(data.Gust.Strength)
	case message.MultiplierStart:
		return joined(" ", effect(data.Effect), targetWords(data.Groups))
	case message.ForceStart:
		return joined(" ", effect(data.Effect), targetWords(data.Groups))
	case message.MultiplierPush:
		return effect(data.Effect) + " " + numberWords(data.Push.Weight)
	case message.EffectStop:
		return kit.Tf("Stop %s", effect(data.Effect))
	case message.KeyPress:
		return kit.Tf("Key %s", data.Key)
	case message.MotionAdd:
		return kit.Tf("Play %s", kit.StemOf(data.File))
	case message.MotionChange:
		return kit.Tf("Play %s", kit.StemOf(data.File))
	case message.MotionDelete:
		return kit.Tf("Stop %s", data.Alias)
	case message.SoundStart:
		return kit.Tf("Sound %s", kit.StemOf(data.File))
	case message.Camera:
		if data.File != "" {
			return kit.Tf("Play %s", kit.StemOf(data.File))
		}
		return kit.Word(data.Seconds == 0, kit.T("Camera cut"), kit.T("Camera move"))
	case *message.Edit:
		if words := editWords(data); words != "" {
			return joined("  ·  ", words, joined(" ", targetWords(data.Target), joined(" ", data.Names...)))
		}
	}
	kind := strings.ReplaceAll(m.Type, "_", " ")
	if message.KindOf(m).Type != "" {
		kind = kind[:1] + strings.ToLower(kind[1:])
	}
	return joined(": ", kind, joined(", ", m.Args...))
}

func editWords(e *message.Edit) (words string) {
	if e.Preset != "" {
		return presetWords(e.Preset)
	}
	for i := 0; i < len(e.Values) && e.Op == message.Set; i++ {
		value := e.Values[i].Text()
		if numbers := e.Values[i].Numbers(); numbers != nil {
			value = numberWords(numbers...)
		}
		words = joined(", ", words, joined(" ", fieldWords(e.Values[i].Field), value))
	}
	return words
}
