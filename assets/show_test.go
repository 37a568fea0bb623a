package assets_test

import (
	"fmt"
	"testing"

	"github.com/kazami/kazami/internal/core/display"
)

func TestNextAloneGetsThroughTheShow(t *testing.T) {
	var presses []string
	for i := 1; i <= 6; i++ {
		presses = append(presses, fmt.Sprintf("%ds KEY|PageDown", i))
	}
	s, spoken, asked := open(t, "show", presses...), map[string]bool{}, 0
	var frame display.Frame
	for i := range presses {
		runTo(t, s, (i+1)*second+10)
		if s.Capture(&frame); frame.Show.Prompt != nil {
			asked++
		}
		spoken[frame.Show.Subtitles[0].Text] = true
	}
	if cues, fired := s.CueList(); fired != len(cues) || asked != 1 || len(spoken) != 5 {
		t.Errorf("%d of %d cues, %d prompts, and the lines %v", fired, len(cues), asked, spoken)
	}
}
