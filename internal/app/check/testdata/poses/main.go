// Poses reads shots as JSON and prints where their bones are, in cm. It is pure Go, so that it builds for any processor.
package main

import (
	"encoding/json"
	"log"
	"os"

	"github.com/kazami/kazami/assets"
	"github.com/kazami/kazami/internal/core/asset"
	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/loaders"
	"github.com/kazami/kazami/rig"
)

func main() {
	var shots []struct {
		Inputs []string
		Cues   []message.Cue
		Step   int
	}
	must(json.NewDecoder(os.Stdin).Decode(&shots))
	cache := asset.NewCache(asset.WithDemos(loaders.Disk{}, assets.Demos()))
	poses := make([][]rig.Vec3, len(shots))
	for i, shot := range shots {
		doc, err := engine.Open(cache, shot.Inputs...)
		must(err)
		subject, err := engine.New(cache, doc, engine.Options{Cues: shot.Cues, NoTextures: true})
		must(err)
		must(subject.RunTo(shot.Step))
		for _, model := range subject.Models() {
			for bone := range model.Rig().Skeleton.Len() {
				poses[i] = append(poses[i], model.World(bone).Pos.Scale(rig.CentimetresPerUnit))
			}
		}
	}
	must(json.NewEncoder(os.Stdout).Encode(poses))
}

func must(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
