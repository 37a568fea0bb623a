package motion

import "github.com/kazami/kazami/rig"

// Camera is a clip's camera at one moment.
type Camera struct {
	Target       rig.Vec3
	Rotation     rig.Vec3 // radians, as stored; may exceed a turn
	Distance     float64  // usually negative
	FieldOfView  float64  // vertical, in degrees
	Orthographic bool
}

// Orientation returns the rotation that takes +Z to the line of sight and +Y to the camera's up.
func (c Camera) Orientation() rig.Quat { return rig.EulerYXZ(c.Rotation.Scale(-1)) }

// Eye returns where the camera is.
func (c Camera) Eye() rig.Vec3 { return c.Target.Add(c.Orientation().Rotate(rig.V(0, 0, c.Distance))) }

// CameraAt samples the camera keys, if the clip has any. Keys one frame apart are a cut.
func (c *Clip) CameraAt(frame float64) (Camera, bool) {
	if len(c.Camera) == 0 {
		return Camera{}, false
	}
	at := keyAt(c.Camera, frame)
	from, to, share := &c.Camera[at], &c.Camera[at], 0.0
	if at+1 < len(c.Camera) && frame > from.frame() && c.Camera[at+1].Frame-from.Frame > 1 {
		to = &c.Camera[at+1]
		share = progress(from.Frame, to.Frame, frame)
	}
	return Camera{
		Target:       easeAxes(&from.Target, &to.Target, to.Curves[:], share),
		Rotation:     rig.Widen(from.Rotation).Lerp(rig.Widen(to.Rotation), to.Curves[3].Ease(share)),
		Distance:     lerp(float64(from.Distance), float64(to.Distance), to.Curves[4].Ease(share)),
		FieldOfView:  lerp(float64(from.FieldOfView), float64(to.FieldOfView), to.Curves[5].Ease(share)),
		Orthographic: from.Orthographic,
	}, true
}

// Light is a clip's light at one moment.
type Light struct {
	Color     rig.Vec3 // red, green and blue
	Direction rig.Vec3 // the way that the light travels; of any length
}

// LightAt samples the light keys, if the clip has any. Keys one frame apart are a cut.
func (c *Clip) LightAt(frame float64) (Light, bool) {
	if len(c.Light) == 0 {
		return Light{}, false
	}
	at := keyAt(c.Light, frame)
	from, to, share := c.Light[at], c.Light[at], 0.0
	if at+1 < len(c.Light) && frame > from.frame() && c.Light[at+1].Frame-from.Frame > 1 {
		to = c.Light[at+1]
		share = progress(from.Frame, to.Frame, frame)
	}
	return Light{
		Color:     rig.Widen(from.Color).Lerp(rig.Widen(to.Color), share),
		Direction: rig.Widen(from.Direction).Lerp(rig.Widen(to.Direction), share),
	}, true
}
