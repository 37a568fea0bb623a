package pipe

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"os/signal"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/kazami/kazami/internal/core/asset"
	"github.com/kazami/kazami/internal/core/editor"
	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/rig"
)

// Link joins a session to standard input and output. Until Start or Decline it only gathers the
// scene's messages, since it is the content that may ask for a pipe.
// Note and Write may be called from any goroutine, and the rest from one.
type Link struct {
	stdin          io.Reader
	stdout, stderr io.Writer

	mutex     sync.Mutex
	early     []engine.Note
	decided   bool
	numbered  bool
	out, errs *Writer
	pending   map[int]int // the steps of the piped messages that may yet fail, by their cues' IDs

	lines      <-chan Line
	closed     atomic.Bool  // the input has ended, though lines may still wait
	held       *message.Cue // it waits for its step
	ended      bool
	step, sent int // how many lines were taken in which step
}

// NewLink neither reads nor writes yet.
func NewLink(stdin io.Reader, stdout, stderr io.Writer) *Link {
	return &Link{stdin: stdin, stdout: stdout, stderr: stderr, pending: map[int]int{}}
}

// Start begins to read and to write. With numbered, each line of output starts with its step.
func (l *Link) Start(numbered bool) {
	signal.Ignore(syscall.SIGPIPE) // or a reader that has gone would end the program
	l.lines = Read(l.stdin, func() { l.closed.Store(true) })
	l.mutex.Lock()
	defer l.mutex.Unlock()
	l.decided, l.numbered, l.out, l.errs = true, numbered, NewWriter(l.stdout), NewWriter(l.stderr)
	for _, note := range l.early {
		l.print(note)
	}
	l.early = nil
}

// Decline leaves the streams alone, and returns the messages that have been gathered.
func (l *Link) Decline() (early []engine.Note) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	early, l.early, l.decided = l.early, nil, true
	return early
}

// Started reports whether Start has been called.
func (l *Link) Started() bool { return l.lines != nil }

// Format returns a message or an event as "STEP MESSAGE".
func Format(note engine.Note) string { return strconv.Itoa(note.Step) + " " + note.Message.String() }

// Note prints a message or an event on standard output, and an error on standard error.
func (l *Link) Note(note engine.Note) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if !l.decided {
		l.early = append(l.early, note)
	} else if l.out != nil {
		l.print(note)
	}
}

func (l *Link) print(note engine.Note) {
	if _, piped := l.pending[note.Cue]; piped {
		delete(l.pending, note.Cue)
		l.print(failure(note.Step, note.Message.Type, note.Err))
	}
	switch {
	case note.Level == engine.LevelError:
		l.errs.Line("error: " + note.Text)
	case note.Level > engine.LevelCommand:
	case l.numbered:
		l.out.Line(Format(note))
	default:
		l.out.Line(note.Message.String())
	}
}

// failure returns the event for a message of that type. Scripts do not hear it, since a recording leaves the message out.
func failure(step int, kind string, err error) engine.Note {
	const longestType = 64
	field := func(text string) string { return strings.ReplaceAll(rig.Printable(text), "|", "¦") }
	cause := strings.TrimPrefix(err.Error(), kind+": ")
	event := message.New(message.FailedEvent, cmp.Or(field(fmt.Sprintf("%.*s", longestType, kind)), "?"), field(cause))
	return engine.Note{Step: step, Level: engine.LevelEvent, Message: event}
}

// Write stands in for standard error, whose reader may be as slow as the other. It takes whole lines.
func (l *Link) Write(line []byte) (int, error) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if l.errs == nil {
		return l.stderr.Write(line)
	}
	l.errs.Line(strings.TrimSuffix(string(line), "\n"))
	return len(line), nil
}

// Drive sends the lines that have arrived and are due, for the session's next step.
func (l *Link) Drive(session *editor.Session) {
	if next := session.Now() + 1; next != l.step {
		l.step, l.sent = next, 0
		l.mutex.Lock()
		// A step that was waiting for a file takes a message one later.
		maps.DeleteFunc(l.pending, func(_, step int) bool { return step < next-2 })
		l.mutex.Unlock()
	}
	for l.sent < MaxPerStep && (l.held != nil || l.take(session.Cache())) {
		if cue := l.held; cue != nil && cue.Step > l.step {
			return
		} else if cue != nil {
			l.send(session, cue)
		}
		l.held = nil
		l.sent++
	}
}

func (l *Link) send(session *editor.Session, cue *message.Cue) {
	receive(session.Cache(), cue) // a file that was not there may have come while the line waited for its time
	id, err := session.SendFromProgram(cue.Message, cue.SentAs)
	if err != nil {
		l.report(cue.Source, cue.Message.Type, err)
	} else if id != 0 {
		l.mutex.Lock()
		defer l.mutex.Unlock()
		l.pending[id] = l.step
	}
}

// take reads one line into held, or reports it, unless none has arrived.
func (l *Link) take(cache *asset.Cache) (arrived bool) {
	select {
	case line, more := <-l.lines:
		if l.ended = !more; l.ended {
			return false
		}
		cue, kind, err := parse(line)
		cue.Source = fmt.Sprintf("stdin:%d", line.Number)
		if err != nil {
			l.report(cue.Source, kind, err)
			return true
		}
		receive(cache, &cue)
		l.held = &cue
		return true
	default:
		return false
	}
}

// parse reads "MESSAGE" or "TIME MESSAGE". kind is as much of its type as there is, even with an error.
func parse(line Line) (cue message.Cue, kind string, err error) {
	text := line.Text
	kind, _, _ = strings.Cut(text, "|")
	if words := strings.Fields(kind); len(words) > 1 && strings.ContainsAny(text[:1], "0123456789.-") {
		kind = words[1]
	} else {
		text = "0 " + text
	}
	if line.Err != nil {
		return cue, kind, line.Err
	}
	cue, err = message.ParseCue(text, "")
	return cue, kind, err
}

func (l *Link) report(source, kind string, err error) {
	l.errs.Line("error: " + source + ": " + rig.Printable(err.Error()))
	l.Note(failure(l.step, kind, err))
}

// Open reports whether more input may come.
func (l *Link) Open() bool { return l.Started() && !l.closed.Load() }

// Ended reports whether the input has closed and all of it has been sent.
func (l *Link) Ended() bool { return l.ended && l.held == nil }

// Close waits for the output to be read, unless the reader takes nothing for that long.
func (l *Link) Close(patience time.Duration) {
	if !l.Started() {
		return
	}
	if !l.out.Close(patience) {
		l.errs.Line("warning: standard output is not being read, so the rest of it was dropped")
	}
	if dropped := l.out.Dropped(); dropped > 0 {
		l.errs.Line(fmt.Sprintf("warning: %d lines were dropped, because standard output was read too slowly", dropped))
	}
	l.mutex.Lock()
	errs := l.errs
	l.out, l.errs = nil, nil
	l.mutex.Unlock()
	errs.Close(patience)
}
