// Package render draws a scene.Frame with OpenGL 3.3 core: models in MMD's style, the stage,
// shadows and overlays.
//
// A [Renderer] belongs to the thread of an existing context and draws into a [Target].
// An [Offscreen] brings its own context and thread, needs no display, and is safe from any goroutine.
// A picture depends on the frame and the [Options] alone, never on what was drawn before.
//
// Positions are in file coordinates. Pixels count from the picture's top left corner.
package render
