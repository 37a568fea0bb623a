package engine

import (
	"errors"
	"fmt"
	"reflect"

	"github.com/kazami/kazami/internal/core/asset"
	"github.com/kazami/kazami/internal/core/message"
)

// MaxMessagesPerStep is how many messages scripts and keys may send in one step before they are stopped.
const MaxMessagesPerStep = 10_000

// origin decides how a message's failure is reported.
type origin uint8

const (
	fromScene  origin = iota // an event; it only reaches scripts
	fromScript               // a failure is a warning, as content often lacks a file
	fromEditor               // likewise: the cue follows a change that may no longer be made
	fromKey
	fromUser // a failure is an error
)

type queued struct {
	message message.Message
	origin  origin
	source  string
	folder  string // of the content that wrote it; "" for the user
	cue     int    // the ID of the cue that it is
	sentAs  string // as that cue's
}

// messageQueue is the one queue of commands and events.
type messageQueue struct {
	queue   []queued
	handled int // of queue
	posted  []message.Message

	begun     bool // the step has started and waits for a file
	cuesTaken int  // of this step's
	tracked   bool // the tracks have had their turn in this step
	inTake    bool // what is being handled comes from a cue of the take
	caused    int  // messages that scripts and keys have sent in this step
	changes   int  // of a model's file in this step
	returned  bool // the cue list has put an earlier state back in this step
	opened    bool // the document and the scripts' opening messages have been handled
}

// Post queues a message for the next step, after that step's cues.
func (s *Scene) Post(m message.Message) { s.posted = append(s.posted, m) }

func (s *Scene) enqueue(item queued) { s.queue = append(s.queue, item) }

func (s *Scene) emit(event string, args ...string) {
	s.enqueue(queued{message: message.New(event, args...)})
}

// enqueueCaused queues a message that another one caused, and stops a runaway.
func (s *Scene) enqueueCaused(item queued) {
	s.caused++
	switch {
	case s.caused <= MaxMessagesPerStep:
		s.enqueue(item)
	case s.caused == MaxMessagesPerStep+1:
		s.scripts.StopAll()
		s.noteFailure(Note{Level: LevelError, Err: fmt.Errorf("%s: more than %d messages in one step; the scripts were stopped", item.source, MaxMessagesPerStep)})
	}
}

// deliver handles everything that is due, each cue after all that the one before it caused.
// It returns false if a message has to wait for a file.
func deliver(s *Scene) bool {
	if !s.begun {
		s.begun, s.tracked, s.cuesTaken, s.caused, s.changes = true, false, 0, 0, 0
		s.camera.cut, s.camera.taken, s.returned = false, false, false
		s.scripts.RingAlarms(s.host())
		advanceShow(s)
		tellTime(s)
	}
	for {
		for ; s.handled < len(s.queue); s.handled++ {
			if !handle(s, s.queue[s.handled]) {
				return false
			}
		}
		s.queue, s.handled = s.queue[:0], 0
		if !s.opened {
			s.opened = true
			placeCamera(s)
		}
		if !enqueueNextCue(s) {
			s.begun = false
			return true
		}
	}
}

func enqueueNextCue(s *Scene) bool {
	cue, live, found := s.schedule.At(s.next, s.cuesTaken)
	s.inTake = live
	folder := s.doc.Folder
	if live {
		folder = ""
	}
	if !s.tracked && (!found || cue.Last && !live) {
		s.tracked = true
		playTracks(s)
	}
	switch {
	case found && cue.Last && !live:
		s.cuesTaken++
		s.enqueue(queued{message: cue.Message, origin: fromEditor, source: cue.Source, cue: cue.ID, sentAs: cue.SentAs, folder: folder})
	case found:
		s.cuesTaken++
		s.enqueue(queued{message: cue.Message, origin: fromUser, source: cue.Source, cue: cue.ID, sentAs: cue.SentAs, folder: folder})
	case len(s.posted) > 0:
		s.enqueue(queued{message: s.posted[0], origin: fromUser})
		s.posted = s.posted[1:]
	default:
		return false
	}
	return true
}

// handle performs a message and passes it to the scripts. It returns false, having done nothing,
// if a file is still loading.
func handle(s *Scene, item queued) bool {
	level, err := LevelEvent, error(nil)
	if item.origin != fromScene {
		s.current, level = item, LevelCommand
		err = perform(s, item)
		s.current = queued{}
		if errors.Is(err, asset.ErrLoading) {
			return false
		}
	}
	item.message = message.Sent(item.message, item.sentAs)
	if s.options.OnNote != nil {
		s.options.OnNote(Note{Step: s.next, Level: level, Message: item.message})
	}
	if err != nil {
		reportFailure(s, item, err)
	}
	s.scripts.Feed(s.host(), item.message)
	return true
}

func perform(s *Scene, item queued) error {
	kind := item.message.Type
	data, err := message.Decode(item.message)
	switch {
	case err != nil:
		return err
	case data != nil:
		if err := handlers[reflect.TypeOf(data)].do(s, data); err != nil {
			return fmt.Errorf("%s: %w", kind, err)
		}
	case item.origin != fromScript:
		if nearest := message.Misspelt(kind); nearest != "" {
			return message.Warningf("%s is not a message of Kazami's; the nearest is %s", kind, nearest)
		}
	}
	return nil
}

func reportFailure(s *Scene, item queued, err error) {
	if item.source != "" {
		err = fmt.Errorf("%s: %w", item.source, err)
	}
	level := LevelError
	if item.origin == fromScript || item.origin == fromEditor || errors.As(err, new(message.Warning)) {
		level = LevelWarning
	}
	s.noteFailure(Note{Level: level, Message: item.message, Cue: item.cue, Err: err})
}
