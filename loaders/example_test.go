package loaders_test

import (
	"fmt"
	"log"
	"testing/fstest"

	"github.com/kazami/kazami/loaders"
	"github.com/kazami/kazami/loaders/pmx"
)

func Example() {
	// Any file system will do; loaders.Disk{} is the real one.
	modelFile, err := pmx.Encode(&pmx.Model{Bones: []pmx.Bone{
		{Names: pmx.Names{Name: "センター"}, Parent: -1},
		{Names: pmx.Names{Name: "頭"}, Parent: 0},
	}})
	if err != nil {
		log.Fatal(err)
	}
	files := fstest.MapFS{
		"hero.pmx": {Data: modelFile},
		"nod.vpd":  {Data: []byte("Vocaloid Pose Data file\nhero.osm;\n1;\nBone0{頭\n0,0,0;\n0.1,0,0,1;\n}\n")},
	}

	model, _, err := loaders.Model(files, "hero.pmx")
	if err != nil {
		log.Fatal(err)
	}
	clip, _, err := loaders.Clip(files, "nod.vpd")
	if err != nil {
		log.Fatal(err)
	}
	names, _ := loaders.Match(clip, model)
	fmt.Println(clip.Bones[0].Name, "drives bone", names.Bones[0])
	// Output: 頭 drives bone 1
}

func ExampleResolve() {
	files := fstest.MapFS{"hero/Tex/Skin.PNG": {}}
	fmt.Println(loaders.Resolve(files, "hero", `tex\skin.png`))
	// Output: hero/Tex/Skin.PNG <nil>
}
