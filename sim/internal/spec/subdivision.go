package spec

// Subdivision adds particles, so that a limb cannot slip between those of a skirt. Only Kawaii reads it.
type Subdivision struct {
	Bones     int  // particles inserted along each bone
	Simulated bool // they feel forces; otherwise they are put between their ends, and only collide
	ByRadius  bool // Bones is a minimum, and more are inserted until their spheres touch

	Links    int     // proxies along each link whose ends do not touch
	Feedback float64 // how much of the push on a proxy reaches the link's ends
}

const (
	mostSubdivisions = 10
	// MostByRadius bounds the particles that ByRadius puts on one bone.
	MostByRadius = 50
)

func (c *Checker) subdivision(s Subdivision) {
	c.Within("BoneSubdivisionCount", float64(s.Bones), 0, mostSubdivisions)
	c.Within("BoneConstraintSubdivisionCount", float64(s.Links), 0, mostSubdivisions)
	c.Within("BoneConstraintSubdivisionFeedbackScale", s.Feedback, 0, 2)
}
