package sim

import (
	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/sim/internal/chains"
)

// OpenAir is the air between the models, in world space: what a group of the Natural solver would feel at any point
// if it followed the default shared wind. Step it after its publishers.
type OpenAir struct {
	group  *Group
	centre [1]rig.Vec3
}

// NewOpenAir returns air whose noise is that of a wind with that seed.
func NewOpenAir(seed int32) *OpenAir {
	skeleton, _ := rig.NewSkeleton(nil) // no bones cannot be at fault
	def, wind := DefaultGroupDef(), DefaultWind()
	wind.Source, wind.Seed = Auto, seed
	def.Winds = []Wind{wind}
	group, _ := NewGroup(skeleton, def)
	return &OpenAir{group: group}
}

// Group returns the group without chains that subscribes to publishers and takes gusts for the air.
func (o *OpenAir) Group() *Group { return o.group }

// Clone returns air that carries on exactly as o would: see [Group.Clone].
func (o *OpenAir) Clone() *OpenAir { return &OpenAir{group: o.group.Clone()} }

// Step advances the air by dt seconds. A change of the wind sets out from reach centimetres upwind of centre.
func (o *OpenAir) Step(dt float64, centre rig.Vec3, reach float64) {
	g := o.group
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.work == nil {
		g.prepare()
	}
	g.work.frame.ToModel, o.centre[0] = rig.NoRotation(), centre
	g.listen(dt)
	g.updateTransients(dt)
	groupWeather{g}.Advance(dt, true)
	if dt > 0 {
		groupWeather{g}.advanceAir(&chains.Probes{At: o.centre[:], Travels: true, Centre: centre, Reach: reach}, dt, true)
	}
}

// At returns the air at a point, in centimetres and cm/s. It must not be called during a step.
func (o *OpenAir) At(point rig.Vec3) rig.Vec3 {
	var wind rig.Vec3
	for i := range o.group.fronts {
		if front := &o.group.fronts[i]; !front.Calm() {
			wind = wind.Add(front.At(point, 0))
		}
	}
	return o.group.field.At(point, wind, 0)
}
