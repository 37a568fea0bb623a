//go:build !headless

package ui_test

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/kazami/kazami/assets"
)

// download writes an archive of demo files, given by their names in it.
func download(t *testing.T, names map[string]string) string {
	t.Helper()
	folder, packed := fstest.MapFS{}, &bytes.Buffer{}
	for name, demo := range names {
		data, err := fs.ReadFile(assets.Demos(), demo)
		if err != nil {
			t.Fatal(err)
		}
		folder[name] = &fstest.MapFile{Data: data}
	}
	writer, path := zip.NewWriter(packed), filepath.Join(t.TempDir(), "pack.zip")
	if writer.AddFS(folder) != nil || writer.Close() != nil || os.WriteFile(path, packed.Bytes(), 0o666) != nil {
		t.Fatal("the archive cannot be written")
	}
	return path
}

func TestAnArchiveOfSeveralModelsAsksWhich(t *testing.T) {
	d := sit(t, download(t, map[string]string{"a/arm.pmd": "ik-claw.pmd", "b/girl.pmd": "mascot.pmd", "walk.vmd": "walk.vmd"}))
	d.menu("b/girl.pmd", "Open")
	d.finishJobs()
	cast := d.shell.Session.Document().Models
	d.expect("the chosen model plays the archive's dance", len(cast) == 1 && cast[0].Alias == "girl" && len(cast[0].Motions) == 1)

	d.shell.Drop(download(t, map[string]string{"wave.vmd": "wave.vmd", "bow.vmd": "bow.vmd"}))
	d.finishJobs()
	d.menu("wave.vmd", "Open")
	d.finishJobs()
	cast = d.shell.Session.Document().Models
	d.expect("the chosen motion is layered", len(cast[0].Motions) == 2 && strings.HasSuffix(cast[0].Motions[1].File, "pack.zip/wave.vmd"))
}

func TestTheFileMenuExportsForEngines(t *testing.T) {
	d := sit(t, "mascot.pmd", "wave.vmd")
	d.menu("File", "Export as GLB…", "Save…")
	d.choose("out.glb")
	data, _ := os.ReadFile("out.glb")
	d.expect("a GLB is written", bytes.HasPrefix(data, []byte("glTF")))

	d.menu("File", "Export to Unreal…", "Copy")
	nodes := imgui.ClipboardText()
	d.expect("every group is on the clipboard", strings.Count(nodes, "Begin Object") == len(d.shell.Model().Groups()))
	d.menu("File", "Export to Unreal…", "Preview as exported")
	d.finishJobs()
	d.expect("the groups move as exported", *d.shell.Model().Groups()[0].Describe().UnrealPreview)
	d.menu("File", "Export to Unreal…", "Save…")
	d.choose("nodes.txt")
	data, _ = os.ReadFile("nodes.txt")
	d.expect("the preview exports the same nodes", string(data) == nodes)
}
