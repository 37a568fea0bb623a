package message

import "github.com/kazami/kazami/internal/core/show"

// DiagramSwitch shows or hides overlays such as the bones.
type DiagramSwitch struct {
	Which show.Diagrams
	On    bool
}

// Message writes the switch.
func (d DiagramSwitch) Message() Message {
	if d.On {
		return New("OVERLAY", d.Which.String(), "ON")
	}
	return New("OVERLAY", d.Which.String(), "OFF")
}

func init() {
	define("OVERLAY|bones, physics or ik[|ON or OFF]", func(a *arguments) DiagramSwitch {
		which, err := show.ParseDiagrams(a.text("the overlay"))
		a.valid(err)
		return DiagramSwitch{which, a.flag("the switch", "ON", "OFF", true)}
	})
}
