package loaders

import (
	"cmp"
	"math"
	"slices"

	"github.com/kazami/kazami/loaders/internal/cp932"
	"github.com/kazami/kazami/loaders/vmd"
	"github.com/kazami/kazami/loaders/vpd"
	"github.com/kazami/kazami/motion"
	"github.com/kazami/kazami/rig"
)

// Clip loads a VMD motion, or a VPD pose as one key per track at frame 0. Tracks come in the order
// of their first key in the file. The warnings, which name the file, say what was repaired.
func Clip(files Files, name string) (*motion.Clip, []string, error) {
	data, err := read(files, name)
	if err != nil {
		return nil, nil, err
	}
	clip, info, err := decodeClip(data)
	return clip, located(name, info.Warnings), named(name, err)
}

func decodeClip(data []byte) (*motion.Clip, Info, error) {
	var file *vmd.Motion
	var info Info
	switch detect(data) {
	case vmdFormat:
		var err error
		if file, err = vmd.Decode(data); err != nil {
			return nil, info, err
		}
		info = describeVMD(file)
	case vpdFormat:
		pose, err := vpd.Decode(data)
		if err != nil {
			return nil, info, err
		}
		file, info = poseAsMotion(pose), describeVPD(pose)
	default:
		return nil, info, wrongFormat(data, "VMD motion or VPD pose")
	}
	var found findings
	clip := found.clip(file)
	info.Warnings = found.warnings()
	return clip, info, nil
}

func poseAsMotion(pose *vpd.Pose) *vmd.Motion {
	linear := vmd.Curve(motion.Linear())
	return &vmd.Motion{
		Bones: convert(pose.Bones, func(b *vpd.Bone) vmd.BoneKey {
			return vmd.BoneKey{Name: b.Name, Position: b.Position, Rotation: b.Rotation, Curves: [4]vmd.Curve{linear, linear, linear, linear}}
		}),
		Morphs: convert(pose.Morphs, func(m *vpd.Morph) vmd.MorphKey { return vmd.MorphKey{Name: m.Name, Weight: m.Weight} }),
	}
}

// track is what the three kinds of named track have in common.
type track[K any] struct {
	Name   string
	Keys   []K
	Stored string
}

// gather groups keys by name. It counts them first, so that all the tracks share one allocation.
func gather[From, K any](keys []From, name func(*From) string, each func(*From) K, frame func(*K) uint32) []track[K] {
	var tracks []track[K]
	var counts []int
	byName, owners := map[string]int32{}, make([]int32, len(keys))
	for i := range keys {
		stored := name(&keys[i])
		owner, known := byName[stored]
		if !known {
			owner = int32(len(tracks))
			byName[stored] = owner
			added := track[K]{Name: cp932.Display(stored)}
			if added.Name != stored {
				added.Stored = stored
			}
			tracks, counts = append(tracks, added), append(counts, 0)
		}
		owners[i] = owner
		counts[owner]++
	}
	room := make([]K, len(keys))
	for i, count := range counts {
		tracks[i].Keys, room = room[:0:count], room[count:]
	}
	for i, owner := range owners {
		tracks[owner].Keys = append(tracks[owner].Keys, each(&keys[i]))
	}
	for i := range tracks {
		tracks[i].Keys = inOrder(tracks[i].Keys, frame)
	}
	return tracks
}

// inOrder sorts keys by frame. Of those on one frame, the last in the file stays.
func inOrder[K any](keys []K, frame func(*K) uint32) []K {
	rising := true
	for i := 1; i < len(keys) && rising; i++ {
		rising = frame(&keys[i-1]) < frame(&keys[i])
	}
	if rising {
		return keys
	}
	// Sorting frame and position packed in a number is stable, and moves no large keys.
	order := make([]uint64, len(keys))
	for i := range keys {
		order[i] = uint64(frame(&keys[i]))<<32 | uint64(i)
	}
	slices.Sort(order)
	unsorted, sorted := slices.Clone(keys), keys[:0]
	for i, packed := range order {
		if i+1 == len(order) || order[i+1]>>32 != packed>>32 {
			sorted = append(sorted, unsorted[uint32(packed)])
		}
	}
	return sorted
}

func (f *findings) clip(file *vmd.Motion) *motion.Clip {
	bones := gather(file.Bones, func(k *vmd.BoneKey) string { return k.Name }, f.boneKey,
		func(k *motion.BoneKey) uint32 { return k.Frame })
	morphs := gather(file.Morphs, func(k *vmd.MorphKey) string { return k.Name }, f.morphKey,
		func(k *motion.MorphKey) uint32 { return k.Frame })
	clip := &motion.Clip{
		Bones:  convert(bones, func(t *track[motion.BoneKey]) motion.BoneTrack { return motion.BoneTrack(*t) }),
		Morphs: convert(morphs, func(t *track[motion.MorphKey]) motion.MorphTrack { return motion.MorphTrack(*t) }),
		Camera: inOrder(convert(file.Camera, f.cameraKey), func(k *motion.CameraKey) uint32 { return k.Frame }),
		Light:  inOrder(convert(file.Light, f.lightKey), func(k *motion.LightKey) uint32 { return k.Frame }),
	}
	shadows := convert(file.Shadow, func(k *vmd.ShadowKey) motion.SwitchKey { return motion.SwitchKey{Frame: k.Frame, On: k.Mode != 0} })
	clip.SelfShadow = inOrder(shadows, func(k *motion.SwitchKey) uint32 { return k.Frame })
	clip.Visible, clip.IK = switchTracks(file.Switch)
	return clip
}

func switchTracks(keys []vmd.SwitchKey) ([]motion.SwitchKey, []motion.SwitchTrack) {
	type entry struct {
		name string
		key  motion.SwitchKey
	}
	var entries []entry
	visible := convert(keys, func(k *vmd.SwitchKey) motion.SwitchKey {
		for _, ik := range k.IK {
			entries = append(entries, entry{ik.Name, motion.SwitchKey{Frame: k.Frame, On: ik.On}})
		}
		return motion.SwitchKey{Frame: k.Frame, On: k.Visible}
	})
	frame := func(k *motion.SwitchKey) uint32 { return k.Frame }
	tracks := gather(entries, func(e *entry) string { return e.name }, func(e *entry) motion.SwitchKey { return e.key }, frame)
	return inOrder(visible, frame), convert(tracks, func(t *track[motion.SwitchKey]) motion.SwitchTrack { return motion.SwitchTrack(*t) })
}

// easing keeps a curve's handles inside its square, outside which it is no function of time.
func easing(stored vmd.Curve) motion.Curve {
	return motion.Curve{min(stored[0], 127), min(stored[1], 127), min(stored[2], 127), min(stored[3], 127)}
}

func (f *findings) boneKey(k *vmd.BoneKey) motion.BoneKey {
	f.at("a key of bone", rig.None, k.Name)
	key := motion.BoneKey{Frame: k.Frame, Pos: k.Position, Rot: k.Rotation, Keyed: k.Keyed}
	f.singles(key.Pos[:])
	// A rotation as near to length 1 as 32 bits get keeps its bits.
	if q := widenQuat(k.Rotation); !(math.Abs(q.Dot(q)-1) < 2e-7) {
		q = f.rotation(q)
		key.Rot = [4]float32{float32(q.X), float32(q.Y), float32(q.Z), float32(q.W)}
	}
	for i, curve := range k.Curves {
		key.Curves[i] = easing(curve)
	}
	return key
}

func (f *findings) morphKey(k *vmd.MorphKey) motion.MorphKey {
	f.at("a key of morph", rig.None, k.Name)
	return motion.MorphKey{Frame: k.Frame, Weight: float32(f.number(float64(k.Weight)))}
}

func (f *findings) cameraKey(k *vmd.CameraKey) motion.CameraKey {
	const defaultFieldOfView, widest = 30, 179
	f.at("the camera at frame", int(k.Frame), "")
	key := motion.CameraKey{
		Frame: k.Frame, Target: k.Target, Rotation: k.Rotation, Distance: k.Distance, Orthographic: k.Orthographic,
		FieldOfView: float32(min(cmp.Or(k.FieldOfView, defaultFieldOfView), widest)),
	}
	f.singles(key.Target[:])
	f.singles(key.Rotation[:])
	f.single(&key.Distance)
	for i, curve := range k.Curves {
		key.Curves[i] = easing(curve)
	}
	return key
}

func (f *findings) lightKey(k *vmd.LightKey) motion.LightKey {
	f.at("the light at frame", int(k.Frame), "")
	key := motion.LightKey(*k)
	f.singles(key.Color[:])
	f.singles(key.Direction[:])
	return key
}
