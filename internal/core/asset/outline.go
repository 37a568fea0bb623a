package asset

import (
	"slices"

	"github.com/kazami/kazami/loaders"
	"github.com/kazami/kazami/rig"
)

// Outline is as much of a model as it takes to give it its part in a scene.
type Outline struct {
	Stage bool       // a place or a sky, rather than a character or a prop
	names *rig.Model // its bones and morphs
}

// Outline reads a model without keeping its mesh.
func (l Loader) Outline(name string) (Outline, error) {
	return Load(l, "outline", name, func(files loaders.Files, found string) (Outline, error) {
		model, _, err := loaders.Model(files, loaders.ModelSource(files, found))
		if err != nil {
			return Outline{}, err
		}
		names := &rig.Model{Skeleton: model.Skeleton}
		for i := range model.Morphs {
			names.Morphs = append(names.Morphs, rig.Morph{Name: model.Morphs[i].Name})
		}
		return Outline{isStage(model), names}, nil
	})
}

// isStage reports a model without a head that has room to stand in, or is wider than any costume. One
// with IK may be an animal or a machine, so it has to be far larger.
func isStage(model *rig.Model) bool {
	const floor, backdrop, withIK = 20, 50, 150 // units: 1.6 m each way, or 4 m or 12 m one way
	low, high := model.Bounds()
	narrow, wide := min(high.X-low.X, high.Z-low.Z), max(high.X-low.X, high.Z-low.Z)
	hasHead := model.Skeleton.Humanoid().Head != rig.None
	return !hasHead && (wide >= withIK || len(model.IK) == 0 && (narrow >= floor || wide >= backdrop))
}

// Drives returns how many of a clip's tracks move the model.
func (o Outline) Drives(clip *Clip) (tracks int) {
	if o.names == nil {
		return 0
	}
	names, _ := loaders.Match(clip.Keys, o.names)
	for _, target := range slices.Concat(names.Bones, names.Morphs) {
		if target != rig.None {
			tracks++
		}
	}
	return tracks
}

// IsAccessory reports the name of a DirectX file, which has no bones and which MMD lights plainly.
func IsAccessory(name string) bool { return Extension(name) == ".x" }
