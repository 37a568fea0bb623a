package check

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/kazami/kazami/internal/app/capture"
	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/rig"
)

// TestRepositoryPosesOnArm64 holds the promise that baselines from one processor serve on another. Go fuses
// multiplications with additions on arm64, so the last bits differ, and a solver must not let that grow.
func TestRepositoryPosesOnArm64(t *testing.T) {
	const limit = 0.000001 // cm
	emulator, err := exec.LookPath("qemu-aarch64")
	if err != nil || runtime.GOOS != "linux" || runtime.GOARCH == "arm64" {
		t.Skip("needs qemu-aarch64, from the package qemu-user")
	}
	program := filepath.Join(t.TempDir(), "poses")
	build := exec.CommandContext(t.Context(), "go", "build", "-buildvcs=false", "-o", program, "./testdata/poses")
	build.Env = append(os.Environ(), "GOARCH=arm64", "CGO_ENABLED=0")
	if output, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	shots := load(t, repositorySuite(t)).Shots
	input, err := json.Marshal(shots)
	must(t, err)
	run := exec.CommandContext(t.Context(), emulator, program)
	run.Stdin, run.Stderr = bytes.NewReader(input), os.Stderr
	output, err := run.Output()
	must(t, err)
	var poses [][]rig.Vec3
	must(t, json.Unmarshal(output, &poses))

	cache := capture.NewCache()
	for i, shot := range shots {
		subject, err := shot.Source().Open(cache, engine.Options{NoTextures: true})
		must(t, err)
		must(t, subject.RunTo(shot.Step))
		worst, theirs := 0.0, poses[i]
		for _, model := range subject.Models() {
			for bone := range model.Rig().Skeleton.Len() {
				worst, theirs = max(worst, model.World(bone).Pos.Scale(rig.CentimetresPerUnit).Sub(theirs[0]).Len()), theirs[1:]
			}
		}
		if t.Logf("%s: %d bones within %.2g cm", shot.Name, len(poses[i]), worst); !(worst <= limit) || len(poses[i]) == 0 {
			t.Errorf("%s: a bone is %g cm from its place on %s", shot.Name, worst, runtime.GOARCH)
		}
	}
}
