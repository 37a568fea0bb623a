package sim

import (
	"math"

	"github.com/kazami/kazami/rig"
)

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
	complianceNames  = []string{"Group", "Concrete", "Wood", "Leather", "Tendon", "Rubber", "Muscle", "Fat"}
	complianceValues = [...]float64{0, 4e-11, 1.6e-10, 1e-9, 2e-9, 1e-7, 2e-5, 1e-4}
)

// String returns the material's name.
func (c Compliance) String() string { return enumName(complianceNames, c) }

// ParseCompliance is the inverse of String, in any case.
func ParseCompliance(name string) (Compliance, error) {
	return parseEnum[Compliance]("compliance", complianceNames, name)
}

func (l Link) validate(skeleton *rig.Skeleton) error {
	var c checker
	c.bones("Link", skeleton, l.A, l.B)
	c.within("Compliance", float64(l.Compliance), 0, float64(Fat))
	c.size("Length", l.Length)
	c.size("Slack", l.Slack)
	return c.err
}

// tie is a link between two particles.
type tie struct {
	a, b                      int32
	length, slack, compliance float64
}

// relax runs XPBD passes over the ties, for a step of length h.
func relax(ties []tie, x []rig.Vec3, lambdas []float64, passes int, h float64) {
	lambdas = lambdas[:len(ties)]
	clear(lambdas)
	perSquaredStep := 1 / (h * h)
	for range passes {
		for i := range ties {
			t := &ties[i]
			a, b := x[t.a], x[t.b]
			span := b.Sub(a)
			squared := span.Dot(span)
			shortest, longest := t.length-t.slack, t.length+t.slack
			if squared == 0 || squared < longest*longest && (shortest <= 0 || squared > shortest*shortest) {
				continue
			}
			distance, wanted := math.Sqrt(squared), longest
			if distance < t.length {
				wanted = shortest
			}
			give := t.compliance * perSquaredStep
			share := (distance - wanted - give*lambdas[i]) / ((2 + give) * distance)
			shift := span.Scale(share)
			x[t.a], x[t.b] = a.Add(shift), b.Sub(shift)
			lambdas[i] += share * distance
		}
	}
}
