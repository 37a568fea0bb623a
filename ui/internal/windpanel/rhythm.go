//go:build !headless

package windpanel

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/kazami/kazami/internal/core/arrange"
	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/internal/core/sound"
	"github.com/kazami/kazami/sim"
	"github.com/kazami/kazami/ui/internal/form"
	"github.com/kazami/kazami/ui/internal/kit"
)

// rhythm is the gusts that are about to be put on the beats.
type rhythm struct {
	Every    string  `choices:"Bar,Half,Beat" labels:"Bar|Second beat|Beat" label:"On every"`
	Strength float64 `range:"0,100" slider:"0,20" unit:"m/s" digits:"1" label:"Peak strength"`
	From     float64 `range:"0,86400" unit:"s" label:"From" help:"The range starts as the loop, or else as the whole song."`
	To       float64 `range:"0,86400" unit:"s" label:"To"`

	proposed [2]float64 `toml:"-"` // the range that From and To last started from
}

// beatAlias starts the alias of each such gust.
const beatAlias = "Beat@"

func newRhythm() rhythm { return rhythm{Every: "Bar", Strength: 5} }

func (r *rhythm) draw(t target) {
	music := t.Session.Music()
	drawTempo(t.Context, music)
	if music.Tempo == 0 {
		return
	}
	end := float64(t.Scene().Length()) / message.StepsPerSecond
	if song, found := t.Scene().Music(); found {
		end = song.End
	}
	proposed := [2]float64{0, kit.Round(end, 2)}
	if from, to := t.Session.Loop(); to > from {
		proposed = [2]float64{float64(from) / message.StepsPerSecond, float64(to) / message.StepsPerSecond}
	}
	if proposed != r.proposed {
		r.From, r.To, r.proposed = proposed[0], proposed[1], proposed
	}
	f := form.Draft(t.Context, r)
	f.Rows("Every", "Strength")
	for _, key := range []string{"From", "To"} {
		row := f.Row(key)
		row.Slider.Max, row.Slider.Curved = max(end, proposed[1], 10), false
		row.Draw()
	}
	if kit.Toggle(kit.T("Put the gusts on the timeline"), false, -1) {
		r.put(t, music.Beats())
	}
	kit.Tooltip(kit.T("They replace those that were put in this range before."))
}

func drawTempo(c *kit.Context, music param.Music) {
	song, found := c.Scene().Music()
	if !found && music.Tempo == 0 {
		kit.Hint(kit.T("Drop a song on the window, or give a tempo."))
	}
	if form.Draft(c, &music).Rows("tempo") {
		c.Check(c.Session.SetMusic(music))
	}
	imgui.BeginDisabledV(!found)
	if kit.Toggle(kit.T("Find the tempo in the song"), false, -1) {
		var beats sound.Beats
		c.Background(kit.BaseName(music.File), func() error { beats = song.Clip.FindBeats(); return nil }, func() {
			if beats.Tempo == 0 {
				c.Notify(engine.LevelWarning, kit.T("The song has no steady beat. Tap it in the Music lane instead."))
			} else {
				c.Check(c.Session.SetMusic(c.Session.Music().At(beats)))
			}
		})
	}
	imgui.EndDisabled()
}

func (r *rhythm) put(t target, beats sound.Beats) {
	every := map[string]int{"Bar": sound.BeatsPerBar, "Half": 2, "Beat": 1}[r.Every]
	// It strikes quickly, so that hair moves on the beat, and is over before the next.
	duration := kit.Round(min(0.8*float64(every)*60/beats.Tempo, 1.4), 2)
	gust := sim.Gust{Strength: param.Round(r.Strength / param.MetresPerForce), Duration: duration, Rise: 0.06,
		Decay: kit.Round(0.65*duration, 2)}
	from, to := int(math.Round(r.From*message.StepsPerSecond)), int(math.Round(r.To*message.StepsPerSecond))
	gusts, err := arrange.OnBeats(beats, every, from, to, func(step int) message.Message {
		return message.New("GUST_START", slices.Concat([]string{t.selector, fmt.Sprint(beatAlias, step)}, gustArguments(gust))...)
	})
	if !t.Check(err) {
		return
	}
	timeline, earlier := t.Session.Timeline(), arrange.Selection{}
	for _, cue := range timeline.Cues {
		if m := cue.Message; cue.Step >= from && cue.Step < to && m.Type == "GUST_START" && m.Args[0] == t.selector &&
			strings.HasPrefix(m.Args[1], beatAlias) {
			earlier[arrange.CueItem(cue)] = true
		}
	}
	t.Session.EndEdit()
	if t.Check(t.Session.Arrange(kit.N("Gusts on the beat"), timeline.Replaced(earlier, t.Session.Numbered(gusts)))) {
		t.Notify(engine.LevelInfo, kit.Tf("Gusts put on the timeline: %d", len(gusts.Cues)))
	}
}
