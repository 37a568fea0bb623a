package derive

import (
	"cmp"
	"slices"

	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/sim/internal/chains"
	"github.com/kazami/kazami/sim/internal/garment"
	"github.com/kazami/kazami/sim/internal/spec"
)

// derivedDef returns what every derived group starts from.
func derivedDef(tag string) spec.GroupDef {
	def, wind := spec.DefaultGroupDef(), spec.DefaultWind()
	wind.Source = spec.Auto
	def.Tag, def.Winds, def.Gravity = tag, []spec.Wind{wind}, rig.Vec3{Y: -spec.EarthGravity}
	def.WorldCollision, def.LinkTips = true, false
	// Seven seconds settle the longest hair. They are also one swell of Storm, whose clock runs meanwhile,
	// so that it does not start in its lull.
	def.WarmUp = 420
	def.PassesAfter = 0 // colliders have the last word
	def.CutDistance, def.CutAngle = 4, 12
	return def
}

// survey is what has been found out about a model. Lengths are centimetres.
type survey struct {
	model  *rig.Model
	bones  []rig.Bone
	height float64
	bodyOf []*rig.Body // by bone: its first moving body
	used   []bool      // by bone: it or a bone below it moves vertices or is inherited from

	all     *chains.Plan // of every chain at once
	strands []*strand
	seams   []seam
	solids  []solid
}

// strand is one chain of the survey's plan.
type strand struct {
	chains.Span
	root     int
	kind     garment.Kind
	unnamed  bool       // its kind is a guess from its place
	length   float64    // to the farthest tip
	segments int        // on the way there
	flare    float64    // the angle from straight down to that tip
	long     bool       // enough for gravity to shape it
	sheet    *strand    // one that it is linked with, leading to the one that stands for them all
	cloth    *rig.Cloth // that it was generated for, or nil
}

func byLength(a, b *strand) int { return cmp.Compare(a.length, b.length) }

func newSurvey(model *rig.Model) *survey {
	n := model.Skeleton.Len()
	s := &survey{model: model, bones: model.Skeleton.Bones(), bodyOf: chains.MovingBodies(model), used: make([]bool, n)}
	_, top := model.Bounds()
	s.height = top.Y * rig.CentimetresPerUnit
	for i := range model.Vertices {
		for slot, weight := range model.Vertices[i].Weights {
			if weight > 0 {
				s.used[model.Vertices[i].Bones[slot]] = true
			}
		}
	}
	for _, bone := range s.bones {
		if bone.Inherit.Active() {
			s.used[bone.Inherit.Source] = true
		}
	}
	s.spreadUp(s.used)
	return s
}

// spreadUp marks the ancestors of every marked bone.
func (s *survey) spreadUp(marked []bool) {
	for _, bone := range slices.Backward(s.model.Skeleton.Order()) {
		if parent := s.bones[bone].Parent; marked[bone] && parent != rig.None {
			marked[parent] = true
		}
	}
}

// movingRoots returns the moving bones that have no moving ancestor.
func (s *survey) movingRoots() []int {
	var roots []int
	for order := s.model.Skeleton.Order(); len(order) > 0; {
		skip := 1
		if bone := order[0]; s.bodyOf[bone] != nil {
			roots, skip = append(roots, bone), len(s.model.Skeleton.Subtree(bone))
		}
		order = order[skip:]
	}
	return roots
}

// carriesBody marks the bones with a moving body on or below them. A weight, which touches nothing and
// moves no vertex, does not count: it would only stop its parent from turning.
func (s *survey) carriesBody() []bool {
	marked := make([]bool, len(s.bones))
	for bone, body := range s.bodyOf {
		parent := s.bones[bone].Parent
		isWeight := body != nil && body.Mask == 0 && !s.used[bone] && parent != rig.None && s.used[parent]
		marked[bone] = body != nil && !isWeight
	}
	s.spreadUp(marked)
	return marked
}

// bendsSomething marks all bones but those that only show where their parent ends.
func (s *survey) bendsSomething(roots []int) []bool {
	marked := spec.Flags(len(s.bones), roots)
	for bone := range marked {
		marked[bone] = marked[bone] || s.used[bone] || len(s.model.Skeleton.Children(bone)) > 0
	}
	return marked
}

// measure lays out the chains below the roots. Bones that are not kept follow their parents rigidly.
func (s *survey) measure(roots []int, kept []bool) {
	def := spec.DefaultGroupDef()
	def.Roots = roots
	seen := make([]bool, len(s.bones))
	var visit func(bone int)
	visit = func(bone int) {
		if seen[bone] {
			return
		}
		seen[bone] = true
		last := true
		for _, child := range s.model.Skeleton.Children(bone) {
			if kept[child] {
				last = false
				visit(child)
			} else {
				def.Exclude = append(def.Exclude, child)
			}
		}
		if last {
			def.Tips = append(def.Tips, spec.Tip{Bone: bone, Offset: s.tipOf(bone)})
		}
	}
	for _, root := range roots {
		visit(root)
	}
	s.all = chains.NewPlan(s.model.Skeleton, def)
	for _, chain := range s.all.Chains {
		s.strands = append(s.strands, s.newStrand(chain))
	}
	s.findSeams()
	s.recogniseCloth()
	s.recogniseGarments()
	s.findSolids(s.model.Bodies)
}

// tipOf returns where a last bone ends: at a child, else at its tail, else beyond its body's centre.
// An end on the far side of the bone from its body is not believed.
func (s *survey) tipOf(bone int) rig.Vec3 {
	const shortest, fallback = 0.1, 5.0
	skeleton := s.model.Skeleton
	var ends []rig.Vec3
	for _, child := range skeleton.Children(bone) {
		if s.bodyOf[child] == nil {
			ends = append(ends, skeleton.Offsets()[child])
		}
	}
	var centre rig.Vec3
	if body := s.bodyOf[bone]; body != nil {
		centre = body.Rest.Pos.Sub(s.bones[bone].Position)
	}
	for _, end := range append(ends, s.bones[bone].Tail, centre.Scale(2)) {
		if end.Len()*rig.CentimetresPerUnit > shortest && end.Unit().Dot(centre) > -end.Len()/4 {
			return end.Scale(rig.CentimetresPerUnit)
		}
	}
	if parent := s.bones[bone].Parent; parent != rig.None && skeleton.Offsets()[bone].Len()*rig.CentimetresPerUnit > shortest &&
		len(skeleton.Children(parent)) == 1 {
		return skeleton.Offsets()[bone].Scale(rig.CentimetresPerUnit)
	}
	return rig.Vec3{Y: -fallback}
}

func (s *survey) newStrand(chain chains.Span) *strand {
	st := &strand{Span: chain, root: int(s.all.Nodes[chain.From].Bone)}
	farthest := int32(chain.From)
	for i := chain.From; i < chain.To; i++ {
		if s.all.Nodes[i].Rate > s.all.Nodes[farthest].Rate {
			farthest = int32(i)
		}
	}
	for i := farthest; i != int32(chain.From); i = s.all.Nodes[i].Parent {
		st.length, st.segments = st.length+s.segment(i), st.segments+1
	}
	reach := s.all.Rest(farthest).Sub(s.all.Rest(int32(chain.From)))
	st.flare = rig.Arc(reach, rig.Vec3{Y: -1}).Angle() / spec.Degree
	st.long = st.segments >= 3 && st.length > s.height/5 && -reach.Y > st.length/2
	st.kind, st.unnamed = s.kindOf(st)
	return st
}

func (st *strand) hangs() bool { return st.long && styleOf(st.kind).mayHang }

// segment returns the rest length from a particle to its parent.
func (s *survey) segment(i int32) float64 {
	return s.all.Rest(i).Sub(s.all.Rest(s.all.Nodes[i].Parent)).Len()
}

// bodyAt returns the body on a bone or on its nearest moving ancestor, or nil.
func (s *survey) bodyAt(bone int) *rig.Body {
	for ; bone != rig.None; bone = s.bones[bone].Parent {
		if body := s.bodyOf[bone]; body != nil {
			return body
		}
	}
	return nil
}

// part is the strands of one group.
type part struct {
	tag     string
	kind    garment.Kind
	hangs   bool
	strands []*strand
}

// parts sorts the strands by kind. One stiffness suits only bones of about one length, so a kind is
// split again by size; strands that are linked stay together.
func (s *survey) parts() []part {
	const widestRatio = 3
	parts := s.clothParts()
	for k := range garment.Count {
		shortest := spec.Largest
		for _, st := range s.strands {
			if lead := st.lead(); lead.kind == k && st.cloth == nil && !lead.hangs() {
				shortest = min(shortest, max(lead.meanSegment(), 3))
			}
		}
		sizes := []part{{".Short", k, false, nil}, {".Medium", k, false, nil}, {".Long", k, true, nil}}
		for _, st := range s.strands {
			lead, size := st.lead(), 0
			switch {
			case lead.kind != k || st.cloth != nil:
				continue
			case lead.hangs():
				size = 2
			case lead.meanSegment() > widestRatio*shortest && !styleOf(k).cloth:
				size = 1
			}
			sizes[size].strands = append(sizes[size].strands, st)
		}
		sizes = slices.DeleteFunc(sizes, func(p part) bool { return len(p.strands) == 0 })
		for _, p := range sizes {
			if len(sizes) == 1 {
				p.tag = ""
			}
			p.tag = styleOf(k).tag + p.tag
			parts = append(parts, p)
		}
	}
	return parts
}

func (st *strand) meanSegment() float64 { return st.length / float64(max(st.segments, 1)) }

// lead returns the longest of the strands that st is linked with.
func (st *strand) lead() *strand {
	for st.sheet != nil {
		st = st.sheet
	}
	return st
}

// chainsOf returns a definition with a part's bones.
func (s *survey) chainsOf(p part) spec.GroupDef {
	def := derivedDef(p.tag)
	member := make([]bool, len(s.bones))
	for _, st := range p.strands {
		def.Roots = append(def.Roots, st.root)
		for _, n := range s.all.Nodes[st.From:st.To] {
			member[n.Bone] = true
			if n.IsTip {
				def.Tips = append(def.Tips, spec.Tip{Bone: int(n.Bone), Offset: n.Tip})
			}
		}
	}
	for _, bone := range s.all.Def.Exclude {
		if member[s.bones[bone].Parent] {
			def.Exclude = append(def.Exclude, bone)
		}
	}
	return def
}

// define returns a part's definition for the Kawaii solver.
func (s *survey) define(p part) spec.GroupDef {
	def := s.chainsOf(p)
	for _, seam := range s.seams {
		if slices.Contains(p.strands, s.strandOf(seam.ends[0])) && slices.Contains(p.strands, s.strandOf(seam.ends[1])) {
			def.Links = append(def.Links, seam.Link)
		}
	}
	s.fitSettings(&def, p)
	s.fitColliders(&def, p)
	return def
}

func (st *strand) traits() garment.Traits { return garment.Of(st.kind, st.hangs()) }
