//go:build !headless

package ui

import (
	"errors"
	"path"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/kazami/kazami/internal/core/asset"
	"github.com/kazami/kazami/ui/host"
	"github.com/kazami/kazami/ui/internal/kit"
)

// unpacking returns a function that replaces archives with the files in them, asking where it must, and then calls take.
func (f *files) unpacking(take func(paths []string)) func(paths []string) {
	return func(paths []string) {
		at := slices.IndexFunc(paths, func(path string) bool { return asset.KindOf(path) == asset.ArchiveFile })
		if at < 0 {
			take(paths)
			return
		}
		var inputs []string
		var choice *asset.ChoiceError
		files := f.host.Files()
		f.host.Background(kit.Tf("Loading %s", kit.BaseName(paths[at])), func() (err error) {
			if inputs, err = asset.ExpandArchives(files, paths); errors.As(err, &choice) {
				return nil
			}
			return err
		}, func() {
			if choice == nil {
				take(inputs)
				return
			}
			f.choose(host.Choice{Archive: choice.Archive, Files: choice.Choices, Open: func(file string) { f.unpacking(take)(choice.Inputs(file)) }})
		})
	}
}

// choose asks which file of an archive to open.
func (f *files) choose(choice host.Choice) {
	const mostRows = 12
	chosen := 0
	f.dialogs.open(path.Base(choice.Archive), 560, func(d *dialog) {
		open := answer{kit.T("Open"), func() { choice.Open(choice.Files[chosen]) }}
		kit.Wrapped(kit.Ink, kit.T("Which of these do you want to open?"))
		kit.BoxedList("files", len(choice.Files), mostRows, imgui.TextLineHeightWithSpacing(), func(i int) {
			if kit.Selectable(strings.TrimPrefix(choice.Files[i], choice.Archive+"/"), i == chosen) {
				chosen = i
			}
			if imgui.IsItemHovered() && imgui.IsMouseDoubleClicked(imgui.MouseButtonLeft) {
				chosen, d.closing = i, true
				open.do()
			}
		})
		d.buttons(open, cancel())
	})
}
