package scene_test

import (
	"fmt"
	"math"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/kazami/kazami/internal/core/arrange"
	"github.com/kazami/kazami/internal/core/document"
	"github.com/kazami/kazami/internal/core/editor"
	"github.com/kazami/kazami/internal/core/engine"
	typed "github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/scene"
	"github.com/kazami/kazami/sim"
)

const shotHead = "version = 2\n[[model]]\nalias = \"hero\"\nfile = \"" + mascot + "\"\n"

func shotFiles(body string) *scene.Cache { return texts{"shot.kazami.toml": shotHead + body}.cache() }

func shot(tb testing.TB, body string, lines ...string) *run {
	tb.Helper()
	return start(tb, shotFiles(body), []string{"shot.kazami.toml"}, lines...)
}

func shotSession(tb testing.TB, body string) *scene.Session {
	tb.Helper()
	cache := shotFiles(body)
	doc, err := scene.Open(cache, "shot.kazami.toml")
	must(tb, err)
	session, err := scene.NewSession(cache, doc, scene.Options{NoTextures: true})
	must(tb, err)
	tb.Cleanup(session.Close)
	session.SetPaused(true)
	return session
}

func goTo(session *scene.Session, step int) {
	session.Seek(step)
	session.Wait()
}

func closeTo(t reporter, what string, got, want float64) {
	t.Helper()
	if math.Abs(got-want) > 1e-4 {
		t.Fatal(what, " is ", got, ", want ", want)
	}
}

const ramp = `
[[track]]
target = "*"
name = "ConstantForce"
keys = [{ at = "1s", value = 2 }, { at = "2s", value = 12, ease = "smooth" }, { at = "90f", value = 4, ease = "hold" }, { at = "0:04.00", value = 8.5 }]
`

func TestATrackFollowsItsKeys(t *testing.T) {
	r := shot(t, "[[model.group]]\ntag = \"*\"\n[[model.group.wind]]\nConstantForce = 1\n"+ramp,
		"75 WIND_SET|*|ConstantForce=30", "200 WIND_SET|*|ConstantForce=31", "250 WIND_SET|*|ConstantForce=32")
	for _, c := range [][2]float64{
		{59, 1}, {60, 2}, {75, 4.5}, {90, 7}, {120, 12}, {135, 12 - 8*(3.0/16-2.0/64)}, {150, 8}, {180, 4}, {199, 4}, {239, 31}, {240, 8.5}, {300, 32},
	} {
		closeTo(t, fmt.Sprint("the force at step ", c[0]), windOf(r.to(int(c[0])).group("*")).ConstantForce, c[1])
	}
}

func TestEveryTableCanBeKeyed(t *testing.T) {
	keyed := func(subject, from, to string) string {
		return fmt.Sprintf("[[track]]\n%s\nkeys = [{ at = 0, value = %s }, { at = 10, value = %s }]\n", strings.ReplaceAll(subject, ";", "\n"), from, to)
	}
	r := shot(t, keyed(`name="Damping"`, "0.2", "0.4")+keyed(`name="WindDirection"`, "[1,0,0]", "[-1,0,0]")+
		keyed(`name="light_direction"`, "[1,0,0]", "[0,1,0]")+keyed(`name="weight";entry="`+legIK+`"`, "1", "0")+
		keyed(`name="offset";target="hero";entry="`+legIK+`"`, "[0,0,0]", "[0,2,0]")+keyed(`name="weight";table="morph";entry="`+blink+`"`, "0", "1")+
		keyed(`name="position"`, "[0,0,0]", "[4,0,0]")+keyed(`name="scale"`, "1", "3")).to(5)
	var frame scene.Frame
	r.Capture(&frame)
	leg, err := r.hero().Solver().Controller(legIK)
	must(t, err)
	direction := windOf(r.group("*")).Direction
	for what, c := range map[string][2]float64{
		"damping": {*r.group("*").Describe().Damping, 0.3}, "the wind, half way round": {math.Abs(direction.Z), 1},
		"the light": {frame.Light.Toward.X, math.Sqrt2 / 2}, "the IK's weight": {leg.Weight, 0.5}, "the IK's goal": {leg.GoalOffset.Y, 1},
		"the morph": {frame.Figures[0].Morphs[r.hero().Rig().FindMorph(blink)], 0.5}, "the model": {frame.Figures[0].Place(rig.V(1, 0, 0)).X, 4},
	} {
		closeTo(t, what, c[0], c[1])
	}
}

func TestPresetsBlend(t *testing.T) {
	r := shot(t, `[[track]]
name = "Preset"
keys = [{ at = 0, preset = "Calm" }, { at = 10, preset = "Breeze" }, { at = 20, preset = "Storm", with = { SwayForce = 9 } }]`)
	breeze, _ := sim.BuiltinPresets().Find(sim.Breeze)
	storm, _ := sim.BuiltinPresets().Find(sim.Storm)
	closeTo(t, "from calm", windOf(r.to(5).group("*")).ConstantForce, breeze.Wind.ConstantForce/2)
	wind := windOf(r.to(15).group("*"))
	closeTo(t, "the period", wind.RipplePeriod, (breeze.Wind.RipplePeriod+storm.Wind.RipplePeriod)/2)
	closeTo(t, "the sway", wind.SwayForce, (breeze.Wind.SwayForce+9)/2)
}

// A wave's phase is the integral of its frequency. Late in a scene, the clock over a changing period would race.
func TestAKeyedPeriodKeepsItsPhase(t *testing.T) {
	const values = "SwayForce = 1\nSwayPeriod = 2\nRippleForce = 1\nRipplePeriod = 2\nRandomForce = 1\nRandomForcePeriod = 2\n"
	tracks := ""
	for _, name := range []string{"SwayPeriod", "RipplePeriod", "RandomForcePeriod"} {
		tracks += "[[track]]\nname = \"" + name + "\"\nkeys = [{ at = 600, value = 2 }, { at = 660, value = 0.5 }]\n"
	}
	for _, wind := range []string{"[[model.group]]\ntag = \"*\"\n[[model.group.wind]]\n" + values, "[[shared_wind]]\n" + values} {
		r := shot(t, wind+tracks).to(590)
		was, _ := r.group("*").Sim().WindState(0)
		turns := was.Time / 2
		for step := 591; step < 700; step++ {
			state, _ := r.to(step).group("*").Sim().WindState(0)
			turns += 1 / (2 - 1.5*min(max(float64(step-600)/60, 0), 1)) / 60
			closeTo(t, "the sway", state.Terms(0).Sway, math.Sin(2*math.Pi*turns))
			closeTo(t, "the ripple", state.Terms(0).Ripple, math.Sin(2*math.Pi*turns))
			if jump := math.Abs(state.Terms(0).Random - was.Terms(0).Random); jump > 0.1 {
				t.Fatalf("step %d: the noise jumps by %g", step, jump)
			}
			was = state
		}
	}
}

func TestABadKeyOrCueHasItsLine(t *testing.T) {
	keys := func(second string) string {
		return "[[track]]\nname = \"ConstantForce\"\nkeys = [\n{ at = 5, value = 1 },\n" + second + "\n]"
	}
	for body, want := range map[string]string{
		keys(`{ at = "soon", value = 1 }`):                                           `:9: at: time "soon"`,
		keys(`{ at = 5, value = 2 }`):                                                ":9: the key at step 5 does not come after",
		keys(`{ at = 9, value = -1 }`):                                               ":9: ConstantForce: -1 is",
		keys(`{ at = 9, value = [1, 2] }`):                                           ":9: a key of ConstantForce needs a value of one number",
		keys(`{ at = 9 }`):                                                           ":9: a key of ConstantForce needs a value",
		keys(`{ at = 9, value = nan }`):                                              ":9: value must be a finite number",
		keys(`{ at = 9, value = 1, ease = "bounce" }`):                               `:9: ease: "bounce"`,
		keys("") + "\n" + keys(""):                                                   ":11: there is a track of ConstantForce",
		"[[track]]\nname = \"ConstantFroce\"\nkeys = []":                             `:6: unknown setting "ConstantFroce"; the nearest is "ConstantForce"`,
		"[[track]]\nname = \"Seed\"\nkeys = []":                                      ":6: Seed cannot be keyed",
		"[[track]]\nname = \"weight\"\nkeys = []":                                    ":5: a track of weight needs an entry",
		"[[track]]\nname = \"Damping\"\nkeys = []":                                   ":7: the track has no keys",
		"[[track]]\nname = \"Preset\"\nkeys = [\n{ at = 0, preset = \"Stormy\" }\n]": `:8: unknown wind preset "Stormy"; the nearest is "Storm"`,
		"[[cue]]\nat = 5\nmessage = \"GUST_START|*|a|x\"":                            ":7: message: GUST_START",
		"[music]\nfile = \"none.wav\"":                                               ":6: ",
		"[music]\nvolume = -1":                                                       ":6: volume",
	} {
		_, err := scene.Open(shotFiles(body), "shot.kazami.toml")
		wantError(t, err, "shot.kazami.toml"+want)
	}
	r := shot(t, "[[track]]\ntarget = \"heor\"\nname = \"Damping\"\nkeys = [{ at = 1, value = 0 }, { at = 9, value = 1 }]")
	wantError(t, r.RunTo(5), "shot.kazami.toml:5: the track of Damping", "heor")
	must(t, r.RunTo(20))
}

func force(t reporter, s *scene.Scene) float64 { return windOf(firstGroup(t, s, "*")).ConstantForce }

func setForce(value float64) scene.Message {
	return scene.NewMessage("WIND_SET", "*", "Wind=1", "ConstantForce="+param.FormatNumber(value))
}

func TestAnEditGoesToTheKeyThatSuppliesIt(t *testing.T) {
	for _, c := range []struct{ at, keys, probe, want float64 }{
		{30, 4, 0, 20},    // the base
		{60, 4, 90, 16},   // on a key
		{90, 5, 105, 16},  // between two
		{200, 4, 180, 20}, // held
		{300, 4, 240, 20}, // after the last
	} {
		session := shotSession(t, ramp)
		goTo(session, int(c.at))
		must(t, session.Edit(setForce(20)))
		closeTo(t, "the number of keys", float64(len(session.Timeline().Tracks[0].Keys)), c.keys)
		closeTo(t, "the number of cues", float64(len(session.Cues())), 0)
		goTo(session, int(c.probe))
		closeTo(t, fmt.Sprint("after an edit at ", c.at, " the force"), force(t, session.Scene()), c.want)
	}
}

func savedAndPlayed(t reporter, session *scene.Session, step int) *scene.Scene {
	t.Helper()
	data, err := session.Document().Encode("again.kazami.toml")
	must(t, err)
	doc, err := document.Decode("again.kazami.toml", data, engine.Opening(session.Cache(), "").Verify)
	must(t, err)
	again, err := scene.New(session.Cache(), doc, scene.Options{NoTextures: true, Cues: session.Log()})
	must(t, err)
	must(t, again.RunTo(step))
	return again
}

func TestKeysShowWhatSeekingAndReopeningShow(t *testing.T) {
	cache := shotFiles("[defaults]\nsolver = \"Kawaii\"\n")
	rapid.Check(t, func(t *rapid.T) {
		doc, err := scene.Open(cache, "shot.kazami.toml")
		must(t, err)
		session, err := scene.NewSession(cache, doc, scene.Options{NoTextures: true})
		must(t, err)
		defer session.Close()
		session.SetPaused(true)
		for range 8 {
			value, want := float64(rapid.IntRange(0, 9).Draw(t, "value")), -1.0
			goTo(session, rapid.IntRange(0, 12).Draw(t, "step"))
			switch session.EndEdit(); rapid.IntRange(0, 7).Draw(t, "action") {
			case 0, 1:
				must(t, session.SetKeys(typed.DecodeEdit(setForce(value))))
				want = value
			case 2, 3:
				must(t, session.Edit(setForce(value)))
				want = value
			case 4:
				must(t, session.SetKeys(typed.NewEdit("WIND_PRESET", "*").OfPreset(rapid.SampledFrom([]string{"Breeze", "Storm"}).Draw(t, "preset"))))
			case 5:
				must(t, session.Send(setForce(value)))
			case 6:
				all := session.Timeline()
				must(t, session.Arrange("move", all.Replaced(all.All(), all.Shifted(int(value)-4))))
			case 7:
				session.Undo()
			}
			session.Wait()
			shown := force(t, session.Scene())
			if want >= 0 {
				closeTo(t, "the edited value", shown, want)
			}
			goTo(session, session.Now())
			closeTo(t, "the value after a seek", force(t, session.Scene()), shown)
		}
		samePoses(t, "reopened", posesOf(savedAndPlayed(t, session, session.Now())), posesOf(session.Scene()))
	})
}

func TestKeysAreSetFoundAndUndone(t *testing.T) {
	session := shotSession(t, "")
	expect := func(want editor.KeyState) {
		t.Helper()
		if got := session.KeyState(typed.DecodeEdit(setForce(1))); got != want {
			t.Fatalf("the state is %d, want %d", got, want)
		}
	}
	expect(editor.Unkeyed)
	must(t, session.SetKeys(typed.DecodeEdit(setForce(3))))
	expect(editor.KeyedHere)
	session.EndEdit()
	goTo(session, 30)
	expect(editor.Animated)
	wantError(t, session.SetKeys(typed.Setting(typed.NewEdit("WIND_SET", "*"), param.WindShape{ConstantForce: new(-1.0)})), "ConstantForce")
	wantError(t, session.SetKeys(typed.DecodeEdit(scene.NewMessage("WIND_SET", "*", "Seed=1"))), "cannot be keyed")
	wantError(t, session.SetKeys(typed.DecodeEdit(scene.NewMessage("GROUP_SET", "nobody", "Damping=1"))), "nobody")
	must(t, session.SetKeys(typed.DecodeEdit(setForce(5.5))))
	data, err := session.Document().Encode("a.kazami.toml")
	if must(t, err); !strings.Contains(string(data), `keys = [{ at = 0, value = 3 }, { at = "0.5s", value = 5.5 }]`) {
		t.Errorf("the file is\n%s", data)
	}
	session.EndEdit()
	must(t, session.RemoveKeys(typed.DecodeEdit(setForce(0))))
	expect(editor.Animated)
	for range 3 {
		session.Undo()
	}
	if expect(editor.Unkeyed); session.Modified() {
		t.Error("it is modified after everything was undone")
	}
}

func TestWritingPutsWhatHappensOnTheTimeline(t *testing.T) {
	session := shotSession(t, "")
	session.SetWriting(true)
	session.SetPaused(false)
	for step := range 6 {
		session.Advance(time.Second / 60)
		must(t, session.Edit(setForce(float64(step/2))))
	}
	must(t, session.Send(parsed(t, "GUST_START|*|a|9|1|0|0")))
	must(t, session.Send(parsed(t, "GUST_START|nobody|a|9|1|0|0")))
	must(t, session.Send(parsed(t, "KEY|b")))
	must(t, session.Edit(parsed(t, "GROUP_SET|*|Enabled=false")))
	if all := session.Timeline(); len(all.Cues) != 2 || len(all.Tracks) != 1 || len(session.Played()) != 0 {
		t.Fatalf("the timeline is %+v", all)
	}
	closeTo(t, "the force", force(t, savedAndPlayed(t, session, 4)), 1)
}

func TestAnEditWhilePausedMovesTheCloth(t *testing.T) {
	session := shotSession(t, "")
	goTo(session, 400)
	bones := func() []rig.Transform { return append([]rig.Transform(nil), session.Frame().Figures[0].Bones...) }
	gap := func(a, b []rig.Transform) (most float64) {
		for i := range a {
			most = max(most, a[i].Pos.Sub(b[i].Pos).Len())
		}
		return most
	}
	before := bones()
	must(t, session.Edit(setForce(15)))
	var sketch []rig.Transform
	for session.Busy() {
		if session.Advance(0); sketch == nil && gap(bones(), before) > 0.01 {
			if sketch = bones(); !session.Busy() {
				t.Error("nothing was shown before the exact result")
			}
		}
	}
	exact := savedAndPlayed(t, session, 400)
	samePoses(t, "at rest", posesOf(session.Scene()), posesOf(exact))
	samePoses(t, "the picture", bones(), exact.Models()[0].Pose().World)
	if off, change := gap(sketch, bones()), gap(before, bones()); off > change/2 {
		t.Errorf("the sketch is %g off, where the edit changes %g", off, change)
	}
}

// crowdedShot has 5,000 keys and 5,000 gusts over ten minutes.
func crowdedShot() string {
	var text strings.Builder
	for _, name := range []string{"ConstantForce", "SwayForce", "RippleForce", "RandomForce", "RipplePeriod"} {
		fmt.Fprintf(&text, "[[track]]\nname = %q\nkeys = [\n", name)
		for i := range 1000 {
			fmt.Fprintf(&text, "{ at = %d, value = %d },\n", 36*i, 1+i%7)
		}
		text.WriteString("]\n")
	}
	for i := range 5000 {
		fmt.Fprintf(&text, "[[cue]]\nat = %d\nmessage = \"GUST_START|*|g%d|9|0.5|0.1|0.2\"\n", 7*i, i)
	}
	return text.String()
}

func BenchmarkTenThousandKeysAndCues(b *testing.B) {
	body := crowdedShot()
	b.Run("open", func(b *testing.B) {
		for b.Loop() {
			shot(b, body)
		}
	})
	b.Run("step", func(b *testing.B) {
		for r := shot(b, body); b.Loop(); {
			must(b, r.Step())
		}
	})
	b.Run("drag", func(b *testing.B) {
		session := shotSession(b, body)
		from := session.Timeline()
		selected := arrange.Selection{arrange.CueItem(from.Cues[2500]): true, arrange.KeyItem(&from.Tracks[0], from.Tracks[0].Keys[500]): true}
		for items, i := from.Only(selected), 0; b.Loop(); i++ {
			must(b, session.Arrange("move", from.Replaced(selected, items.Shifted(1+i%30))))
		}
	})
}

// BenchmarkPausedEdit times the wait from an edit to the first picture that shows it.
func BenchmarkPausedEdit(b *testing.B) {
	session := shotSession(b, "")
	goTo(session, 1490)
	tail := func() rig.Transform {
		bones := firstGroup(b, session.Scene(), "*").Sim().Bones()
		return session.Frame().Figures[0].Bones[bones[len(bones)-1]]
	}
	for i := 0; b.Loop(); i++ {
		must(b, session.Edit(setForce(float64(1+i%20))))
		for before := tail(); tail() == before; time.Sleep(time.Millisecond) {
			session.Advance(0)
		}
	}
}
