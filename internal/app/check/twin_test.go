package check

import (
	"strings"
	"testing"

	"github.com/kazami/kazami/internal/app/capture"
	"github.com/kazami/kazami/internal/app/check/photo"
	"github.com/kazami/kazami/internal/app/check/state"
	"github.com/kazami/kazami/internal/app/check/suite"
	"github.com/kazami/kazami/internal/core/engine"
)

// A picture whose hair is not where a second simulation puts it stands for a moment that has become chaotic.
func TestANewBaselineSaysThatItsMomentIsSensitive(t *testing.T) {
	for gap, want := range map[float64]string{0: "", 5: "by 5 cm"} {
		painter := artist(func(shot suite.Shot) (photo.Photo, error) {
			taken := photoOf(sketch{})
			subject, err := shot.Source().Open(capture.NewCache(), engine.Options{})
			if err != nil {
				return taken, err
			}
			err = subject.RunTo(shot.Step)
			taken.State = state.Record(subject, shot, "pencil", state.Digests{})
			for i := range taken.State.Models[0].Bones {
				taken.State.Models[0].Bones[i].Position[0] += gap
			}
			return taken, err
		})
		path := writeSuite(t, sketches+oneShot+"inputs = ['demo:/mascot.pmd']\nat = 20")
		if got := strings.Join(runSuite(t, path, painter.options(UpdateAll)).Shots[0].Warnings, ""); !strings.Contains(got, want) || (got == "") != (want == "") {
			t.Errorf("with a gap of %v cm: %q", gap, got)
		}
	}
}
