package overlay

import (
	"image/color"
	"math"

	"github.com/kazami/kazami/internal/picture/sketch"
	"github.com/kazami/kazami/rig"
)

var selectionColor = color.NRGBA{255, 235, 60, 255}

// boneStyle is a joint's dot and the line to its parent. A colour of alpha 0 draws nothing.
type boneStyle struct {
	dot    color.NRGBA
	radius float64
	line   color.NRGBA
}

// styleOf follows MMDAgent-EX's colours, but for its root bones, whose cyan is kept for the aliases.
func styleOf(skeleton *rig.Skeleton, index int, swaying bool) boneStyle {
	limb, chain := color.NRGBA{128, 153, 255, 255}, color.NRGBA{204, 128, 77, 255}
	switch bone := &skeleton.Bones()[index]; {
	case bone.Hidden && bone.Role != rig.IKTip:
		return boneStyle{line: color.NRGBA{128, 102, 128, 160}}
	case swaying:
		return boneStyle{color.NRGBA{204, 204, 0, 255}, 1.5, color.NRGBA{179, 179, 0, 255}}
	case bone.Role == rig.IKGoal:
		return boneStyle{dot: color.NRGBA{179, 51, 51, 255}, radius: 3.5}
	case bone.Role == rig.IKLink:
		return boneStyle{color.NRGBA{204, 128, 0, 255}, 2.2, chain}
	case bone.Role == rig.IKTip:
		return boneStyle{color.NRGBA{255, 0, 0, 255}, 2.2, chain}
	case bone.Role == rig.Twist || bone.Inherit.Active():
		return boneStyle{color.NRGBA{0, 170, 60, 255}, 2.2, limb}
	case skeleton.OnGround(index):
		return boneStyle{color.NRGBA{0, 160, 190, 255}, 3.5, limb}
	}
	return boneStyle{color.NRGBA{0, 128, 255, 255}, 2.2, limb}
}

// swaying marks the bones that physics drives.
func (s *subject) swaying() []bool {
	marks := make([]bool, len(s.figure.Bones))
	for _, group := range s.Groups {
		if group == nil {
			continue
		}
		for _, bone := range group.Bones {
			marks[bone] = true
		}
	}
	return marks
}

func (d *diagram) skeleton(s *subject) {
	bones, swaying := s.figure.Model.Skeleton.Bones(), s.swaying()
	for i := range bones {
		if style := styleOf(s.figure.Model.Skeleton, i, swaying[i]); bones[i].Parent != rig.None && style.line.A != 0 {
			d.segment(s.joint(i), s.joint(bones[i].Parent), 1.3, style.line)
		}
	}
	for i := range bones {
		if style := styleOf(s.figure.Model.Skeleton, i, swaying[i]); style.dot.A != 0 {
			// Dots shrink with a distant model, which they would otherwise bury.
			pixels := s.height() / d.lens.PixelSize(s.joint(i)) / d.scale
			d.dot(s.joint(i), style.radius*min(max(pixels/600, 0.45), 1.4), style.dot)
		}
	}
}

func (d *diagram) selectedBone(subjects []subject) {
	for i := range subjects {
		s, bone := &subjects[i], d.options.Bone.Index
		if s.figure.Alias != d.options.Bone.Alias || bone < 0 || bone >= len(s.figure.Bones) {
			continue
		}
		skeleton := s.figure.Model.Skeleton
		for _, child := range skeleton.Children(bone) {
			d.segment(s.joint(bone), s.joint(child), 4.5, outlineColor)
			d.segment(s.joint(bone), s.joint(child), 2.5, selectionColor)
		}
		if at, ok := d.project(s.joint(bone)); ok && d.inPicture(at) {
			d.Ring(at, 8*d.scale, 4*d.scale, outlineColor)
			d.Ring(at, 8*d.scale, 2*d.scale, selectionColor)
			d.dot(s.joint(bone), 3, selectionColor)
			name := d.plate(skeleton.Bones()[bone].Name)
			if corner, ok := d.layout.Place(at.Add(sketch.Point{14 * d.scale, -name.extent[1] / 2}), name.extent, math.Inf(1)); ok {
				d.drawPlate(name, corner, selectionColor, plateColor)
			}
		}
	}
}
