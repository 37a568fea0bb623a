package workspace

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/kazami/kazami/assets"
	"github.com/kazami/kazami/internal/app/capture"
	"github.com/kazami/kazami/internal/core/document"
	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/ui/host"
)

// user polls a workspace as the window does, on a clock that makes chores due each time.
type user struct {
	*Workspace
	t     *testing.T
	clock time.Time
	state host.State
	heard []string
}

const configFolder = "config"

// studioFolder makes the working folder one that holds the demos' files.
func studioFolder(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.CopyFS(".", assets.Demos()))
}

func must(t *testing.T, err error) {
	if t.Helper(); err != nil {
		t.Fatal(err)
	}
}

func start(t *testing.T, inputs ...string) *user {
	t.Helper()
	w, err := New(Options{Source: capture.Source{Inputs: inputs}, Folder: absolute(configFolder)})
	must(t, err)
	t.Cleanup(func() { _ = w.Close(false) })
	u := &user{Workspace: w, t: t, clock: time.Now()}
	u.settle()
	must(t, u.state.Failure)
	return u
}

func (u *user) until(what string, done func() bool) {
	u.t.Helper()
	for limit := time.Now().Add(2 * time.Minute); ; time.Sleep(5 * time.Millisecond) {
		u.clock = u.clock.Add(choreInterval)
		u.state = u.Poll(u.clock)
		for _, notice := range u.state.Notices {
			u.heard = append(u.heard, fmt.Sprintf(notice.Format, notice.Subject))
		}
		if done() {
			u.writer.flush()
			u.session.Wait()
			return
		}
		if time.Now().After(limit) {
			u.t.Fatalf("gave up waiting for %s, having heard %q", what, u.heard)
		}
	}
}

func (u *user) settle() { u.until("the jobs", func() bool { return len(u.state.Jobs) == 0 }) }

// hear waits for a notice, and forgets all up to now.
func (u *user) hear(part string) {
	u.t.Helper()
	u.until(part, func() bool { return strings.Contains(strings.Join(u.heard, "\n"), part) })
	u.heard = nil
}

func (u *user) storm() { must(u.t, u.session.Edit(message.New("WIND_PRESET", "*", "Storm"))) }

func (u *user) play(steps int) {
	for goal := u.session.Now() + steps; u.session.Now() < goal; {
		u.session.StepOnce()
	}
}

func samePose(a, b *engine.Scene) bool {
	return reflect.DeepEqual(a.Models()[0].Pose().World, b.Models()[0].Pose().World)
}

func TestAFailedOpenLeavesTheScene(t *testing.T) {
	studioFolder(t)
	u := start(t, "mascot.pmd")
	before := u.session
	must(t, os.WriteFile("cut.pmd", []byte(contentOf("mascot.pmd")[:5000]), 0o644))
	u.Open("cut.pmd")
	u.hear("cut.pmd: ")
	u.Add("mascot", "walk.vmd", "cut.pmd")
	if u.hear("cut.pmd: "); u.session != before || u.session.Modified() || len(u.Settings().Recent) != 1 {
		t.Errorf("the scene or the recent list %q changed", u.Settings().Recent)
	}
}

func TestTheLastOpenWins(t *testing.T) {
	studioFolder(t)
	u := start(t)
	u.Open("mascot.pmd")
	u.Open("demo:ik-claw")
	if u.settle(); u.state.Name != "demo:ik-claw" {
		t.Errorf("%q is open", u.state.Name)
	}
}

func TestEditsMadeWhileLoadingAreOffered(t *testing.T) {
	studioFolder(t)
	u := start(t, "mascot.pmd")
	u.Open("demo:ik-claw")
	u.storm()
	if u.settle(); len(u.state.Drafts) != 1 || u.state.Drafts[0].Name != "mascot.pmd" {
		t.Errorf("the drafts are %v", u.state.Drafts)
	}
}

func TestSaving(t *testing.T) {
	studioFolder(t)
	u := start(t, "mascot.pmd", "walk.vmd")
	u.storm()
	model := contentOf("mascot.pmd")
	must(t, os.Mkdir("folder.kazami.toml", 0o755))
	refused := []string{"mascot.pmd", "missing/a.kazami.toml", "folder.kazami.toml"}
	if os.Symlink("mascot.pmd", "link.kazami.toml") == nil {
		refused = append(refused, "link.kazami.toml")
	}
	for _, path := range refused {
		if err := u.Save(path); err == nil || !u.session.Modified() {
			t.Errorf("saving as %s gave %v", path, err)
		}
	}
	for _, path := range []string{"mascot.pmd", "wave.vmd", "mascot_hair.png", "wind.kazami.toml"} {
		if u.WriteFile(path, nil) == nil {
			t.Errorf("%s was written over", path)
		}
	}
	if contentOf("mascot.pmd") != model {
		t.Fatal("the model was written to")
	}

	must(t, u.Save("hero.kazami.toml"))
	if u.settle(); u.session.Modified() || u.state.Path != "hero.kazami.toml" || u.ChangedElsewhere() {
		t.Errorf("after saving the state is %+v", u.state)
	}
	if again := start(t, "hero.kazami.toml"); !document.Same(again.session.Document(), u.session.Document()) {
		t.Error("the saved scene opens as another")
	}
}

func TestADraftKeepsTheTake(t *testing.T) {
	studioFolder(t)
	first := start(t, "wind.kazami.toml")
	must(t, first.session.Send(message.New("GUST_START", "*", "a", "9", "1", "0", "0")))
	first.settle()
	first.drafts.release()
	first.drafts = drafts{}
	heir := start(t)
	heir.Recover(heir.state.Drafts[0].ID)
	if heir.settle(); len(heir.session.Cues()) != 0 || len(heir.session.UnsavedTake()) != 1 {
		t.Errorf("recovered the cues %v and the take %v", heir.session.Cues(), heir.session.UnsavedTake())
	}
}

func TestDrafts(t *testing.T) {
	studioFolder(t)
	first := start(t, "wind.kazami.toml")
	first.storm()
	first.settle()
	want, err := first.session.Document().Encode("a.kazami.toml")
	must(t, err)
	if second := start(t); len(second.state.Drafts) != 0 {
		t.Fatal("a running program's draft was offered")
	}

	first.drafts.release() // as the system does for a program that is killed
	first.drafts = drafts{}
	heir, rival := start(t), start(t)
	if len(heir.state.Drafts) != 1 || len(rival.state.Drafts) != 0 {
		t.Fatalf("the draft was offered as %v and %v", heir.state.Drafts, rival.state.Drafts)
	}
	heir.DropDraft(heir.state.Drafts[0].ID, false)
	heir = start(t)
	heir.Recover(heir.state.Drafts[0].ID)
	heir.settle()
	got, err := heir.session.Document().Encode("a.kazami.toml")
	if must(t, err); !bytes.Equal(got, want) || !heir.session.Modified() || heir.state.Path != absolute("wind.kazami.toml") {
		t.Errorf("recovered %+v:\n%s", heir.state, got)
	}
	must(t, heir.Save(heir.state.Path))
	must(t, heir.Close(true))
	if left, _ := os.ReadDir(filepath.Join(configFolder, "drafts")); len(left) > 0 {
		t.Errorf("%v are left after saving", left)
	}
}

// saveByRename writes a file as most editors do.
func saveByRename(t *testing.T, name, content string) {
	must(t, os.WriteFile(name+"~", []byte(content), 0o644))
	must(t, os.Rename(name+"~", name))
}

func TestAChangedMotionIsReloaded(t *testing.T) {
	studioFolder(t)
	u := start(t, "mascot.pmd", "walk.vmd")
	u.storm()
	u.play(20)
	camera := engine.Camera{Distance: 33, FieldOfView: 20}
	u.session.Look(camera)
	length := func() float64 { return u.session.Scene().Models()[0].Mixer().Layer(0).Length }
	walk, idle := length(), contentOf("idle.vmd")

	must(t, os.WriteFile("walk.vmd", []byte(idle[:len(idle)/3]), 0o644))
	if u.hear("The last good version stays"); length() != walk {
		t.Error("a half-written motion replaced the good one")
	}
	saveByRename(t, "walk.vmd", idle)
	if u.hear("Reloaded walk.vmd"); length() == walk || u.session.Now() != 20 || u.session.Camera() != camera || !u.session.Modified() {
		t.Error("the reload did not keep the time, the camera and the tuning around a new motion")
	}
}

func TestAChangedSceneIsReloadedUnlessEdited(t *testing.T) {
	studioFolder(t)
	text := func(seed int) string {
		return fmt.Sprintf("version = 1\nseed = %d\n[[model]]\nalias = 'a'\nfile = 'mascot.pmd'\n", seed)
	}
	saveByRename(t, "a.kazami.toml", text(1))
	u := start(t, "a.kazami.toml")
	for _, c := range []struct {
		edit          bool
		content, says string
	}{
		{false, text(2), "Reloaded a.kazami.toml"},
		{false, "version = 1\n[[model", "The last good version stays"},
		{true, text(3), "Your unsaved edits are kept"},
	} {
		if c.edit {
			u.storm()
		}
		saveByRename(t, "a.kazami.toml", c.content)
		if u.hear(c.says); u.session.Document().Seed != 2 || u.session.Modified() != c.edit {
			t.Fatalf("after %q the seed is %d", c.says, u.session.Document().Seed)
		}
	}
	if !u.ChangedElsewhere() {
		t.Error("saving would silently replace the other program's work")
	}
}

func TestARecordingOverEditsReplays(t *testing.T) {
	studioFolder(t)
	u := start(t, "mascot.pmd", "walk.vmd")
	u.storm()
	u.play(10)
	must(t, u.Record("take.cues"))
	must(t, u.session.Edit(message.New("WIND_SET", "*", "WindDirection=0,0,1")))
	must(t, u.session.Send(message.New("MOTION_ADD", "mascot", "wave", "wave.vmd", "PART")))
	u.play(30)
	u.settle()

	cues, err := message.ParseCues("take.cues", []byte(contentOf("take.cues")))
	must(t, err)
	replay, err := capture.Source{Inputs: []string{"take.kazami.toml"}, Cues: cues}.Open(capture.NewCache(), engine.Options{})
	must(t, err)
	if must(t, replay.RunTo(40)); len(cues) != 2 || !samePose(replay, u.session.Scene()) {
		t.Errorf("the replay of %v differs", cues)
	}
}

func TestATuningIsAppliedWithoutItsModel(t *testing.T) {
	studioFolder(t)
	saveByRename(t, "other.kazami.toml", "version = 1\n[[model]]\nalias = 'b'\nfile = 'gone.pmx'\n"+
		"[[model.group]]\ntag = 'Skirt'\nDamping = 0.77\n[[model.morph]]\nname = 'none such'\nweight = 1\n")
	u := start(t, "mascot.pmd")
	u.ApplyTuning("mascot", "other.kazami.toml")
	u.hear("none such")
	if groups := u.session.Document().Models[0].Groups; len(groups) == 0 || *groups[0].Damping != 0.77 {
		t.Errorf("the groups are %+v", groups)
	}
}

func TestSettings(t *testing.T) {
	studioFolder(t)
	t.Setenv("LC_ALL", "C")
	u := start(t, "mascot.pmd", "walk.vmd")
	u.Settings().Japanese, u.Settings().Layout = true, "[Window][a]\nPos=1,2\n"
	must(t, u.Close(false))
	want := [][]string{{absolute("mascot.pmd"), absolute("walk.vmd")}}
	if got := start(t, "demo:ik-claw").Settings(); !got.Japanese || got.Layout != u.Settings().Layout || !slices.EqualFunc(got.Recent, want, slices.Equal) {
		t.Errorf("the next run has %+v", got)
	}
	saveByRename(t, filepath.Join(configFolder, "settings.toml"), "width = 5\nrecent = [[")
	if got := start(t).Settings(); got.Width != 0 {
		t.Errorf("a damaged file gave %+v", got)
	}
}
