package engine

import (
	"fmt"
	"slices"
	"strings"

	"github.com/kazami/kazami/internal/core/asset"
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/loaders/fst"
)

// repertoire is every message that a scene may come to send, and every script that it may come to run.
type repertoire struct {
	scene    *Scene
	scripts  []*fst.Script
	commands []message.Message            // with their files resolved
	byType   map[string][]message.Message // those and their events
	open     bool                         // some type is only known while a script runs
	broken   []error                      // of scripts that others start
}

func repertoireOf(s *Scene) *repertoire {
	r := &repertoire{scene: s, byType: map[string][]message.Message{}}
	for _, running := range s.scripts.Scripts() {
		r.addScript(running.Machine.Script())
		r.addEvent(message.New("SUBFST_EVENT_STOP", running.Alias))
	}
	s.Document().MapMessages(func(m message.Message) message.Message {
		r.add(m)
		return m
	})
	for _, def := range s.doc.Models {
		if def.File != "" {
			r.addEvent(message.New("MODEL_EVENT_ADD", def.Alias))
		}
		for _, layer := range def.Motions {
			r.addEvent(message.New("MOTION_EVENT_ADD", def.Alias, layer.Alias))
			r.addEvent(message.New("MOTION_EVENT_DELETE", def.Alias, layer.Alias))
		}
	}
	for _, m := range s.models {
		for _, line := range slices.Concat(m.asset.OnLoad, m.asset.OnDelete) {
			r.addWritten(line.Text)
		}
	}
	r.addRidersLeaving()
	if len(s.doc.CueList) > 0 {
		r.addEvent(message.New("CUE_EVENT_START", message.AnyText))
	}
	return r
}

func (r *repertoire) addScript(script *fst.Script) {
	if script == nil || slices.ContainsFunc(r.scripts, func(known *fst.Script) bool { return known.Files()[0] == script.Files()[0] }) {
		return
	}
	r.scripts = append(r.scripts, script)
	for _, output := range script.Outputs() {
		r.addWritten(output.Message)
	}
}

func (r *repertoire) addWritten(text string) {
	if m, err := message.ParseExact(text); err == nil {
		r.add(m.Resolve(r.scene.scripts.Folder))
	}
}

func (r *repertoire) addEvent(m message.Message) { r.byType[m.Type] = append(r.byType[m.Type], m) }

func (r *repertoire) add(m message.Message) {
	r.commands, r.open = append(r.commands, m), r.open || strings.Contains(m.Type, unknownPart)
	r.addEvent(m)
	for _, event := range message.EventsOf(m) {
		if loops := m.Type == "MOTION_ADD" && len(m.Args) > 4 && m.Args[4] == "LOOP"; !loops || event.Type != "MOTION_EVENT_DELETE" {
			r.addEvent(event)
		}
	}
	data, _ := message.Decode(m) // a malformed message is reported where it is written
	switch d := data.(type) {
	case message.ModelDelete:
		r.addEvent(message.New("MOTION_EVENT_DELETE", d.Model, message.AnyText))
	case message.Menu:
		r.add(d.Sends)
	case message.ButtonAdd:
		r.add(d.Sends)
	case message.SubScriptStart:
		script, err := r.scene.loader().Script(asset.Join("", d.File))
		r.addLoaded(err, script)
	case message.ScriptLoad:
		if family, err := r.scene.loader().ScriptFamily(asset.Join("", d.File)); err != nil {
			r.addLoaded(err)
		} else {
			r.addLoaded(nil, append([]*fst.Script{family.Main}, family.Subs...)...)
		}
	}
}

// addRidersLeaving adds the deletion of each attachment whose parent may leave or change.
func (r *repertoire) addRidersLeaving() {
	sends := func(kind, model string) bool {
		return slices.ContainsFunc(r.byType[kind], func(sent message.Message) bool { return mayMatch(message.New(kind, model), sent) })
	}
	for more := true; more; {
		more = false
		for _, add := range r.byType["MODEL_ADD"] {
			const parent = 5
			if len(add.Args) > parent && !sends("MODEL_EVENT_DELETE", add.Args[0]) &&
				(sends("MODEL_EVENT_DELETE", add.Args[parent]) || sends("MODEL_EVENT_CHANGE", add.Args[parent])) {
				r.add(message.New("MODEL_DELETE", add.Args[0]))
				more = true
			}
		}
	}
}

func (r *repertoire) addLoaded(err error, scripts ...*fst.Script) {
	if broken := asset.BrokenScript(err); broken != nil {
		r.broken = append(r.broken, broken.Problems...)
	}
	for _, script := range scripts {
		r.addScript(script)
	}
}

// lintInputs lists the arcs that wait for what nothing sends.
func (r *repertoire) lintInputs(script *fst.Script) (problems []string) {
	for _, input := range script.Inputs() {
		wanted, err := message.ParseExact(input.Message)
		if err != nil || r.open || strings.Contains(wanted.Type, unknownPart) || message.Misspelt(wanted.Type) != "" || r.comesFromOutside(wanted) {
			continue
		}
		if !slices.ContainsFunc(r.byType[wanted.Type], func(sent message.Message) bool { return mayMatch(wanted, sent) }) {
			problems = append(problems, fmt.Sprintf("%v: it waits for %s, which nothing in the scene sends", input.Position, input.Message))
		}
	}
	return problems
}

func (r *repertoire) comesFromOutside(m message.Message) bool {
	row, listed := message.ReferenceOf(m)
	window := r.scene.window
	return listed && row.Handling == message.Outside || m.Type == "KEY_UP" || strings.HasPrefix(m.Type, "CUE_") && m.Type != "CUE_EVENT_START" || window.pipe || window.driven
}

// mayMatch is a script's matching, in which what is not known yet matches anything.
func mayMatch(wanted, sent message.Message) bool {
	unknown := func(arg string) bool { return strings.Contains(arg, unknownPart) }
	if len(wanted.Args) != len(sent.Args) {
		return slices.ContainsFunc(sent.Args, unknown)
	}
	for i, arg := range sent.Args {
		if unknown(arg) || unknown(wanted.Args[i]) || arg == message.AnyText || arg == message.Every {
			continue
		}
		for item := range strings.SplitSeq(wanted.Args[i], ",") {
			if !slices.Contains(strings.Split(arg, ","), item) {
				return false
			}
		}
	}
	return true
}

// adds reports whether a model may come under that alias.
func (r *repertoire) adds(alias string) bool {
	const event = "MODEL_EVENT_ADD"
	return r.open || slices.ContainsFunc(r.byType[event], func(sent message.Message) bool { return mayMatch(message.New(event, alias), sent) })
}
