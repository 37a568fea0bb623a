package document

import (
	"slices"

	"github.com/kazami/kazami/internal/core/asset"
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/sim"
)

// Change is the share of an edit that falls on one entry of the document.
type Change struct {
	Entry  param.Address
	Op     message.Op
	Values param.Values

	// Passing leaves the document as it is: the value holds until its entry starts afresh.
	Passing bool
	Creates bool // it is a Set that makes its entry
	Routed  bool // it depends on which winds are shared
	Groups  int  // of a first wind: how many groups its model has
}

// IsRouting reports whether a value decides which winds follow a shared one.
func IsRouting(v param.Value) bool {
	return v.Field.Key == "WindSource" || v.Field.Key == "SharedWindTag" || v.Field.Key == "Model"
}

// Changed returns a document with changes made. It shares the rest with the original.
func (d *Document) Changed(loader asset.Loader, changes []Change) *Document {
	draft := param.NewDraft(d)
	for len(changes) > 0 {
		run := 1
		for run < len(changes) && changes[run].Entry.Path[0] == changes[0].Entry.Path[0] {
			run++
		}
		for _, c := range changes[:run] {
			switch {
			case c.Passing:
			case c.IsFirstWind() && !hasNarrowerWind(d.ModelOrNone(c.Entry.Model()).Groups):
				changeFirstWind(draft, c, changes[:run])
			case c.Op == message.Delete:
				draft.Delete(c.Entry)
			default:
				draft.Set(c.Entry, c.Values...)
			}
		}
		changes = changes[run:]
	}
	if !slices.Equal(d.PresetFiles, draft.Doc.PresetFiles) {
		draft.Doc.SharedWinds = keepSharedPresets(loader, d, draft.Doc)
	}
	return draft.Doc
}

// IsFirstWind reports a change to the wind that every group has.
func (c *Change) IsFirstWind() bool {
	return c.Entry.Path[2] == param.Level{List: param.Winds, Name: "1"}
}

// hasNarrowerWind reports a wind under a pattern such as "Hair.*", which stands between "*" and a group's own.
func hasNarrowerWind(tables []param.Group) bool {
	return slices.ContainsFunc(tables, func(g param.Group) bool {
		return message.IsPattern(g.Tag) && g.Tag != message.Every && len(g.Winds) > 0
	})
}

var stillAir = param.ValuesOf(param.WindOf(sim.DefaultWind(), nil))

// changeFirstWind stores what is given to all of a model's groups once, under the tag "*". That keeps a scene
// file short, and gives the wind to groups that are added later. all is the edit's changes to that model.
func changeFirstWind(draft *param.Draft[Document], c Change, all []Change) {
	common := param.At(param.Models, c.Entry.Model()).In(param.Groups, message.Every).Wind(0)
	everyGroupHas := func(key string) bool {
		count := 0
		for i := range all {
			if other := &all[i]; other.IsFirstWind() && (other.Op == message.Delete || other.Values.Has(key)) {
				count++
			}
		}
		return count == c.Groups
	}
	values := c.Values
	if c.Op == message.Delete { // the next wind moves up, and must not take on the common values
		draft.Delete(c.Entry)
		values = nil
		for _, v := range stillAir {
			if param.Has(draft.Doc, common.Key(v.Field.Key)) && (everyGroupHas("") || !param.Has(draft.Doc, c.Entry.Key(v.Field.Key))) {
				values = append(values, v.Reset())
			}
		}
	}
	for _, v := range values {
		switch key := v.Field.Key; {
		case everyGroupHas(key):
			if draft.Set(common, v); c.Op != message.Delete && param.Has(draft.Doc, c.Entry.Key(key)) {
				draft.Set(c.Entry, v.Reset())
			}
		case v.Resets() && param.Has(draft.Doc, common.Key(key)):
			still, _ := stillAir.Get(key)
			draft.Set(c.Entry, still)
		default:
			draft.Set(c.Entry, v)
		}
	}
}
