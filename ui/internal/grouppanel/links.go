//go:build !headless

package grouppanel

import (
	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/ui/internal/form"
	"github.com/kazami/kazami/ui/internal/kit"
)

func (p *Panel) drawLinks(s shown) {
	c, selector := s.c, s.group.Selector()
	s.Rows("DerivedLinks", "LinkTips", "Compliance", "PassesBefore", "PassesAfter")
	kit.Heading(kit.T("Your links"))
	for i, link := range s.table.Links {
		imgui.PushIDInt(int32(i))
		from, to := link.Bones[0], link.Bones[1]
		if open, remove := kit.FoldedRow(from+" - "+to, "", &p.link, kit.T("Delete the link")); remove {
			c.Apply(message.NewEdit("LINK_DELETE", selector, from, to))
		} else if open {
			f := form.Of(c, &link, message.NewEdit("LINK_SET", selector, from, to)).Owning(param.ValuesOf(link))
			materials := form.Options(param.SchemaOf[param.Link]().Field("Compliance"))
			f.Row("Compliance").Choose(append([]form.Option{{Label: kit.T("As the group")}}, materials...)...)
			f.Rows("Length", "Slack")
		}
		imgui.PopID()
	}
	kit.Picker(kit.T("From bone"), &p.newLink[0], kit.BonesOf(s.group))
	kit.Picker(kit.T("To bone"), &p.newLink[1], kit.BonesOf(s.group))
	imgui.BeginDisabledV(p.newLink[0] == "" || p.newLink[1] == "" || p.newLink[0] == p.newLink[1])
	if kit.Toggle(kit.T("Add the link"), false, -1) && c.Apply(message.NewEdit("LINK_SET", selector, p.newLink[0], p.newLink[1])) {
		p.newLink = [2]string{p.newLink[1]} // the next usually goes on from here
	}
	imgui.EndDisabled()
}
