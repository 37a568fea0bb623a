package sim

import (
	"errors"
	"slices"
	"testing"
)

// after evaluates once and checks the Damping that results from a base of 0.1.
func (b *bench) after(t *testing.T, dt, damping float64) {
	t.Helper()
	b.pass(dt)
	near(t, "Damping", b.settings().Damping, damping, 1e-9)
}

func TestPositiveDurationIsATrapezoidThatIncludesBothBlends(t *testing.T) {
	b := chain(2)
	accept(t, b.StartMultiplier(1, Multiplier{damped(3), 2, 0.2, 0.5}))
	b.after(t, tick, 0.1)
	b.after(t, 0.1, 0.2)
	b.after(t, 0.9, 0.3)
	b.after(t, 0.75, 0.2)
	b.after(t, 0.25, 0.1)
	if len(b.effects()) != 0 || b.Def().Settings.Damping != 0.1 {
		t.Error("the multiplier left a trace")
	}
}

func TestZeroDurationIsANoOp(t *testing.T) {
	b := chain(2)
	m := Multiplier{Scale: damped(3)}
	accept(t, b.StartMultiplier(1, m))
	if reached := must(Component{b.Group}.StartMultiplier(Filter{}, 2, m)); reached != 0 {
		t.Errorf("it was queued on %d groups", reached)
	}
	b.after(t, 0, 0.1)
}

func TestNegativeDurationHoldsAndUsesTheBlendOutOfStop(t *testing.T) {
	b := chain(2)
	accept(t, b.StartMultiplier(1, Multiplier{damped(2), -1, 0.4, 9}))
	b.after(t, 0, 0.1)
	b.after(t, 0.1, 0.125)
	b.after(t, 100, 0.2)
	accept(t, b.StopMultiplier(1, 2))
	b.after(t, 0, 0.2)
	b.after(t, 0.5, 0.175)
}

func TestBlendsLongerThanTheDurationAreCompressedInProportion(t *testing.T) {
	b := chain(2)
	accept(t, b.StartMultiplier(1, Multiplier{damped(2), 1, 0.5, 1.5}))
	b.pass(0)
	b.after(t, 0.1, 0.14)
	b.after(t, 0.6, 0.14)
}

func TestStopFadesLinearlyFromThePresentWeight(t *testing.T) {
	b := chain(2)
	accept(t, b.StartMultiplier(1, Multiplier{damped(2), 5, 1, 1}))
	b.pass(0)
	accept(t, b.StopMultiplier(1, 0.5))
	b.after(t, 0.4, 0.14)
	accept(t, b.StopMultiplier(1, 1))
	b.after(t, 0.25, 0.12)
	b.after(t, 0.5, 0.11)
}

func TestStopWithNoBlendOutReleasesAtOnce(t *testing.T) {
	b := chain(2)
	accept(t, b.StartMultiplier(1, Multiplier{damped(2), -1, 0, 0}))
	b.after(t, tick, 0.2)
	accept(t, b.StopMultiplier(1, 0))
	b.after(t, 0, 0.1)
}

func TestStopBeforeTheFirstEvaluationOverwritesTheFade(t *testing.T) {
	b := chain(2)
	accept(t, b.StartMultiplier(1, Multiplier{damped(2), 10, 0, 5}))
	accept(t, b.StopMultiplier(1, 0))
	accept(t, b.StopMultiplier(1, 1))
	b.after(t, tick, 0.2)
	b.after(t, 0.5, 0.15)
	b.after(t, 0.5, 0.1)
}

func TestEffectiveScaleIsLerpOfOneAndScaleAndItemsMultiply(t *testing.T) {
	b := chain(2)
	accept(t, b.PushMultiplier(1, Push{Scale: damped(3), Weight: 0.5}))
	b.after(t, tick, 0.2)
	accept(t, b.PushMultiplier(2, Push{Scale: damped(0.5), Weight: 1}))
	b.after(t, tick, 0.1)
	accept(t, b.PushMultiplier(2, Push{Scale: damped(20), Weight: 1}))
	b.after(t, tick, 1)
}

func TestMultiplierChangesHowTheChainMoves(t *testing.T) {
	b := chain(2, steady(8)).run(300)
	loose, stiff := b.tipOffset().X, UnitScale()
	stiff.Stiffness = 10
	accept(t, b.StartMultiplier(1, Multiplier{stiff, -1, 0, 0}))
	// Natural's loose chain is already at half of its reach, so it has less to lose.
	if held := b.run(300).tipOffset().X; held > loose/bySolver(10, 3) {
		t.Errorf("the tip is %v cm out, against %v cm before", held, loose)
	}
}

func TestPushWithAnUnsetHandleIsANoOp(t *testing.T) {
	b, push := chain(2), Push{Scale: damped(2), Weight: 1}
	if err := b.PushMultiplier(0, push); !errors.Is(err, ErrUnsetHandle) {
		t.Errorf("the error is %v", err)
	}
	if reached := must(Component{b.Group}.PushMultiplier(Filter{}, 0, push)); reached != 0 {
		t.Errorf("it reached %d groups", reached)
	}
	b.after(t, tick, 0.1)
}

func TestPushRevivesAFadeAndDoesNotEndWithTime(t *testing.T) {
	b := chain(2)
	accept(t, b.PushMultiplier(1, Push{Scale: damped(2), Weight: 0.8}))
	b.pass(tick)
	accept(t, b.StopMultiplier(1, 1))
	b.pass(0)
	b.after(t, 0.5, 0.14)
	accept(t, b.PushMultiplier(1, Push{Scale: damped(2), Weight: 0.9}))
	b.after(t, tick, 0.19)
	b.after(t, 1000, 0.19)
}

func TestLeaseFadesAfterThatManyEvaluationsWithoutAPush(t *testing.T) {
	b := chain(2)
	must(Component{b.Group}.PushMultiplier(Filter{}, 1, Push{damped(2), 0.8, 4, 0.2}))
	for range 5 {
		b.after(t, 0.05, 0.18)
	}
	b.after(t, 0.05, 0.16)
	b.after(t, 0.05, 0.14)
}

func TestOnlyTheLatestPushWaitsWhileNotEvaluated(t *testing.T) {
	b := chain(2).run(1)
	b.Suspend(true)
	accept(t, b.PushMultiplier(2, Push{Scale: UnitScale()}))
	accept(t, b.StartMultiplier(1, Multiplier{damped(9), 1, 0, 0}))
	accept(t, b.StopMultiplier(1, 0))
	for i := range 100 {
		accept(t, b.PushMultiplier(1, Push{Scale: damped(2), Weight: float64(i) / 100}))
		b.after(t, tick, 0.1)
	}
	b.Suspend(false)
	b.after(t, tick, 0.199)
	if got := b.handles(); !slices.Equal(got, []Handle{2, 1}) {
		t.Errorf("the live handles are %v", got)
	}
}

func TestMultipliersWithoutAHandleStackAndCannotBeStopped(t *testing.T) {
	b := chain(2)
	accept(t, b.StartMultiplier(0, Multiplier{damped(2), 1, 0, 0}))
	accept(t, b.StartMultiplier(0, Multiplier{damped(2), 1, 0, 0}))
	accept(t, b.StopMultiplier(0, 0))
	b.after(t, tick, 0.4)
}
