package track

import (
	"slices"

	"github.com/kazami/kazami/internal/core/param"
)

// CameraKeys returns the tracks that place the camera, if their keys come at the same steps and with the same eases.
// Each step of them is then one view, which an editor treats as one key.
func CameraKeys(tracks []Track) (together []Track) {
	sameTimes := func(a, b Key) bool { return a.At == b.At && a.Ease == b.Ease }
	for _, name := range param.CameraPlace {
		at := Find(tracks, Subject{Table: param.Camera, Name: name})
		if at < 0 || len(together) > 0 && !slices.EqualFunc(tracks[at].Keys, together[0].Keys, sameTimes) {
			return nil
		}
		together = append(together, tracks[at])
	}
	return together
}

// PlacesCamera reports whether the subject is one of those that make a view.
func (s Subject) PlacesCamera() bool {
	s = s.Complete()
	return s.Table == param.Camera && slices.Contains(param.CameraPlace, s.Name)
}
