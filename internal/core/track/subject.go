package track

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/sim"
)

// Subject is the value that a track keys.
type Subject struct {
	Target string `toml:"target,omitempty" help:"The groups, model or shared wind, as in a message. All by default."`
	Table  string `toml:"table,omitempty" help:"Whose setting it is. By default the first table that has one of that name."`
	Entry  string `toml:"entry,omitempty" help:"The name of the controller, morph, bone, motion, collider, notify or fan."`
	Wind   int    `toml:"wind,omitempty" help:"Which of a group's winds, from 1. All by default."`
	Name   string `toml:"name,required" help:"The setting's key, or Preset."`
}

// PresetName is the name of a track whose keys are presets.
const PresetName = "Preset"

// table is one whose fields can be keyed, with the message that sets them.
type table struct{ name, setter string }

var tables = []table{
	{"wind", "WIND_SET"}, {"group", "GROUP_SET"}, {"shared_wind", "SHARED_WIND_SET"}, {"model", "MODEL_SET"}, {"stage", "STAGE_SET"},
	{"ik", "IK_SET"}, {"morph", "MORPH_SET"}, {"touch_up", "BONE_SET"}, {"motion", "MOTION_SET"}, {"collider", "COLLIDER_SET"},
	{"world_collider", "WORLD_COLLIDER_SET"}, {"notify", "NOTIFY_SET"},
	{"fan", "FAN_SET"}, {"particles", "PARTICLES_SET"},
	{"camera", "CAMERA_SET"}, {"look", "LOOK_SET"},
}

func (t table) form() *message.Form { return message.KindOf(message.New(t.setter)).Edit }

func (t table) hasWind() bool { return t.name == "wind" || t.name == "shared_wind" }

func (t table) hasEntries() bool {
	return t.form().NamesEntry()
}

func (t table) field(name string) *param.Field {
	schema := t.form().Table()
	if f := schema.Field(name); f != nil {
		return f
	}
	if at := slices.IndexFunc(schema.Fields, func(f *param.Field) bool { return f.InMessages && param.SameKey(name, f.Key) }); at >= 0 {
		return schema.Fields[at]
	}
	return nil
}

// OfPresets reports whether the keys are presets.
func (s Subject) OfPresets() bool { return strings.EqualFold(s.Name, PresetName) }

// resolve returns the table, and the field unless the keys are presets.
func (s Subject) resolve() (table, *param.Field, bool) {
	for _, t := range tables {
		if s.Table != t.name && (s.Table != "" || t.hasEntries() != (s.Entry != "")) {
			continue
		}
		if s.OfPresets() && t.hasWind() {
			return t, nil, true
		}
		if f := t.field(s.Name); f != nil {
			return t, f, true
		}
	}
	return table{}, nil, false
}

// Field returns the row of the schema, which is nil for presets and for a subject that Check refuses.
func (s Subject) Field() *param.Field {
	_, f, _ := s.resolve()
	return f
}

// Complete returns the subject with its defaults and its name spelt out.
func (s Subject) Complete() Subject {
	t, f, found := s.resolve()
	if !found {
		return s
	}
	if s.Table, s.Name = t.name, PresetName; f != nil {
		s.Name = f.Key
	}
	if s.Target == "" && t.form().Reach != message.Document {
		s.Target = message.Every
	}
	return s
}

// Same reports whether two subjects key one value. The first wind stands for all, since most groups have no other.
func (s Subject) Same(other Subject) bool {
	if s == other || s.Entry != other.Entry || max(s.Wind, 1) != max(other.Wind, 1) || !param.SameKey(s.Name, other.Name) {
		return s == other
	}
	s, other = s.Complete(), other.Complete()
	return s.Table == other.Table && s.Target == other.Target
}

// SubjectOf returns what would key one value of an edit, or with the key PresetName its preset.
func SubjectOf(e *message.Edit, key string) (Subject, bool) {
	at := slices.IndexFunc(tables, func(t table) bool { return t.form().Reach == e.Reach && slices.Equal(t.form().Lists, e.Lists) })
	if at < 0 || e.Op != message.Set {
		return Subject{}, false
	}
	s := Subject{Target: e.Target, Table: tables[at].name, Name: key}
	if len(e.Names) > 0 {
		s.Entry = e.Names[0]
	}
	if e.Wind != sim.EveryWind {
		s.Wind = e.Wind + 1
	}
	if s.check() != nil {
		return Subject{}, false
	}
	if brief := (Subject{s.Target, "", s.Entry, s.Wind, s.Name}); brief.Complete().Table == s.Table && s.Entry == "" {
		s = brief
	}
	return s, true
}

// edit returns the edit that gives the subject some values.
func (s Subject) edit(t table, values param.Values) *message.Edit {
	e := &message.Edit{Form: t.form(), Target: s.Complete().Target, Wind: sim.EveryWind, Values: values}
	if s.Entry != "" {
		e.Names = []string{s.Entry}
	}
	if s.Wind > 0 {
		e.Wind = s.Wind - 1
	}
	return e
}

func (s Subject) check() error {
	var tableNames, keys []string
	t, f, found := s.resolve()
	for _, t := range tables {
		if tableNames = append(tableNames, t.name); !found && (s.Table == "" || s.Table == t.name) {
			for _, f := range t.form().Table().Fields {
				if f.Keyable {
					keys = append(keys, f.Key)
				}
			}
		}
	}
	switch {
	case s.Table != "" && !slices.Contains(tableNames, s.Table):
		return param.AtKey(rig.UnknownName("table", s.Table, tableNames), "table")
	case !found && s.Entry == "" && slices.Contains(keys, s.Name), found && t.hasEntries() && s.Entry == "":
		return fmt.Errorf("a track of %s needs an entry: the name of the controller, morph, bone, motion, collider, notify or fan", s.Name)
	case !found && slices.Contains(keys, s.Name), found && !t.hasEntries() && s.Entry != "":
		return param.AtKey(fmt.Errorf("a track of %s takes no entry", s.Name), "entry")
	case !found:
		return param.AtKey(rig.UnknownName("setting", s.Name, append(keys, PresetName)), "name")
	case f != nil && !f.Keyable:
		return param.AtKey(fmt.Errorf("%s cannot be keyed; change it with a cue", f.Key), "name")
	case s.Wind < 0 || s.Wind > 0 && t.name != "wind":
		return param.AtKey(errors.New("only a group's wind has a number, which counts from 1"), "wind")
	case s.Target != "" && t.form().Reach == message.Document:
		return param.AtKey(fmt.Errorf("a track of %s takes no target", s.Name), "target")
	}
	return nil
}
