// Package simtest holds what the tests of sim and of its packages share.
package simtest

import (
	"encoding/json"
	"math"
	"os"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/kazami/kazami/internal/corpus"
	"github.com/kazami/kazami/rig"
)

// Traces calls check for each file of that kind among the inputs and expected values of KawaiiPhysics' own tests.
// Without a kind it takes them all.
func Traces[T any](t *testing.T, kind string, check func(*testing.T, T)) {
	for _, path := range corpus.Files(t, "traces/kawaii", ".json") {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		if kind == "" || Decode[struct{ Kind string }](t, data).Kind == kind {
			t.Run(filepath.Base(path), func(t *testing.T) { check(t, Decode[T](t, data)) })
		}
	}
}

// Cases calls check for each case in the traces of that kind, with the file's tolerance.
func Cases[C any](t *testing.T, kind string, check func(*testing.T, C, float64)) {
	Traces(t, kind, func(t *testing.T, file struct {
		Tolerance float64
		Cases     []C
	},
	) {
		if len(file.Cases) == 0 {
			t.Fatal("no cases")
		}
		for i, c := range file.Cases {
			t.Run(strconv.Itoa(i), func(t *testing.T) { check(t, c, file.Tolerance) })
		}
	})
}

// Decode reads JSON, or ends the test.
func Decode[T any](t *testing.T, data []byte) (value T) {
	t.Helper()
	if err := json.Unmarshal(data, &value); err != nil {
		t.Fatal(err)
	}
	return value
}

// Triple is a vector in Unreal's axes.
type Triple [3]float64

// Ours returns it in the axes of MMD files.
func (v Triple) Ours() rig.Vec3 { return rig.V(v[0], v[2], -v[1]) }

// Near fails the test unless a value is within a tolerance of another.
func Near(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%s = %v, want %v ± %v", what, got, want, tolerance)
	}
}

// NearPoint is Near for points.
func NearPoint(t *testing.T, what string, got, want rig.Vec3, tolerance float64) {
	t.Helper()
	if !(got.Sub(want).Len() <= tolerance) {
		t.Errorf("%s = %v, want %v ± %v", what, got, want, tolerance)
	}
}
