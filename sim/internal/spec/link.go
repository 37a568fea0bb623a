package spec

import "github.com/kazami/kazami/rig"

// Link holds two particles at a distance, as the weave of a skirt holds its columns.
// One whose ends are not both in the group does nothing.
type Link struct {
	A, B       int  // bones
	TipA, TipB bool // the end is the bone's tip
	Compliance Compliance
	Length     float64 // 0 is their distance at rest
	Slack      float64 // how far from Length they move freely; KawaiiPhysics has none
}

// Compliance is how readily a link gives.
type Compliance uint8

// The compliances, from the hardest.
const (
	GroupCompliance Compliance = iota // whichever the group names
	Concrete
	Wood
	Leather
	Tendon
	Rubber
	Muscle
	Fat
)

var (
	complianceNames = []string{"Group", "Concrete", "Wood", "Leather", "Tendon", "Rubber", "Muscle", "Fat"}
	// ComplianceValues are those of KawaiiPhysics, by Compliance.
	ComplianceValues = [...]float64{0, 4e-11, 1.6e-10, 1e-9, 2e-9, 1e-7, 2e-5, 1e-4}
)

// String returns the material's name.
func (c Compliance) String() string { return EnumName(complianceNames, c) }

// ParseCompliance is the inverse of String, in any case.
func ParseCompliance(name string) (Compliance, error) {
	return ParseEnum[Compliance]("compliance", complianceNames, name)
}

func (l Link) validate(skeleton *rig.Skeleton) error {
	var c Checker
	c.Bones("Link", skeleton, l.A, l.B)
	c.Within("Compliance", float64(l.Compliance), 0, float64(Fat))
	c.Size("Length", l.Length)
	c.Size("Slack", l.Slack)
	return c.Err
}
