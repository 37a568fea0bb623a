//go:build !headless

package ui

import (
	"slices"

	"github.com/kazami/kazami/internal/core/display"
	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/ui/internal/kit"
)

// solo puts the bones of a group's fellows back as they were modelled, in the picture only.
func solo(frame *display.Frame, group *engine.Group) {
	if group == nil {
		return
	}
	model := group.Model()
	skeleton := model.Rig().Skeleton
	for _, figure := range frame.Figures {
		if figure.Alias != model.Alias() || figure.Model != model.Rig() {
			continue
		}
		held := make([]bool, skeleton.Len())
		for _, other := range model.Groups() {
			for _, bone := range other.Sim().Bones() {
				held[bone] = other != group
			}
		}
		was := append([]rig.Transform(nil), figure.Bones...)
		moved := make([]bool, skeleton.Len())
		for _, bone := range skeleton.Order() {
			switch parent := skeleton.Bones()[bone].Parent; {
			case parent == rig.None:
			case held[bone]:
				figure.Bones[bone], moved[bone] = figure.Bones[parent].Mul(rig.Transform{Pos: skeleton.Offsets()[bone], Rot: rig.NoRotation()}), true
			case moved[parent]:
				figure.Bones[bone], moved[bone] = figure.Bones[parent].Mul(was[parent].Inverse().Mul(was[bone])), true
			}
		}
	}
}

// tinted returns a frame in which a tint lies over its model.
func tinted(frame *display.Frame, tint kit.Tint) *display.Frame {
	for _, figure := range frame.Figures {
		if figure.Alias == tint.Alias && figure.Model == tint.Over {
			own := *frame
			figure.Alias, figure.Model, figure.Textures, figure.Hidden, figure.Toon = "", tint.Model, nil, nil, true
			own.Figures = append(slices.Clip(frame.Figures), figure)
			return &own
		}
	}
	return frame
}
