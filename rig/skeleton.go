package rig

import "fmt"

// Role says what a bone is for. It changes how the bone is drawn and whether it is cleared.
type Role uint8

// The roles of a bone.
const (
	Ordinary Role = iota
	IKGoal
	IKLink
	IKTip
	Twist
)

// Bone is one joint at rest.
type Bone struct {
	Name     string
	Parent   int  // may come later in the list
	Position Vec3 // model space
	Tail     Vec3 // offset to where the bone points; zero if the file gives none
	Role     Role
	Hidden   bool
	// Cleared bones return to rest before the layers write, instead of keeping their last value.
	Cleared      bool
	Layer        int // deform layer: smaller is posed first
	AfterPhysics bool
	Inherit      Inherit
	// FixedAxis is the unit axis that a key's rotation is turned onto, or zero: see [Quat.OntoAxis].
	FixedAxis Vec3
}

// Inherit adds a share of another bone's movement. The zero value inherits nothing.
type Inherit struct {
	Source                int
	Ratio                 float64 // negative turns the other way
	Rotation, Translation bool
	// Chained includes what the source itself inherits; without it only the source's own value counts.
	Chained bool
	// Local takes the source's movement in model space instead of relative to its parent.
	Local bool
}

// Active reports whether anything is inherited.
func (i Inherit) Active() bool { return i.Rotation || i.Translation }

// Skeleton is a checked tree of bones. It and the slices that it returns are read-only.
type Skeleton struct {
	bones    []Bone
	order    []int
	children [][]int
	offsets  []Vec3
	byName   map[string]int
	// A bone's descendants follow it in order, from entered up to left.
	entered, left []int
	humanoid      Humanoid
	places        []Place
}

// NewSkeleton checks references and parent cycles, maps the bones onto a [Humanoid], and takes ownership of them.
func NewSkeleton(bones []Bone) (*Skeleton, error) {
	n := len(bones)
	s := &Skeleton{
		bones: bones, children: make([][]int, n), offsets: make([]Vec3, n),
		byName: make(map[string]int, n), entered: make([]int, n), left: make([]int, n),
	}
	var roots []int
	for i, bone := range bones {
		if err := bone.check(n); err != nil {
			return nil, fmt.Errorf("bone %d %q: %w", i, bone.Name, err)
		}
		if _, taken := s.byName[bone.Name]; !taken {
			s.byName[bone.Name] = i
		}
		s.offsets[i] = bone.Position
		if bone.Parent == None {
			roots = append(roots, i)
			continue
		}
		s.children[bone.Parent] = append(s.children[bone.Parent], i)
		s.offsets[i] = bone.Position.Sub(bones[bone.Parent].Position)
	}
	for _, root := range roots {
		s.walk(root)
	}
	for i, left := range s.left {
		if left == 0 {
			return nil, fmt.Errorf("bone %d %q: its parents form a cycle", i, bones[i].Name)
		}
	}
	s.mapHumanoid()
	return s, nil
}

func (b Bone) check(count int) error {
	switch {
	case b.Parent < None || b.Parent >= count:
		return fmt.Errorf("parent %d is out of range", b.Parent)
	case b.Inherit.Active() && (b.Inherit.Source < 0 || b.Inherit.Source >= count):
		return fmt.Errorf("inherits from %d, which is out of range", b.Inherit.Source)
	case !b.Position.Finite() || !b.Tail.Finite():
		return fmt.Errorf("position %v or tail %v is not finite", b.Position, b.Tail)
	}
	return nil
}

func (s *Skeleton) walk(bone int) {
	s.entered[bone] = len(s.order)
	s.order = append(s.order, bone)
	for _, child := range s.children[bone] {
		s.walk(child)
	}
	s.left[bone] = len(s.order)
}

// Len returns the number of bones.
func (s *Skeleton) Len() int { return len(s.bones) }

// Bones returns the bones in the file's order, which is what indices refer to.
func (s *Skeleton) Bones() []Bone { return s.bones }

// Order returns every bone, depth first, parents before children.
func (s *Skeleton) Order() []int { return s.order }

// Children returns a bone's children by rising index.
func (s *Skeleton) Children(bone int) []int { return s.children[bone] }

// Subtree returns a bone and its descendants, parents before children.
func (s *Skeleton) Subtree(bone int) []int { return s.order[s.entered[bone]:s.left[bone]] }

// Offsets returns each bone's rest position relative to its parent.
func (s *Skeleton) Offsets() []Vec3 { return s.offsets }

// IsAncestor reports whether bone lies strictly below ancestor.
func (s *Skeleton) IsAncestor(ancestor, bone int) bool {
	return s.entered[ancestor] < s.entered[bone] && s.entered[bone] < s.left[ancestor]
}

// Find returns the first bone of exactly that name, or None.
func (s *Skeleton) Find(name string) int {
	if i, ok := s.byName[name]; ok {
		return i
	}
	return None
}

// Lookup is Find for a name that a person wrote: see [LookupName].
func (s *Skeleton) Lookup(name string) (int, error) {
	if i := s.Find(name); i != None {
		return i, nil
	}
	names := make([]string, len(s.bones))
	for i, bone := range s.bones {
		names[i] = bone.Name
	}
	return LookupName("bone", name, names)
}
