package sim

import (
	"fmt"
	"math"
	"slices"

	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/sim/internal/spec"
)

// costume is a dancer with a mesh, in centimetres. Its bodies are much thinner than its limbs.
type costume struct {
	*figure
	parts map[string][][3]uint32 // triangles
}

func (c *costume) find(name string) int {
	return slices.IndexFunc(c.bones, func(b rig.Bone) bool { return b.Name == name })
}

// skinned is a vertex with up to two bones, of which the second has that weight.
type skinned struct {
	at     rig.Vec3
	bones  [2]int
	weight float64
}

func rigidly(bone int, at rig.Vec3) skinned { return skinned{at, [2]int{bone, bone}, 0} }

// sheet adds a grid of vertices to a part.
func (c *costume) sheet(part string, columns, rows int, vertex func(column, row int) skinned) {
	first := uint32(len(c.Vertices))
	for column := range columns {
		for row := range rows {
			v := vertex(column, row)
			c.Vertices = append(c.Vertices, rig.Vertex{
				Position: units(v.at).Narrow(), Bones: [4]int32{int32(v.bones[0]), int32(v.bones[1])}, Weights: [4]float32{float32(1 - v.weight), float32(v.weight)},
			})
			if at, left := first+uint32(column*rows+row), uint32(rows); column > 0 && row > 0 {
				c.parts[part] = append(c.parts[part], [3]uint32{at, at - 1, at - left}, [3]uint32{at - 1, at - left - 1, at - left})
				c.Indices = append(c.Indices, at, at-1, at-left, at-1, at-left-1, at-left)
			}
		}
	}
}

// tube adds a limb whose radius runs evenly from one end to the other.
func (c *costume) tube(part string, bone int, from, to rig.Vec3, first, last float64) {
	const around, along = 10, 5
	turn := rig.Arc(rig.Vec3{Y: -1}, to.Sub(from))
	c.sheet(part, around+1, along+1, func(column, row int) skinned {
		sin, cos := math.Sincos(2 * math.Pi * float64(column) / around)
		share := float64(row) / along
		return rigidly(bone, from.Lerp(to, share).Add(turn.Rotate(rig.V(sin, 0, cos)).Scale(spec.Lerp(first, last, share))))
	})
}

func newCostume() *costume {
	c := &costume{dancer(), map[string][][3]uint32{}}
	for i := range c.Bodies {
		c.Bodies[i].Size.X /= 2
	}
	c.tube("body", hipsBone, rig.V(0, 102, 0), rig.V(0, 86, 0), 9, 12)
	c.tube("body", chestBone, rig.V(0, 134, 0), rig.V(0, 102, 0), 11, 9)
	c.tube("head", headBone, rig.V(0, 158, 0), rig.V(0, 141, 0), 8, 8)
	for i, side := range []string{"左", "右"} {
		x := 1 - 2*float64(i)
		c.tube("legs", c.find(side+"足"), rig.V(7*x, 85, 0), rig.V(7*x, 48, -1), 6.5, 5)
		c.tube("legs", c.find(side+"ひざ"), rig.V(7*x, 48, -1), rig.V(7*x, 9, 2), 5, 3.5)
		c.tube("body", c.bone(side+"腕", chestBone, rig.V(13*x, 130, 0)), rig.V(13*x, 130, 0), rig.V(42*x, 100, 0), 4, 3)
	}
	return c
}

// join adds a joint that may turn by that many degrees about every axis.
func (f *figure) join(a, b int, at rig.Vec3, turn float64) *rig.Joint {
	limit := rig.V(turn, turn, turn).Scale(spec.Degree)
	f.Joints = append(f.Joints, rig.Joint{A: a, B: b, Rest: rig.Transform{Pos: units(at), Rot: rig.NoRotation()}, TurnMin: limit.Scale(-1), TurnMax: limit})
	return &f.Joints[len(f.Joints)-1]
}

func (f *figure) bodyOn(bone int) int {
	return slices.IndexFunc(f.Bodies, func(b rig.Body) bool { return b.Bone == bone })
}

// strand adds a chain of jointed bodies through the points, and returns its bones, the last being its end.
func (f *figure) strand(name string, parent int, turn float64, points ...rig.Vec3) (bones []int) {
	above := f.bodyOn(parent)
	for i, at := range points {
		parent = f.bone(fmt.Sprint(name, i), parent, at)
		if bones = append(bones, parent); i+1 < len(points) {
			body := f.body(parent, points[i+1], true, rig.Capsule, rig.V(1, points[i+1].Sub(at).Len(), 0))
			f.Bodies[body].Mass, f.Bodies[body].LinearDamping, f.Bodies[body].AngularDamping = 1, 0.9, 0.9
			f.join(above, body, at, turn)
			above = body
		}
	}
	return bones
}

func path(count int, point func(i int) rig.Vec3) (points []rig.Vec3) {
	for i := range count {
		points = append(points, point(i))
	}
	return points
}

// along skins a vertex at a joint of a strand to the bones on both sides of it.
func along(bones []int, row int, at rig.Vec3) skinned {
	return skinned{at, [2]int{bones[max(row-1, 0)], bones[min(row, len(bones)-2)]}, 0.5}
}

// panel adds cloth with one strand for each column of its mesh, and joints between neighbours.
func (c *costume) panel(part, name string, columns, rows int, ring bool, point func(column, row int) rig.Vec3) {
	var strands [][]int
	for column := range columns {
		strands = append(strands, c.strand(fmt.Sprint(name, column, "_"), hipsBone, 50, path(rows, func(row int) rig.Vec3 { return point(column, row) })...))
	}
	if ring {
		strands = append(strands, strands[0])
	}
	for column := 1; column < len(strands); column++ {
		for row := range rows - 1 {
			joint := c.join(c.bodyOn(strands[column-1][row]), c.bodyOn(strands[column][row]), point(column-1, row).Lerp(point(column, row+1), 0.5), 50)
			joint.MoveMin, joint.MoveMax = units(rig.V(-1, -1, -1)), units(rig.V(1, 1, 1))
		}
	}
	c.sheet(part, len(strands), rows, func(column, row int) skinned { return along(strands[column], row, point(column, row)) })
}

func (c *costume) finish() *costume {
	c.Materials = []rig.Material{{IndexCount: len(c.Indices), Shading: rig.Shading{Diffuse: [4]float32{1, 1, 1, 1}}}}
	c.figure.finish()
	return c
}

// slitDress has a front and a back that hang to the shins, a centimetre or two from the thighs.
func slitDress() *costume {
	c := newCostume()
	for _, side := range []float64{-1, 1} {
		c.panel("cloth", fmt.Sprint("スカート", side), 6, 11, false, func(column, row int) rig.Vec3 {
			x := float64(column)/2.5 - 1
			depth := spec.Lerp(12.5, 8, unitShare(float64(row-1)/3))
			return rig.V(12.5*x, 92-6*float64(row), side*depth*(1-0.3*x*x))
		})
	}
	return c.finish()
}

func unitShare(x float64) float64 { return spec.Clamp(x, 0, 1) }

func (c *costume) addSkirt() {
	const columns = 12
	c.panel("cloth", "スカート", columns, 6, true, func(column, row int) rig.Vec3 {
		sin, cos := math.Sincos(2 * math.Pi * float64(column) / columns)
		return rig.V((14+3*float64(row))*sin, 95-7*float64(row), (13+3*float64(row))*cos)
	})
}

func flaredSkirt() *costume {
	c := newCostume()
	c.addSkirt()
	return c.finish()
}

// scarfOverSkirt has a scarf that was modelled standing off the back, and has to come down on the skirt.
func scarfOverSkirt() *costume {
	c := newCostume()
	c.addSkirt()
	point := func(row int) rig.Vec3 { return rig.V(0, 132-6*float64(row), 13+2.6*float64(row)) }
	bones := c.strand("マフラー", chestBone, 35, path(14, point)...)
	c.sheet("strands", 3, len(bones), func(column, row int) skinned {
		return along(bones, row, point(row).Add(rig.Vec3{X: 3 * float64(column-1)}))
	})
	return c.finish()
}

// twinTails has two round tails of long bones that reach the knees.
func twinTails() *costume {
	c := newCostume()
	for _, side := range []float64{-1, 1} {
		point := func(row int) rig.Vec3 { return rig.V(side*(13+float64(row)), 155-15*float64(row), 10+1.5*float64(row)) }
		bones := c.strand(fmt.Sprint("ツインテ", side), headBone, 20, path(8, point)...)
		c.sheet("strands", 7, len(bones), func(column, row int) skinned {
			sin, cos := math.Sincos(2 * math.Pi * float64(column) / 6)
			return along(bones, row, point(row).Add(rig.V(3*sin, 0, 3*cos)))
		})
	}
	return c.finish()
}

// wearer plays a model with derived groups.
type wearer struct {
	model  *rig.Model
	groups Component
	pose   *rig.Pose
	place  rig.Transform
	world  []Collider
}

func wear(model *rig.Model, defs []GroupDef, edits ...func(*GroupDef)) *wearer {
	w := &wearer{model: model, pose: rig.NewPose(model), place: rig.Identity()}
	for _, def := range defs {
		for _, edit := range edits {
			edit(&def)
		}
		w.groups = append(w.groups, must(NewGroup(model.Skeleton, def)))
	}
	return w
}

func wearNatural(model *rig.Model, edits ...func(*GroupDef)) *wearer {
	return wear(model, Derivation{Solver: Natural}.Groups(model), edits...)
}

func (w *wearer) run(steps int) *wearer {
	for range steps {
		w.pose.UpdateWorld(w.model.Skeleton)
		w.groups.Evaluate(tick, w.pose, w.place, w.world)
	}
	return w
}

func (w *wearer) local(name string) *rig.Transform { return &w.pose.Local[w.model.Skeleton.Find(name)] }

func (w *wearer) bone(name string) rig.Transform {
	return spec.InCentimetres(w.pose.World[w.model.Skeleton.Find(name)])
}

// end returns where a bone is, even if it only follows its parent, which a group leaves to its caller.
func (w *wearer) end(name string) rig.Vec3 {
	bone := w.model.Skeleton.Find(name)
	return w.pose.World[w.model.Skeleton.Bones()[bone].Parent].Apply(w.model.Skeleton.Offsets()[bone]).Scale(rig.CentimetresPerUnit)
}

// dance poses a step of kicks, sidesteps, a full turn and a bow, which takes six seconds.
func (w *wearer) dance(step int) {
	t := float64(step) * tick
	swell := func(from, to float64) float64 { return math.Pow(math.Sin(math.Pi*unitShare((t-from)/(to-from))), 2) }
	about := func(axis rig.Vec3, degrees float64) rig.Quat { return rig.AxisAngle(axis, degrees*spec.Degree) }
	x, y := rig.Vec3{X: 1}, rig.Vec3{Y: 1}
	turn := unitShare((t - 3) / 1.2)
	*w.local("センター") = rig.Transform{Pos: units(rig.V(25*swell(1.4, 3), -4*swell(0, 1), 0)), Rot: about(y, 360*turn*turn*(3-2*turn))}
	w.local("左足").Rot, w.local("左ひざ").Rot = about(x, 55*swell(0.2, 1)), about(x, -50*swell(0.2, 1))
	w.local("右足").Rot = about(x, 40*swell(1, 1.7)-25*swell(2, 2.8))
	w.local("上半身").Rot = about(x, -45*swell(4.4, 6))
	w.local("頭").Rot = about(y, 40*swell(0.5, 2))
}

func (w *wearer) skin() (points []rig.Vec3) {
	bones := w.model.Skeleton.Bones()
	for _, v := range w.model.Vertices {
		var at rig.Vec3
		for slot, bone := range v.Bones[:2] {
			at = at.Add(w.pose.World[bone].Apply(rig.Widen(v.Position).Sub(bones[bone].Position)).Scale(float64(v.Weights[slot]) * rig.CentimetresPerUnit))
		}
		points = append(points, at)
	}
	return points
}

// cuts reports whether an edge of one part's skinned mesh passes through a triangle of another.
func (c *costume) cuts(x []rig.Vec3, part, other string) bool {
	for _, a := range c.parts[part] {
		for _, b := range c.parts[other] {
			if apart := x[a[0]].Sub(x[b[0]]); apart.Dot(apart) > 30*30 {
				continue
			}
			for k := range 3 {
				if pierces(x[a[k]], x[a[(k+1)%3]], x[b[0]], x[b[1]], x[b[2]]) || pierces(x[b[k]], x[b[(k+1)%3]], x[a[0]], x[a[1]], x[a[2]]) {
					return true
				}
			}
		}
	}
	return false
}
