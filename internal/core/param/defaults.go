package param

import "strconv"

// LatestVersion is the version of scene files that this build writes.
const LatestVersion = 2

// Defaults is the one table of what differs between the versions of stored files. The tags v1 and
// v2 give each version's choice. A file keeps the look that it was made with, so an older scene
// is saved with its choices spelt out.
type Defaults struct {
	Solver *string `toml:"solver" v1:"Kawaii" v2:"Natural" choices:"Natural,Kawaii" help:"The solver of the groups that name none."`
	Groups *string `toml:"groups" v1:"Release1" v2:"Release2" choices:"Release1,Release2" help:"Which release's tags and starting values the derived groups have."`

	FixedAxes  *bool `toml:"fixed_axes" v1:"false" v2:"true" label:"Fixed axes" help:"A PMX bone with a fixed axis turns only about it, as in MMD."`
	FindStages *bool `toml:"find_stages" v1:"false" v2:"true" label:"Find stages" help:"A stage or a sky among the inputs becomes scenery."`

	FirstMotion *string `toml:"first_motion" v1:"BlendsIn" v2:"Posed" choices:"BlendsIn,Posed" label:"First motion" help:"Whether a motion that is there from the start blends in from the rest pose, or is posed at step 0."`
	SoundEnds   *string `toml:"sound_ends" v1:"AfterASecond" v2:"WithFile" choices:"AfterASecond,WithFile" label:"A sound ends" help:"When scripts get SOUND_EVENT_STOP."`
	Speech      *bool   `toml:"speech" v1:"false" v2:"true" label:"Speech" help:"SYNTH_START moves the mouth and shows a subtitle."`
}

var versionDefaults = func() (byVersion [LatestVersion + 1]Defaults) {
	schema := SchemaOf[Defaults]()
	for version := 1; version <= LatestVersion; version++ {
		for _, f := range schema.Fields {
			value, err := schema.Parse(f.Key, f.tag.Get("v"+strconv.Itoa(version)))
			if err != nil || value.Resets() {
				panic("the default " + f.Key + " has no value for version " + strconv.Itoa(version))
			}
			Put(&byVersion[version], Values{value})
		}
	}
	return byVersion
}()

// DefaultsOf returns every choice of a version, with any tables of other choices over it. Version 0 is the latest.
func DefaultsOf(version int, over ...Defaults) Defaults {
	if version < 1 || version > LatestVersion {
		version = LatestVersion
	}
	complete := versionDefaults[version]
	for _, table := range over {
		Put(&complete, ValuesOf(table))
	}
	return complete
}

// Departures returns the choices in which one complete table differs from another.
func Departures(of, from Defaults) (table Defaults) {
	for f := range Differences(&of, &from) {
		Put(&table, Pick(of, f.Key))
	}
	return table
}
