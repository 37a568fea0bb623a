package param

import "github.com/kazami/kazami/internal/core/sound"

// Music is the song that a scene is played to, and its pulse. It changes nothing that is simulated.
type Music struct {
	File   string   `toml:"file,omitempty" file:"yes" help:"A WAV, MP3, Ogg Vorbis or FLAC file."`
	Offset float64  `toml:"offset,omitempty" range:"-86400,86400" slider:"-10,10" unit:"s" digits:"3" label:"Starts at" help:"When the song starts. Below 0, the scene starts within it."`
	Volume *float64 `toml:"volume,omitempty" range:"0,4" slider:"0,2" unit:"×" label:"Volume" help:"1 leaves it as it is."`
	Mute   bool     `toml:"mute,omitempty" help:"Silences it, in videos too."`
	Tempo  float64  `toml:"tempo,omitempty" range:"0,400" slider:"0,240" unit:"BPM" digits:"1" taper:"even" label:"Tempo" help:"For the lines of the beats, which things snap to. 0 has none."`
	Beat   float64  `toml:"beat,omitempty" range:"-86400,86400" slider:"0,4" unit:"s" digits:"3" taper:"even" label:"A bar starts at" help:"From the start of the song."`
}

// Beats returns the pulse in scene time.
func (m Music) Beats() sound.Beats { return sound.Beats{Tempo: m.Tempo, First: m.Offset + m.Beat} }

// At returns the music with a pulse that counts from the start of the song.
func (m Music) At(beats sound.Beats) Music {
	m.Tempo, m.Beat = Round(beats.Tempo), Round(beats.First)
	return m
}
