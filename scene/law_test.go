package scene_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/scene"
	"github.com/kazami/kazami/sim"
)

// The law of edits: what an edit shows is what a seek shows and what saving and opening shows, fields
// that it did not name are unchanged, and whatever is saved opens.

// values are numbers by a name such as "Skirt Damping".
type values map[string]float64

// timedValues is one timed change in the test's own model of a session.
type timedValues struct {
	step   int
	values values
}

// side is one tuning. It is replaced, never changed.
type side struct {
	base  values
	edits []timedValues
}

type layers struct {
	main *side
	take []timedValues
	swap bool // the change that left this state was a swap
}

// at returns the values at a step, and the step at which each that is not the base's was set.
func (s *side) at(step int, take []timedValues) (now values, setAt map[string]int) {
	now, setAt = maps.Clone(s.base), map[string]int{}
	timed := slices.Concat(take, s.edits) // in one step, edits come after the take
	slices.SortStableFunc(timed, func(a, b timedValues) int { return a.step - b.step })
	for _, change := range timed {
		for name, value := range change.values {
			if change.step <= step {
				now[name], setAt[name] = value, change.step
			}
		}
	}
	return now, setAt
}

func (s *side) edited(step int, take []timedValues, set values) *side {
	next := &side{maps.Clone(s.base), slices.Clone(s.edits)}
	_, setAt := s.at(step, take)
	for name, value := range set {
		if at, timed := setAt[name]; timed {
			next.edits = append(next.edits, timedValues{at, values{name: value}})
		} else {
			next.base[name] = value
		}
	}
	return next
}

// following is the value of a group that has none of its own.
const following = -1

func valuesOf(s *scene.Scene) values {
	m := s.Models()[0]
	leg, _ := m.Solver().Controller(legIK)
	shown := values{"depth": float64(leg.Depth), "edge": *s.Stage().EdgeWidth, "blink": 0}
	for _, held := range m.Tuning().Morphs {
		shown["blink"] = held.Weight
	}
	for _, g := range m.Groups() {
		def := g.Sim().Def()
		for _, force := range []sim.WindParam{sim.ConstantForce, sim.SwayForce} {
			shown["shared "+force.String()], shown[g.Tag()+" "+force.String()] = g.Follows(0).WindParams().Get(force)[0], following
			if def.Winds[0].Own[force] {
				shown[g.Tag()+" "+force.String()] = def.Winds[0].Get(force)[0]
			}
		}
		shown[g.Tag()+" Damping"], shown[g.Tag()+" Stiffness"] = def.Settings.Damping, def.Settings.Stiffness
	}
	return shown
}

// modelled is a session beside the model of it.
type modelled struct {
	session      *scene.Session
	now          layers
	reference    *side
	done, undone []layers
	fresh        int // each edit has a value that no other has
}

func (m *modelled) onGroups(family string, set values) values {
	each := values{}
	for _, g := range m.session.Scene().Models()[0].Groups() {
		for name, value := range set {
			if strings.HasPrefix(g.Tag(), family) {
				each[g.Tag()+" "+name] = value
			}
		}
	}
	return each
}

// onWinds is onGroups, except that values for everything go to the shared wind, which all then follow.
func (m *modelled) onWinds(family string, set values) values {
	each := m.onGroups(family, set)
	if family == "" {
		for name := range each {
			each[name] = following
		}
		for name, value := range set {
			each["shared "+name] = value
		}
	}
	return each
}

func (m *modelled) draw(t *rapid.T) (scene.Message, values) {
	m.fresh++
	value, family := float64(m.fresh)/1000, rapid.SampledFrom([]string{"", "Hair", "Skirt"}).Draw(t, "groups")
	text, selector := param.FormatNumber(value), strings.TrimSuffix("*:"+family, ":")
	choices := []struct {
		message string
		set     values
	}{
		{"WIND_SET|" + selector + "|ConstantForce=" + text, m.onWinds(family, values{"ConstantForce": value})},
		{"WIND_SET|" + selector + "|SwayForce=" + text + "|ConstantForce=1", m.onWinds(family, values{"SwayForce": value, "ConstantForce": 1})},
		{"SHARED_WIND_SET|Default|ConstantForce=" + text, values{"shared ConstantForce": value}},
		{"GROUP_SET|" + selector + "|Damping=" + text, m.onGroups(family, values{"Damping": value})},
		{"GROUP_SET|" + selector + "|Stiffness=" + text + "|Damping=0.5", m.onGroups(family, values{"Stiffness": value, "Damping": 0.5})},
		{"MORPH_SET|mascot|" + blink + "|" + text, values{"blink": value}},
		{fmt.Sprint("IK_DEPTH|*|", legIK, "|", m.fresh), values{"depth": float64(m.fresh)}},
		{"STAGE_SET|edge_width=" + text, values{"edge": value}},
	}
	chosen := choices[rapid.IntRange(0, len(choices)-1).Draw(t, "edit")]
	return parsed(t, chosen.message), chosen.set
}

func (m *modelled) remember(swap bool) {
	m.session.EndEdit()
	m.now.swap = swap
	m.done, m.undone = append(m.done, m.now), nil
}

func (m *modelled) play(step int, set values) {
	m.remember(false)
	m.now.take = append(slices.Clone(m.now.take), timedValues{step: step, values: set})
}

func (m *modelled) travel(do func(), from, to *[]layers) {
	if do(); m.session.Recording() || len(*from) == 0 {
		return
	}
	next := (*from)[len(*from)-1]
	m.now.swap = next.swap
	if *from, *to = (*from)[:len(*from)-1], append(*to, m.now); next.swap && next.main == m.reference {
		m.reference = m.now.main
	}
	m.now = next
}

func lawSession(t reporter, doc *scene.Document, take []scene.Cue) *scene.Session {
	session, err := scene.NewSession(demos(), doc, scene.Options{NoTextures: true, NoPhysics: true, Cues: take})
	must(t, err)
	session.SetPaused(true)
	return session
}

func TestEditsAgreeWithASimpleModel(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		doc, err := scene.Open(demos(), mascot)
		must(t, err)
		doc.Keys = []message.Key{{Key: "1", Messages: []scene.Message{parsed(t, "WIND_PRESET|*|Storm"), parsed(t, "GROUP_SET|*:Hair|Damping=0.9")}}}
		m := &modelled{session: lawSession(t, doc, nil)}
		defer func() { m.session.Close() }()
		m.now.main = &side{base: valuesOf(m.session.Scene())}
		edit := func(t *rapid.T) {
			edit, set := m.draw(t)
			if must(t, m.session.Edit(edit)); m.session.Recording() {
				m.play(m.session.Now(), set)
				return
			}
			m.remember(false)
			m.now.main = m.now.main.edited(m.session.Now(), m.now.take, set)
		}
		t.Repeat(map[string]func(*rapid.T){
			"edit": edit, "edit again": edit, "and again": edit,
			"send": func(t *rapid.T) {
				sent, set := m.draw(t)
				must(t, m.session.Send(sent))
				m.play(m.session.Now()+1, set)
			},
			"press": func(t *rapid.T) {
				must(t, m.session.Send(parsed(t, "KEY|1")))
				set := m.onWinds("", values{"ConstantForce": 15, "SwayForce": 10})
				maps.Copy(set, m.onGroups("Hair", values{"Damping": 0.9}))
				m.play(m.session.Now()+1, set)
			},
			"play": func(t *rapid.T) {
				for range rapid.IntRange(1, 30).Draw(t, "steps") {
					m.session.StepOnce()
				}
			},
			"seek":   func(t *rapid.T) { m.session.Seek(rapid.IntRange(0, 130).Draw(t, "to")) },
			"undo":   func(*rapid.T) { m.travel(m.session.Undo, &m.done, &m.undone) },
			"redo":   func(*rapid.T) { m.travel(m.session.Redo, &m.undone, &m.done) },
			"record": func(t *rapid.T) { m.session.SetRecording(rapid.IntRange(0, 3).Draw(t, "on") == 3) },
			"reload": func(*rapid.T) { m.session.Replay() },
			"compare": func(*rapid.T) {
				if m.reference == nil {
					m.session.Compare()
					m.reference = m.now.main
				} else if m.session.SwapCompare() == nil {
					m.remember(true)
					m.now.main, m.reference = m.reference, m.now.main
				}
			},
			"": func(t *rapid.T) {
				m.session.Wait()
				agree := func(what string, s *scene.Scene, of *side) {
					want, _ := of.at(s.Now(), m.now.take)
					if diff := cmp.Diff(want, valuesOf(s)); diff != "" {
						t.Fatalf("%s at step %d, with cues %v and take %v (-want +got):\n%s", what, s.Now(), m.session.Cues(), m.session.Log(), diff)
					}
				}
				agree("the screen", m.session.Scene(), m.now.main)
				opened := runTo(t, demos(), reopened(t, m.session), m.session.Log(), 0)
				agree("the saved opening", opened, m.now.main)
				must(t, opened.RunTo(m.session.Now()))
				agree("the saved scene", opened, m.now.main)
				if reference, _ := m.session.Reference(); reference != nil {
					agree("the reference", reference, m.reference)
				}
			},
		})
	})
}

// structuralEdits join someEdits in making, removing and rerouting what other edits name.
var structuralEdits = []string{
	"WIND_SET|*|ConstantForce=%v", "WIND_SET|mascot:Skirt|Wind=2|ConstantForce=%v", "WIND_SET|*:Skirt|WindSource=Local|SwayForce=%v", "WIND_SET|*|WindSource=Auto",
	"WIND_SET|*:Hair|ConstantForce=", "WIND_DELETE|*:Skirt|Wind=2", "WIND_DELETE|*:Hair|Wind=1", "WIND_PRESET|*:Arm|Breeze", "WIND_PRESET|*|Mine", "SHARED_WIND_SET|Default|Model=mascot",
	"SHARED_WIND_SET|Default|Preset=Mine", "SHARED_WIND_SET|Default|Enabled=true", "GROUP_SET|*:Arm|Damping=%v", "GROUP_SET|*|Solver=Kawaii", "GROUP_DELETE|*:Skirt",
	"FAN_SET|f|speed=%v", "FAN_SET|f|kind=Burst", "FAN_DELETE|f", "PARTICLES_SET|kind=Snow|size=%v", "WIND_PRESET|mascot|Strong", "GROUP_SET|*:Skirt|WindAmount=%v",
	"NOTIFY_SET|mascot|n|Kind=Range|EndFrame=5", "NOTIFY_SET|mascot|n|Frame=9", "NOTIFY_SET|mascot|n|EndFrame=20", "MORPH_DELETE|*|" + blink, "LINK_DELETE|*|左手首|左ひじ",
	"IK_SET|*|右手首|head=右ひじ", "IK_SET|*|右手首|goal=|offset=1,1,1", "IK_SET|*|右手首|offset=", "IK_LIMIT|*|右手首|右腕|bend=0,%v,0", "IK_LIMIT|*|右手首|右腕",
	"MODEL_PLACE|*|%v,0,0|0,0,0", "MOTION_SET|*|base|rate=%v", `KEY_BIND|1|-|q"WIND_PRESET|*|Strong"|q"GROUP_ADD|mascot|Arm|左ひじ"`,
}

var moments = []string{
	"KEY|1", "MODEL_CHANGE|mascot|" + mascot, "MODEL_ADD|twin|" + mascot, "SHARED_WIND_REINIT|*", "SHARED_WIND_ENABLE|*|OFF", "MOTION_CONFIGURE|*|base|BLEND_RATE|2",
}

// describe lists every value in force, in an order that does not depend on when its entry was made.
func describe(s *scene.Scene) (lines []string) {
	add := func(what ...any) { lines = append(lines, fmt.Sprint(what...)) }
	doc := s.Document()
	add(param.Assignments(s.Stage()))
	for _, m := range s.Models() {
		position, _ := m.Stance()
		add(m.Alias(), position, m.Tuning().Morphs)
		for i := range m.Mixer().Len() {
			add(m.Alias(), m.Mixer().Layer(i).Rate)
		}
		for _, g := range m.Groups() {
			table := g.Describe()
			add(g.Selector(), param.Assignments(table), len(table.Links))
			for i, wind := range table.Winds {
				add(g.Selector(), i, param.Assignments(wind))
			}
			for _, collider := range table.Colliders {
				add(g.Selector(), collider.Name, param.Assignments(collider))
			}
		}
		for _, def := range m.Solver().Controllers() {
			add(m.Alias(), def.Name, param.Assignments(param.ControllerOf(def)), len(def.Joints))
		}
		for _, notify := range m.Tuning().Notifies {
			add(m.Alias(), notify.Name, param.Assignments(notify))
		}
	}
	for _, shared := range s.SharedWinds() {
		add(shared.Tag(), shared.WindParams(), param.Assignments(param.Or(param.Lookup(doc.SharedWinds, shared.Tag()), param.SharedWind{})))
	}
	for _, fan := range s.Fans() {
		add(fan.Name, param.Assignments(fan.Fan))
	}
	add(param.Assignments(s.Particles()))
	add(s.WorldColliders(), s.Presets(), s.Keys())
	slices.Sort(lines)
	return lines
}

func TestWhatAnyEditShowsIsWhatIsSaved(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		doc, err := scene.Open(demos(), mascot, walk)
		must(t, err)
		session := lawSession(t, doc, nil)
		defer session.Close()
		draw := func(t *rapid.T, from ...[]string) scene.Message {
			number := param.FormatNumber(float64(rapid.IntRange(1, 99).Draw(t, "percent")) / 100)
			return parsed(t, strings.ReplaceAll(rapid.SampledFrom(slices.Concat(from...)).Draw(t, "message"), "%v", number))
		}
		edit := func(t *rapid.T) { _ = session.Edit(draw(t, someEdits, structuralEdits)) } // one that does not apply changes nothing
		t.Repeat(map[string]func(*rapid.T){
			"edit": edit, "edit again": edit, "and again": edit,
			"send": func(t *rapid.T) {
				must(t, session.Send(draw(t, someEdits, structuralEdits, moments, moments)))
				session.StepOnce()
			},
			"cue": func(t *rapid.T) {
				_, err := session.AddCue(rapid.IntRange(0, session.Now()).Draw(t, "at"), draw(t, someEdits, structuralEdits, moments))
				must(t, err)
			},
			"seek": func(t *rapid.T) { session.Seek(max(0, session.Now()+rapid.IntRange(-3, 9).Draw(t, "by"))) },
			"undo": func(*rapid.T) { session.Undo() },
			"": func(t *rapid.T) {
				session.EndEdit()
				session.Wait()
				opened, err := scene.New(demos(), reopened(t, session), scene.Options{NoTextures: true, NoPhysics: true, Cues: session.Log()})
				must(t, err)
				for opened.Now() < session.Now() {
					_ = opened.Step() // a cue may name what is not there
				}
				if diff := cmp.Diff(describe(session.Scene()), describe(opened)); diff != "" {
					t.Fatalf("at step %d, with cues %v and take %v (-shown +saved):\n%s", session.Now(), session.Cues(), session.Log(), diff)
				}
			},
		})
	})
}
