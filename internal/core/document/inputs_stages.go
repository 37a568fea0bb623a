package document

import (
	"slices"

	"github.com/kazami/kazami/internal/core/asset"
	"github.com/kazami/kazami/internal/core/param"
)

// outlineOf is empty for a model that cannot be read, which is reported when the scene is built.
func (o *opener) outlineOf(alias string) (outline asset.Outline) {
	if file := o.doc.ModelOrNone(alias).File; file != "" {
		outline, _ = o.loader.Outline(file)
	}
	return outline
}

// isStage reports whether a model that is not alone in the scene is taken for its scenery.
func (o *opener) isStage(alias string) bool {
	return o.crowded && o.outlineOf(alias).Stage
}

// admit decides whether a new model is one that the motions after it go to.
func (o *opener) admit(alias string) {
	isStage := o.isStage(alias)
	if isStage {
		o.stages = append(o.stages, alias)
	}
	o.latest, o.added = alias, append(o.added, alias)
	if !isStage && !asset.IsAccessory(o.doc.Model(alias).File) {
		o.choose(alias)
	}
}

// playerOf returns the model that a motion goes to: the character, unless the motion was made for the stage or prop just before it.
func (o *opener) playerOf(clip *asset.Clip) string {
	half := (len(clip.Keys.Bones) + len(clip.Keys.Morphs)) / 2
	if o.latest != "" && o.latest != o.model && o.outlineOf(o.latest).Drives(clip) > max(half, o.outlineOf(o.model).Drives(clip)) {
		return o.latest
	}
	return o.model
}

// markStages makes scenery of the stages if there is anything else to look at, and puts them after the characters.
func (o *opener) markStages(before *Document) {
	if len(before.Models) == 1 && len(o.doc.Models) > 1 && !before.Models[0].Scenery && o.isStage(before.Models[0].Alias) {
		o.stages = append(o.stages, before.Models[0].Alias) // it was opened first, and framed for want of a character
	}
	if len(o.stages) == 0 {
		return
	}
	if o.doc.Script == "" && !slices.ContainsFunc(o.doc.Models, func(m ModelDef) bool { return !m.Scenery && !slices.Contains(o.stages, m.Alias) }) {
		o.stages = o.stages[1:] // the first is what is looked at, and the others are its sky
	}
	for _, alias := range o.stages {
		stage := *o.doc.Model(alias)
		stage.Scenery, o.doc.Stage.Grid = true, new(param.Or(o.doc.Stage.Grid, false))
		*o.doc.Model(alias) = stage
		if !slices.ContainsFunc(o.doc.Models, func(m ModelDef) bool { return m.Parent == alias }) {
			o.doc.Models = append(slices.DeleteFunc(o.doc.Models, func(m ModelDef) bool { return m.Alias == alias }), stage)
		}
	}
}

func bringsNoModel(input string) bool {
	return !asset.IsDemo(input) && !slices.Contains([]asset.Kind{asset.ModelFile, asset.SceneFile, asset.ScriptFile, asset.CuesFile}, asset.KindOf(input))
}
