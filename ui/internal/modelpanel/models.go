//go:build !headless

// Package modelpanel is the panel of models, the stage and the light.
package modelpanel

import (
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/kazami/kazami/internal/core/asset"
	"github.com/kazami/kazami/internal/core/cloth"
	"github.com/kazami/kazami/internal/core/document"
	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/ui/internal/kit"
)

// Panel is the outline of the scene: its models, their places and materials, the stage and the light.
type Panel struct {
	filter  string   // of materials
	placing []placed // whose sections are open
	drag    *placeDrag
}

// ID implements kit.Panel.
func (*Panel) ID() string { return "model" }

// Title implements kit.Panel.
func (*Panel) Title() string { return kit.T("Model") }

// Draw implements kit.Panel.
func (p *Panel) Draw(c *kit.Context) {
	models := c.Scene().Models()
	p.placing = p.placing[:0]
	kit.BoxedList("models", len(models), 6, imgui.FrameHeightWithSpacing(), func(i int) { modelRow(c, models[i]) })
	if kit.Toggle(kit.T("Add a model…"), len(models) == 0, -1) {
		c.Browse(kit.FileRequest{Title: kit.T("Add a model"), Extensions: asset.Extensions(asset.ModelFile)},
			func(file string) { addModel(c, file) })
	}
	if model := c.Model(); model != nil {
		imgui.PushIDStr(kit.Label(model.Alias()))
		describeModel(model)
		imgui.PopID()
		if kit.Section(kit.T("Placement"), true) {
			p.place(c, placedModel(c, model))
			placement(c, model)
		}
		if kit.CountedSection(kit.T("Materials"), len(model.Rig().Materials), kit.Faint, false) {
			p.materials(c, model)
		}
	}
	if c.Scene().Stage().Model != "" && kit.Section(kit.T("Stage model"), false) {
		p.place(c, placedStage(c))
	}
}

func (p *Panel) place(c *kit.Context, subject placed) {
	imgui.PushIDStr("place " + kit.Label(subject.alias))
	subject.fields(c)
	imgui.PopID()
	p.placing = append(p.placing, subject)
}

// held returns the document's entry for a model, or nil if a message brought the model.
func held(c *kit.Context, alias string) *document.ModelDef {
	if def := c.Session.Document().Model(alias); def != nil && def.File != "" {
		return def
	}
	return nil
}

func modelRow(c *kit.Context, model *engine.Model) {
	for parent := model.Parent(); parent != nil; parent = parent.Parent() {
		imgui.SetCursorPosX(min(imgui.CursorPosX()+kit.Px(14), kit.Px(80)))
	}
	color, icons := kit.Ink, 2
	if len(model.Warnings()) > 0 {
		color = kit.Caution
	}
	if kit.NameCell(model.Alias(), color, model == c.Model(), kit.IconsWidth(icons)) {
		c.SelectModel(model.Alias())
	}
	kit.AtRight(kit.IconsWidth(icons))
	if kit.IconButton(kit.IconFrame, kit.T("Look at it"), false) {
		c.Session.Look(c.Scene().Framing(model))
	}
	imgui.SameLineV(0, 0)
	if !kit.IconButton(kit.IconTrash, kit.T("Remove the model"), false) {
		return
	}
	if held(c, model.Alias()) == nil || c.Session.Recording() {
		kit.SendNow(c, message.New("MODEL_DELETE", model.Alias()))
		return
	}
	c.Change(kit.T("Remove the model"), func(doc *document.Document) {
		leaving := riders(doc, model.Alias())
		doc.Models = slices.DeleteFunc(doc.Models, func(def document.ModelDef) bool { return slices.Contains(leaving, def.Alias) })
	})
}

// riders returns an alias with those of the models that ride on it, however indirectly.
func riders(doc *document.Document, alias string) []string {
	aliases := []string{alias}
	for _, def := range doc.Models { // a parent comes before its riders
		if slices.Contains(aliases, def.Parent) {
			aliases = append(aliases, def.Alias)
		}
	}
	return aliases
}

func addModel(c *kit.Context, file string) {
	kit.Load(c, file, &document.Document{Models: []document.ModelDef{{Alias: "model", File: file}}}, func() {
		// The live document also has the aliases that messages have taken.
		doc := c.Scene().Document()
		for _, model := range c.Scene().Models() {
			kit.EntryOf(doc, model.Alias())
		}
		if !c.Check(doc.Add(engine.Opening(c.Session.Cache(), ""), file)) {
			return
		}
		def := doc.Models[len(doc.Models)-1]
		def.Position = freePlace(c.Scene())
		if c.Session.Recording() {
			kit.SendNow(c, message.New("MODEL_ADD", def.Alias, def.File))
		} else if !c.Change(kit.T("Add a model"), func(doc *document.Document) { doc.Models = append(doc.Models, def) }) {
			return
		}
		c.Selection = kit.Selection{Model: def.Alias}
	})
}

// freePlace is beside the models that stand in the scene, or nil if the origin is free.
func freePlace(live *engine.Scene) *param.Vector {
	const spacing = 10
	for slot := 0; ; slot++ {
		x := float64((slot+1)/2*spacing) * float64(slot%2*2-1)
		taken := slices.ContainsFunc(live.Models(), func(m *engine.Model) bool {
			return !m.Scenery() && m.Parent() == nil && m.Placement().Pos.Sub(rig.V(x, 0, 0)).Len() < spacing/2
		})
		if !taken && slot == 0 {
			return nil
		} else if !taken {
			return &param.Vector{x, 0, 0}
		}
	}
}

func describeModel(model *engine.Model) {
	const mostWarnings = 50
	r, warnings := model.Rig(), model.Warnings()
	imgui.Spacing()
	kit.Text(kit.Fit(r.Name+"  "+kit.BaseName(model.File()), imgui.ContentRegionAvail().X))
	kit.Tooltip(model.File(), r.Comment)
	kit.Hint(kit.Tf("%d vertices, %d triangles, %d bones, %d morphs, %d IK, %d rigid bodies, %d joints",
		len(r.Vertices), len(r.Indices)/3, r.Skeleton.Len(), len(r.Morphs), len(r.IK), len(r.Bodies), len(r.Joints)))
	if len(warnings) > 0 && kit.CountedSection(kit.T("Warnings"), len(warnings), kit.Caution, len(warnings) <= 3) {
		for _, text := range warnings[:min(len(warnings), mostWarnings)] {
			kit.Warning(kit.Caution, text)
		}
		kit.AndMore(len(warnings) - mostWarnings)
	}
}

func placement(c *kit.Context, model *engine.Model) {
	alias := model.Alias()
	def := held(c, alias)
	if def == nil {
		kit.Hint(kit.T("A script or a message added this model."))
		return
	}
	imgui.BeginDisabledV(c.Session.Recording())
	defer imgui.EndDisabled()
	attachment(c, *def)
	toon := def.Toon == nil || *def.Toon
	if kit.Checkbox(kit.T("Toon shading"), &toon) {
		c.Change(kit.T("Toon shading"), func(doc *document.Document) { doc.Model(alias).Toon = &toon })
	}
	imgui.SameLine()
	if kit.Checkbox(kit.T("Scenery"), &def.Scenery) {
		c.Selection.Model = alias
		c.Change(kit.T("Scenery"), func(doc *document.Document) { doc.Model(alias).Scenery = def.Scenery })
	}
	kit.Tooltip(kit.T("Scenery casts no ground shadow, and the camera does not frame it."))
}

func sameTurn(a, b param.Vector) bool {
	turn := func(v param.Vector) rig.Quat { return rig.EulerZYX(rig.V(v[0], v[1], v[2]).Scale(param.Degree)) }
	return turn(a).Inverse().Mul(turn(b)).Angle() < 0.1*param.Degree
}

func attachment(c *kit.Context, def document.ModelDef) {
	doc := c.Session.Document()
	parents, own := []string{""}, riders(doc, def.Alias)
	for _, other := range doc.Models {
		if model := c.Scene().Model(other.Alias); other.File != "" && !slices.Contains(own, other.Alias) && model != nil &&
			model.Rig().Skeleton.Len() > 0 {
			parents = append(parents, other.Alias)
		}
	}
	if len(parents) == 1 {
		return
	}
	if kit.Picker(kit.T("Rides on"), &def.Parent, func() []string { return parents }) {
		def.Bone, def.Position, def.Rotation = "", nil, nil
		if parent := c.Scene().Model(def.Parent); parent != nil {
			def.Bone = centreOf(parent)
		}
		attach(c, def)
	}
	if parent := c.Scene().Model(def.Parent); parent != nil {
		if def.Bone = kit.Word(def.Bone == "", centreOf(parent), def.Bone); kit.BonePicker(kit.T("Bone"), &def.Bone, parent.Rig().Skeleton,
			false) {
			attach(c, def)
		}
	}
}

// attach stores a model's entry, and moves it with its riders behind a parent that is later in the list.
func attach(c *kit.Context, def document.ModelDef) {
	c.Selection.Model = def.Alias
	c.Change(kit.T("Attach a model"), func(doc *document.Document) {
		own := riders(doc, def.Alias)
		*doc.Model(def.Alias) = def
		place := func(alias string) int {
			return slices.IndexFunc(doc.Models, func(m document.ModelDef) bool { return m.Alias == alias })
		}
		if place(def.Parent) < place(def.Alias) {
			return
		}
		var others, moved []document.ModelDef
		for _, m := range doc.Models {
			if slices.Contains(own, m.Alias) {
				moved = append(moved, m)
			} else {
				others = append(others, m)
			}
		}
		doc.Models = append(others, moved...)
	})
}

func (p *Panel) materials(c *kit.Context, model *engine.Model) {
	materials := model.Rig().Materials
	imgui.SetNextItemWidth(imgui.ContentRegionAvail().X - kit.IconsWidth(1))
	kit.Input("##material filter", kit.T("Search"), &p.filter)
	imgui.SameLineV(0, 0)
	if kit.IconButton(kit.IconEye, kit.T("Show every material"), false) {
		hideMaterials(c, model, func(int) bool { return false })
	}
	var shown []int
	for i := range materials {
		if p.filter == "" || kit.Matches(materialName(model.Rig(), i), p.filter) {
			shown = append(shown, i)
		}
	}
	kit.BoxedList("materials", len(shown), 10, imgui.FrameHeightWithSpacing(), func(row int) {
		i := shown[row]
		visible := !model.Hides(i)
		if kit.Checkbox(kit.Fit(materialName(model.Rig(), i), imgui.ContentRegionAvail().X-kit.IconsWidth(2)-kit.Px(8)), &visible) {
			hideMaterials(c, model, func(other int) bool { return model.Hides(other) != (other == i) })
		}
		kit.Tooltip(materialName(model.Rig(), i), kit.Tf("%d triangles", materials[i].IndexCount/3))
		kit.AtRight(kit.IconsWidth(1))
		if kit.IconButton(kit.IconTarget, kit.T("Show only this"), false) {
			hideMaterials(c, model, func(other int) bool { return other != i })
		}
	})
}

func hideMaterials(c *kit.Context, model *engine.Model, hides func(material int) bool) {
	names := []string{}
	for i := range model.Rig().Materials {
		if hides(i) {
			names = append(names, cloth.MaterialName(model.Rig(), i))
		}
	}
	c.Apply(message.Setting(message.NewEdit("MODEL_SET", model.Alias()), param.Visibility{Hidden: &names}))
}

// materialName numbers a material and adds its texture, since a PMD's have no names.
func materialName(model *rig.Model, i int) string {
	material := model.Materials[i]
	name := param.FormatNumber(float64(i+1)) + "  " + material.Name
	if material.Texture != rig.None {
		name += " (" + kit.BaseName(model.Textures[material.Texture]) + ")"
	}
	return name
}

// centreOf names what a model rides on unless another bone is chosen.
func centreOf(parent *engine.Model) string {
	return kit.BoneName(parent, max(parent.Rig().Skeleton.Humanoid().Centre, 0))
}
