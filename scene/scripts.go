package scene

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strconv"

	"github.com/kazami/kazami/loaders/fst"
)

const (
	// maxScripts stops sub-scripts that start one another without end.
	maxScripts = 256
	mainScript = "main"
	exitState  = "AT_EXIT"
)

type runningScript struct {
	alias   string
	main    bool
	machine *fst.Machine
}

// ScriptState describes a running script.
type ScriptState struct {
	Alias, File, State string
	Waiting            []fst.Arc
	Variables          []fst.Variable
}

// Scripts describes the main script and then the sub-scripts.
func (s *Scene) Scripts() []ScriptState {
	states := make([]ScriptState, len(s.scripts))
	for i, script := range s.scripts {
		m := script.machine
		states[i] = ScriptState{script.alias, m.Script().Files()[0], m.State(), m.Waiting(), m.Variables()}
	}
	return states
}

func (s *Scene) scriptHost() fst.Host {
	return fst.Host{
		Global:    func(name string) string { return s.globals[name] },
		SetGlobal: func(name, text string) { s.globals[name] = text },
		Getenv:    s.options.Env,
	}
}

// sendOutputs queues what a script has just sent.
func (s *Scene) sendOutputs(outputs []fst.Output, err error) {
	if err != nil {
		s.fail(err)
	}
	for _, output := range outputs {
		if message, err := ParseMessage(output.Message); err != nil {
			s.note(LevelWarning, fmt.Sprintf("%v: %v", output.Position, err))
		} else {
			s.breed(queued{message, fromScript, output.String()})
		}
	}
}

func (s *Scene) feedScripts(message Message) {
	for i := 0; i < len(s.scripts); i++ { //nolint:intrange // a runaway empties s.scripts on the way
		s.sendOutputs(s.scripts[i].machine.Feed(s.scriptHost(), message.Type, message.Args...))
	}
	s.scripts = slices.DeleteFunc(s.scripts, func(script runningScript) bool {
		finished := !script.main && script.machine.Finished()
		if finished {
			s.emit("SUBFST_EVENT_STOP", script.alias)
		}
		return finished
	})
}

func (s *Scene) startScript(script runningScript, state string) {
	for _, problem := range script.machine.Script().Warnings() {
		s.noteOnce(LevelWarning, problem.Error())
	}
	s.scripts = append(s.scripts, script)
	if state == "" {
		s.sendOutputs(script.machine.Start(s.scriptHost()))
	} else {
		s.sendOutputs(script.machine.StartAt(s.scriptHost(), state))
	}
}

// runScripts replaces all scripts with a file and the sub-scripts beside it.
func (s *Scene) runScripts(file, state string) error {
	family, err := s.loadScriptFamily(file)
	if err != nil {
		return err
	}
	if state != "" && !family[0].HasState(state) {
		return fmt.Errorf("%s has no state %q", file, state)
	}
	if s.scripts = nil; s.content == "" {
		s.content = folderOf(file)
	}
	s.startScript(runningScript{mainScript, true, fst.NewMachine(family[0])}, state)
	for i, sub := range family[1:] {
		s.startScript(runningScript{alias: "sub" + strconv.Itoa(i+1), machine: fst.NewMachine(sub)}, "")
	}
	return nil
}

func (s *Scene) findSubScript(alias string) int {
	return slices.IndexFunc(s.scripts, func(script runningScript) bool { return !script.main && script.alias == alias })
}

func parseScriptLoad(a *arguments) action {
	file, state := a.file(), a.optionalText()
	return func(s *Scene) error { return s.runScripts(s.locate(file), state) }
}

func parseSubScriptStart(optional bool) func(*arguments) action {
	return func(a *arguments) action {
		alias, file := a.text("the alias"), a.file()
		return func(s *Scene) error {
			script, err := s.loadScript(s.locate(file))
			switch {
			case optional && errors.Is(err, fs.ErrNotExist):
				return nil
			case err != nil:
				return err
			case len(s.scripts) >= maxScripts:
				return fmt.Errorf("more than %d scripts are running", maxScripts)
			}
			if at := s.findSubScript(alias); at >= 0 {
				s.scripts = slices.Delete(s.scripts, at, at+1)
				s.emit("SUBFST_EVENT_STOP", alias)
			}
			if s.content == "" {
				s.content = folderOf(file)
			}
			s.emit("SUBFST_EVENT_START", alias)
			s.startScript(runningScript{alias: alias, machine: fst.NewMachine(script)}, "")
			return nil
		}
	}
}

func parseSubScriptStop(a *arguments) action {
	alias := a.text("the alias")
	return func(s *Scene) error {
		at := s.findSubScript(alias)
		if at < 0 {
			return warningf("no sub-script %q is running", alias)
		}
		if machine := s.scripts[at].machine; machine.Script().HasState(exitState) {
			s.sendOutputs(machine.Jump(s.scriptHost(), exitState))
			return nil
		}
		s.scripts = slices.Delete(s.scripts, at, at+1)
		s.emit("SUBFST_EVENT_STOP", alias)
		return nil
	}
}
