package scene_test

import (
	"fmt"
	"io/fs"
	"runtime"
	"slices"
	"testing"

	"github.com/kazami/kazami/assets"
	"github.com/kazami/kazami/internal/core/asset"
	"github.com/kazami/kazami/loaders"
	"github.com/kazami/kazami/scene"
)

// busyCues keep every kind of changing state in play.
var busyCues = []string{
	"0 WIND_PRESET|*|Storm",
	"2 MODEL_ADD|twin|" + mascot + "|10,0,0|0,90,0",
	"3 MODEL_ADD|doll|" + mascot + "|0,1,0|0,0,0|ON|mascot|頭",
	"4 SHARED_WIND_SET|Default|Model=twin|Preset=Strong",
	"5 NOTIFY_SET|mascot|puff|Frame=8|Strength=20|Duration=1",
	"5 NOTIFY_SET|mascot|limp|Kind=Range|Frame=10|EndFrame=20|Stiffness=0.2",
	"10 MOTION_ADD|mascot|greet|" + wave + "|PART",
	"12 MOTION_ACCELERATE|mascot|base|2|1",
	"15 GUST_START|*|g|30|1|0.2|0.4",
	"16 FORCE_START|mascot|f|1|Vector=0,5,0|RandomForceScaleRange=0,2",
	"17 MULTIPLIER_START|*:Hair|m|1|0.2|0.2|Damping=3",
	"18 SHARED_GUST_START|*|20|1|0.1|0.5",
	"20 MOVE_START|twin|0,0,10|GLOBAL|8",
	"22 MODEL_BINDFACE|mascot|" + blink + "|1|0.7",
	"25 IK_WEIGHT|mascot|" + legIK + "|0|0.6",
	"28 TIMER_START|t|0.5",
	"45 GUST_STOP|*|g|0.3",
	"50 MODEL_DELETE|doll",
	"60 GROUP_SET|*:Skirt|Interval=3",
}

func TestRestoringASnapshotGivesTheSamePoses(t *testing.T) {
	want := posesOf(walking(t, busyCues...).to(100).Scene)
	for _, step := range []int{-1, 0, 19, 30, 55, 70} {
		r := walking(t, busyCues...).to(step)
		snapshot := r.Snapshot()
		for again := range 3 {
			samePoses(t, fmt.Sprint("run ", again, " from step ", step), posesOf(r.to(100).Scene), want)
			r.Restore(snapshot)
		}
	}
}

func crowd(tb testing.TB, count int) *run {
	return start(tb, demos(), slices.Repeat([]string{mascot, walk}, count),
		"0 SHARED_WIND_SET|Default|Preset=Storm", "0 GUST_START|*|g|20|1|0.1|0.1", "0 MODEL_ADD|hat|"+mascot+"|0,1,0|0,0,0|ON|mascot|頭")
}

func TestThreadsDoNotChangeTheResult(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	want := posesOf(crowd(t, 16).to(20).Scene)
	runtime.GOMAXPROCS(4)
	samePoses(t, "four threads", posesOf(crowd(t, 16).to(20).Scene), want)
}

func TestAStepAllocatesNothing(t *testing.T) {
	if testing.Short() {
		t.Skip("short runs are for the race detector, under which Go allocates differently")
	}
	for name, r := range map[string]*run{"busy": walking(t, append(busyCues[:6:6], "9 IK_WEIGHT|mascot|"+legIK+"|0|60")...), "crowd": crowd(t, 16)} {
		s := r.Fork(r.to(130).Snapshot())
		must(t, s.RunTo(260)) // a restored scene grows its buffers again
		// The average is rounded down: runs are long so that nothing hides, and two since the runtime may allocate once by itself.
		if allocations := testing.AllocsPerRun(2, func() { _ = s.RunTo(s.Now() + 60) }); allocations != 0 {
			t.Errorf("%s: %v allocations in 60 steps", name, allocations)
		}
	}
}

// slowFiles holds every read until it is released.
type slowFiles struct {
	loaders.Files
	gate chan struct{}
}

func (f slowFiles) ReadFile(name string) ([]byte, error) {
	if name == wave {
		<-f.gate
	}
	return f.Files.ReadFile(name)
}

func (f slowFiles) ReadDir(name string) ([]fs.DirEntry, error) { return f.Files.ReadDir(name) }

func TestSceneTimeWaitsForALoad(t *testing.T) {
	files := slowFiles{asset.WithDemos(loaders.Disk{}, assets.Demos()), make(chan struct{})}
	lines := []string{"5 GUST_START|*|g|20|1|0.1|0.1", "5 MOTION_ADD|mascot|greet|" + wave}
	cache := scene.NewCache(files)
	r := start(t, cache, []string{mascot, walk}, lines...).to(4)
	for range 10 {
		if done, err := r.TryStep(); done || err != nil || r.Now() != 4 {
			t.Fatalf("step %d ran (%v, %v) without its file", r.Now(), done, err)
		}
	}
	if loading, _ := cache.Loading(); !slices.Equal(loading, []string{wave}) {
		t.Errorf("loading %v", loading)
	}
	close(files.gate)
	samePoses(t, "after the wait", posesOf(r.to(30).Scene), posesOf(walking(t, lines...).to(30).Scene))
}

func TestSeedChangesOnlyTheNoise(t *testing.T) {
	with := func(seed int, preset string) *scene.Scene {
		doc, err := scene.Open(demos(), mascot)
		must(t, err)
		doc.Seed = seed
		s, err := scene.New(demos(), doc, scene.Options{NoTextures: true, Cues: cues(t, "0 "+preset)})
		must(t, err)
		must(t, s.RunTo(30))
		return s
	}
	samePoses(t, "a steady wind", posesOf(with(1, "WIND_SET|*|ConstantForce=9")), posesOf(with(2, "WIND_SET|*|ConstantForce=9")))
	if slices.Equal(posesOf(with(1, "WIND_PRESET|*|Storm")), posesOf(with(2, "WIND_PRESET|*|Storm"))) {
		t.Error("the seed does not reach the wind")
	}
}

func benchmarkSteps(b *testing.B, r *run) {
	s := r.Fork(r.to(0).Snapshot())
	must(b, s.RunTo(scene.StepsPerSecond)) // past the blend at the start, with the buffers grown
	b.ReportAllocs()
	for b.Loop() {
		must(b, s.Step())
	}
}

func BenchmarkModels(b *testing.B) {
	for _, count := range []int{1, 10, 100, 200} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			benchmarkSteps(b, start(b, demos(), slices.Repeat([]string{mascot, walk}, count), "0 WIND_PRESET|*|Storm"))
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*count), "ns/model")
		})
	}
}

// BenchmarkHour reports the heap after each half of an hour in which models and motions come and go.
func BenchmarkHour(b *testing.B) {
	script := texts{"churn.fst": "0 0:\n" +
		"  <eps> MODEL_ADD|guest|" + mascot + "\n  <eps> MOTION_ADD|guest|greet|" + wave + "\n  <eps> GUST_START|*|g|20|1|0.1|0.1\n" +
		"  MOTION_EVENT_DELETE|guest|greet MODEL_DELETE|guest\n  MODEL_EVENT_DELETE|guest <eps>\n"}
	for b.Loop() {
		session := open(b, script.cache(), mascot, walk, "churn.fst")
		for _, unit := range []string{"MB-at-30min", "MB-at-60min"} {
			play(session, 30*60*scene.StepsPerSecond)
			var memory runtime.MemStats
			runtime.GC()
			runtime.ReadMemStats(&memory)
			b.ReportMetric(float64(memory.HeapAlloc)/1e6, unit)
		}
		runtime.KeepAlive(session)
	}
}
