package scene

import (
	"errors"
	"fmt"
)

// MaxMessagesPerStep is how many messages scripts and keys may send in one step before they are stopped.
const MaxMessagesPerStep = 10_000

// origin decides how a message's failure is reported.
type origin uint8

const (
	fromScene  origin = iota // an event; it only reaches scripts
	fromScript               // a failure is a warning, as content often lacks a file
	fromKey
	fromUser // a failure is an error
)

type queued struct {
	message Message
	origin  origin
	source  string
}

// mailbox is the one queue of commands and events.
type mailbox struct {
	queue   []queued
	handled int // of queue
	posted  []Message

	begun     bool // the step has started and waits for a file
	cuesTaken int  // of this step's
	bred      int  // messages that scripts and keys have sent in this step
	changes   int  // of a model's file in this step
	opened    bool // the document and the scripts' opening messages have been handled
}

// Post queues a message for the next step, after that step's cues.
func (s *Scene) Post(message Message) { s.posted = append(s.posted, message) }

// openStep returns the first step whose cues can still be added to.
func (s *Scene) openStep() int {
	if s.begun {
		return s.next + 1
	}
	return s.next
}

func (s *Scene) enqueue(item queued) { s.queue = append(s.queue, item) }

func (s *Scene) emit(event string, args ...string) { s.enqueue(queued{message: Message{event, args}}) }

// breed queues a message that another one caused, and stops a runaway.
func (s *Scene) breed(item queued) {
	switch s.bred++; {
	case s.bred <= MaxMessagesPerStep:
		s.enqueue(item)
	case s.bred == MaxMessagesPerStep+1:
		s.scripts = nil
		s.fail(fmt.Errorf("%s: more than %d messages in one step; the scripts were stopped", item.source, MaxMessagesPerStep))
	}
}

// deliver handles everything that is due, each cue after all that the one before it caused.
// It returns false if a message has to wait for a file.
func (s *Scene) deliver() bool {
	if !s.begun {
		s.begun, s.cuesTaken, s.bred, s.changes = true, 0, 0, 0
		s.director.cut, s.director.taken = false, false
		s.ringAlarms()
	}
	for {
		for ; s.handled < len(s.queue); s.handled++ {
			if !s.handle(s.queue[s.handled]) {
				return false
			}
		}
		s.queue, s.handled = s.queue[:0], 0
		if !s.opened {
			s.opened = true
			s.placeCamera()
		}
		if !s.takeCue() {
			s.begun = false
			return true
		}
	}
}

func (s *Scene) takeCue() bool {
	cues := s.options.Cues
	if at := firstCueFrom(cues, s.next) + s.cuesTaken; at < len(cues) && cues[at].Step == s.next {
		s.cuesTaken++
		s.enqueue(queued{cues[at].Message, fromUser, cues[at].Source})
		return true
	}
	if len(s.posted) == 0 {
		return false
	}
	s.enqueue(queued{message: s.posted[0], origin: fromUser})
	s.posted = s.posted[1:]
	return true
}

// handle performs a message and passes it to the scripts. It returns false, having done nothing,
// if a file is still loading.
func (s *Scene) handle(item queued) bool {
	level, err := LevelEvent, error(nil)
	if item.origin != fromScene {
		s.current, level = item, LevelCommand
		err = s.perform(item)
		if s.current = (queued{}); errors.Is(err, errLoading) {
			return false
		}
	}
	if s.options.OnNote != nil {
		s.options.OnNote(Note{Step: s.next, Level: level, Message: item.message})
	}
	if err != nil {
		s.report(item, err)
	}
	s.feedScripts(item.message)
	return true
}

func (s *Scene) perform(item queued) error {
	kind := item.message.Type
	act, err := item.message.compile(nil)
	switch {
	case err != nil:
		return err
	case act == nil && isForeign(kind):
		s.ignore(kind)
	case act == nil && item.origin != fromScript:
		if nearest := Misspelt(kind); nearest != "" {
			return warningf("%s is not a message of Kazami's; the nearest is %s", kind, nearest)
		}
	case act != nil:
		if err := act(s); err != nil {
			return fmt.Errorf("%s: %w", kind, err)
		}
		if item.message.IsEdit() && item.source != patchSource {
			s.retuned[familyOf(item.message)] = s.next
		}
	}
	return nil
}

func (s *Scene) report(item queued, err error) {
	if item.source != "" {
		err = fmt.Errorf("%s: %w", item.source, err)
	}
	if item.origin == fromScript || errors.As(err, new(warning)) {
		s.note(LevelWarning, err.Error())
		return
	}
	s.fail(err)
}

// locate resolves a file name in the message that is being handled.
func (s *Scene) locate(name string) string {
	if s.current.origin == fromScript {
		return joinPath(s.content, name)
	}
	return joinPath("", name)
}
