package motion_test

import (
	"fmt"
	"log"

	"github.com/kazami/kazami/motion"
	"github.com/kazami/kazami/rig"
)

func Example() {
	skeleton, err := rig.NewSkeleton(nil)
	if err != nil {
		log.Fatal(err)
	}
	model := &rig.Model{Skeleton: skeleton, Morphs: []rig.Morph{{Name: "smile"}}}
	clip := &motion.Clip{Morphs: []motion.MorphTrack{
		{Name: "smile", Keys: []motion.MorphKey{{Frame: 0, Weight: 0}, {Frame: 4, Weight: 1}}},
	}}

	mixer := motion.NewMixer(model)
	mixer.Add("greet", clip, motion.Names{Morphs: []int{model.FindMorph("smile")}}, motion.Options{Part: true}, nil)
	for mixer.Len() > 0 {
		events := mixer.Step(1)
		fmt.Println(mixer.Pose().Morphs[0], len(events))
	}
	// Output:
	// 0 0
	// 0.25 0
	// 0.5 0
	// 0.75 1
}
