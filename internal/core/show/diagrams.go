package show

import (
	"slices"
	"strings"

	"github.com/kazami/kazami/rig"
)

// Diagrams is a set of the overlays that draw a model's inner workings over the picture.
type Diagrams uint8

// The diagrams.
const (
	BonesDiagram Diagrams = 1 << iota
	PhysicsDiagram
	IKDiagram
)

var diagramNames = []string{"bones", "physics", "ik"}

// ParseDiagrams reads a comma-separated list of bones, physics and ik.
func ParseDiagrams(list string) (set Diagrams, err error) {
	for name := range strings.SplitSeq(list, ",") {
		name = strings.TrimSpace(name)
		if at := slices.Index(diagramNames, strings.ToLower(name)); at >= 0 {
			set |= 1 << at
		} else if name != "" {
			return 0, rig.UnknownName("overlay", name, diagramNames)
		}
	}
	return set, nil
}

// Names returns the words of the diagrams in the set.
func (d Diagrams) Names() []string {
	names := []string{}
	for i, name := range diagramNames {
		if d&(1<<i) != 0 {
			names = append(names, name)
		}
	}
	return names
}

// String returns the list that ParseDiagrams reads.
func (d Diagrams) String() string { return strings.Join(d.Names(), ",") }

// MarshalText is String.
func (d Diagrams) MarshalText() ([]byte, error) { return []byte(d.String()), nil }

// UnmarshalText is ParseDiagrams.
func (d *Diagrams) UnmarshalText(text []byte) (err error) {
	*d, err = ParseDiagrams(string(text))
	return err
}
