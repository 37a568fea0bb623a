package scene_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/internal/core/particle"
	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/scene"
)

func standing(t *testing.T, lines ...string) *run {
	return start(t, demos(), []string{mascot}, lines...)
}

func TestEveryoneFollowsTheScenesWindButForTheirOwnValues(t *testing.T) {
	r := standing(t, "0 WIND_PRESET|*|Strong", "1 MODEL_ADD|twin|"+mascot, "2 WIND_SET|mascot:Skirt|ConstantForce=1",
		"3 SHARED_WIND_PRESET|Default|Storm", "4 WIND_SET|*|ConstantForce=6", "5 SHARED_WIND_SET|Default|ConstantForce=7")
	for step, want := range []string{2: "1 4 8", 3: "1 10 15", 4: "6 10 6", 5: "7 10 7"} {
		if r.to(step); want == "" {
			continue
		}
		skirt := windOf(r.group("mascot:Skirt"))
		if got := fmt.Sprint(skirt.ConstantForce, skirt.SwayForce, windOf(r.group("twin:Skirt")).ConstantForce); got != want {
			t.Errorf("step %d: the skirt's force and sway, and the newcomer's force, are %s, want %s", step, got, want)
		}
	}
}

func TestAWindUnderAPatternHoldsUntilEverythingIsSet(t *testing.T) {
	r := shot(t, "[[model.group]]\ntag = \"*\"\n[[model.group.wind]]\nConstantForce = 4\n[[cue]]\nat = 2\nmessage = \"WIND_SET|*|ConstantForce=9\"\n")
	if before, after := windOf(r.to(1).group("*")).ConstantForce, windOf(r.to(2).group("*")).ConstantForce; before != 4 || after != 9 {
		t.Errorf("the force is %v and then %v", before, after)
	}
}

// The scene's wind took the place of each group's own, and must move Kawaii groups as that did.
func TestTheScenesWindBlowsAsAGroupsOwnDoes(t *testing.T) {
	const kawaii = "0 GROUP_SET|*|Solver=Kawaii"
	own := posesOf(standing(t, kawaii, "0 WIND_SET|*|WindSource=Local", "0 WIND_PRESET|*|Strong").to(30).Scene)
	for i, joint := range posesOf(standing(t, kawaii, "0 WIND_PRESET|*|Strong").to(30).Scene) {
		if gap := joint.Pos.Sub(own[i].Pos).Len(); gap > 1e-3 {
			t.Fatalf("joint %d is %v apart", i, gap)
		}
	}
}

// airAt returns the mean of the air over five seconds, in m/s, at a position as users write it.
func airAt(r *run, at param.Vector) (mean param.Vector) {
	var sum rig.Vec3
	for range 300 {
		sum = sum.Add(r.to(r.Now() + 1).Air().At(at.File().Scale(rig.CentimetresPerUnit)))
	}
	return param.VectorOf(sum.Scale(1.0 / 300 / 100))
}

func TestFansBlowInUsersAxesAndUnits(t *testing.T) {
	for _, c := range []struct {
		fan      string
		at, want param.Vector
	}{
		{"position=40,10,0|direction=0,0,1|speed=6|size=40", param.Vector{40, 10, 58}, param.Vector{0, 0, 3}}, // half at 4.64 m
		{"kind=Vortex|position=40,0,0|speed=4|size=160", param.Vector{50, 10, 0}, param.Vector{0, 0, -4}},
		{"model=mascot|position=0,30,30|direction=0,0,1|speed=2", param.Vector{35, 30, 0}, param.Vector{2, 0, 0}},
		{"enabled=false", param.Vector{-10, 14, 0}, param.Vector{}},
	} {
		r := standing(t, "0 MODEL_PLACE|mascot|0,0,0|0,90,0", "0 FAN_SET|f|"+c.fan).to(0)
		if got := airAt(r, c.at); param.Plain(got).Sub(param.Plain(c.want)).Len() > 0.25 {
			t.Errorf("%s blows at %v, want %v", c.fan, got, c.want)
		}
	}
}

func TestAFanRidesABoneAndABurstGoesOffWithItsMessage(t *testing.T) {
	r := walking(t, "0 FAN_SET|hand|model=mascot|bone=左手首", "10 FAN_SET|bang|kind=Burst|delay=0.5", "100 FAN_SET|bang|kind=Burst", "100 FAN_DELETE|hand")
	wrist := r.to(40).hero().World(r.hero().Rig().Skeleton.Find("左手首")).Pos
	if fans := r.Air().Blowing(); !near(fans[0].Position, wrist.Scale(rig.CentimetresPerUnit)) || fans[1].Age != 0 {
		t.Errorf("the fans are %+v, and the wrist is at %v", fans, wrist)
	}
	if fans := r.to(130).Air().Blowing(); len(fans) != 1 || fans[0].Age != 0 {
		t.Errorf("the fans are %+v", fans)
	}
}

func TestAKeyedFanMovesHairWithBothSolversAndStaysOutOfUnreal(t *testing.T) {
	for _, solver := range []string{"Natural", "Kawaii"} {
		const fan = "[[fan]]\nname = \"f\"\nspeed = 0\n[[track]]\ntable = \"fan\"\nentry = \"f\"\nname = \"speed\"\nkeys = [{ at = 10, value = 0 }, { at = 20, value = 8 }]\n"
		group := "[[model.group]]\ntag = \"*\"\nSolver = \"" + solver + "\"\n"
		still, blown := shot(t, group), shot(t, group+fan)
		samePoses(t, "before the first key", posesOf(blown.to(10).Scene), posesOf(still.to(10).Scene))
		lean, was := 0.0, posesOf(still.to(50).Scene)
		for i, joint := range posesOf(blown.to(50).Scene) {
			lean = max(lean, joint.Pos.X-was[i].Pos.X)
		}
		_, changes, err := blown.UnrealGroups(blown.hero())
		if must(t, err); lean < 1 || !slices.Contains(changes, "fans are left out: f") {
			t.Errorf("%s: hair leans by %.2f units, and the export says %q", solver, lean, changes)
		}
	}
}

func TestAFanOnAnUnknownModelIsReported(t *testing.T) {
	if r := shot(t, "[[fan]]\nname = \"f\"\nmodel = \"typo\"\n").to(3); r.said(engine.LevelWarning, "typo") != 1 {
		t.Errorf("the notes are %v", r.notes)
	}
}

func TestBadFansAndParticlesAreRefused(t *testing.T) {
	session := pausedAt(t, 1, scene.Options{})
	for text, want := range map[string]string{
		"FAN_SET|f|speed=101": "-100 to 100", "FAN_SET|f|size=0": "1 to 10000", "FAN_SET|f|direction=0,0,0": "zero", "FAN_SET|f|kind=Jat": "Jet",
		"FAN_SET|f|bone=頭": "model", "FAN_SET|f|model=nobody": "nobody", "FAN_SET|f|model=mascot|bone=tail": "tail", "FAN_SET|f|speed=NaN": "speed",
		"PARTICLES_SET|amount=10001": "0 to 10000", "PARTICLES_SET|kind=Petal": "Petals", "GROUP_SET|*|WindAmount=-1": "0 to 10",
	} {
		parts := strings.Split(text, "|")
		wantError(t, session.Edit(scene.NewMessage(parts[0], parts[1:]...)), want)
	}
	for i := range param.MostFans {
		edit(t, session, fmt.Sprint("FAN_SET|f", i))
	}
	wantError(t, session.Edit(parsed(t, "FAN_SET|more")), "at most 32 fans")
}

func drawnSession(t *testing.T, lines ...string) *scene.Session {
	doc, err := scene.Open(demos(), mascot, walk)
	must(t, err)
	session, err := scene.NewSession(demos(), doc, scene.Options{Cues: cues(t, lines...)})
	must(t, err)
	t.Cleanup(session.Close)
	session.SetPaused(true)
	return session
}

func spritesAt(session *scene.Session, step int) []particle.Sprite {
	var frame scene.Frame
	seek(session, step)
	session.Scene().Capture(&frame)
	return frame.Particles.Sprites
}

func TestParticlesAreExactAfterASeekAndMoveNothing(t *testing.T) {
	weather := []string{"0 WIND_PRESET|*|Strong", "0 FAN_SET|f|kind=Vortex", "40 GUST_START|*|g|15|1|0.2|0.5"}
	bare, session := drawnSession(t, weather...), drawnSession(t, append(weather, "0 PARTICLES_SET|kind=Petals|amount=150")...)
	first := spritesAt(session, 70)
	spritesAt(session, 130)
	if again := spritesAt(session, 70); len(first) != 150 || !slices.Equal(first, again) {
		t.Errorf("%d petals are not the same after a seek", len(first))
	}
	if len(spritesAt(bare, 70)) > 0 {
		t.Error("there are particles that nobody asked for")
	}
	samePoses(t, "with petals", posesOf(session.Scene()), posesOf(bare.Scene()))
}

func TestParticlesRideGustsThatReachEverything(t *testing.T) {
	drift := func(line string) (speed float64) {
		session := drawnSession(t, "0 PARTICLES_SET|kind=Streaks|amount=200", line)
		for _, sprite := range spritesAt(session, 110) {
			speed += session.Scene().Air().At(sprite.Position.Scale(rig.CentimetresPerUnit)).X / 200 / 100
		}
		return speed
	}
	for line, want := range map[string]float64{"1 GUST_START|*|g|10|3|0|0": 3.6, "1 SHARED_GUST_START|*|10|3|0|0": 3.6, "1 GUST_START|*:Skirt|g|10|3|0|0": 0} {
		if got := drift(line); got < want-0.2 || got > want+0.2 {
			t.Errorf("%s: the air at the streaks moves at %.2f m/s, want %v", line, got, want)
		}
	}
}

// BenchmarkParticles steps the mascot in Storm before a fan. The difference is what the particles cost.
func BenchmarkParticles(b *testing.B) {
	for _, amount := range []int{0, 2000} {
		b.Run(fmt.Sprint(amount), func(b *testing.B) {
			doc, err := scene.Open(demos(), mascot, walk)
			must(b, err)
			s, err := scene.New(demos(), doc, scene.Options{Cues: cues(b, "0 WIND_PRESET|*|Storm", "0 FAN_SET|f", fmt.Sprint("0 PARTICLES_SET|kind=Petals|amount=", amount))})
			must(b, err)
			must(b, s.RunTo(60))
			b.ReportAllocs()
			for b.Loop() {
				_ = s.Step()
			}
		})
	}
}
