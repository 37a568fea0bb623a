package editor

import (
	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/internal/core/message"
)

// Camera returns the camera that is shown.
func (s *playback) Camera() engine.Camera {
	if s.view != nil {
		return *s.view
	}
	return s.main.Live.Camera()
}

// Look moves the viewer's camera. It holds until the scene places its own camera anew. It is no part of the
// document, and changes the timeline only while recording or writing.
func (s *Session) Look(camera engine.Camera) {
	camera = camera.Rounded()
	if camera.Message().Check() != nil {
		return
	}
	s.view, s.yielding = &camera, false
	if s.recording {
		s.addToTake(message.Cue{Step: s.sendStep(), Message: camera.Message()}, true)
	} else if s.writing {
		s.writeCue(camera.Message(), sending)
	}
}

// Looking reports whether the viewer's camera is shown instead of the scene's.
func (s *playback) Looking() bool { return s.view != nil }

// StopLooking returns to the scene's own camera.
func (s *playback) StopLooking() {
	s.view = nil
}

// releaseView hands the camera back when the scene places it. A transition starts from where the viewer is.
func (s *playback) releaseView() {
	s.yielding = s.view != nil && (s.yielding || s.main.Live.CameraTaken())
	if !s.yielding {
		return
	}
	next, arrived := s.main.Live.Approach(*s.view)
	if s.view = &next; arrived {
		s.view = nil
	}
}

// shareView lets what follows the camera follow the viewer's, and reports whether that has moved for them.
// While it is recorded, the scene's own camera goes with it.
func (s *Session) shareView() (moved bool) {
	shown := s.view
	if s.recording || s.writing {
		shown = nil
	}
	for _, p := range s.players() {
		if p.Live.ShowFrom(shown) {
			p.Exact, moved = false, true
		}
	}
	return moved
}
