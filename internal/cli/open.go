package cli

type openCommand struct {
	Scene   sceneFlags `embed:""`
	Record  string     `placeholder:"FILE" help:"Write what happens to a cue file, which --cues replays."`
	Present bool       `help:"Start in full screen with the panels hidden. Esc brings them back."`
}
