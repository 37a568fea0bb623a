//go:build !headless

package kit

import "github.com/AllenDang/cimgui-go/imgui"

// Lane is a panel that also has a row on the timeline.
type Lane interface {
	// LaneTitle is translated, and empty while the lane has nothing to show.
	LaneTitle() string
	// DrawLane paints the row and takes its mouse.
	DrawLane(c *Context, strip Strip)
}

// Strip is a row of the timeline.
type Strip struct {
	Min, Max imgui.Vec2
	X        func(step int) float32
	StepAt   func(x float32) int
}
