// Package shaders holds the renderer's GLSL 3.30 core programs.
//
// A file is a family of programs: features are switched on by preprocessor names, so that a software
// renderer pays only for what a material uses. Every colour that a program writes is premultiplied by its alpha.
package shaders

import (
	"embed"
	"fmt"
	"strings"
)

//go:embed *.vert *.frag
var files embed.FS

//go:embed common.glsl
var common string

// Source returns a file ready to compile, with each of the defines ("NAME" or "NAME value") set.
func Source(name string, defines ...string) (string, error) {
	body, err := files.ReadFile(name)
	if err != nil {
		return "", fmt.Errorf("shader: %w", err)
	}
	var source strings.Builder
	source.WriteString("#version 330 core\n")
	for _, define := range defines {
		source.WriteString("#define " + define + "\n")
	}
	if strings.HasSuffix(name, ".frag") {
		source.WriteString(common)
	}
	source.WriteString("#line 1\n")
	source.Write(body)
	return source.String(), nil
}
