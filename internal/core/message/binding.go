package message

import "github.com/kazami/kazami/internal/core/param"

// BindFace holds a morph at a weight, or with Unbind lets it go. With a Range it goes from Weight to High.
type BindFace struct {
	Model, Morph          string
	Weight, High, Seconds float64
	Range                 *Range
	Unbind                bool
}

// BindBone holds a bone in a pose, or with Unbind lets it go. With a Range it goes from that to the high pose.
type BindBone struct {
	Model, Bone                string
	Position, Rotation         param.Vector
	HighPosition, HighRotation param.Vector
	Range                      *Range
	Unbind                     bool
}

// Range makes a binding follow a global as that goes from Min to Max.
type Range struct {
	Key      string
	Min, Max float64
}

// Share returns how far a value is through the range, from 0 to 1.
func (r *Range) Share(value float64) float64 {
	switch {
	case value > r.Max:
		return 1
	case value > r.Min:
		return (value - r.Min) / (r.Max - r.Min)
	}
	return 0
}

func init() {
	define("MODEL_BINDFACE|model|morph|weight[|seconds] or MODEL_BINDFACE|key|min|max|model|morph|weight|weight", func(a *arguments) BindFace {
		bind := BindFace{Range: a.rangeOf(7), Model: a.model(), Morph: a.text("the morph"), Weight: a.number("the weight")}
		if bind.Range != nil {
			bind.High = a.number("the second weight")
		}
		bind.Seconds = a.numberOr("the seconds", 0)
		return bind
	})
	define("MODEL_UNBINDFACE|model|morph", func(a *arguments) BindFace {
		return BindFace{Model: a.model(), Morph: a.text("the morph"), Unbind: true}
	})
	define("MODEL_BINDBONE|model|bone|x,y,z|rx,ry,rz or MODEL_BINDBONE|key|min|max|model|bone|x,y,z|rx,ry,rz|x,y,z|rx,ry,rz", func(a *arguments) BindBone {
		bind := BindBone{Range: a.rangeOf(9), Model: a.model(), Bone: a.text("the bone"), Position: a.vector("the position"), Rotation: a.vector("the rotation")}
		if bind.Range != nil {
			bind.HighPosition, bind.HighRotation = a.vector("the second position"), a.vector("the second rotation")
		}
		return bind
	})
	define("MODEL_UNBINDBONE|model|bone", func(a *arguments) BindBone {
		return BindBone{Model: a.model(), Bone: a.text("the bone"), Unbind: true}
	})
}

// rangeOf reads a range if the message has that many arguments.
func (a *arguments) rangeOf(count int) *Range {
	if len(a.list) != count {
		return nil
	}
	return &Range{a.text("the key"), a.number("the minimum"), a.number("the maximum")}
}
