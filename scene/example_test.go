package scene_test

import (
	"fmt"
	"log"
	"os"
	"strings"
	"testing"

	"github.com/kazami/kazami/loaders"
	"github.com/kazami/kazami/scene"
)

// libraryPage is the example of docs/library.md, word for word.
func libraryPage() error {
	cache := scene.NewCache(loaders.Disk{})
	doc, err := scene.Open(cache, "hero.pmx", "walk.vmd")
	if err != nil {
		return err
	}
	s, err := scene.New(cache, doc, scene.Options{})
	if err != nil {
		return err
	}
	s.Post(scene.NewMessage("WIND_PRESET", "*", "Storm"))
	if err := s.RunTo(2 * scene.StepsPerSecond); err != nil {
		return err
	}
	hero := s.Model("hero")
	head := hero.World(hero.Rig().Skeleton.Find("頭"))
	fmt.Printf("her head is %.0f units up\n", head.Pos.Y)
	return nil
}

func TestTheManualsExampleRuns(t *testing.T) {
	page, err := os.ReadFile("../docs/library.md")
	must(t, err)
	source, err := os.ReadFile("example_test.go")
	must(t, err)
	_, example, _ := strings.Cut(string(page), "```go\n")
	example, _, _ = strings.Cut(example, "```")
	if example == "" || !strings.Contains(strings.ReplaceAll(string(source), "\n\t", "\n"), example) {
		t.Error("the page's example is not that of libraryPage")
	}
	t.Chdir(t.TempDir())
	must(t, os.WriteFile("hero.pmx", []byte(floorPMX(t, 1, "頭")), 0o666))
	must(t, os.WriteFile("walk.vmd", []byte(demoFile(t, "walk.vmd")), 0o666))
	must(t, libraryPage())
}

func Example() {
	cache := scene.NewCache(loaders.Disk{})
	doc, err := scene.Open(cache, "../assets/demos/layers.kazami.toml")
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
