//go:build !headless

package ui

import (
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/kazami/kazami/ui/host"
)

// Shell lets tests outside the package, which may use the real host, run the window without GLFW or OpenGL.
type Shell struct{ *shell }

func NewShell(h host.Host) Shell { return Shell{newShell(h, h.Settings())} }

func (s Shell) Frame() {
	s.update(s.host.Poll(time.Now()))
	s.Session.Wait()
	s.frame()
}

func (s Shell) LoadLayout()          { s.layout.load() }
func (s Shell) StoreLayout()         { s.layout.store() }
func (s Shell) Drop(paths ...string) { s.files.drop(paths) }
func (s Shell) Title() string        { return s.title() }
func (s Shell) Quitting() bool       { return s.quit }
func (s Shell) FullScreen() bool     { return s.fullScreen }
func (s Shell) State() host.State    { return s.state }
func (s Shell) Viewport() imgui.Rect { return s.viewport.main }

var CameraOf = cameraOf

// TypedAt says which key, by its character on a US keyboard, is about to type a character.
func (s Shell) TypedAt(char, us rune) { s.keyboard.typedBy(char, physicalKey{us: us}) }

var Solo = solo
