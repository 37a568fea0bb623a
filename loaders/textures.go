package loaders

import (
	"fmt"
	"path"
	"runtime"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/kazami/kazami/loaders/texture"
	"github.com/kazami/kazami/rig"
)

// maxTextureBytes bounds the decoded textures of one model.
const maxTextureBytes = 2 << 30

// Picture loads an image in any format of package [texture].
func Picture(files Files, name string) (*texture.Picture, error) {
	data, err := read(files, name)
	if err != nil {
		return nil, err
	}
	picture, err := texture.DecodePicture(data)
	return picture, named(name, err)
}

// Textures loads the pictures of the model in the file modelPath, one for each of its Textures.
// Names of one file share a picture. An entry is nil if no material uses it, or if it is missing or
// damaged; then a warning gives the path that was tried.
func Textures(files Files, modelPath string, model *rig.Model) ([]*texture.Picture, []string) {
	pictures, warnings := loadTextures(newFinder(files), modelPath, model, maxTextureBytes, texture.DecodePicture)
	return pictures, located(modelPath, warnings)
}

// textureLoad is the outcome for one file.
type textureLoad struct {
	picture *texture.Picture
	err     error
}

// loadTextures reads in the order of the model, so that which textures fit the budget does not
// depend on timing, and decodes in parallel.
func loadTextures(finder *finder, modelPath string, model *rig.Model, budget int64, decode func([]byte) (*texture.Picture, error)) ([]*texture.Picture, []string) {
	var decoders errgroup.Group
	decoders.SetLimit(min(runtime.GOMAXPROCS(0), 8))
	loads, byFile := make([]*textureLoad, len(model.Textures)), map[string]*textureLoad{}
	for i, used := range usedTextures(model) {
		if !used {
			continue
		}
		file, err := finder.texture(folderOf(modelPath), model.Textures[i])
		if err != nil {
			loads[i] = &textureLoad{err: err}
			if toon := texture.SharedToon(path.Base(model.Textures[i])); toon != nil {
				loads[i] = &textureLoad{picture: texture.NewPicture(toon)}
			}
			continue
		}
		if loads[i] = byFile[file]; loads[i] != nil {
			continue
		}
		load := new(textureLoad)
		loads[i], byFile[file] = load, load
		var data []byte
		if data, load.err = readTexture(finder.files, file, &budget); load.err == nil {
			decoders.Go(func() error {
				picture, err := decode(data)
				load.picture, load.err = picture, named(file, err)
				return nil
			})
		}
	}
	_ = decoders.Wait() // each load keeps its own error

	pictures := make([]*texture.Picture, len(loads))
	var warnings []string
	reported := map[string]bool{} // a model may list one file under several spellings
	for i, load := range loads {
		if load == nil {
			continue
		}
		if pictures[i] = load.picture; load.err != nil && !reported[fold(load.err.Error())] {
			warnings, reported[fold(load.err.Error())] = append(warnings, "texture "+load.err.Error()), true
		}
	}
	return pictures, warnings
}

func usedTextures(model *rig.Model) []bool {
	used := make([]bool, len(model.Textures))
	for _, m := range model.Materials {
		for _, index := range [...]int{m.Texture, m.Sphere, m.Toon} {
			if index != rig.None {
				used[index] = true
			}
		}
	}
	return used
}

// readTexture takes a picture's decoded size out of the budget.
func readTexture(files Files, name string, budget *int64) ([]byte, error) {
	data, err := read(files, name)
	if err != nil {
		return nil, err
	}
	size, err := texture.Size(data)
	if err != nil {
		return nil, named(name, err)
	}
	cost := 4 * int64(size.X) * int64(size.Y)
	if cost > *budget {
		return nil, named(name, fmt.Errorf("left out, as the model's textures are over the limit of %d MiB", maxTextureBytes>>20))
	}
	*budget -= cost
	return data, nil
}

// texture finds a model's texture. A path on the author's own machine is also looked for beside the
// model, by ever shorter endings; a model never makes Windows contact a network share.
func (f *finder) texture(dir, name string) (string, error) {
	if strings.HasPrefix(name, "/") {
		name = strings.Replace(path.Clean(name), "/??/", "/_/", 1) // \??\UNC\host is a share too
	}
	found, err := f.resolve(dir, name)
	if err == nil || !isAbsolute(name) {
		return found, err
	}
	parts := strings.Split(name, "/")
	const deepest = 3
	for first := max(1, len(parts)-deepest); first < len(parts); first++ {
		if beside, err := f.resolve(dir, "./"+path.Join(parts[first:]...)); err == nil {
			return beside, nil
		}
	}
	return "", err
}
