package sim

import (
	"math"
	"slices"
	"sync"
	"testing"

	"github.com/kazami/kazami/rig"
)

func TestComponentCallsFilterByTagAndCountTheGroupsReached(t *testing.T) {
	var c Component
	for _, tag := range []string{"A", "A.Hair", "A.Hair.Front", "A.HairPin", ""} {
		c = append(c, chain(2, tagged(tag)).Group)
	}
	for want, filter := range map[int]Filter{
		5: {}, 2: {Tags: []string{"A.Hair"}}, 1: {Tags: []string{"A.Hair"}, Exact: true},
		3: {Tags: []string{"A.Hair", "A.HairPin"}}, 0: {Tags: []string{"Skirt", ""}},
	} {
		got := []int{
			must(c.StartMultiplier(filter, 1, DefaultMultiplier())), must(c.PushMultiplier(filter, 2, Push{})), must(c.StopMultiplier(filter, 1, 0)),
			must(c.StartGust(filter, 3, puff)), must(c.AddForce(filter, 4, shove(rig.Vec3{}), 1)), must(c.StopTransient(filter, 3, 0)),
			must(c.SetWind(filter, EveryWind, update(ConstantForce, 1))),
		}
		if slices.Min(got) != want || slices.Max(got) != want {
			t.Errorf("%+v reached %v, want %d", filter, got, want)
		}
	}
}

func TestOneHandleStopsAComponentsGustEverywhere(t *testing.T) {
	hair, skirt := chain(2), chain(2, tagged("Skirt"))
	c := Component{hair.Group, skirt.Group}
	must(c.StartGust(Filter{}, 7, puff))
	if len(hair.run(1).effects())+len(skirt.run(1).effects()) != 2 {
		t.Fatal("the gust did not reach both")
	}
	must(c.StopTransient(Filter{}, 7, 0))
	if len(hair.run(1).effects())+len(skirt.run(1).effects()) != 0 {
		t.Error("the stop did not reach both")
	}
}

func TestRefusedComponentCallReachesNoGroup(t *testing.T) {
	long, short := chain(5), chain(2)
	c, force := Component{long.Group, short.Group}, shove(rig.Vec3{X: 1})
	force.Only = []int{4}
	_, err := c.AddForce(Filter{}, 1, force, 1)
	refusedBy(t, "ApplyBoneFilter", err)
	_, err = c.StartGust(Filter{}, 1, Gust{Strength: math.NaN()})
	refusedBy(t, "Strength", err)
	_, err = c.StartMultiplier(Filter{}, 1, Multiplier{damped(-1), 1, 0, 0})
	refusedBy(t, "Damping", err)
	_, err = c.StopTransient(Filter{}, 1, math.Inf(1))
	refusedBy(t, "BlendOutTime", err)
	if left := long.run(1).effects(); len(left) != 0 {
		t.Errorf("queued: %v", left)
	}
}

// Run with -race.
func TestRequestsAreSafeFromAnyGoroutine(t *testing.T) {
	p := publishing(3)
	b := subscriber(p)
	c := Component{b.Group}
	var handles Handles
	var wait sync.WaitGroup
	for range 4 {
		wait.Go(func() {
			for range 100 {
				handle := handles.Next()
				must(c.StartGust(Filter{}, handle, puff))
				must(c.AddForce(Filter{}, handle, shove(rig.Vec3{Z: 1}), 1))
				must(c.PushMultiplier(Filter{}, handle, Push{damped(2), 0.5, 4, 0.1}))
				must(c.StopMultiplier(Filter{}, handle, 0.1))
				must(c.SetWind(Filter{}, 0, update(SwayForce, 1)))
				if b.StartWindGust(0, puff) != nil || p.StopGusts(0.1) != nil || b.Retune(b.Def()) != nil || b.Clone().Tag() != "Hair" {
					t.Error("a request failed")
				}
				b.effects()
				p.Info()
			}
		})
	}
	b.follow(p, 400)
	wait.Wait()
	if next := handles.Next(); next != 401 || !b.follow(p, 1).tipOffset().Finite() {
		t.Errorf("the next handle is %d and the tip is at %v", next, b.tipOffset())
	}
}

// player runs a track along a looping motion of 30 frames.
type player struct {
	*bench
	track  *NotifyTrack
	target NotifyTarget
	frame  float64
	steps  int
}

func playing(notify Notify) *player {
	b := chain(2)
	return &player{bench: b, track: must(NewNotifyTrack([]Notify{notify})), target: NotifyTarget{Groups: Component{b.Group}, Handles: &Handles{}}}
}

func (p *player) play(steps int) *player {
	for range steps {
		played := Playback{From: p.frame, To: p.frame + 0.5*float64(min(p.steps, 1)), Length: 30, Seconds: tick}
		if played.To >= 30 {
			played.To, played.Wrapped = played.To-30, true
		}
		p.track.Advance(played, p.target)
		p.frame, p.steps = played.To, p.steps+1
		p.run(1)
	}
	return p
}

func TestGustNotifyFiresOncePerLoop(t *testing.T) {
	for frame, want := range map[float64][]int{0: {0, 60, 120}, 10.25: {21, 81, 141}, 30: {60, 120}, 31: nil} {
		notify := DefaultNotify(GustNotify)
		notify.Frame, notify.Gust.Strength, notify.Gust.Duration = frame, 5, 100
		p := playing(notify)
		var got []int
		for step := range 150 {
			if len(p.play(1).effects()) > len(got) {
				got = append(got, step)
			}
		}
		if !slices.Equal(got, want) {
			t.Errorf("frame %v fired at steps %v, want %v", frame, got, want)
		}
	}
}

func TestGustNotifyCanGoToThePublisher(t *testing.T) {
	notify := DefaultNotify(GustNotify)
	notify.Gust, notify.Publisher = puff, DefaultSharedTag
	p, publisher := playing(notify), publishing(0)
	p.target.Publishers = []*Publisher{publisher}
	p.play(5)
	if publisher.Update(tick); publisher.Info().Gusts != 1 || len(p.effects()) != 0 {
		t.Errorf("the publisher has %+v and the group %v", publisher.Info(), p.effects())
	}
}

func TestPulseNotifyNeedsAPositiveDuration(t *testing.T) {
	for duration, want := range map[float64]int{1: 1, 0: 0, -1: 0} {
		notify := DefaultNotify(PulseNotify)
		notify.Multiplier.Duration = duration
		if got := len(playing(notify).play(5).effects()); got != want {
			t.Errorf("a duration of %v started %d", duration, got)
		}
	}
}

func rangeNotify() Notify {
	notify := DefaultNotify(RangeNotify)
	notify.Frame, notify.EndFrame, notify.Multiplier.Scale = 5, 23, damped(2)
	return notify
}

func TestRangeNotifyBlendsOverItsLengthInEveryLoop(t *testing.T) {
	p := playing(rangeNotify())
	for range 2 {
		near(t, "before", p.play(10).settings().Damping, 0.1, 1e-9)
		near(t, "rising", p.play(6).settings().Damping, 0.15, 1e-9)
		p.track = p.track.Clone()
		near(t, "holding", p.play(12).settings().Damping, 0.2, 1e-9)
		near(t, "falling", p.play(12).settings().Damping, 0.15, 1e-9)
		if left := p.play(20).effects(); len(left) != 0 {
			t.Errorf("left after the range: %v", left)
		}
	}
}

func TestRangeNotifyFollowsACurveAndFadesWhenItsMotionGoes(t *testing.T) {
	notify := rangeNotify()
	notify.Weight = Curve{{Time: 5, Value: 0}, {Time: 15, Value: 1}}
	for name, wait := range map[string]int{"ended": 7, "abandoned": 10} {
		p := playing(notify)
		near(t, "by the curve", p.play(21).settings().Damping, 0.15, 1e-9)
		if name == "ended" {
			p.track.End(p.target)
		}
		near(t, name, p.run(wait).settings().Damping, 0.125, 1e-9)
	}
}
