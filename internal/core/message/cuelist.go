package message

// ListedCue is an entry of the cue list, which waits for the presenter instead of a time.
type ListedCue struct {
	Label    string    `toml:"label,omitempty" help:"What the Hotkeys panel calls it."`
	Messages []Message `toml:"messages,omitempty"`
}

// CueGo moves through the cue list By some entries, or else To one. They count from 1, and 0 is before the first.
type CueGo struct{ By, To int }

func init() {
	for kind, by := range map[string]int{"CUE_NEXT": 1, "CUE_PREVIOUS": -1} {
		define(kind, func(*arguments) CueGo { return CueGo{By: by} }).Marked = true
	}
	define("CUE_GO|number", func(a *arguments) CueGo {
		to := a.integer("the number")
		a.notNegative("the number", float64(to))
		return CueGo{To: to}
	}).Marked = true
}
