//go:build !headless

package form_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/ui/internal/form"
	"github.com/kazami/kazami/ui/internal/kit"
	"github.com/kazami/kazami/ui/internal/kit/kittest"
)

type fan struct {
	Kind  *string       `choices:"Jet,Burst" label:"Kind" labels:"A jet|A burst"`
	Speed *float64      `range:"0,10" unit:"m/s" label:"Speed"`
	Count int           `slider:"0,5" solver:"Kawaii" label:"Count"`
	Aim   *param.Vector `when:"Kind=Jet" range:"-1,1" label:"Aim"`
	On    *bool         `label:"On"`
	Note  string
}

// panel draws whatever a test gives it.
type panel func(*kit.Context)

func (panel) ID() string            { return "form" }
func (panel) Title() string         { return "" }
func (p panel) Draw(c *kit.Context) { p(c) }

func TestADraftFollowsItsTags(t *testing.T) {
	shared := 2.0
	table, solver := fan{Kind: new("Jet"), Speed: &shared}, "Natural"
	b := kittest.Open(t, panel(func(c *kit.Context) {
		f := form.Draft(c, &table)
		f.Solver = solver
		f.All()
	}))
	kittest.MustLack(b, "##Count")
	kittest.MustLack(b, "##Note")
	b.Enter("##Speed", "7.5")
	b.Enter("##Speed", "11")
	kittest.TakeNotice(b, "Speed: 11 is not from 0 to 10")
	b.Enter("##Aim Y", "4")
	solver = "Kawaii"
	b.Frames(2)
	b.Clicks("On", "##Kind", "A burst")
	b.Enter("##Count", "9")
	kittest.MustLack(b, "##Aim")
	want := fan{Kind: new("Burst"), Speed: new(7.5), Count: 9, Aim: &param.Vector{0, 1, 0}, On: new(true)}
	if diff := cmp.Diff(want, table); diff != "" || shared != 2 {
		t.Errorf("the first table's speed is %v, and the table differs: %s", shared, diff)
	}
}

func TestARowSendsOnlyItsOwnValueAndKeysIt(t *testing.T) {
	b := kittest.Open(t, panel(func(c *kit.Context) {
		own := param.ValuesOf(c.Scene().Document().Stage)
		form.Of(c, new(c.Scene().Stage()), message.NewEdit("STAGE_SET")).Owning(own).Rows("edge_width", "shadow_density")
	}), kittest.Mascot)
	b.Enter("##edge_width", "3")
	kittest.Equal(b, "what is saved", strings.Join(param.ValuesOf(kittest.Saved(b).Stage).Assignments(), " "), "edge_width=3")
	b.Click("Take back this change")
	kittest.Equal(b, "modified", b.Context.Session.Modified(), false)
	b.Click("Key Ground shadow")
	kittest.Equal(b, "the track", b.Context.Session.Timeline().Tracks[0].Name, "shadow_density")
}
