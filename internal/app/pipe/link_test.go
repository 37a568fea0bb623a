package pipe_test

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/kazami/kazami/assets"
	"github.com/kazami/kazami/internal/app/pipe"
	"github.com/kazami/kazami/internal/core/asset"
	"github.com/kazami/kazami/internal/core/editor"
	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/sound/soundtest"
	"github.com/kazami/kazami/loaders"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// driven is a session of the mascot with a program at its pipe, in a working folder of its own.
type driven struct {
	*editor.Session
	t      *testing.T
	link   *pipe.Link
	input  *io.PipeWriter
	output bytes.Buffer
}

func open(t *testing.T, options engine.Options) *editor.Session {
	t.Helper()
	cache := asset.NewCache(asset.WithDemos(loaders.Disk{}, assets.Demos()))
	doc, err := engine.Open(cache, "demo:/mascot.pmd")
	must(t, err)
	options.NoTextures, options.NoPhysics = true, true
	session, err := editor.NewSession(cache, doc, options)
	must(t, err)
	t.Cleanup(session.Close)
	return session
}

func drive(t *testing.T, paused bool) *driven {
	t.Chdir(t.TempDir())
	stdin, input := io.Pipe()
	d := &driven{t: t, input: input}
	d.link = pipe.NewLink(stdin, &d.output, io.Discard)
	d.Session = open(t, engine.Options{OnNote: d.link.Note})
	d.SetPaused(paused)
	d.link.Start(true)
	return d
}

// send writes lines, and plays until they and a second have passed.
func (d *driven) send(lines ...string) {
	mark := fmt.Sprint("MARK_", d.Now())
	go func() { _, _ = io.WriteString(d.input, strings.Join(append(lines, mark), "\n")+"\n") }() // the link reads it all
	for log := d.Log(); len(log) == 0 || log[len(log)-1].Message.Type != mark; log = d.Log() {
		time.Sleep(time.Millisecond)
		d.link.Drive(d.Session)
	}
	for until := d.Now() + message.StepsPerSecond; d.Now() < until; d.Wait() {
		if d.Paused() {
			d.StepOnce()
		} else {
			d.Advance(time.Second / message.StepsPerSecond)
		}
	}
}

func (d *driven) printed() string {
	_ = d.input.Close() // a pipe always closes
	d.link.Close(time.Minute)
	return d.output.String()
}

func TestEachReplyIsReadAsItArrivesAndRecorded(t *testing.T) {
	d, lengths := drive(t, false), []float64{0.5, 0.25, 0.75}
	for _, seconds := range lengths {
		must(t, os.WriteFile("reply.wav", soundtest.WAV(8000, seconds, soundtest.Tone(220, 0, 1)), 0o600))
		d.send("SPEAK_START|mascot|reply.wav|Hello")
	}
	if watched := d.Cache().Sources(); len(watched) > 0 {
		t.Errorf("%q would be reloaded, and the past played again", watched)
	}
	recording, err := pipe.Recording(d.Cache(), "take.cues", d.Log())
	must(t, err)
	must(t, os.Remove("reply.wav"))
	cues, err := message.ParseCues("take.cues", recording)
	must(t, err)
	var printed strings.Builder
	replay := open(t, engine.Options{Cues: cues, OnNote: func(note engine.Note) { printed.WriteString(pipe.Format(note) + "\n") }})
	for replay.Now() < d.Now() {
		replay.StepOnce()
	}
	for _, session := range []*editor.Session{d.Session, replay} {
		var heard []float64
		for _, voice := range session.Scene().Sounds() {
			heard = append(heard, voice.Clip.Duration())
		}
		if diff := cmp.Diff(lengths, heard); diff != "" {
			t.Error(diff)
		}
	}
	if live := d.printed(); live != printed.String() || strings.Count(live, " SPEAK_START|mascot|reply.wav|Hello\n") != len(lengths) {
		t.Errorf("printed live:\n%s\nand by the recording:\n%s", live, &printed)
	}
}

func TestEveryKindOfFailureIsAnswered(t *testing.T) {
	failing := [][2]string{
		{"SPEAK_START|mascot|gone.wav", "SPEAK_START|gone.wav: no such file"},
		{"SPEAK_START|mascot|bad.wav", "SPEAK_START|"},
		{"SPEAK_START|mascot", "SPEAK_START|"},
		{"MODEL_DELETE|nobody", `MODEL_DELETE|unknown model "nobody"`},
		{"MOTION_DELETE|mascot|none", "MOTION_DELETE|"},
		{"MOTON_ADD|mascot", "MOTON_ADD|"},
		{"1x TITLE_SHOW|a", "TITLE_SHOW|time"},
		{"TITLE_SHOW|" + strings.Repeat("x", pipe.MaxLine), "TITLE_SHOW|the line is longer"},
	}
	for _, paused := range []bool{false, true} {
		d := drive(t, paused)
		must(t, os.WriteFile("bad.wav", []byte("RIFF"), 0o600))
		for _, c := range failing {
			d.send(c[0], "TITLE_SHOW|fine")
		}
		var answers []string
		for line := range strings.Lines(d.printed()) {
			if _, answer, failed := strings.Cut(line, " MESSAGE_EVENT_FAILED|"); failed {
				answers = append(answers, answer)
			}
		}
		if len(answers) != len(failing) {
			t.Fatalf("paused %v: the answers are %q", paused, answers)
		}
		for i, answer := range answers {
			if !strings.HasPrefix(answer, failing[i][1]) || strings.Count(answer, "|") != 1 {
				t.Errorf("paused %v: %.40s is answered by %s", paused, failing[i][0], answer)
			}
		}
	}
}
