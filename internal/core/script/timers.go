package script

import (
	"fmt"
	"slices"

	"github.com/kazami/kazami/internal/core/message"
)

// maxAlarms stops a script that starts timers under ever new names.
const maxAlarms = 4096

const timerStop = "TIMER_EVENT_STOP"

// alarm is an event that falls due at a step: the end of a timer, a speech or a sound.
type alarm struct {
	step        int
	event, name string
}

// SetAlarm sends an event after some seconds, and at the earliest in the next step.
func (r *Runner) SetAlarm(h Host, event, name string, seconds float64) error {
	if len(r.alarms) >= maxAlarms {
		return fmt.Errorf("more than %d timers are running", maxAlarms)
	}
	r.alarms = append(r.alarms, alarm{h.Step() + message.StepsIn(seconds), event, name})
	return nil
}

// ClearAlarm removes an alarm and reports whether it was set.
func (r *Runner) ClearAlarm(event, name string) bool {
	before := len(r.alarms)
	r.alarms = slices.DeleteFunc(r.alarms, func(a alarm) bool { return a.event == event && a.name == name })
	return len(r.alarms) < before
}

// Postpone moves every alarm later by some steps.
func (r *Runner) Postpone(steps int) {
	for i := range r.alarms {
		r.alarms[i].step += steps
	}
}

// RingAlarms sends the events that are due.
func (r *Runner) RingAlarms(h Host) {
	waiting := r.alarms[:0]
	for _, a := range r.alarms {
		if a.step <= h.Step() {
			h.Emit(a.event, a.name)
		} else {
			waiting = append(waiting, a)
		}
	}
	r.alarms = waiting
}

// StartTimer cancels any timer of that name first.
func (r *Runner) StartTimer(h Host, start message.TimerStart) error {
	if start.Seconds <= 0 {
		return nil
	}
	if r.ClearAlarm(timerStop, start.Name) {
		h.Emit("TIMER_EVENT_CANCELLED", start.Name)
	}
	err := r.SetAlarm(h, timerStop, start.Name, start.Seconds)
	if err == nil {
		h.Emit("TIMER_EVENT_START", start.Name)
	}
	return err
}

// CancelTimer answers even if there is no such timer.
func (r *Runner) CancelTimer(h Host, cancel message.TimerCancel) error {
	r.ClearAlarm(timerStop, cancel.Name)
	h.Emit("TIMER_EVENT_CANCELLED", cancel.Name)
	return nil
}

// StopEarly rings a running alarm now.
func (r *Runner) StopEarly(h Host, stop message.EarlyStop) error {
	if event := stop.Family + "_EVENT_STOP"; r.ClearAlarm(event, stop.Name) {
		h.Emit(event, stop.Name)
	}
	return nil
}

// EmitStubEvents answers a speech or a sound with its start and stop events, so that a script goes on.
func (r *Runner) EmitStubEvents(h Host, silent message.Silent) error {
	_ = r.StopEarly(h, message.EarlyStop{Family: silent.Family, Name: silent.Name}) // it cannot fail
	h.Emit(silent.Family+"_EVENT_START", silent.Name)
	return r.SetAlarm(h, silent.Family+"_EVENT_STOP", silent.Name, silent.Seconds)
}
