package param

// Defaults holds for the groups of a scene, or of one model, that do not say otherwise.
type Defaults struct {
	Solver *string `toml:"solver" choices:"Natural,Kawaii" help:"The solver of the groups that name none. Natural by default."`
}
