// Package script runs a scene's scripts, timers and stored values. It reaches the scene only through a [Host].
package script

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"math/rand/v2"
	"slices"
	"strconv"

	"github.com/kazami/kazami/internal/core/asset"
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/loaders/fst"
)

const (
	// maxScripts stops sub-scripts that start one another without end.
	maxScripts = 256
	mainScript = "main"
	exitState  = "AT_EXIT"
)

// Host is the scene.
type Host interface {
	Step() int                             // that is being handled
	Emit(event string, args ...string)     // queues an event
	Send(m message.Message, source string) // queues what a script has sent
	Warn(text string, once bool)
	Fail(err error)
	Getenv(name string) string
	Loader() asset.Loader
	Locate(file string) string // resolves a name in the message that is being handled
}

// Runner is all of the scripts' state. Start from [New].
type Runner struct {
	Folder string // that scripts' file names start from

	scripts []Running
	alarms  []alarm
	values  map[string]value
	globals map[string]string
	random  rand.PCG
}

// Running is a script that has been started.
type Running struct {
	Alias   string
	Machine *fst.Machine
	main    bool
}

// New returns a runner without scripts.
func New(seed int) Runner {
	return Runner{values: map[string]value{}, globals: map[string]string{}, random: *rand.NewPCG(uint64(seed), 0)}
}

// Clone returns a runner that goes on exactly as r would.
func (r *Runner) Clone() Runner {
	c := *r
	c.scripts, c.alarms, c.values, c.globals = slices.Clone(r.scripts), slices.Clone(r.alarms), maps.Clone(r.values), maps.Clone(r.globals)
	for i := range c.scripts {
		c.scripts[i].Machine = c.scripts[i].Machine.Clone()
	}
	return c
}

// Scripts returns the main script and then the sub-scripts, for reading.
func (r *Runner) Scripts() []Running { return r.scripts }

// Awaited returns the messages that a script waits for now.
func (r *Runner) Awaited(h Host, script Running) []string {
	return script.Machine.Awaited(r.variables(h))
}

// StopAll drops every script.
func (r *Runner) StopAll() { r.scripts = nil }

func (r *Runner) variables(h Host) fst.Host {
	return fst.Host{
		Global:    func(name string) string { return r.globals[name] },
		SetGlobal: func(name, text string) { r.globals[name] = text },
		Getenv:    h.Getenv,
	}
}

// send passes on what a script has sent. A cycle only stops that script, unless the whole content opens with it.
func send(h Host, outputs []fst.Output, err error, opening bool) {
	if errors.Is(err, fst.ErrCycle) && !opening {
		h.Warn(err.Error()+"; the script has stopped", false)
	} else if err != nil {
		h.Fail(err)
	}
	for _, output := range outputs {
		if m, err := message.ParseExact(output.Message); err != nil {
			h.Warn(fmt.Sprintf("%v: %v", output.Position, err), false)
		} else {
			h.Send(m, output.String())
		}
	}
}

// Feed gives every script a command or an event.
func (r *Runner) Feed(h Host, m message.Message) {
	for i := 0; i < len(r.scripts); i++ { //nolint:intrange // a runaway empties r.scripts on the way
		outputs, err := r.scripts[i].Machine.Feed(r.variables(h), m.Type, m.Args...)
		send(h, outputs, err, false)
	}
	r.scripts = slices.DeleteFunc(r.scripts, func(script Running) bool {
		finished := !script.main && script.Machine.Finished()
		if finished {
			h.Emit("SUBFST_EVENT_STOP", script.Alias)
		}
		return finished
	})
}

func (r *Runner) start(h Host, script Running, state string) {
	for _, problem := range script.Machine.Script().Warnings() {
		h.Warn(problem.Error(), true)
	}
	r.scripts = append(r.scripts, script)
	if state == "" {
		outputs, err := script.Machine.Start(r.variables(h))
		send(h, outputs, err, script.main)
	} else {
		outputs, err := script.Machine.StartAt(r.variables(h), state)
		send(h, outputs, err, script.main)
	}
}

// Load replaces all scripts with a file and the sub-scripts beside it.
func (r *Runner) Load(h Host, load message.ScriptLoad) error {
	file := h.Locate(load.File)
	family, err := h.Loader().ScriptFamily(file)
	if err != nil {
		return err
	}
	if load.State != "" && !family.Main.HasState(load.State) {
		return fmt.Errorf("%s has no state %q", file, load.State)
	}
	if r.scripts = nil; r.Folder == "" {
		r.Folder = asset.Folder(file)
	}
	r.start(h, Running{mainScript, fst.NewMachine(family.Main), true}, load.State)
	for i, sub := range family.Subs {
		if sub != nil {
			r.start(h, Running{Alias: "sub" + strconv.Itoa(i+1), Machine: fst.NewMachine(sub)}, "")
		}
	}
	for _, problem := range family.Problems {
		h.Warn(problem.Error(), true)
	}
	return nil
}

func (r *Runner) findSubScript(alias string) int {
	return slices.IndexFunc(r.scripts, func(script Running) bool { return !script.main && script.Alias == alias })
}

// StartSubScript takes the place of any sub-script with that alias.
func (r *Runner) StartSubScript(h Host, start message.SubScriptStart) error {
	script, err := h.Loader().Script(h.Locate(start.File))
	switch {
	case start.Optional && errors.Is(err, fs.ErrNotExist):
		return nil
	case err != nil:
		return err
	case len(r.scripts) >= maxScripts:
		return fmt.Errorf("more than %d scripts are running", maxScripts)
	}
	if at := r.findSubScript(start.Alias); at >= 0 {
		r.scripts = slices.Delete(r.scripts, at, at+1)
		h.Emit("SUBFST_EVENT_STOP", start.Alias)
	}
	if r.Folder == "" {
		r.Folder = asset.Folder(start.File)
	}
	h.Emit("SUBFST_EVENT_START", start.Alias)
	r.start(h, Running{Alias: start.Alias, Machine: fst.NewMachine(script)}, "")
	return nil
}

// StopSubScript sends a script to its exit state, or ends it if it has none.
func (r *Runner) StopSubScript(h Host, stop message.SubScriptStop) error {
	at := r.findSubScript(stop.Alias)
	if at < 0 {
		return message.Warningf("no sub-script %q is running", stop.Alias)
	}
	if machine := r.scripts[at].Machine; machine.Script().HasState(exitState) {
		outputs, err := machine.Jump(r.variables(h), exitState)
		send(h, outputs, err, false)
		return nil
	}
	r.scripts = slices.Delete(r.scripts, at, at+1)
	h.Emit("SUBFST_EVENT_STOP", stop.Alias)
	return nil
}
