package scene_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/kazami/kazami/internal/core/document"
	"github.com/kazami/kazami/internal/core/editor"
	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/scene"
	"github.com/kazami/kazami/sim"
)

// The island's flag is 38 cm long, has no bones, and points along +X from a pole at x = -11.6.
const makeFlag = "CLOTH_SET|island|Flag|materials=#19"

func onIsland(t *testing.T, lines ...string) *run {
	return start(t, demos(), []string{"demo:/island.pmd"}, lines...)
}

func TestAFlagDroopsInStillAirAndStandsOutInAWind(t *testing.T) {
	fly := func(strength string) (at rig.Vec3) {
		r := onIsland(t, "0 "+makeFlag, "0 WIND_SET|*|ConstantForce="+strength).to(0)
		bones := r.group("island:Flag").Sim().Bones()
		for step := range 60 {
			at = at.Add(r.to(step).hero().World(bones[len(bones)-1]).Pos.Scale(rig.CentimetresPerUnit / 60.0))
		}
		return at
	}
	still, windy := fly("0"), fly("20")
	if pole := -11.6 * rig.CentimetresPerUnit; windy.Y-still.Y < 15 || windy.X-pole < 25 || still.X-pole > 15 {
		t.Errorf("its end is at %v cm in still air, and at %v in a wind of 7 m/s", still, windy)
	}
}

func TestClothLeavesTheOtherGroupsRunning(t *testing.T) {
	storm := "0 WIND_PRESET|*|Storm"
	plain, changed := onIsland(t, storm), onIsland(t, storm, "20 "+makeFlag, "30 CLOTH_SET|island|Flag|divisions=4", "40 CLOTH_DELETE|island|Flag")
	own := plain.hero().Rig().Skeleton.Len()
	for _, step := range []int{25, 35, 50} {
		got, want := posesOf(changed.to(step).Scene), posesOf(plain.to(step).Scene)
		for bone := range own {
			if gap := got[bone].Pos.Sub(want[bone].Pos).Len(); gap > 0.05 {
				t.Fatalf("at step %d bone %d is %.2f units from where it is without the flag", step, bone, gap)
			}
		}
		if (len(got) > own) != (step < 40) {
			t.Errorf("%d bones at step %d, of which %d are the file's", len(got), step, own)
		}
	}
}

func TestClothIsStoredAsItsChoiceAndUndone(t *testing.T) {
	doc, err := engine.Open(demos(), "demo:/island.pmd")
	must(t, err)
	doc.SetSolver(sim.Kawaii)
	session, err := editor.NewSession(demos(), doc, engine.Options{})
	must(t, err)
	edit := func(text string) {
		must(t, session.Edit(parsed(t, text)))
		session.EndEdit()
	}
	model := func() *scene.Model { return session.Scene().Models()[0] }
	bare := model().Rig()
	edit(makeFlag + "|pieces=-9,16,2.6|paint=-7,15,2.6,0.5,1")
	edit("GROUP_SET|island:Flag|Damping=0.02")
	if solver := firstGroup(t, session.Scene(), "island:Flag").Sim().Def().Solver; solver != sim.Natural {
		t.Errorf("its solver is %v", solver)
	}

	text, err := session.Document().Encode("flag.kazami.toml")
	must(t, err)
	if !strings.Contains(string(text), "[[model.cloth]]") || strings.Contains(string(text), "Flag_") {
		t.Errorf("it is saved as\n%s", text)
	}
	saved, err := document.Decode("flag.kazami.toml", text, nil)
	must(t, err)
	opened, err := engine.New(demos(), saved, engine.Options{})
	must(t, err)
	must(t, opened.RunTo(20))
	session.Seek(20)
	session.Wait()
	samePoses(t, "after a seek", posesOf(session.Scene()), posesOf(opened))

	edit("CLOTH_DELETE|island|Flag")
	if tuning := model().Tuning(); model().Rig() != bare || len(tuning.Groups)+len(tuning.Cloths) > 0 {
		t.Errorf("%+v is left", tuning)
	}
	session.Undo()
	session.Wait()
	if damping := firstGroup(t, session.Scene(), "island:Flag").Sim().Def().Settings.Damping; damping != 0.02 {
		t.Errorf("after an undo its damping is %v", damping)
	}
	session.Undo()
	session.Undo()
	if session.Wait(); model().Rig() != bare || session.Modified() {
		t.Error("undoing it all does not give the file's model")
	}
}

func TestClothThatCannotBeMadeChangesNothing(t *testing.T) {
	r := onIsland(t).to(0)
	tag := r.hero().Groups()[0].Tag()
	for text, want := range map[string][]string{
		"Flag|materials=flag":                  {`cloth "Flag"`, `unknown material "flag"`, "#1 to #19"},
		"Flag|materials=#1":                    {"#1", "island.pmd", "cannot sway"},
		"Flag|hold=0.5":                        {"names no materials"},
		"Red flag|materials=#19":               {"words joined by dots"},
		tag + "|materials=#19":                 {"has a group", "already"},
		"Flag|materials=#19|divisions=100":     {"not from 2 to 24"},
		"Flag|materials=#19|paint=0,0,0,-1,1":  {"radius above 0"},
		"Flag|materials=#19|pieces=100,100,10": {"is not there"},
	} {
		r.Post(parsed(t, "CLOTH_SET|island|"+text))
		wantError(t, r.Step(), want...)
	}
	if slices.ContainsFunc(r.hero().Groups(), func(g *engine.Group) bool { return g.Tag() == "Flag" }) || len(r.hero().Tuning().Cloths) > 0 {
		t.Error("something of it is left")
	}
}
