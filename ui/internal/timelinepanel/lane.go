//go:build !headless

package timelinepanel

import (
	"math"

	"github.com/AllenDang/cimgui-go/imgui"
)

// lane is a row under the ruler.
type lane struct {
	Title  string  // translated
	Height float32 // on a display of ordinary density; 0 is one line
	Tools  func()  // draws widgets to its right; may be nil
	Draw   func(v laneView)
	add    func(step int) // what a double click does, if anything
}

// laneView is where a lane is drawn.
type laneView struct {
	timeScale
	Min, Max imgui.Vec2
	List     *imgui.DrawList
	Hovered  bool
}

// timeScale maps between steps and the screen.
type timeScale struct {
	Left, Width float32
	First, Span float64 // in steps
}

// X returns where a step is. Far outside the view it is cut short, so that it can be drawn to.
func (s timeScale) X(step float64) float32 {
	return s.Left + float32(math.Floor(min(max((step-s.First)/s.Span, -8), 8)*float64(s.Width)))
}

// Step returns the time at a place, with its fraction.
func (s timeScale) Step(x float32) float64 { return s.First + float64((x-s.Left)/s.Width)*s.Span }

// Steps returns how much time a length covers.
func (s timeScale) Steps(length float32) float64 { return float64(length/s.Width) * s.Span }
