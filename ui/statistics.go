//go:build !headless

package ui

import (
	"fmt"
	"os"
	"runtime/metrics"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/render"
	"github.com/kazami/kazami/ui/internal/kit"
)

// statistics is the panel of where the time goes. It averages over half a second, so that it can be read.
type statistics struct {
	since   time.Time
	frames  int
	drawing time.Duration

	steps             engine.Timings // of the last period that had any
	perFrame          time.Duration
	rate              float64
	objects           int
	renderer          string
	heap, residentSet uint64
}

func (*statistics) ID() string    { return "statistics" }
func (*statistics) Title() string { return kit.T("Statistics") }

func (s *statistics) drew(took time.Duration, renderer *render.Renderer) {
	s.frames, s.drawing = s.frames+1, s.drawing+took
	s.objects, s.renderer = renderer.Objects(), renderer.Name()
}

func (s *statistics) measure(c *kit.Context) {
	period := time.Since(s.since)
	if period < 500*time.Millisecond {
		return
	}
	if timings := c.Scene().Timings(); timings.Steps > 0 {
		s.steps = timings
	}
	if s.frames > 0 && !c.Session.Paused() {
		s.perFrame, s.rate = s.drawing/time.Duration(s.frames), float64(s.frames)/period.Seconds()
	}
	s.since, s.frames, s.drawing = time.Now(), 0, 0
	sample := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
	metrics.Read(sample)
	s.heap, s.residentSet = sample[0].Value.Uint64(), residentBytes()
}

// residentBytes is 0 on systems other than Linux.
func residentBytes() uint64 {
	var size, pages uint64
	data, _ := os.ReadFile("/proc/self/statm")
	_, _ = fmt.Sscan(string(data), &size, &pages)
	return pages * uint64(os.Getpagesize())
}

func (s *statistics) Draw(c *kit.Context) {
	s.measure(c)
	perStep := func(total time.Duration) string {
		return fmt.Sprintf("%.1f µs", total.Seconds()*1e6/float64(max(s.steps.Steps, 1)))
	}
	megabytes := func(bytes uint64) string { return fmt.Sprintf("%d MB", bytes/1e6) }
	t := s.steps
	step := [][2]string{
		{kit.T("Messages and scripts"), perStep(t.Messages)},
		{kit.T("Motion layers"), perStep(t.Sampling)},
		{kit.T("Bones and IK"), perStep(t.Bones)},
		{kit.T("Chains and wind"), perStep(t.Physics)},
		{kit.T("Whole step"), perStep(t.Messages + t.Sampling + t.Bones + t.Physics)},
	}
	frame := [][2]string{
		{kit.T("Frames a second"), fmt.Sprintf("%.0f", s.rate)},
		{kit.T("Drawing the scene"), fmt.Sprintf("%.1f ms", s.perFrame.Seconds()*1e3)},
		{kit.T("OpenGL objects"), fmt.Sprint(s.objects)},
		{kit.T("Go heap"), megabytes(s.heap)},
	}
	if s.residentSet > 0 {
		frame = append(frame, [2]string{kit.T("Resident memory"), megabytes(s.residentSet)})
	}
	if imgui.BeginTableV("figures", 1+number(imgui.ContentRegionAvail().X > kit.Px(440)), imgui.TableFlagsBordersInnerV, imgui.Vec2{}, 0) {
		figures(step)
		figures(frame)
		imgui.EndTable()
	}
	kit.Clipped(kit.Faint, s.renderer)
}

func figures(rows [][2]string) {
	imgui.TableNextColumn()
	for _, row := range rows {
		kit.Colored(kit.Faint, row[0])
		alignRight(kit.TextWidth(row[1]) + kit.Px(6))
		kit.Text(row[1])
	}
}
