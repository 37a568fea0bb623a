package reduce

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"github.com/kazami/kazami/internal/app/clipping"
	"github.com/kazami/kazami/internal/core/document"
	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/sim"
)

// Change is one value that the search has changed.
type Change struct {
	Model, Group string
	// Value is the name of a group's setting, or Colliders or Avoids.
	Value    string
	Parts    []clipping.Part // of Colliders and Avoids
	From, To float64         // for those two, 0 and the centimetres by which the colliders have grown

	write func(*param.Group)
}

// The Values of changes to colliders.
const (
	Colliders = "Colliders" // those of a part of the body have grown
	Avoids    = "Avoids"    // the group has been given colliders fitted to a part that it passed through
)

// knob is a value that may be searched. Its positions are steps of about equal effect, and 0 changes nothing.
type knob struct {
	low, high float64
	size      bool          // it pushes the cloth outward
	part      clipping.Part // whose colliders it changes, if any
	change    func(position float64) Change
}

// setting is a position for each knob of a group.
type setting []float64

// changes returns what a setting changes.
func (g *suspect) changes(s setting) (changes []Change) {
	for i, position := range s {
		if c := g.knobs[i].change(position); position != 0 && (c.From != c.To || c.Value == Avoids) {
			c.Model, c.Group = g.Model, g.Group
			changes = append(changes, c)
		}
	}
	return changes
}

// short keeps two significant digits, which is what a person would have typed.
func short(value float64) float64 {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(value, 'e', 1, 64), 64)
	return rounded
}

func settingKnob(name string, from, low, high float64, to func(position float64) float64, field func(*param.Group) **float64) knob {
	return knob{low, high, name == "Radius", clipping.Part{}, func(position float64) Change {
		value := short(to(position))
		return Change{Value: name, From: from, To: value, write: func(table *param.Group) { *field(table) = &value }}
	}}
}

// settingKnobs returns the group's own values. Scale is the model's height over 160 cm.
func settingKnobs(def *sim.GroupDef, scale float64) []knob {
	s := def.Settings
	knobs := []knob{
		settingKnob("Radius", s.Radius, -1.5, 3, func(p float64) float64 { return max(s.Radius+p*max(s.Radius/4, 0.7*scale), 0) },
			func(t *param.Group) **float64 { return &t.Radius }),
		settingKnob("Stiffness", s.Stiffness, -2, 2, func(p float64) float64 { return min(max(s.Stiffness, 0.002)*math.Pow(1.8, p), 1) },
			func(t *param.Group) **float64 { return &t.Stiffness }),
		settingKnob("Damping", s.Damping, -2, 2, func(p float64) float64 { return min(s.Damping*math.Pow(1.4, p), 1) },
			func(t *param.Group) **float64 { return &t.Damping }),
		settingKnob("LimitAngle", s.LimitAngle, -3, 3, func(p float64) float64 { return min(cmp.Or(s.LimitAngle, 180)*math.Pow(1.25, p), 180) },
			func(t *param.Group) **float64 { return &t.LimitAngle }),
	}
	if def.Solver == sim.Natural {
		knobs = append(knobs, settingKnob("Bending", def.Bending, -2, 2, func(p float64) float64 { return min(max(def.Bending+0.17*p, 0), 1) },
			func(t *param.Group) **float64 { return &t.Bending }))
	}
	return knobs
}

// snap moves a position into range and onto a grid, so that no run is spent on a difference too small to see.
func (k *knob) snap(position float64) float64 {
	grid := 0.5
	if k.size {
		grid = 0.05
	}
	if math.Abs(position) < 0.25 {
		return 0
	}
	return math.Round(min(max(position, k.low), k.high)/grid) * grid
}

// entry returns the item of a list that matches, after adding a fresh one if none does.
func entry[T any](list *[]T, matches func(T) bool, fresh T) *T {
	at := slices.IndexFunc(*list, matches)
	if at < 0 {
		at, *list = len(*list), append(*list, fresh)
	}
	return &(*list)[at]
}

// Apply writes changes into a document.
func Apply(doc *document.Document, changes []Change) {
	for _, c := range changes {
		model := entry(&doc.Models, func(m document.ModelDef) bool { return m.Alias == c.Model }, document.ModelDef{Alias: c.Model})
		c.write(entry(&model.Groups, func(g param.Group) bool { return g.Tag == c.Group }, param.Group{Tag: c.Group}))
	}
}
