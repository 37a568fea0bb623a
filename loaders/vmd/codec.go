package vmd

import (
	"bytes"
	"encoding/binary"
	"io"

	"github.com/kazami/kazami/loaders/internal/wire"
)

const (
	newSignature   = Signature + " 0002"
	oldSignature   = Signature + " file"
	signatureBytes = 30

	// Camera keys under the old header have no field of view; this is MMD's default.
	oldFieldOfView = 30
)

// keyedMark, in the third and fourth curve bytes, switches a bone's physics off.
var keyedMark = [2]byte{0x63, 0x0F}

// Decode reads a file. An error reads "section, offset N: cause".
func Decode(data []byte) (*Motion, error) {
	motion, unread, err := wire.Decode(data, dialect{}.layout)
	if (err != nil || unread > 0) && bytes.HasPrefix(data, []byte(oldSignature)) {
		if other, unread, err := wire.Decode(data, dialect{curveless: true}.layout); err == nil && unread == 0 {
			return other, nil
		}
	}
	return motion, err
}

// Check returns the error that [Decode] would give for a file of that size, without holding the file in memory.
func Check(file io.ReaderAt, size int) error {
	old := false
	_, err := wire.Check(file, size, func(c *wire.Codec, m *Motion) {
		dialect{}.layout(c, m)
		old = m.Old
	})
	if err != nil && old {
		if unread, other := wire.Check(file, size, dialect{curveless: true}.layout); other == nil && unread == 0 {
			return nil
		}
	}
	return err
}

// StartsKeyed reports whether the first bytes of a file hold bone keys, and all of those switch physics off, as in a bake.
func StartsKeyed(head []byte) bool {
	const firstKey, keyBytes, mark = signatureBytes + 20 + 4, 111, 49
	if len(head) < firstKey+keyBytes {
		return false
	}
	count := min(int64(binary.LittleEndian.Uint32(head[firstKey-4:])), int64(len(head)-firstKey)/keyBytes)
	for key := range count {
		if [2]byte(head[firstKey+key*keyBytes+mark:]) != keyedMark {
			return false
		}
	}
	return count > 0
}

// Encode writes a file.
func Encode(m *Motion) ([]byte, error) { return wire.Encode(m, dialect{}.layout) }

// dialect is what a file's header does not tell.
type dialect struct {
	// Old camera keys are described both as 36 bytes with one curve and as 32, which leaves no room for it.
	curveless bool
}

type codec struct {
	*wire.Codec
	dialect
}

func keys(record int) wire.Counted {
	return wire.Counted{Width: 4, Record: record, Limit: wire.MaxKeys}
}

func (d dialect) layout(w *wire.Codec, m *Motion) {
	c := codec{w, d}
	c.header(m)
	c.Section("bone keys")
	wire.List(w, &m.Bones, keys(111), c.bone)
	c.Optional(&m.MissingSections,
		func() {
			c.Section("morph keys")
			wire.List(w, &m.Morphs, keys(23), c.morph)
		},
		func() {
			if c.Section("camera keys"); m.Old {
				wire.List(w, &m.Camera, keys(32), c.oldCamera)
			} else {
				wire.List(w, &m.Camera, keys(61), c.camera)
			}
		},
		func() {
			c.Section("light keys")
			wire.List(w, &m.Light, keys(28), c.light)
		},
		func() {
			c.Section("self-shadow keys")
			wire.List(w, &m.Shadow, keys(9), c.shadow)
		},
		func() {
			c.Section("switch keys")
			wire.List(w, &m.Switch, keys(9), c.switches)
		},
	)
}

func (c codec) header(m *Motion) {
	c.Section("header")
	signature := make([]byte, signatureBytes)
	if copy(signature, newSignature); m.Old {
		copy(signature, oldSignature)
	}
	c.Bytes(signature)
	old := bytes.HasPrefix(signature, []byte(oldSignature))
	if !old && !bytes.HasPrefix(signature, []byte(newSignature)) {
		c.Failf("not a VMD file of a known version")
	}
	if c.Reading() {
		m.Old = old
	}
	if old {
		c.Name(&m.Model, 10)
	} else {
		c.Name(&m.Model, 20)
	}
}

func (c codec) bone(k *BoneKey) {
	c.Name(&k.Name, NameBytes)
	c.U32(&k.Frame)
	c.Floats(k.Position[:])
	c.Floats(k.Rotation[:])
	if b := c.Next(64); !c.Reading() {
		writeCurves(b, k)
	} else if b != nil {
		for channel := range k.Curves {
			row := b[16*channel:]
			k.Curves[channel] = Curve{row[0], row[4], row[8], row[12]}
		}
		k.Keyed = [2]byte(b[2:]) == keyedMark
	}
}

// writeCurves lays curves out as MMD does: the four interleaved in a row of 16 bytes, and that row
// three more times, each a byte further to the left.
func writeCurves(b []byte, k *BoneKey) {
	for i := range 16 {
		b[i] = k.Curves[i%4][i/4]
	}
	for row := 1; row < 4; row++ {
		copy(b[16*row:], b[row:16])
	}
	if b[2], b[3] = 0, 0; k.Keyed {
		copy(b[2:], keyedMark[:])
	}
}

func (c codec) morph(k *MorphKey) {
	c.Name(&k.Name, NameBytes)
	c.U32(&k.Frame)
	c.Float(&k.Weight)
}

func (c codec) placement(k *CameraKey) {
	c.U32(&k.Frame)
	c.Float(&k.Distance)
	c.Floats(k.Target[:])
	c.Floats(k.Rotation[:])
}

func (c codec) cameraCurve(curve *Curve) {
	for _, i := range [...]int{0, 2, 1, 3} { // stored as x1, x2, y1, y2
		c.U8(&curve[i])
	}
}

func (c codec) camera(k *CameraKey) {
	c.placement(k)
	for i := range k.Curves {
		c.cameraCurve(&k.Curves[i])
	}
	c.U32(&k.FieldOfView)
	c.Bool(&k.Orthographic)
}

func (c codec) oldCamera(k *CameraKey) {
	c.placement(k)
	curve := k.Curves[0]
	if c.curveless {
		curve = Curve{20, 20, 107, 107}
	} else {
		c.cameraCurve(&curve)
	}
	if c.Reading() {
		k.Curves, k.FieldOfView = [6]Curve{curve, curve, curve, curve, curve, curve}, oldFieldOfView
	}
}

func (c codec) light(k *LightKey) {
	c.U32(&k.Frame)
	c.Floats(k.Color[:])
	c.Floats(k.Direction[:])
}

func (c codec) shadow(k *ShadowKey) {
	c.U32(&k.Frame)
	c.U8(&k.Mode)
	c.Float(&k.Range)
}

func (c codec) switches(k *SwitchKey) {
	c.U32(&k.Frame)
	c.Bool(&k.Visible)
	wire.List(c.Codec, &k.IK, wire.Counted{Width: 4, Record: IKNameBytes + 1, Limit: wire.MaxObjects}, func(s *IKSwitch) {
		c.Name(&s.Name, IKNameBytes)
		c.Bool(&s.On)
	})
}
