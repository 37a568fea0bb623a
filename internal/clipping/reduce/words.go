package reduce

import (
	"fmt"
	"strings"
)

// String returns the change in English, without its model.
func (c Change) String() string {
	if c.Value != Colliders {
		return fmt.Sprintf("%s: %s from %.3g to %.3g", c.Group, c.Value, c.From, c.To)
	}
	var parts []string
	for _, part := range c.Parts {
		parts = append(parts, part.String())
	}
	return fmt.Sprintf("%s: colliders of %s by %+.3g cm", c.Group, strings.Join(parts, " and "), c.To)
}
