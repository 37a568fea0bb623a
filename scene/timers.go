package scene

import (
	"fmt"
	"math"
	"slices"
	"unicode/utf8"
)

// maxAlarms stops a script that starts timers under ever new names.
const maxAlarms = 4096

// alarm is an event that falls due at a step: the end of a timer, a speech or a sound.
type alarm struct {
	step        int
	event, name string
}

func (s *Scene) setAlarm(event, name string, seconds float64) error {
	if len(s.alarms) >= maxAlarms {
		return fmt.Errorf("more than %d timers are running", maxAlarms)
	}
	const slack = 1e-9 // or 0.1 s would round up to 7 steps
	steps := max(1, int(math.Ceil(seconds*StepsPerSecond-slack)))
	s.alarms = append(s.alarms, alarm{s.next + steps, event, name})
	return nil
}

// clearAlarm removes an alarm and reports whether it was set.
func (s *Scene) clearAlarm(event, name string) bool {
	before := len(s.alarms)
	s.alarms = slices.DeleteFunc(s.alarms, func(a alarm) bool { return a.event == event && a.name == name })
	return len(s.alarms) < before
}

func (s *Scene) ringAlarms() {
	waiting := s.alarms[:0]
	for _, a := range s.alarms {
		if a.step <= s.next {
			s.emit(a.event, a.name)
		} else {
			waiting = append(waiting, a)
		}
	}
	s.alarms = waiting
}

const timerStop = "TIMER_EVENT_STOP"

func parseTimerStart(a *arguments) action {
	name, seconds := a.text("the name"), a.number("the seconds")
	return func(s *Scene) error {
		if seconds <= 0 {
			return nil
		}
		if s.clearAlarm(timerStop, name) {
			s.emit("TIMER_EVENT_CANCELLED", name)
		}
		err := s.setAlarm(timerStop, name, seconds)
		if err == nil {
			s.emit("TIMER_EVENT_START", name)
		}
		return err
	}
}

func parseTimerCancel(a *arguments) action {
	name := a.text("the name")
	return func(s *Scene) error {
		s.clearAlarm(timerStop, name)
		s.emit("TIMER_EVENT_CANCELLED", name)
		return nil
	}
}

// parseEarlyStop parses a message that rings a running alarm now.
func parseEarlyStop(event string) func(*arguments) action {
	return func(a *arguments) action {
		name := a.text("the name")
		return func(s *Scene) error {
			if s.clearAlarm(event, name) {
				s.emit(event, name)
			}
			return nil
		}
	}
}

// pretend answers a message for speech or sound with its start and stop events, so that a script goes on.
func (s *Scene) pretend(family, name string, seconds float64) error {
	s.ignore(family + "_START")
	if s.clearAlarm(family+"_EVENT_STOP", name) {
		s.emit(family+"_EVENT_STOP", name)
	}
	s.emit(family+"_EVENT_START", name)
	return s.setAlarm(family+"_EVENT_STOP", name, seconds)
}

func parseSynthStart(a *arguments) action {
	alias := a.text("the model")
	a.text("the voice")
	// About as long as saying it takes, which leaves time for the gesture that goes with it.
	seconds := 0.5
	for _, part := range a.rest() {
		for _, r := range part {
			if seconds += 0.06; r >= utf8.RuneSelf {
				seconds += 0.06
			}
		}
	}
	return func(s *Scene) error { return s.pretend("SYNTH", alias, min(seconds, 10)) }
}

func parseSoundStart(a *arguments) action {
	alias := a.text("the alias")
	a.rest()
	return func(s *Scene) error { return s.pretend("SOUND", alias, 1) }
}
