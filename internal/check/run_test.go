package check

import (
	"bytes"
	"context"
	"errors"
	"image"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const oneShot = "[[shot]]\nname = 'a'\n"

func baselineOf(suite string) string {
	return filepath.Join(filepath.Dir(suite), "baselines", "a.png")
}

func expect(t *testing.T, suite string, options Options, status Status, cause string) {
	t.Helper()
	if got := runSuite(t, suite, options).Results[0]; got.Status != status || !strings.Contains(got.Cause(), cause) {
		t.Errorf("got %s (%s), want %s (%s)", got.Status, got.Cause(), status, cause)
	}
}

func TestLifeOfABaseline(t *testing.T) {
	suite, still, blown := writeSuite(t, oneShot), sketch{samples: 2}.take, sketch{samples: 2, lockShift: 4.1}.take
	broken := func(context.Context, Shot) (Picture, error) { return Picture{}, errors.New("no\ncontext") }
	expect(t, suite, Options{Take: still}, Missing, "no baseline")
	expect(t, suite, Options{Take: broken, Update: true}, Errored, "no context")
	if _, err := os.Stat(filepath.Dir(baselineOf(suite))); err == nil {
		t.Error("something was written without a good picture and Update")
	}
	expect(t, suite, Options{Take: still, Update: true}, Updated, "")
	written, _ := os.ReadFile(baselineOf(suite))
	expect(t, suite, Options{Take: still}, Passed, "")
	expect(t, suite, Options{Take: still, Update: true}, Passed, "")
	expect(t, suite, Options{Take: blown}, Failed, "hair_L3 moved 4.1 cm; ConstantForce 8 → 9")
	expect(t, suite, Options{Take: sketch{samples: 2, fade: 9}.take}, Failed, "pose identical, only alpha differs")
	expect(t, suite, Options{Take: broken, Update: true}, Errored, "")
	if now, _ := os.ReadFile(baselineOf(suite)); !bytes.Equal(now, written) {
		t.Error("the baseline changed")
	}
	expect(t, suite, Options{Take: blown, Update: true}, Updated, "hair_L3 moved")
	expect(t, suite, Options{Take: blown}, Passed, "")
}

func TestMovedEdgesAreNotAntialiasingOnTheSameRenderer(t *testing.T) {
	suite, nudged := writeSuite(t, oneShot), sketch{samples: 4, lockShift: 0.5}
	expect(t, suite, Options{Take: sketch{samples: 4}.take, Update: true}, Updated, "")
	expect(t, suite, Options{Take: sketch{samples: 1}.take}, Passed, "")
	expect(t, suite, Options{Take: nudged.take}, Failed, "hair_L3 moved 0.50 cm")
	expect(t, suite, Options{Take: func(ctx context.Context, shot Shot) (Picture, error) {
		picture, err := nudged.take(ctx, shot)
		picture.State.Renderer = "pen"
		return picture, err
	}}, Passed, "")
}

func TestForeignBaselines(t *testing.T) {
	encoded := func(picture image.Image) []byte {
		data, err := encodePNG(picture)
		must(t, err)
		return data
	}
	plain := encoded(sketch{}.draw())
	for _, c := range []struct {
		data   []byte
		status Status
		cause  string
	}{
		{plain, Passed, ""},
		{encoded(sketch{shade: 20}.draw()), Failed, "plain PNG"},
		{encoded(image.NewGray(image.Rect(0, 0, 240, 320))), Failed, "size 240x320 → 320x240"},
		{plain[:len(plain)/2], Errored, "could not be read"},
		{nil, Errored, "could not be read"},
		{[]byte("version https://git-lfs.github.com/spec/v1\n"), Errored, "git lfs pull"},
	} {
		suite := writeSuite(t, oneShot)
		must(t, writeFile(baselineOf(suite), c.data))
		expect(t, suite, Options{Take: sketch{}.take}, c.status, c.cause)
		expect(t, suite, Options{Take: sketch{}.take, Update: true}, Updated, "")
		expect(t, suite, Options{Take: sketch{lockShift: 9}.take}, Failed, "hair_L3")
	}
}

func TestShotsOfOneTimelineAreTakenTogetherInOrder(t *testing.T) {
	suite := writeSuite(t, `shot = [{name="a",at=[9,3]}, {name="b",at=1,seed=0}, {name="c",at=5,size="9x9"}]`)
	var taken, reported []Shot
	report := runSuite(t, suite, Options{Take: sketch{}.take, Progress: func(_ int, r Result) { taken = append(taken, r.Shot) }})
	for _, result := range report.Results {
		reported = append(reported, result.Shot)
	}
	if got := names(taken) + ", " + names(reported); got != "a@3 c a@9 b, a@9 a@3 b c" {
		t.Error(got)
	}
}

func TestInterruptedRunWritesNothing(t *testing.T) {
	suite, err := Load(writeSuite(t, oneShot))
	must(t, err)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err = suite.Run(ctx, Options{Take: sketch{}.take, Update: true})
	if _, absent := os.Stat(baselineOf(suite.Path)); !errors.Is(err, context.Canceled) || absent == nil {
		t.Error(err, absent)
	}
}
