package photo

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"sync"

	"github.com/kazami/kazami/internal/app/check/suite"
	"github.com/kazami/kazami/internal/core/display"
	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/rig"
)

// Finding is one case of a fault.
type Finding struct {
	Fault  suite.Fault
	Text   string
	Warned bool // the scene's own warnings tell of it
}

func distinct(findings []Finding) (kept []Finding) {
	for _, finding := range findings {
		if !slices.Contains(kept, finding) {
			kept = append(kept, finding)
		}
	}
	return kept
}

// loadingTypes are the messages that are there to bring a file into the picture.
var loadingTypes = []string{"MODEL_ADD", "MODEL_CHANGE", "MOTION_ADD", "STAGE", "WINDOWFRAME", "SUBFST_START", "FST_LOAD"}

// failureFinding judges a message that failed with a warning. Scripts often stop what has already ended, which does no harm.
func failureFinding(note engine.Note, cues []message.Cue) (found Finding, isFault bool) {
	failed := note.Message
	found = Finding{Text: note.Text, Warned: true}
	isCue := slices.ContainsFunc(cues, func(cue message.Cue) bool {
		return cue.Step == note.Step && cue.Message.Type == failed.Type && slices.Equal(cue.Message.Args, failed.Args)
	})
	switch misspelt := message.Misspelt(failed.Type) != ""; {
	case misspelt && isCue: // cueFindings has it, even if it comes after this shot
	case misspelt:
		found.Fault = suite.UnknownMessage
	case isCue && (len(failed.Args) == 0 || failed.Args[0] != "*"): // "*" may well reach nothing on some model of a glob
		found.Fault = suite.FailedCue
	case errors.Is(note.Err, fs.ErrNotExist) && failed.Type != "SOUND_START",
		slices.Contains(loadingTypes, failed.Type) && !errors.As(note.Err, new(message.Warning)):
		found.Fault = suite.MissingFile
	}
	return found, found.Fault != ""
}

func missingTextures(subject *engine.Scene) (findings []Finding) {
	var frame display.Frame
	subject.Capture(&frame)
	for _, figure := range frame.Figures {
		for _, material := range figure.Model.Materials {
			for _, slot := range [...]int{material.Texture, material.Sphere, material.Toon} {
				if slot != rig.None && figure.Textures[slot] == nil {
					text := fmt.Sprintf("%s: the texture %s is missing or damaged", cmp.Or(figure.Alias, "the stage"), figure.Model.Textures[slot])
					findings = append(findings, Finding{suite.MissingTexture, text, true})
				}
			}
		}
	}
	return findings
}

var performedTypes = sync.OnceValue(func() map[string]bool {
	types := map[string]bool{}
	for _, usage := range message.Usages() {
		types[usage[:strings.IndexAny(usage+"|", "|[")]] = true
	}
	return types
})

// cueFindings tells of the first late cue, and the first of each unknown type.
func cueFindings(shot suite.Shot, subject *engine.Scene) (findings []Finding) {
	if at := slices.IndexFunc(shot.Cues, func(cue message.Cue) bool { return cue.Step > shot.LastStep }); at >= 0 {
		cue := shot.Cues[at]
		findings = append(findings, Finding{Fault: suite.LateCue,
			Text: fmt.Sprintf("%s: the cue at step %d comes after the last picture, at step %d", cue.Source, cue.Step, shot.LastStep)})
	}
	judged := map[string]bool{}
	for _, cue := range shot.Cues {
		kind := cue.Message.Type
		if performedTypes()[kind] || judged[kind] {
			continue
		}
		judged[kind] = true
		text := fmt.Sprintf("%s: %s is not a message of Kazami's", cue.Source, kind)
		if nearest := message.Misspelt(kind); nearest != "" {
			findings = append(findings, Finding{suite.UnknownMessage, text + "; the nearest is " + nearest, cue.Step <= shot.Step})
		} else if !hasScript(shot, subject) {
			findings = append(findings, Finding{Fault: suite.UnknownMessage, Text: text + ", and there is no script to hear it"})
		}
	}
	return findings
}

// hasScript reports whether a script may be running. A key may start one.
func hasScript(shot suite.Shot, subject *engine.Scene) bool {
	starts := func(m message.Message) bool { return strings.Contains(m.Type, "FST_") || m.Type == "KEY" }
	doc := subject.Document()
	return doc.Script != "" || slices.ContainsFunc(doc.Start, starts) ||
		slices.ContainsFunc(slices.Concat(doc.Cues, shot.Cues), func(cue message.Cue) bool { return starts(cue.Message) })
}

func viewFindings(shot suite.Shot, modelSeen bool) []Finding {
	switch {
	case modelSeen:
		return nil
	case len(shot.Inputs) == 0:
		return []Finding{{Fault: suite.NoInputs, Text: shot.Entry + " has no inputs, so its picture is empty"}}
	}
	return []Finding{{Fault: suite.NoModelInView, Text: "the camera of " + shot.Name + " sees no model"}}
}
