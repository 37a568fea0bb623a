//go:build !headless

package clippanel

import (
	"slices"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/kazami/kazami/internal/app/clipping"
	"github.com/kazami/kazami/internal/app/clipping/reduce"
	"github.com/kazami/kazami/internal/core/document"
	"github.com/kazami/kazami/ui/internal/kit"
)

func groupOf(change reduce.Change) clipping.Part {
	return clipping.Part{Model: change.Model, Group: change.Group}
}

// apply makes changes as one step to undo.
func apply(c *kit.Context, changes []reduce.Change) bool {
	defer c.Session.EndEdit()
	return c.Change(kit.N("Reduce clipping"), func(doc *document.Document) { reduce.Apply(doc, changes) })
}

// kept returns the changes that have not been taken back.
func (p *Panel) kept() []reduce.Change {
	return slices.DeleteFunc(slices.Clone(p.outcome.Changes), func(change reduce.Change) bool { return p.dropped[groupOf(change)] })
}

// keep takes one group's changes back, or makes them again. The outcome lasts only until another edit, so the last
// step to undo is its own, and is replaced.
func (p *Panel) keep(c *kit.Context, group clipping.Part, keep bool) {
	if len(p.kept()) > 0 {
		c.Session.Undo()
	}
	p.dropped[group] = !keep
	if changes := p.kept(); len(changes) > 0 && !apply(c, changes) {
		p.outcome = nil
	}
	cancel(&p.scan)
	p.subject, p.changed, p.stale = p.subjectOf(c), time.Now(), true
}

func (p *Panel) drawOutcome(c *kit.Context) {
	changes := p.outcome.Changes
	if len(changes) == 0 {
		kit.Wrapped(kit.Caution, noHelp())
		return
	}
	if len(p.kept()) > 0 && !p.stale {
		kit.Wrapped(kit.Good, gain(p.outcome, p.samples))
	}
	p.drawVerdict(c)
	if p.outcome == nil || !kit.Section(kit.T("What was changed"), true) {
		return
	}
	for i, change := range changes {
		if group := groupOf(change); i == 0 || group != groupOf(changes[i-1]) {
			keep := !p.dropped[group]
			if kit.Checkbox(p.partName(group), &keep) && p.outcome != nil {
				p.keep(c, group, keep)
			}
			kit.Tooltip(kit.T("Untick it to take this group's changes back."))
		}
		imgui.Indent()
		kit.Wrapped(kit.Faint, changeWords(change))
		imgui.Unindent()
	}
}

// drawVerdict offers to end the comparison either way.
func (p *Panel) drawVerdict(c *kit.Context) {
	if reference, _ := c.Session.Reference(); reference == nil {
		return
	}
	verdict := kit.Segmented("verdict", []string{kit.T("Keep it"), kit.T("Take it back")}, -1)
	if verdict == 1 && len(p.kept()) > 0 {
		c.Session.Undo()
	}
	if verdict >= 0 {
		c.Session.EndCompare()
		p.outcome = nil
	}
}
