package engine

import (
	"fmt"

	"github.com/kazami/kazami/internal/core/asset"
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/script"
	"github.com/kazami/kazami/loaders/fst"
)

// ScriptState describes a running script.
type ScriptState struct {
	Alias, File, State string
	Waiting            []fst.Arc
	Variables          []fst.Variable
	Awaited            []string // for each of Waiting, the message that takes it; empty where the arc names none
}

// Scripts describes the main script and then the sub-scripts.
func (s *Scene) Scripts() []ScriptState {
	states := make([]ScriptState, len(s.scripts.Scripts()))
	for i, running := range s.scripts.Scripts() {
		m := running.Machine
		states[i] = ScriptState{running.Alias, m.Script().Files()[0], m.State(), m.Waiting(), m.Variables(), s.scripts.Awaited(s.host(), running)}
	}
	return states
}

func startSilent(s *Scene, silent message.Silent) error {
	noteIgnored(s, silent.Family+"_START")
	return s.scripts.EmitStubEvents(s.host(), silent)
}

// scriptHost is a scene as its scripts see it.
type scriptHost struct{ s *Scene }

func (s *Scene) host() script.Host { return scriptHost{s} }

func (h scriptHost) Step() int { return h.s.next }

func (h scriptHost) Emit(event string, args ...string) { h.s.emit(event, args...) }

func (h scriptHost) Fail(err error) { h.s.noteFailure(Note{Level: LevelError, Err: err}) }

func (h scriptHost) Loader() asset.Loader { return h.s.loader() }

func (h scriptHost) Locate(file string) string { return h.s.locate(file) }

func (h scriptHost) Send(m message.Message, source string) {
	h.s.enqueueCaused(queued{message: m, origin: fromScript, source: source, folder: contentFolder(h.s, source)})
}

func (h scriptHost) Warn(text string, once bool) {
	if once {
		h.s.noteOnce(LevelWarning, text)
	} else {
		h.s.note(LevelWarning, text)
	}
}

func (h scriptHost) Getenv(name string) (value string) {
	if h.s.options.Env != nil {
		value = h.s.options.Env(name)
	}
	if value == "" {
		h.s.noteOnce(LevelInfo, fmt.Sprintf("%%ENV{%s} is empty; content reads only the variables that --env names", name))
	}
	return value
}
