package ik_test

import (
	"fmt"
	"log"

	"github.com/kazami/kazami/ik"
	"github.com/kazami/kazami/rig"
)

func Example() {
	skeleton, err := rig.NewSkeleton([]rig.Bone{
		{Name: "shoulder", Parent: rig.None},
		{Name: "elbow", Parent: 0, Position: rig.V(1, 3, 0)},
		{Name: "hand", Parent: 1, Position: rig.V(0, 6, 0)},
		{Name: "cup", Parent: rig.None, Position: rig.V(3, 2, 1)},
	})
	if err != nil {
		log.Fatal(err)
	}
	model := &rig.Model{Skeleton: skeleton}
	solver := ik.NewSolver(model)
	if err := solver.Add(ik.Default("shoulder", "hand", "cup")); err != nil {
		log.Fatal(err)
	}

	animated, solved := rig.NewPose(model), rig.NewPose(model)
	solver.Solve(animated, solved, ik.Inputs{})
	solver.AfterPhysics(solved)
	fmt.Printf("%.2f\n", solved.World[skeleton.Find("hand")].Pos)
	// Output: {3.00 2.00 1.00}
}
