package scene_test

import (
	"fmt"
	"log"

	"github.com/kazami/kazami/assets"
	"github.com/kazami/kazami/loaders"
	"github.com/kazami/kazami/scene"
)

func Example() {
	cache := scene.NewCache(scene.WithDemos(loaders.Disk{}, assets.Demos()))
	doc, err := scene.Open(cache, "demo:layers")
	if err != nil {
		log.Fatal(err)
	}
	s, err := scene.New(cache, doc, scene.Options{Cues: []scene.Cue{
		{Step: 30, Message: scene.NewMessage("KEY", "2")},
	}})
	if err != nil {
		log.Fatal(err)
	}
	if err := s.RunTo(60); err != nil {
		log.Fatal(err)
	}
	layers := s.Models()[0].Mixer()
	fmt.Println(layers.Layer(1).Alias, "shows frame", layers.Layer(1).Shown)
	// Output: greet shows frame 15
}
