package cli

type openCommand struct {
	Scene   sceneFlags `embed:""`
	Record  string     `placeholder:"FILE" help:"Write what happens to a cue file, which --cues replays."`
	Pipe    bool       `help:"Take messages from standard input, and print messages and events on standard output."`
	Present bool       `help:"Start in full screen with the panels hidden. Esc brings them back."`
}
