package param

import "github.com/kazami/kazami/sim"

// BaseMotion is the alias of a model's first motion.
const BaseMotion = "base"

// Notify ties a gust or a multiplier to a frame or a range of a motion.
type Notify struct {
	Name       string    `toml:"name,required" message:"-" def:"-"`
	Motion     *string   `def:"-" label:"In the motion"` // the layer's alias; base by default
	Kind       *string   `choices:"Gust,Pulse,Range" with:"frames" label:"Starts" labels:"Gust|Multiplier pulse|Multiplier range"`
	Frame      *float64  `range:"0," with:"frames" label:"At frame" help:"Of the motion, at 30 a second."`
	EndFrame   *float64  `with:"frames" label:"Until frame"`
	FilterTags *[]string `def:"Filter.Tags" label:"Only these groups" help:"With none listed, it reaches all of the model's."`
	ExactMatch *bool     `def:"Filter.Exact" label:"Exact tags only" help:"Otherwise Hair also takes Hair.Front."`
	Duration   *float64  `def:"Multiplier.Duration" slider:"0,20" unit:"s" label:"Lasts"`
	BlendIn    *float64  `def:"Multiplier.BlendIn" range:"0," unit:"s" slider:"0,5" label:"Blend in"`    // a gust's rise
	BlendOut   *float64  `def:"Multiplier.BlendOut" range:"0," unit:"s" slider:"0,10" label:"Blend out"` // a gust's decay
	Strength   *float64  `def:"Gust.Strength" unit:"cm/s" slider:"0,50" label:"Peak strength"`
	Direction  *Vector   `def:"Gust.Direction" label:"Blows toward" help:"At zero it blows as the wind does."`
	SharedWind *string   `def:"Publisher,shared" label:"Inside the shared wind" help:"It then reaches every follower, in the wind's direction."`

	Settings `def:"Multiplier.Scale"` // a multiplier's scales

	Weight *Curve `label:"Weight by frame" help:"If it has points, it takes the place of the blends."`
}

// CompileNotify returns the notify that a table describes.
func CompileNotify(table Notify) (def sim.Notify, err error) {
	err = Validate(&table, func(table *Notify) error {
		if def, err = table.def(); err != nil {
			return err
		}
		return def.Validate()
	})
	return def, err
}

func (t *Notify) def() (sim.Notify, error) {
	kind, _ := sim.ParseNotifyKind(Or(t.Kind, sim.GustNotify.String())) // Apply refuses a wrong one
	def := sim.DefaultNotify(kind)
	err := Apply(t, &def, nil)
	if gust := &def.Gust; kind == sim.GustNotify {
		gust.Duration, gust.Rise, gust.Decay = Or(t.Duration, gust.Duration), Or(t.BlendIn, gust.Rise), Or(t.BlendOut, gust.Decay)
	}
	return def, err
}

// Complete returns the notify with its defaults filled in.
func (t Notify) Complete() Notify {
	def, _ := t.def() // a faulty value keeps its default
	if Describe(&t, &def, nil); def.Kind == sim.GustNotify {
		t.Duration, t.BlendIn, t.BlendOut = &def.Gust.Duration, &def.Gust.Rise, &def.Gust.Decay
	}
	t.Motion = new(Or(t.Motion, BaseMotion))
	return t
}
