//go:build !headless

package modelpanel

import (
	"math"
	"strconv"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/kazami/kazami/internal/core/asset"
	"github.com/kazami/kazami/render"
	"github.com/kazami/kazami/scene"
	"github.com/kazami/kazami/ui/internal/kit"
)

const degree = math.Pi / 180

func setStage(c *kit.Context, name, value string) {
	c.Edit(scene.NewMessage("STAGE_SET", name+"="+value))
}

func keyStage(c *kit.Context, name, value string) {
	c.KeyNext(scene.NewMessage("STAGE_SET", name+"="+value))
}

func stageSwitch(c *kit.Context, label, name string, on bool) (changed bool) {
	if changed = kit.Checkbox(label, &on); changed {
		setStage(c, name, strconv.FormatBool(on))
	}
	return changed
}

func stageColor(c *kit.Context, label, name string, color scene.Vector) {
	keyStage(c, name, color.String())
	kit.Row(label)
	parts := [3]float32{float32(color[0]), float32(color[1]), float32(color[2])}
	if imgui.ColorEdit3V("##"+name, &parts, imgui.ColorEditFlagsDisplayHex|imgui.ColorEditFlagsNoOptions|imgui.ColorEditFlagsNoTooltip) {
		setStage(c, name, kit.Rounded(scene.Vector{float64(parts[0]), float64(parts[1]), float64(parts[2])}).String())
	}
	kit.Mark(label)
}

func stageFields(c *kit.Context) {
	stage := c.Scene().Stage()
	stageColor(c, kit.T("Background"), "background", *stage.Background)
	stageSwitch(c, kit.T("Floor grid"), "grid", *stage.Grid)
	stageSwitch(c, kit.T("Hair and cloth stay above the floor"), "floor_collision", *stage.FloorCollision)
	imgui.BeginDisabledV(c.Session.Recording())
	stageFile(c, kit.T("Stage model"), asset.Extensions(asset.ModelFile), stage.Model, func(s *scene.StageDef, file string) {
		if s.Model = file; file != "" {
			s.Floor, s.Wall = "", ""
		}
	})
	stageFile(c, kit.T("Floor image"), asset.Extensions(asset.ImageFile), stage.Floor, func(s *scene.StageDef, file string) { s.Floor, s.Model = file, "" })
	stageFile(c, kit.T("Wall image"), asset.Extensions(asset.ImageFile), stage.Wall, func(s *scene.StageDef, file string) { s.Wall, s.Model = file, "" })
	imgui.EndDisabled()
	if size := *stage.Size; stage.Floor+stage.Wall != "" && kit.Vector(kit.T("Stage size"), kit.T("Half the width, half the depth, and the height."), size[:], 0.2, 0) {
		setStage(c, "size", scene.Vector{max(size[0], 0), max(size[1], 0), max(size[2], 0)}.String())
	}
}

// stageFile chooses or clears one of the stage's files.
func stageFile(c *kit.Context, label string, extensions []string, file string, set func(*scene.StageDef, string)) {
	change := func(file string) { c.Change(label, func(doc *scene.Document) { set(&doc.Stage, file) }) }
	imgui.PushIDStr(label)
	defer imgui.PopID()
	kit.Row(label)
	if kit.Toggle(kit.Word(file == "", kit.T("Choose…"), kit.BaseName(file)), false, imgui.ContentRegionAvail().X-kit.IconsWidth(1)) {
		c.Browse(kit.FileRequest{Title: label, Extensions: extensions}, func(file string) {
			trial := &scene.Document{}
			set(&trial.Stage, file)
			load(c, file, trial, func() { change(file) })
		})
	}
	if file != "" {
		imgui.SameLineV(0, 0)
		if kit.IconButton(kit.IconClose, kit.T("Clear"), false) {
			change("")
		}
	}
}

func lightFields(c *kit.Context) {
	stage := c.Scene().Stage()
	toward := *stage.LightDirection
	around, above := math.Atan2(toward[0], toward[2])/degree, math.Asin(min(max(toward[1], -1), 1))/degree
	keyStage(c, "light_direction", toward.String())
	turned := kit.Slider{Label: kit.T("Light from"), Unit: "°", Min: -180, Max: 180, Tooltip: kit.T("0 is the front, and 90 the right of the picture.")}.Draw(&around)
	if (kit.Slider{Label: kit.T("Light height"), Unit: "°", Min: -85, Max: 85}).Draw(&above) || turned {
		level := math.Cos(above * degree)
		toward = scene.Vector{level * math.Sin(around*degree), math.Sin(above * degree), level * math.Cos(around*degree)}
		setStage(c, "light_direction", scene.Vector{kit.Round(toward[0], 4), kit.Round(toward[1], 4), kit.Round(toward[2], 4)}.String())
	}
	stageColor(c, kit.T("Light colour"), "light_color", *stage.LightColor)
	keyStage(c, "shadow_density", scene.FormatNumber(*stage.ShadowDensity))
	if (kit.Slider{Label: kit.T("Ground shadow"), Max: 1, Digits: 2}).Draw(stage.ShadowDensity) {
		setStage(c, "shadow_density", scene.FormatNumber(min(max(*stage.ShadowDensity, 0), 1)))
	}
	keyStage(c, "edge_width", scene.FormatNumber(*stage.EdgeWidth))
	if (kit.Slider{Label: kit.T("Edge width"), Unit: "×", Max: 4, Digits: 2, Default: new(1.0)}).Draw(stage.EdgeWidth) {
		setStage(c, "edge_width", scene.FormatNumber(max(*stage.EdgeWidth, 0)))
	}
	shadowed := c.View.SelfShadow == render.On || c.View.SelfShadow == render.AsScene && *stage.SelfShadow
	if stageSwitch(c, kit.T("Self shadow"), "self_shadow", shadowed) {
		c.View.SelfShadow = render.AsScene
	}
}
