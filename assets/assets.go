// Package assets embeds the built-in demos. Their scene files are edited directly; the models,
// pictures and motions come from the program in the generate folder.
package assets

import (
	"embed"
	"io/fs"
)

//go:generate go run ./generate demos

//go:embed demos
var embedded embed.FS

// Demos returns the demos' files, all in one folder. The demo NAME is the scene file NAME.kazami.toml.
func Demos() fs.FS {
	demos, _ := fs.Sub(embedded, "demos") // fails only on a malformed path
	return demos
}

// Names returns the names of the demos, in the order to offer them.
func Names() []string {
	return []string{"wind", "shot", "layers", "show", "ik-series", "ik-claw", "ik-depth"}
}
