// Package vmd reads and writes VMD motions as they are stored: keys keep the file's order and its
// repeats. Names are code page 932 in fields of a fixed size. A byte that is not text, such as half
// a character, is decoded as the rune U+10FF00 plus that byte, and encoded back; a longer name is
// cut, and a character that the code page lacks is written as '?'.
package vmd

// Signature starts every file, old or new.
const Signature = "Vocaloid Motion Data"

// The sizes of name fields, in bytes.
const (
	NameBytes   = 15 // bones and morphs
	IKNameBytes = 20
)

// Motion is a whole file.
type Motion struct {
	// Old selects the first header, with a 10-byte model name and camera keys that have one curve
	// and no field of view.
	Old    bool
	Model  string // 20 bytes
	Bones  []BoneKey
	Morphs []MorphKey
	Camera []CameraKey
	Light  []LightKey
	Shadow []ShadowKey
	Switch []SwitchKey
	// MissingSections counts how many of the last five lists, from the end, the file lacks.
	MissingSections int
}

// Curve eases the segment that ends at its key: x1, y1, x2, y2 of a cubic Bézier from (0,0) to (127,127).
type Curve [4]uint8

// BoneKey is a bone's movement from rest.
type BoneKey struct {
	Name     string
	Frame    uint32
	Position [3]float32
	Rotation [4]float32 // x, y, z, w
	Curves   [4]Curve   // X, Y, Z and rotation
	Keyed    bool       // switches the bone's physics off
}

// MorphKey is a morph's weight.
type MorphKey struct {
	Name   string
	Frame  uint32
	Weight float32
}

// CameraKey places the camera.
type CameraKey struct {
	Frame        uint32
	Distance     float32 // usually negative
	Target       [3]float32
	Rotation     [3]float32 // radians
	Curves       [6]Curve   // X, Y, Z, rotation, distance and field of view
	FieldOfView  uint32     // vertical, in degrees
	Orthographic bool
}

// LightKey sets the light.
type LightKey struct {
	Frame     uint32
	Color     [3]float32
	Direction [3]float32 // the way that the light travels
}

// ShadowKey sets self shadowing.
type ShadowKey struct {
	Frame uint32
	Mode  uint8
	Range float32
}

// SwitchKey shows or hides the model and turns IK on or off, until the next one.
type SwitchKey struct {
	Frame   uint32
	Visible bool
	IK      []IKSwitch
}

// IKSwitch is the state of the IK of one bone.
type IKSwitch struct {
	Name string
	On   bool
}

// LastFrame returns the highest frame of any key.
func (m *Motion) LastFrame() uint32 {
	return max(
		highest(m.Bones, func(k *BoneKey) uint32 { return k.Frame }),
		highest(m.Morphs, func(k *MorphKey) uint32 { return k.Frame }),
		highest(m.Camera, func(k *CameraKey) uint32 { return k.Frame }),
		highest(m.Light, func(k *LightKey) uint32 { return k.Frame }),
		highest(m.Shadow, func(k *ShadowKey) uint32 { return k.Frame }),
		highest(m.Switch, func(k *SwitchKey) uint32 { return k.Frame }),
	)
}

func highest[K any](keys []K, frame func(*K) uint32) (last uint32) {
	for i := range keys {
		last = max(last, frame(&keys[i]))
	}
	return last
}
