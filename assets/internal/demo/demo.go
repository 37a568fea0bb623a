// Package demo lists the generated files of the built-in demos.
package demo

import (
	"fmt"
	"maps"

	"github.com/kazami/kazami/assets/internal/anim"
	"github.com/kazami/kazami/assets/internal/machine"
	"github.com/kazami/kazami/assets/internal/mascot"
	"github.com/kazami/kazami/assets/internal/model"
	"github.com/kazami/kazami/assets/internal/stage"
)

// Files returns every model, picture and motion by file name.
func Files() (map[string][]byte, error) {
	models := map[string]*model.Builder{"mascot": mascot.Model(), "island": stage.Model()}
	clips := map[string]anim.Clip{}
	maps.Copy(clips, mascot.Motions())
	for name, m := range machine.All() {
		models[name], clips[name] = m.Model, m.Motion
	}

	files := map[string][]byte{}
	for name, builder := range models {
		pictures, err := builder.Pictures()
		if err != nil {
			return nil, err
		}
		maps.Copy(files, pictures)
		if files[name+".pmd"], err = builder.Encode(); err != nil {
			return nil, fmt.Errorf("%s.pmd: %w", name, err)
		}
	}
	for name, clip := range clips {
		var err error
		if files[name+".vmd"], err = clip.Encode(); err != nil {
			return nil, fmt.Errorf("%s.vmd: %w", name, err)
		}
	}
	return files, nil
}
