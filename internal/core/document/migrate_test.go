package document

import (
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestAFileOfEachReleaseBecomesTodays(t *testing.T) {
	const model = "\n[[model]]\nalias = \"m\"\n"
	const damped = "\n[[model.group]]\ntag = \"Hair\"\nWorldDampingLocation = 0.5\n"
	const kawaii, followsPlacement = "\n[defaults]\nsolver = \"Kawaii\"\n", "FollowBone = \"-\"\n"
	const retired = "groups = 'Release1'\nfixed_axes = false\nfind_stages = false\nfirst_motion = 'BlendsIn'\nsound_ends = 'AfterASecond'\nspeech = false\n"
	for name, c := range map[string]struct{ stored, want string }{
		"version 1":                    {"version = 1\n" + model + damped, kawaii + model + damped + followsPlacement},
		"version 1 saved by release 2": {"version = 2\n" + kawaii + retired + model + damped, kawaii + model + damped + followsPlacement},
		"one model of version 1": {
			"version = 2\n" + model + "[model.defaults]\nsolver = 'Kawaii'\n" + retired + damped,
			model + "\n[model.defaults]\nsolver = \"Kawaii\"\n" + damped + followsPlacement,
		},
		"version 2": {"version = 2\n[camera]\nfov = 30\nlocked = true\n" + model + damped, "\n[camera]\nfov = 30\n" + model + damped},
	} {
		doc, err := Decode("a.kazami.toml", []byte(c.stored), nil)
		if err != nil {
			t.Fatal(name, err)
		}
		saved, err := doc.Encode("a.kazami.toml")
		if diff := cmp.Diff("version = 2\n"+c.want, string(saved)); diff != "" || err != nil {
			t.Error(name, err, diff)
		}
	}
}
