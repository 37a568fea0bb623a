package motion

import "github.com/kazami/kazami/rig"

// Length returns the frame of the clip's last key of any kind.
func (c *Clip) Length() float64 {
	last := c.modelLength()
	if n := len(c.Camera); n > 0 {
		last = max(last, float64(c.Camera[n-1].Frame))
	}
	if n := len(c.Light); n > 0 {
		last = max(last, float64(c.Light[n-1].Frame))
	}
	return last
}

// modelLength is how long the clip lasts as a layer, to which camera and light keys mean nothing.
func (c *Clip) modelLength() float64 {
	last := lastFrame(c.Visible)
	for _, track := range c.Bones {
		last = max(last, lastFrame(track.Keys))
	}
	for _, track := range c.Morphs {
		last = max(last, lastFrame(track.Keys))
	}
	for _, track := range c.IK {
		last = max(last, lastFrame(track.Keys))
	}
	return last
}

type key interface{ frame() float64 }

func (k BoneKey) frame() float64   { return float64(k.Frame) }
func (k MorphKey) frame() float64  { return float64(k.Frame) }
func (k SwitchKey) frame() float64 { return float64(k.Frame) }
func (k CameraKey) frame() float64 { return float64(k.Frame) }
func (k LightKey) frame() float64  { return float64(k.Frame) }

func lastFrame[K key](keys []K) float64 {
	if len(keys) == 0 {
		return 0
	}
	return keys[len(keys)-1].frame()
}

// keyAt returns the last key at or before frame, or the first if there is none.
func keyAt[K key](keys []K, frame float64) int {
	low, high := 0, len(keys)
	for high-low > 1 {
		if middle := (low + high) / 2; keys[middle].frame() <= frame {
			low = middle
		} else {
			high = middle
		}
	}
	return low
}

func progress(from, to uint32, frame float64) float64 {
	return (frame - float64(from)) / float64(to-from)
}

func lerp(a, b, share float64) float64 { return a + (b-a)*share }

// easeAxes blends two points, each axis along its own curve.
func easeAxes(from, to *[3]float32, curves []Curve, share float64) rig.Vec3 {
	var eased [3]float64
	for axis := range eased {
		eased[axis] = float64(from[axis])
		if from[axis] != to[axis] {
			eased[axis] = lerp(eased[axis], float64(to[axis]), curves[axis].Ease(share))
		}
	}
	return rig.V(eased[0], eased[1], eased[2])
}

// rotation widens the key's rotation. One Newton step restores the length that 32 bits rounded.
func (k *BoneKey) rotation() rig.Quat {
	x, y, z, w := float64(k.Rot[0]), float64(k.Rot[1]), float64(k.Rot[2]), float64(k.Rot[3])
	scale := 1.5 - 0.5*(x*x+y*y+z*z+w*w)
	return rig.Quat{X: x * scale, Y: y * scale, Z: z * scale, W: w * scale}
}

// sampleBone returns a track's value. The cursor remembers the segment, so that playing costs the
// same however many keys there are. With seam, the first key takes the value of the last.
func sampleBone(keys []BoneKey, cursor *int, frame float64, seam bool) (rig.Vec3, rig.Quat) {
	at, last := *cursor, len(keys)-1
	if frame < float64(keys[at].Frame) || at < last && frame >= float64(keys[at+1].Frame) {
		at = advance(keys, at, frame)
		*cursor = at
	}
	from, start := &keys[at], keys[at].Frame
	if seam && at == 0 {
		from = &keys[last]
	}
	if at == last || frame <= float64(start) {
		return rig.Widen(from.Pos), from.rotation()
	}
	to := &keys[at+1]
	share := progress(start, to.Frame, frame)
	rot := from.rotation()
	if from.Rot != to.Rot {
		rot = rot.Slerp(to.rotation(), to.Curves[3].Ease(share))
	}
	return easeAxes(&from.Pos, &to.Pos, to.Curves[:], share), rot
}

// sampleMorph is sampleBone for a morph.
func sampleMorph(keys []MorphKey, cursor *int, frame float64, seam bool) float64 {
	at, last := *cursor, len(keys)-1
	if frame < float64(keys[at].Frame) || at < last && frame >= float64(keys[at+1].Frame) {
		at = advance(keys, at, frame)
		*cursor = at
	}
	from := keys[at]
	if seam && at == 0 {
		from.Weight = keys[last].Weight
	}
	if at == last || frame <= float64(from.Frame) {
		return float64(from.Weight)
	}
	to := keys[at+1]
	share := progress(from.Frame, to.Frame, frame)
	// Authors switch a morph with two adjacent keys, and never meant it to be seen half way.
	if to.Frame-from.Frame == 1 && min(from.Weight, to.Weight) == 0 && max(from.Weight, to.Weight) == 1 {
		if share > 0.5 {
			return float64(to.Weight)
		}
		return float64(from.Weight)
	}
	return lerp(float64(from.Weight), float64(to.Weight), share)
}

// advance is keyAt, trying the segment after the last one first.
func advance[K key](keys []K, at int, frame float64) int {
	if at+2 < len(keys) && keys[at+1].frame() <= frame && frame < keys[at+2].frame() {
		return at + 1
	}
	return keyAt(keys, frame)
}

// sampleSwitch returns the latest key's value; before the first key nothing is set.
func sampleSwitch(keys []SwitchKey, frame float64) (on, set bool) {
	if len(keys) == 0 || frame < keys[0].frame() {
		return false, false
	}
	return keys[keyAt(keys, frame)].On, true
}
