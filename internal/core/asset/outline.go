package asset

import (
	"math"
	"slices"

	"github.com/kazami/kazami/loaders"
	"github.com/kazami/kazami/rig"
)

// Outline is as much of a model as it takes to give it its part in a scene.
type Outline struct {
	Stage  bool       // a place or a sky, rather than a character or a prop
	Figure bool       // it has a head
	names  *rig.Model // its bones and morphs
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
		return Outline{isStage(model), model.Skeleton.Humanoid().Head != rig.None, names}, nil
	})
}

// isStage reports a model that is no figure, and that has a floor to stand on or is larger than any prop.
func isStage(model *rig.Model) bool {
	const room, backdrop, sky = 20, 50, 150 // units: 1.6 m each way, or 4 m one way, or 12 m each way
	low, high := model.Bounds()
	narrow, wide := min(high.X-low.X, high.Z-low.Z), max(high.X-low.X, high.Z-low.Z)
	hasHead, jointed := figureOf(model)
	switch {
	case hasHead:
		return false
	case floorArea(model) >= max(smallestFloor, narrow*wide/4):
		return true
	case jointed:
		return false
	case model.Skeleton.Humanoid().Head != rig.None || len(model.IK) > 0: // it may be a machine, or a template's bones
		return narrow >= sky
	}
	return narrow >= room || wide >= backdrop
}

// figureOf reports whether some of a model's mesh is a head, and whether most of it bends between bones as an animal's does.
func figureOf(model *rig.Model) (hasHead, jointed bool) {
	blended := 0
	for i := range model.Vertices {
		v := &model.Vertices[i]
		hasHead = hasHead || model.Skeleton.Len() > 0 && model.Skeleton.Place(v.MainBone()).Part == rig.Head
		if v.Weights[0] > 0 && v.Weights[0] < 1 {
			blended++
		}
	}
	return hasHead, blended > len(model.Vertices)/3
}

// smallestFloor is half a metre each way, in square units.
const smallestFloor = 40

// floorArea returns how much level surface lies where a character's feet are.
func floorArea(model *rig.Model) (area float64) {
	const step, level = 2.5, 0.95 // units above or below the ground; the cosine of the slope
	for i := 0; i+2 < len(model.Indices); i += 3 {
		var corners [3]rig.Vec3
		for j := range corners {
			corners[j] = rig.Widen(model.Vertices[model.Indices[i+j]].Position)
		}
		normal := corners[1].Sub(corners[0]).Cross(corners[2].Sub(corners[0]))
		if math.Abs(corners[0].Y) <= step && math.Abs(normal.Y) >= level*normal.Len() {
			area += math.Abs(normal.Y) / 2
		}
	}
	return area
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
