package ik

import "github.com/kazami/kazami/rig"

// hanger is a bone of a chain that physics places before it is known where the chain's parent ends
// up: below another group's bones, or below an heir of a swaying bone.
type hanger struct {
	bone   int
	isRoot bool
}

// SetPhysicsBones says which bones physics places between Solve and AfterPhysics; none, if it is
// off. Each list is simulated by itself, from the pose that Solve made. As in MMD, a model's own IK
// is then skipped if the link nearest its tip is one of them. An added controller always runs.
func (s *Solver) SetPhysicsBones(groups ...[]int) {
	count := len(s.sways)
	s.sways, s.swaying, s.hung, s.problems = make([]bool, count), nil, nil, nil
	groupOf, moved, hangs := make([]int, count), make([]bool, count), make([]bool, count)
	for i, bones := range groups {
		for _, bone := range bones {
			s.sways[bone], groupOf[bone] = true, i+1
		}
	}
	for _, bone := range s.graph.order {
		n := &s.graph.nodes[bone]
		below := n.parent != rig.None && moved[n.parent]
		inherits := n.inherit.Active() && (s.sways[n.inherit.Source] || n.needsSource() && moved[n.inherit.Source])
		if moved[bone] = s.sways[bone] || below || inherits; !s.sways[bone] {
			continue
		}
		s.swaying = append(s.swaying, bone)
		if isRoot := below && groupOf[n.parent] != groupOf[bone]; isRoot || below && hangs[n.parent] {
			s.hung, hangs[bone] = append(s.hung, hanger{bone, isRoot}), true
		}
	}
}

// noteAnchors remembers where the hung chains' parents are before physics.
func (w *workspace) noteAnchors(hung []hanger) {
	w.anchors = w.anchors[:0]
	for _, h := range hung {
		w.anchors = append(w.anchors, w.world[w.nodes[h.bone].parent])
	}
}

// release turns what physics made of the hung chains into their own values, so that they keep that
// shape and go wherever their parents do.
func (w *workspace) release(hung []hanger) {
	for i, h := range hung {
		bone, parent := h.bone, w.anchors[i]
		if !h.isRoot {
			parent = w.world[w.nodes[bone].parent]
		}
		if w.held[bone] {
			w.setRelative(bone, parent.Inverse().Mul(w.world[bone]), &w.extra[bone])
			w.held[bone] = false
		}
	}
	for _, h := range hung {
		w.spoilHeirs(h.bone)
	}
}
