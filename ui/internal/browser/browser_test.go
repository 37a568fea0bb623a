//go:build !headless

package browser

import (
	"os"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/kazami/kazami/internal/core/asset"
	"github.com/kazami/kazami/loaders"
	"github.com/kazami/kazami/ui/internal/kit"
	"github.com/kazami/kazami/ui/internal/kit/kittest"
)

func TestChoosing(t *testing.T) {
	open := kit.FileRequest{Extensions: []string{".pmx", ".vmd"}}
	save := kit.FileRequest{Extensions: []string{".kazami.toml"}, Save: true, Name: "hero.kazami.toml"}
	for _, c := range []struct {
		name    string
		request kit.FileRequest
		do      func(d *kittest.Driver, folder string)
		want    []string
		problem string
	}{
		{"double clicks", open, func(d *kittest.Driver, _ string) { d.DoubleClick("踊り"); d.DoubleClick("a##%s.vmd") }, []string{"踊り/a##%s.vmd"}, ""},
		{"several", open, func(d *kittest.Driver, _ string) {
			d.Click("HERO.PMX")
			imgui.CurrentIO().AddKeyEvent(imgui.ModCtrl, true)
			d.Click("walk.vmd")
			d.Click("Open")
		}, []string{"HERO.PMX", "walk.vmd"}, ""},
		{"a pasted path", open, func(d *kittest.Driver, folder string) { d.Enter("##name", ` "`+folder+`/walk.vmd" `) }, []string{"walk.vmd"}, ""},
		{"a typed folder", open, func(d *kittest.Driver, _ string) { d.Enter("##name", "踊り"); d.Enter("##name", "../walk.vmd") }, []string{"walk.vmd"}, ""},
		{"a built-in file", open, func(d *kittest.Driver, _ string) { d.Click("Built-in files"); d.DoubleClick("bow.vmd") }, []string{"demo:/bow.vmd"}, ""},
		{"a missing file", open, func(d *kittest.Driver, _ string) { d.Enter("##name", "gone.pmx") }, nil, "There is no file"},
		{"the offered name", save, func(d *kittest.Driver, _ string) { d.DoubleClick("踊り"); d.Click("Save") }, []string{"踊り/hero.kazami.toml"}, ""},
		{"half an extension", save, func(d *kittest.Driver, _ string) { d.Enter("##name", "a.toml") }, []string{"a.kazami.toml"}, ""},
		{"a missing folder", save, func(d *kittest.Driver, _ string) { d.Enter("##name", "gone/a") }, nil, "There is no folder"},
	} {
		t.Run(c.name, func(t *testing.T) {
			folder := t.TempDir()
			if err := os.CopyFS(folder, fstest.MapFS{"HERO.PMX": {}, "walk.vmd": {}, "notes.txt": {}, "踊り/a##%s.vmd": {}}); err != nil {
				t.Fatal(err)
			}
			var chosen []string
			browser := New(asset.WithDemos(loaders.Disk{}, fstest.MapFS{"bow.vmd": {}}), c.request, folder, nil, true)
			d := kittest.Drive(t, 800, 600, func() {
				imgui.SetNextWindowSize(imgui.Vec2{X: 700, Y: 520})
				imgui.Begin("browser")
				paths, _ := browser.Draw()
				imgui.End()
				for _, path := range paths {
					chosen = append(chosen, asset.Relative(folder, path))
				}
			})
			if d.Frames(4); d.Shows("notes.txt") {
				t.Error("a file of another kind is listed")
			}
			if c.do(d, folder); !slices.Equal(chosen, c.want) || !d.Shows(c.problem) {
				t.Errorf("chose %q, want %q; it shows %q", chosen, c.want, d.Labels())
			}
		})
	}
}
