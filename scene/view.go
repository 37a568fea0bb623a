package scene

import "github.com/kazami/kazami/internal/core/param"

// Camera returns the camera that is shown.
func (s *Session) Camera() Camera {
	if s.view != nil {
		return *s.view
	}
	return s.main.Live.Camera()
}

// Look moves the viewer's camera. It holds until the scene places its own camera anew, is
// saved with the document, and is neither an edit nor a change to the timeline unless recording.
func (s *Session) Look(camera Camera) {
	camera = Camera{param.Rounded(camera.Target), param.Rounded(camera.Rotation), param.Round(camera.Distance), param.Round(camera.FieldOfView)}
	if camera.Message().Check() != nil {
		return
	}
	s.view, s.yielding = &camera, false
	if s.recording {
		s.addToTake(s.sendStep(), camera.Message(), true)
	} else if s.writing {
		s.writeCue(camera.Message(), sending)
	}
}

// Looking reports whether the viewer's camera is shown instead of the scene's.
func (s *Session) Looking() bool { return s.view != nil }

// StopLooking returns to the scene's own camera.
func (s *Session) StopLooking() {
	s.view = nil
}

// releaseView hands the camera back when the scene places it. A transition starts from where the viewer is.
func (s *Session) releaseView() {
	d := &s.main.Live.camera
	s.yielding = s.view != nil && (s.yielding || d.taken)
	if !s.yielding {
		return
	}
	if d.now == d.goal || d.model != "" {
		s.view = nil
		return
	}
	share := cameraEase
	if d.seconds > 0 {
		share = stepSeconds / (d.seconds - d.elapsed + stepSeconds)
	}
	s.view = new(s.view.nearestTurn(d.goal).lerp(d.goal, share))
}
