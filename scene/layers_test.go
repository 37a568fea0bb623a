package scene_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/kazami/kazami/internal/core/document"
	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/loaders"
	"github.com/kazami/kazami/loaders/pmd"
	"github.com/kazami/kazami/scene"
)

// reopened saves a session's document and opens it again, without the take.
func reopened(t reporter, session *scene.Session) *scene.Document {
	t.Helper()
	saved, err := session.Document().Encode("saved.kazami.toml")
	must(t, err)
	doc, err := document.Decode("saved.kazami.toml", saved, engine.Opening(session.Cache(), "").Verify)
	if err != nil {
		t.Fatal(err, "\n", string(saved))
	}
	return doc
}

func runTo(t reporter, cache *scene.Cache, doc *scene.Document, take []scene.Cue, step int) *scene.Scene {
	t.Helper()
	s, err := scene.New(cache, doc, scene.Options{NoTextures: true, NoPhysics: true, Cues: take})
	must(t, err)
	must(t, s.RunTo(step))
	return s
}

// everywhere checks a value as the session shows it, after a seek, and after saving and opening.
func everywhere(t *testing.T, session *scene.Session, read func(*scene.Scene) string, want string) {
	t.Helper()
	now, shown := session.Now(), read(session.Scene())
	seek(session, 0)
	seek(session, now)
	sought, opened := read(session.Scene()), read(runTo(t, session.Cache(), reopened(t, session), session.Log(), now))
	if shown != want || sought != want || opened != want {
		t.Errorf("shown %s, after a seek %s, after opening %s; want %s", shown, sought, opened, want)
	}
}

func forces(t *testing.T, selectors ...string) func(*scene.Scene) string {
	return func(s *scene.Scene) string {
		var list []float64
		for _, selector := range selectors {
			for _, wind := range firstGroup(t, s, selector).Describe().Winds {
				list = append(list, *wind.ConstantForce)
			}
		}
		return fmt.Sprint(list)
	}
}

func timelineOf(session *scene.Session) string { return fmt.Sprint(session.Cues()) }

func TestEditsAfterAPresetCueAreAllKept(t *testing.T) {
	const add = "WIND_ADD|*:Skirt|ConstantForce=7"
	for want, edits := range map[string][]string{
		"[3 4]":     {"WIND_SET|mascot:Skirt|ConstantForce=3", "WIND_SET|mascot:Hair|ConstantForce=4"},
		"[15 7 15]": {add},
		"[3 4 15]":  {add, "WIND_SET|*:Skirt|Wind=1|ConstantForce=3", "WIND_SET|*:Skirt|Wind=2|ConstantForce=4"},
		"[7 15]":    {add, "WIND_DELETE|*:Skirt|Wind=1"},
		"[15 15]":   {"WIND_SET|*:Skirt|ConstantForce=3", "WIND_DELETE|*:Skirt|Wind=1"},
	} {
		for _, recording := range []bool{false, true} {
			session := pausedAt(t, 60, scene.Options{Cues: cues(t, "10 WIND_PRESET|*|Storm")})
			session.SetRecording(recording)
			edit(t, session, edits...)
			everywhere(t, session, forces(t, "*:Skirt", "*:Hair"), want)
		}
	}
}

func TestAnEditAfterAStormLeavesTheOpeningCalm(t *testing.T) {
	session := pausedAt(t, 70, scene.Options{Cues: cues(t, "60 WIND_PRESET|*|Storm")})
	for _, force := range []string{"1", "2", "3"} {
		must(t, session.Edit(parsed(t, "WIND_SET|*|ConstantForce="+force)))
	}
	edit(t, session, "WIND_SET|*|SwayForce=1|TimeScale=2")
	opening := firstGroup(t, runTo(t, demos(), reopened(t, session), nil, 0), "*").Describe().Winds[0]
	if *opening.ConstantForce != 0 || *opening.RippleForce != 0 || *opening.TimeScale != 2 || timelineOf(session) != "[60 WIND_SET|*|ConstantForce=3|SwayForce=1]" {
		t.Errorf("it opens with %v, and then %s", param.Assignments(opening), timelineOf(session))
	}
	edit(t, session, "WIND_PRESET|*|Strong", "WIND_PRESET|*|Breeze")
	if timelineOf(session) != "[60 WIND_PRESET|*|Breeze]" {
		t.Errorf("cues that set nothing any more are left: %s", timelineOf(session))
	}
	must(t, session.MakeStart(session.TimedEdits()[0].ID))
	if seek(session, 0); timelineOf(session) != "[]" || forces(t, "*")(session.Scene()) != "[2]" {
		t.Errorf("as the starting value: %s and %s", forces(t, "*")(session.Scene()), timelineOf(session))
	}
}

func TestAnEditGoesIntoTheCueThatSuppliesTheValue(t *testing.T) {
	session := pausedAt(t, 20, scene.Options{})
	id, err := session.AddCue(6, parsed(t, "WIND_SET|*|ConstantForce=9|SwayForce=2"))
	must(t, err)
	edit(t, session, "WIND_SET|*|Wind=1|ConstantForce=5", "WIND_SET|*:Skirt|SwayForce=4")
	if want := "[6 WIND_SET|*|ConstantForce=5|SwayForce=2 6 WIND_SET|*:Skirt|SwayForce=4]"; timelineOf(session) != want || session.Cues()[0].ID != id {
		t.Errorf("the timeline is %s", timelineOf(session))
	}
	moved := session.Timeline()
	moved.Cues = []scene.Cue{moved.Cues[1], moved.Cues[0]}
	moved.Cues[1].Step = 30
	must(t, session.Arrange("Move", moved))
	session.Wait()
	everywhere(t, session, forces(t, "*"), "[0]")
	if session.Undo(); session.Cues()[0].Step != 6 {
		t.Errorf("after undo the timeline is %s", timelineOf(session))
	}
}

func TestTheTakeIsUndoneKeptAndSaved(t *testing.T) {
	session := pausedAt(t, 59, scene.Options{})
	must(t, session.Send(parsed(t, "GUST_START|*|g|30|1|0|0")))
	session.StepOnce()
	if session.Undo(); len(session.Log()) != 0 {
		t.Error("undo leaves the gust")
	}
	session.Redo()
	session.KeepTake()
	saved, err := session.Document().Encode("a.kazami.toml")
	must(t, err)
	if !strings.Contains(string(saved), "[[cue]]\nat = \"1s\"\nmessage = \"GUST_START|*|g|30|1|0|0\"\n") || len(session.Log()) != 0 || !session.Modified() {
		t.Errorf("the take is %v, and the file:\n%s", session.Log(), saved)
	}
	samePoses(t, "reopened", replayed(t, reopened(t, session), nil, 80), seek(session, 80))
}

// withMorph returns the mascot with its blink under another name.
func withMorph(t *testing.T, name string) string {
	model, err := pmd.Decode([]byte(demoFile(t, "mascot.pmd")))
	must(t, err)
	model.Morphs[slices.IndexFunc(model.Morphs, func(m pmd.Morph) bool { return m.Name == blink })].Name = name
	data, err := pmd.Encode(model)
	must(t, err)
	return string(data)
}

func TestAnEditOfAModelThatAKeyBroughtIsSavedWithThatKey(t *testing.T) {
	session := open(t, texts{"new.pmd": withMorph(t, "wink")}.cache(), mascot)
	edit(t, session, `KEY_BIND|1|-|q"MODEL_CHANGE|mascot|new.pmd"`)
	must(t, session.Send(parsed(t, "KEY|1")))
	play(session, 5)
	edit(t, session, "MORPH_SET|mascot|wink|0.5", "MORPH_SET|mascot|wink|0.7")
	everywhere(t, session, func(s *scene.Scene) string { return fmt.Sprint(s.Models()[0].Tuning().Morphs) }, "[{wink 0.7}]")
	if timelineOf(session) != "[1 KEY|1 1 MORPH_SET|mascot|wink|0.7]" {
		t.Errorf("the timeline is %s", timelineOf(session))
	}
}

func TestAMessageThatFailsIsReportedAndStoredNowhere(t *testing.T) {
	for _, typo := range []string{"MOTION_ADD|mascot|a|wakl.vmd", "MOTION_ADD|mascto|a|" + walk, "MODEL_ADD|b|" + walk, "WIND_PRESET|*|Strom"} {
		for _, paused := range []bool{false, true} {
			session := open(t, demos(), mascot)
			session.SetPaused(paused)
			must(t, session.Send(parsed(t, typo)))
			session.SetPaused(false)
			play(session, 3)
			notes, _ := session.Notes()
			failures := slices.DeleteFunc(slices.Clone(notes), func(n scene.Note) bool { return n.Level != engine.LevelError })
			if undo, _ := session.UndoLabels(); len(failures) != 1 || failures[0].Err == nil || len(session.Log()) != 0 || undo != "" {
				t.Errorf("%s: errors %v, take %v, undo %q", typo, failures, session.Log(), undo)
			}
		}
	}
}

func TestAnEditOutlastsAMessageThatIsNoEdit(t *testing.T) {
	for _, c := range []struct {
		cue, edit, want string
		read            func(*scene.Scene) string
	}{
		{"LIGHTCOLOR|1,0,0", "STAGE_SET|light_color=0,1,0", "0,1,0", func(s *scene.Scene) string { return s.Stage().LightColor.String() }},
		{"MOVE_START|*|9,0,0", "MODEL_PLACE|*|1,0,0|0,0,0", "1,0,0", func(s *scene.Scene) string { at, _ := s.Models()[0].Stance(); return at.String() }},
		{"MOTION_CONFIGURE|*|base|BLEND_RATE|2", "MOTION_SET|*|base|rate=1", "1", func(s *scene.Scene) string { return fmt.Sprint(s.Models()[0].Mixer().Layer(0).Rate) }},
		{"IK_WEIGHT|*|" + legIK + "|0|1", "IK_SET|*|" + legIK + "|weight=0.4", "0.4", func(s *scene.Scene) string {
			def, _ := s.Models()[0].Solver().Controller(legIK)
			return fmt.Sprint(def.Weight)
		}},
	} {
		session := pausedAt(t, 9, scene.Options{Cues: cues(t, "3 "+c.cue)})
		edit(t, session, c.edit)
		everywhere(t, session, c.read, c.want)
	}
}

func TestAModelOfVersion1KeepsTheKawaiiSolver(t *testing.T) {
	const model = "\n[[model]]\nfile = '" + mascot + "'\nalias = "
	files := texts{"1.kazami.toml": "version = 1" + model + "'old'", "2.kazami.toml": "version = 2" + model + "'new'",
		"1.cues": "# Recorded by Kazami. Replay it with --cues, over:\n#   " + mascot + "\n"}.cache()
	solvers := func(s *scene.Scene) (list []string) {
		for _, m := range s.Models() {
			list = append(list, m.Groups()[0].Sim().Def().Solver.String())
		}
		return list
	}
	for inputs, want := range map[string][]string{
		mascot: {"Natural"}, "demo:layers": {"Natural"}, "1.kazami.toml " + mascot: {"Kawaii", "Kawaii"}, "2.kazami.toml 1.kazami.toml": {"Natural", "Kawaii"},
	} {
		session := open(t, files, strings.Fields(inputs)...)
		doc := reopened(t, session)
		for _, s := range []*scene.Scene{session.Scene(), runTo(t, files, doc, nil, 0)} {
			if diff := cmp.Diff(want, solvers(s)[:len(want)]); diff != "" {
				t.Errorf("%s: %s", inputs, diff)
			}
		}
	}
	r := start(t, files, []string{"1.cues"}, "0 GUST_START|*|g|9|9|0|0", "2 GROUP_SET|*|Solver=Natural")
	if before, after := solvers(r.to(1).Scene), solvers(r.to(2).Scene); before[0] != "Kawaii" || after[0] != "Natural" || len(r.group("*").Sim().AppendEffects(nil)) != 1 {
		t.Errorf("a recording of release 1 runs on %v and then %v", before, after)
	}
}

func TestALenientSceneKeepsWhatIsMissing(t *testing.T) {
	const text = `version = 2
key = [{ key = "1", messages = ["MOTION_ADD|m|b|old/more/wave.vmd"] }]
[[model]]
alias = "m"
file = "m.pmd"
motion = [{ alias = "base", file = "old/walk.vmd" }]
group = [{ tag = "Skirt", Damping = 0.7, Exclude = ["gone"], collider = [{ name = "c", DrivingBone = "gone" }] }]
morph = [{ name = "gone", weight = 1 }, { name = "wink", weight = 1 }]
[[model]]
alias = "prop"
file = "old/prop.pmd"
`
	cache := texts{
		"a.kazami.toml": text, "m.pmd": withMorph(t, "wink"),
		"new/walk.vmd": demoFile(t, "walk.vmd"), "new/more/wave.vmd": demoFile(t, "wave.vmd"), "new/prop.pmd": demoFile(t, "ik-claw.pmd"),
	}.cache()
	_, err := scene.Open(cache, "a.kazami.toml")
	wantError(t, err, "a.kazami.toml:7: ", "gone")
	doc := &scene.Document{}
	must(t, doc.Add(document.Opening{Cache: cache}, "a.kazami.toml"))
	session, err := scene.NewSession(cache, doc, scene.Options{Lenient: true, NoTextures: true})
	must(t, err)
	missingFiles := func() (files []string) {
		for _, part := range session.Scene().Missing() {
			files = append(files, part.File)
		}
		return files
	}
	if diff := cmp.Diff([]string{"", "", "", "old/walk.vmd", "old/prop.pmd", "old/more/wave.vmd"}, missingFiles()); diff != "" || *firstGroup(t, session.Scene(), "m:Skirt").Describe().Damping != 0.7 {
		t.Fatal(diff, session.Scene().Missing())
	}
	edit(t, session, "GROUP_SET|m:Skirt|Stiffness=0.3", "MORPH_SET|m|wink|0.5")
	wantError(t, session.Change("Break", func(d *scene.Document) { d.Stage.Floor = "no.png" }), "no.png")
	must(t, session.Change("Locate", func(d *scene.Document) { d.Relocate(cache, "old/walk.vmd", "new/walk.vmd") }))
	session.Wait()
	saved, err := session.Document().Encode("a.kazami.toml")
	must(t, err)
	if len(missingFiles()) != 3 || len(session.Scene().Models()) != 2 || strings.Count(string(saved), `"gone"`) != 3 || !strings.Contains(string(saved), "Stiffness = 0.3") {
		t.Errorf("still missing: %v, in:\n%s", session.Scene().Missing(), saved)
	}
}

func TestDotsLeadOutOfTheFolderThatALinkLeadsTo(t *testing.T) {
	root := t.TempDir()
	for name, text := range map[string]string{
		"real/m/x.pmd": demoFile(t, "ik-claw.pmd"), "real/scenes/a.kazami.toml": "version = 2\nmodel = [{ alias = 'x', file = '../m/x.pmd' }]", "desk/notes.txt": "",
	} {
		must(t, errors.Join(os.MkdirAll(filepath.Dir(filepath.Join(root, name)), 0o777), os.WriteFile(filepath.Join(root, name), []byte(text), 0o666)))
	}
	link := filepath.Join(root, "desk/link")
	if err := os.Symlink("../real/scenes", link); err != nil {
		t.Skip(err)
	}
	t.Chdir(link)
	for _, input := range []string{"a.kazami.toml", link + "/a.kazami.toml", "../m/x.pmd"} {
		doc, err := scene.Open(scene.NewCache(loaders.Disk{}), input)
		must(t, err)
		for _, name := range []string{"b.kazami.toml", link + "/b.kazami.toml", root + "/desk/draft.kazami.toml"} {
			saved, err := doc.Encode(name)
			must(t, err)
			_, relative, _ := strings.Cut(string(saved), `file = "`)
			if _, err := os.Stat(filepath.Dir(name) + "/" + strings.TrimSuffix(relative, "\"\n")); err != nil {
				t.Errorf("%s saved as %s: %v", input, name, err)
			}
		}
	}
}

// sliderTicks are edits as a drag sends them; %v is the value.
var sliderTicks = []string{
	"WIND_SET|*|Wind=1|ConstantForce=%v", "WIND_SET|mascot:=Skirt|Wind=1|SwayForce=%v", "GROUP_SET|mascot:=Skirt|Damping=%v",
	"MORPH_SET|mascot|" + blink + "|%v", "IK_SET|mascot|" + legIK + "|weight=%v", "STAGE_SET|edge_width=%v",
}

func dragSession(tb testing.TB, take ...string) *scene.Session {
	doc, err := scene.Open(demos(), mascot, walk)
	must(tb, err)
	session, err := scene.NewSession(demos(), doc, scene.Options{NoTextures: true, Cues: cues(tb, take...)})
	must(tb, err)
	must(tb, session.Edit(parsed(tb, "GROUP_SET|*|Stiffness=0.05")))
	return session
}

func TestASliderTickAllocatesLittle(t *testing.T) {
	if testing.Short() {
		t.Skip("short runs are for the race detector, under which Go allocates differently")
	}
	for _, tick := range sliderTicks {
		for _, take := range []string{"", "0 WIND_PRESET|*|Storm"} {
			const ticks = 50
			session := dragSession(t, take)
			var before, after runtime.MemStats
			for i := range ticks + 1 {
				must(t, session.Edit(parsed(t, fmt.Sprintf(tick, float64(i+1)/100))))
				if i == 0 {
					runtime.ReadMemStats(&before)
				}
			}
			runtime.ReadMemStats(&after)
			if each := (after.TotalAlloc - before.TotalAlloc) / ticks; each > 20_000 {
				t.Errorf("%s after %q: %d bytes", tick, take, each)
			}
		}
	}
}

func BenchmarkSliderTick(b *testing.B) {
	for _, tick := range sliderTicks {
		b.Run(tick[:strings.LastIndex(tick, "|")], func(b *testing.B) {
			session, messages := dragSession(b), []scene.Message{parsed(b, fmt.Sprintf(tick, 0.1)), parsed(b, fmt.Sprintf(tick, 0.2))}
			b.ReportAllocs()
			for i := 0; b.Loop(); i++ {
				must(b, session.Edit(messages[i%2]))
			}
		})
	}
}
