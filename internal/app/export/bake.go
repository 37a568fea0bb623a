package export

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/motion"
)

const stepsPerFrame = message.StepsPerSecond / motion.FramesPerSecond

// Baking says what Bake writes.
type Baking struct {
	Output         string // its extension chooses the format: .vmd or .glb
	From, Duration int    // in steps
	Model          string // an alias; empty is the first model
	// Tolerance is how far, in model units, dropping keys may move a joint or the skin on it. At 0 only keys that
	// change nothing are dropped. Nil is 0, unless a VMD needs more to fit into MikuMikuDance.
	Tolerance      *float64
	MorphTolerance float64 // the same for a morph's weight
	Loop           bool    // the last frame leads into the first
	KeepFrames     bool    // the file's time starts at From instead of at 0
	Progress       Progress

	// Only for a VMD.
	SwayingOnly bool // only the bones that chains move, to lay over the original motion
	ShortNames  bool // for a copy of the model, written beside it, whose names a VMD can hold
}

// Bake plays a scene, which must not be past b.From, and writes one model's final poses: as a VMD
// in which IK and physics are switched off, or with the model as a GLB. The warnings name what the
// file cannot hold, and any other file that was written.
func Bake(ctx context.Context, subject *engine.Scene, b Baking) (warnings []string, err error) {
	if err := b.check(); err != nil {
		return nil, err
	}
	if err := Guard(subject).Check(b.Output); err != nil {
		return nil, err
	}
	if err := RunTo(ctx, subject, b.From); err != nil {
		return nil, err
	}
	m := ChooseModel(subject, b.Model)
	if m == nil {
		return nil, fmt.Errorf("there is no model%s to bake at step %d", quotedAlias(b.Model), b.From)
	}
	if b.extension() == ".glb" {
		return bakeGLB(ctx, subject, m, b)
	}
	return bakeVMD(ctx, subject, m, b)
}

func (b Baking) extension() string { return strings.ToLower(filepath.Ext(b.Output)) }

func (b Baking) tolerance() float64 {
	if b.Tolerance == nil {
		return 0
	}
	return *b.Tolerance
}

func (b Baking) check() error {
	switch isVMD := b.extension() == ".vmd"; {
	case !isVMD && b.extension() != ".glb":
		return fmt.Errorf("%s: the name must end in .vmd or .glb", b.Output)
	case b.Duration < stepsPerFrame:
		return errors.New("the duration is less than one frame")
	case !(b.tolerance() >= 0):
		return fmt.Errorf("the tolerance %v is not zero or more", b.tolerance())
	case !(b.MorphTolerance >= 0):
		return fmt.Errorf("the morphs' tolerance %v is not zero or more", b.MorphTolerance)
	case !isVMD && (b.SwayingOnly || b.ShortNames):
		return fmt.Errorf("%s: a GLB holds every bone under its whole name; only a VMD can have just the swaying bones, or short names", b.Output)
	case isVMD && b.KeepFrames && b.From%stepsPerFrame != 0:
		return fmt.Errorf("step %d lies between two of the motion's frames, so their numbers cannot be kept; start at an even step", b.From)
	}
	return nil
}

// ChooseModel returns the model with that alias, or the first one for none; nil if it is not there.
func ChooseModel(subject *engine.Scene, alias string) *engine.Model {
	models := subject.Models()
	if alias != "" || len(models) == 0 {
		return subject.Model(alias)
	}
	return models[0]
}

func quotedAlias(alias string) string {
	if alias == "" {
		return ""
	}
	return fmt.Sprintf(" %q", alias)
}
