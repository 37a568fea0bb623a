//go:build !headless

package timelinepanel

import (
	"math"
	"path/filepath"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/kazami/kazami/internal/core/arrange"
	"github.com/kazami/kazami/internal/core/asset"
	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/internal/core/sound"
	"github.com/kazami/kazami/ui/internal/form"
	"github.com/kazami/kazami/ui/internal/kit"
)

const musicLaneHeight = 44

func music(c *kit.Context) param.Music { return c.Session.Music() }

func changeMusic(c *kit.Context, change func(*param.Music)) {
	m := music(c)
	change(&m)
	c.Check(c.Session.SetMusic(m))
}

func (e *Editor) musicLane(c *kit.Context) lane {
	title := kit.T("Music")
	if file := music(c).File; file != "" {
		title = kit.Tf("Music: %s", filepath.Base(file))
	}
	if tempo := music(c).Tempo; tempo > 0 {
		title = kit.Tf("%s, %g BPM", title, tempo)
	}
	return lane{
		Title: title, Height: musicLaneHeight, Tools: func() { e.musicTools(c) }, Draw: func(v laneView) { e.paintMusic(c, v) },
		add: func(step int) { e.addMarker(c, step) },
	}
}

func (e *Editor) addMarker(c *kit.Context, step int) {
	e.add(c, kit.N("Add a marker"), arrange.Timeline{Markers: []arrange.Marker{{At: message.Time(step)}}})
}

func (e *Editor) paintMusic(c *kit.Context, v laneView) {
	markers := c.Session.Timeline().Markers
	if song, found := c.Scene().Music(); found {
		paintWaveform(v, song)
	} else if len(markers) == 0 {
		hint(v, kit.T("Drop a WAV, MP3, Ogg or FLAC file on the window."))
	}
	for i, marker := range markers {
		x := v.X(float64(marker.At))
		if x < v.Min.X || x > v.Max.X {
			continue
		}
		h := handle{item: arrange.MarkerItem(marker), step: int(marker.At), words: func() string { return markerWords(marker) }}
		color, size := kit.Caution, kit.Px(6)
		if e.selection[h.item] {
			color = selectedColor
		}
		h.low, h.high = imgui.Vec2{X: x - size, Y: v.Min.Y}, imgui.Vec2{X: x + size, Y: v.Min.Y + 3*size}
		e.handles = append(e.handles, h)
		v.List.AddTriangleFilled(h.low, imgui.Vec2{X: x + size, Y: v.Min.Y}, imgui.Vec2{X: x, Y: v.Min.Y + 2*size}, color.U32())
		limit := v.Max.X
		if i+1 < len(markers) {
			limit = v.X(float64(markers[i+1].At)) - size
		}
		caption(v, imgui.Vec2{X: x + size, Y: v.Min.Y}, limit, color, func() string { return marker.Name })
	}
}

func paintWaveform(v laneView, song sound.Voice) {
	color := kit.Color(0x5f7fa8ff)
	if song.Volume == 0 {
		color = kit.Rule
	}
	ink, middle := color.U32(), whole((v.Min.Y+v.Max.Y)/2)
	scale := (middle - v.Min.Y - kit.Px(2)) / float32(max(song.Clip.Peak(0, song.Clip.Duration()), 0.01))
	end := min(v.X(song.End*message.StepsPerSecond), v.Max.X)
	for x := max(v.X(song.Start*message.StepsPerSecond), v.Min.X); x < end; x++ {
		half := float32(song.Clip.Peak(seconds(v.Step(x))-song.Start, seconds(v.Step(x+1))-song.Start)) * scale
		v.List.AddRectFilled(imgui.Vec2{X: x, Y: middle - half}, imgui.Vec2{X: x + 1, Y: middle + half + 1}, ink)
	}
}

// paintBeats draws every beat, or where they would crowd every fourth or sixteenth.
func (e *Editor) paintBeats(c *kit.Context, list *imgui.DrawList, area imgui.Rect) {
	const bar = sound.BeatsPerBar
	beats := music(c).Beats()
	if beats.Tempo == 0 {
		return
	}
	every := 1
	for float64(every)*60/beats.Tempo < seconds(e.scale.Steps(kit.Px(7))) {
		every *= bar
	}
	for beat := (beats.Nearest(seconds(e.scale.First))/every - 1) * every; ; beat += every {
		x, color := e.scale.X(beats.Time(beat)*message.StepsPerSecond), kit.Rule.Alpha(0.45)
		if x > area.Max.X {
			return
		} else if beat%(bar*every) == 0 {
			color = kit.Rule
		}
		list.AddRectFilled(imgui.Vec2{X: x, Y: area.Min.Y}, imgui.Vec2{X: x + 1, Y: area.Max.Y}, color.U32())
	}
}

func (e *Editor) paintMarkerLines(c *kit.Context, list *imgui.DrawList, area imgui.Rect) {
	var drawn crowd
	for _, marker := range c.Session.Timeline().Markers {
		if x := e.x(int(marker.At)); x >= area.Min.X && x <= area.Max.X && drawn.admits(x) {
			list.AddRectFilled(imgui.Vec2{X: x, Y: area.Min.Y}, imgui.Vec2{X: x + 1, Y: area.Max.Y}, kit.Caution.Alpha(0.4).U32())
		}
	}
}

// tap sets the tempo from the taps so far, which are undone together.
func (e *Editor) tap(c *kit.Context) {
	if c.Session.Paused() {
		c.Notify(engine.LevelInfo, kit.T("Play the scene, and tap on each beat."))
		return
	}
	if beats := e.tapper.Tap(c.Session.Seconds()); beats.Tempo > 0 {
		e.Open = true
		if math.Abs(beats.Tempo-math.Round(beats.Tempo)) < 0.4 { // most songs have a whole tempo
			beats = beats.Retimed(math.Round(beats.Tempo), c.Session.Seconds())
		}
		changeMusic(c, func(m *param.Music) { m.Tempo, m.Beat = kit.Round(beats.Tempo, 2), kit.Round(beats.First-m.Offset, 3) })
	}
}

func (e *Editor) musicTools(c *kit.Context) {
	m, icon := music(c), kit.IconSpeaker
	if m.Mute {
		icon = kit.IconMuted
	}
	if kit.IconButton(icon, kit.T("Mute the music"), m.Mute) {
		changeMusic(c, func(m *param.Music) { m.Mute = !m.Mute })
	}
	imgui.SameLine()
	kit.Button(kit.T("Tap"))
	if imgui.IsItemActivated() { // on the press, not the release
		e.tap(c)
	}
	kit.Tooltip(kit.T("Tap on each beat while the scene plays, to set the tempo."), kit.Tf("Key: %c", tapKey))
	imgui.SameLine()
	if kit.IconButton(kit.IconMore, kit.T("Music settings"), false) {
		imgui.OpenPopupStr("music")
	}
	imgui.SetNextWindowPosV(imgui.Vec2{X: imgui.ItemRectMax().X, Y: imgui.ItemRectMin().Y}, imgui.CondAppearing, imgui.Vec2{X: 1, Y: 1})
	imgui.SetNextWindowSize(imgui.Vec2{X: kit.Px(360)})
	if imgui.BeginPopup("music") {
		imgui.PushStyleVarY(imgui.StyleVarFramePadding, kit.Px(2))
		imgui.PushStyleVarX(imgui.StyleVarItemSpacing, kit.Px(6))
		musicSettings(c)
		imgui.PopStyleVarV(2)
		imgui.EndPopup()
	}
}

func musicSettings(c *kit.Context) {
	m := music(c)
	switch kit.Segmented("file", []string{kit.T("Choose a song…"), kit.T("Remove the song")}, -1) {
	case 0:
		imgui.CloseCurrentPopup()
		c.Browse(kit.FileRequest{Title: kit.T("Choose a song"), Extensions: sound.Extensions}, func(path string) {
			path = filepath.ToSlash(path)
			var beats sound.Beats
			loader := asset.Loader{Cache: c.Session.Cache()}
			load := func() (err error) { beats, err = loader.Beats(path); return err }
			c.Background(filepath.Base(path), load, func() {
				changeMusic(c, func(m *param.Music) {
					m.File = path
					if beats.Tempo > 0 {
						*m = m.At(beats)
					}
				})
			})
		})
	case 1:
		changeMusic(c, func(m *param.Music) { m.File = "" })
	}
	m.Volume = new(param.Or(m.Volume, 1))
	changed := form.Draft(c, &m).All()
	if kit.Toggle(kit.T("A bar starts at the playhead"), false, -1) {
		m.Beat, changed = kit.Round(seconds(float64(c.Session.Now()))-m.Offset, 3), true
	}
	if *m.Volume == 1 {
		m.Volume = nil
	}
	if changed {
		changeMusic(c, func(old *param.Music) { *old = m })
	}
}
