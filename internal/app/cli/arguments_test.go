package cli

import (
	"reflect"
	"testing"
)

func TestInputsMayFollowAnOption(t *testing.T) {
	const model, walk = "demo:/mascot.pmd", "demo:/walk.vmd"
	want := output[traceOutput](t, "trace", model, walk, "--steps", "4", "--no-physics", "--seed", "-1")
	for _, args := range [][]string{
		{"trace", model, "--steps", "4", walk, "--no-physics", "--seed", "-1"},
		{"trace", "--seed", "-1", model, "--no-physics", walk, "--steps=4"},
		{"trace", model, "--steps=4", "--no-physics", "--", walk},
	} {
		if got := output[traceOutput](t, args...); !reflect.DeepEqual(got, want) {
			t.Errorf("%v gives another trace", args)
		}
	}
}
