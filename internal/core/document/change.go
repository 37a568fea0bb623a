package document

import (
	"slices"

	"github.com/kazami/kazami/internal/core/asset"
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/param"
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
}

// IsRouting reports whether a value decides which winds follow a shared one.
func IsRouting(v param.Value) bool {
	return v.Field.Key == "WindSource" || v.Field.Key == "SharedWindTag" || v.Field.Key == "Model"
}

// Changed returns a document with changes made. It shares the rest with the original.
func (d *Document) Changed(loader asset.Loader, changes []Change) *Document {
	draft := param.NewDraft(d)
	for _, c := range changes {
		switch {
		case c.Passing:
		case c.Op == message.Delete:
			draft.Delete(c.Entry)
		default:
			draft.Set(c.Entry, c.Values...)
		}
	}
	if !slices.Equal(d.PresetFiles, draft.Doc.PresetFiles) {
		draft.Doc.SharedWinds = keepSharedPresets(loader, d, draft.Doc)
	}
	return draft.Doc
}
