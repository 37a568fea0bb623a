package sim_test

import (
	"fmt"
	"log"
	"math"

	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/sim"
)

// pendulum returns one bone, 10 cm long, that hangs in a still wind.
func pendulum() (*rig.Model, *sim.Group) {
	skeleton, err := rig.NewSkeleton([]rig.Bone{{Name: "lock", Parent: rig.None, Tail: rig.V(0, -1, 0)}})
	if err != nil {
		log.Fatal(err)
	}
	def := sim.DefaultGroupDef()
	def.Tag, def.Roots, def.TipLength, def.Winds = "Hair.Front", []int{0}, 10, []sim.Wind{sim.DefaultWind()}
	group, err := sim.NewGroup(skeleton, def)
	if err != nil {
		log.Fatal(err)
	}
	return &rig.Model{Skeleton: skeleton}, group
}

func Example() {
	model, group := pendulum()
	var update sim.WindUpdate
	if err := update.Set(sim.ConstantForce, sim.WindValue{8}); err != nil {
		log.Fatal(err)
	}
	if err := group.SetWind(sim.EveryWind, update); err != nil {
		log.Fatal(err)
	}
	pose := rig.NewPose(model)
	for range 600 {
		pose.UpdateWorld(model.Skeleton) // each step starts from the animated pose
		group.Evaluate(1.0/60, pose, rig.Identity(), nil)
	}
	fmt.Printf("%.2f°\n", pose.World[0].Rot.Angle()*180/math.Pi)
	// Output: 14.22°
}

func ExampleComponent_StartGust() {
	model, group := pendulum()
	var handles sim.Handles
	gust := sim.Gust{Strength: 20, Duration: 1.5, Rise: 0.25, Decay: 0.75}
	reached, err := sim.Component{group}.StartGust(sim.Filter{Tags: []string{"Hair"}}, handles.Next(), gust)
	if err != nil {
		log.Fatal(err)
	}
	group.Evaluate(0.1, rig.NewPose(model), rig.Identity(), nil)
	fmt.Println(reached, group.AppendEffects(nil)[0].Value)
	// Output: 1 8
}

func ExampleWindParams_Set() {
	wind := sim.DefaultWindParams()
	fmt.Println(wind.Set(sim.SwayPeriod, sim.WindValue{0}))
	// Output: SwayPeriod must be at least 0.01, not 0
}
