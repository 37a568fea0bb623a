package message

// SoundStart plays a file under an alias.
type SoundStart struct{ Alias, File string }

// SoundStop cuts a sound off.
type SoundStop struct{ Alias string }

func init() {
	define("SOUND_START|alias|file", func(a *arguments) (start SoundStart) {
		if start.Alias = a.text("the alias"); a.more() {
			start.File = a.file()
		}
		a.rest()
		return start
	})
	define("SOUND_STOP|alias", func(a *arguments) SoundStop { return SoundStop{a.text("the alias")} })
}
