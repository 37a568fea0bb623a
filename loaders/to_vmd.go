package loaders

import (
	"cmp"
	"math"
	"slices"
	"sort"

	"github.com/kazami/kazami/loaders/vmd"
	"github.com/kazami/kazami/motion"
)

// EncodeClip writes a clip as a VMD file for the model of that name. Track names are stored as
// [StoredName] gives them; [Unaddressable] says which of them would then drive something else.
func EncodeClip(clip *motion.Clip, model string) ([]byte, error) {
	file := &vmd.Motion{
		Model:  model,
		Camera: convert(clip.Camera, storedCameraKey),
		Light:  convert(clip.Light, func(k *motion.LightKey) vmd.LightKey { return vmd.LightKey(*k) }),
		Shadow: convert(clip.SelfShadow, storedShadowKey),
		Switch: storedSwitches(clip),
	}
	boneKeys := 0
	for _, track := range clip.Bones {
		boneKeys += len(track.Keys)
	}
	file.Bones = make([]vmd.BoneKey, 0, boneKeys)
	for _, track := range clip.Bones {
		for _, k := range track.Keys {
			key := vmd.BoneKey{Name: cmp.Or(track.Stored, track.Name), Frame: k.Frame, Position: k.Pos, Rotation: k.Rot, Keyed: k.Keyed}
			for i, curve := range k.Curves {
				key.Curves[i] = vmd.Curve(curve)
			}
			file.Bones = append(file.Bones, key)
		}
	}
	for _, track := range clip.Morphs {
		for _, k := range track.Keys {
			file.Morphs = append(file.Morphs, vmd.MorphKey{Name: cmp.Or(track.Stored, track.Name), Frame: k.Frame, Weight: k.Weight})
		}
	}
	return vmd.Encode(file)
}

func storedCameraKey(k *motion.CameraKey) vmd.CameraKey {
	key := vmd.CameraKey{
		Frame: k.Frame, Distance: k.Distance, Target: k.Target, Rotation: k.Rotation,
		FieldOfView: uint32(math.Round(float64(max(0, k.FieldOfView)))), Orthographic: k.Orthographic,
	}
	for i, curve := range k.Curves {
		key.Curves[i] = vmd.Curve(curve)
	}
	return key
}

// storedSwitches states every switch on each frame where any has a key, as MMD does.
func storedSwitches(clip *motion.Clip) []vmd.SwitchKey {
	var frames []uint32
	for _, track := range append([]motion.SwitchTrack{{Keys: clip.Visible}}, clip.IK...) {
		for _, key := range track.Keys {
			frames = append(frames, key.Frame)
		}
	}
	slices.Sort(frames)
	return convert(slices.Compact(frames), func(frame *uint32) vmd.SwitchKey {
		on := func(keys []motion.SwitchKey) bool {
			later := sort.Search(len(keys), func(i int) bool { return keys[i].Frame > *frame })
			return later == 0 || keys[later-1].On
		}
		return vmd.SwitchKey{Frame: *frame, Visible: on(clip.Visible), IK: convert(clip.IK, func(t *motion.SwitchTrack) vmd.IKSwitch {
			return vmd.IKSwitch{Name: cmp.Or(t.Stored, t.Name), On: on(t.Keys)}
		})}
	})
}

func storedShadowKey(k *motion.SwitchKey) vmd.ShadowKey {
	const usualRange = 0.01125 // MMD's default, which it shows as 8875
	key := vmd.ShadowKey{Frame: k.Frame, Range: usualRange}
	if k.On {
		key.Mode = 1
	}
	return key
}
