//go:build !headless

package lookpanel

import (
	"math"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/kazami/kazami/internal/core/asset"
	"github.com/kazami/kazami/internal/core/document"
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/ui/internal/form"
	"github.com/kazami/kazami/ui/internal/kit"
)

const degree = math.Pi / 180

func stageFields(c *kit.Context) {
	stage := c.Scene().Stage()
	f := form.Of(c, &stage, message.NewEdit("STAGE_SET"))
	f.Rows("background", "grid", "floor_collision")
	fileRow(c, f.Row("model").Label, asset.ModelFile, stage.Model, func(doc *document.Document, file string) {
		doc.Stage.Model = file
		if file != "" {
			doc.Stage.Floor, doc.Stage.Wall = "", ""
		}
	})
	fileRow(c, f.Row("floor").Label, asset.ImageFile, stage.Floor, func(doc *document.Document, file string) {
		doc.Stage.Floor, doc.Stage.Model = file, ""
	})
	fileRow(c, f.Row("wall").Label, asset.ImageFile, stage.Wall, func(doc *document.Document, file string) {
		doc.Stage.Wall, doc.Stage.Model = file, ""
	})
	if stage.Floor+stage.Wall != "" {
		f.Rows("size")
	}
}

// fileRow chooses or clears one of the document's files.
func fileRow(c *kit.Context, label string, kind asset.Kind, file string, set func(*document.Document, string)) {
	change := func(file string) { c.Change(label, func(doc *document.Document) { set(doc, file) }) }
	imgui.BeginDisabledV(c.Session.Recording())
	defer imgui.EndDisabled()
	imgui.PushIDStr(label)
	defer imgui.PopID()
	kit.Row(label)
	if kit.Toggle(kit.Word(file == "", kit.T("Choose…"), kit.BaseName(file)), false, imgui.ContentRegionAvail().X-kit.IconsWidth(1)) {
		c.Browse(kit.FileRequest{Title: label, Extensions: asset.Extensions(kind)}, func(file string) {
			trial := &document.Document{}
			set(trial, file)
			kit.Load(c, file, trial, func() { change(file) })
		})
	}
	if file != "" {
		imgui.SameLineV(0, 0)
		if kit.IconButton(kit.IconClose, kit.T("Clear"), false) {
			change("")
		}
	}
}

// lightFrom returns the direction toward a light, by its degrees round from the front and above the floor.
func lightFrom(around, above float64) param.Vector {
	level := math.Cos(above * degree)
	return param.Rounded(param.Vector{level * math.Sin(around*degree), math.Sin(above * degree), level * math.Cos(around*degree)})
}

func lightFields(c *kit.Context) {
	stage := c.Scene().Stage()
	f := form.Of(c, &stage, message.NewEdit("STAGE_SET"))
	f.Defaults = param.ValuesOf(param.StageDef{EdgeWidth: new(1.0)})
	toward, direction := *stage.LightDirection, f.Row("light_direction")
	around, above := math.Atan2(toward[0], toward[2])/degree, math.Atan2(toward[1], math.Hypot(toward[0], toward[2]))/degree
	direction.Help, direction.Slider = kit.T("0 is the front, and 90 the right of the picture."), kit.Slider{Unit: "°", Min: -180, Max: 180}
	form.View(direction, around, func(to float64) param.Vector { return lightFrom(to, above) })
	if (kit.Slider{Label: kit.T("Light height"), Unit: "°", Min: -85, Max: 85}).Draw(&above) {
		f.Set(param.ValuesOf(param.StageDef{LightDirection: new(lightFrom(around, above))})...)
	}
	f.Rows("light_color", "shadow_density", "edge_width", "self_shadow")
	fileRow(c, kit.T("Light motion"), asset.MotionFile, stage.LightMotion, func(doc *document.Document, file string) {
		doc.Stage.LightMotion = file
	})
}
