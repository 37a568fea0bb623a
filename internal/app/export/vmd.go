package export

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kazami/kazami/internal/app/atomicfile"
	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/loaders"
	"github.com/kazami/kazami/motion"
	"github.com/kazami/kazami/rig"
)

// mostBoneKeys is what MikuMikuDance holds. It is a variable for tests.
var mostBoneKeys = 600_000

// automaticTolerances are tried in turn on a bake that has too many keys and names no tolerance.
var automaticTolerances = []float64{0.01, 0.05}

// vmdBake turns a take into VMD files.
type vmdBake struct {
	Baking
	model                 *rig.Model
	boneNames, morphNames []string // in the file
	written               []bool   // by bone
	lostMorphs            []bool
	ikOff                 []int // the bones by which IK is switched off
	unsolver              *unsolver
	warnings              []string
}

func bakeVMD(ctx context.Context, subject *engine.Scene, m *engine.Model, b Baking) ([]string, error) {
	v, err := newVMDBake(m, b)
	if err != nil {
		return nil, err
	}
	if m.Scale() != 1 {
		v.warnf("the motion is for the model at its own size; scale that by %v where it goes", m.Scale())
	}
	whole, err := record(ctx, subject, m, b, stepsPerFrame, func(m *engine.Model) ([]rig.Transform, []float64) { return v.unsolver.keys(m), m.Pose().Morphs })
	if err != nil {
		return nil, err
	}
	clips, err := v.clips(ctx, whole)
	if err != nil {
		return nil, err
	}
	var files []outputFile
	if b.ShortNames {
		if files, err = v.renamedModel(m.File()); err != nil {
			return nil, err
		}
	}
	for i, clip := range clips {
		data, err := loaders.EncodeClip(clip, v.model.Name)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", b.Output, err)
		}
		files = append(files, outputFile{path: partName(b.Output, i), data: data})
	}
	v.warnOfMorphNames(whole)
	err = v.writeAll(Guard(subject), files)
	return v.warnings, err
}

func (v *vmdBake) warnf(format string, args ...any) {
	v.warnings = append(v.warnings, fmt.Sprintf(format, args...))
}

func newVMDBake(m *engine.Model, b Baking) (*vmdBake, error) {
	model := m.Rig()
	v := &vmdBake{Baking: b, model: model, written: slices.Repeat([]bool{!b.SwayingOnly}, model.Skeleton.Len())}
	for _, g := range m.Groups() {
		for _, bone := range g.Sim().Bones() {
			v.written[bone] = v.written[bone] || g.Enabled()
		}
	}
	if own := m.BareRig().Skeleton.Len(); !b.ShortNames && own < len(v.written) {
		const offer = "Bake with --short-names, which writes a copy of the model that has them, or as a GLB"
		if clear(v.written[own:]); !slices.Contains(v.written, true) {
			return nil, fmt.Errorf("all that sways on model %q is cloth whose bones its file lacks. %s", m.Alias(), offer)
		}
		v.warnf("the cloth that was made from materials is left out, as the model's file lacks its bones. %s", offer)
	}
	if b.SwayingOnly && !slices.Contains(v.written, true) {
		return nil, fmt.Errorf("model %q has no swaying bones to bake", m.Alias())
	}
	v.switchOffIK(m)
	lost := v.chooseNames()
	for bone := range lost {
		v.written[bone] = v.written[bone] && !lost[bone]
	}
	v.unsolver = newUnsolver(model, !b.SwayingOnly, lost)
	return v, nil
}

// switchOffIK finds the controllers that would turn a baked bone again. Their other links have to be baked too.
func (v *vmdBake) switchOffIK(m *engine.Model) {
	statuses := m.Solver().Statuses(m.Pose())
	for found := true; found; {
		found = false
		for _, status := range statuses {
			links := status.Bones[:max(1, len(status.Bones)-1)]
			if slices.Contains(v.ikOff, status.SwitchBone) || !slices.ContainsFunc(links, func(bone int) bool { return v.written[bone] }) {
				continue
			}
			for _, bone := range links {
				v.written[bone] = true
			}
			v.ikOff, found = append(v.ikOff, status.SwitchBone), true
		}
	}
}

// reduce returns the keys of the written bones, and their number.
func (v *vmdBake) reduce(ctx context.Context, t *take, tolerance float64) (keys [][]boneKey, count int, err error) {
	bones := v.model.Skeleton.Bones()
	exact := make([]bool, len(bones))
	for i, bone := range bones {
		exact[i] = exact[i] || !v.written[i] || bone.FixedAxis != rig.Vec3{}
		for source := bone.Inherit.Source; bone.Inherit.Active() && source != rig.None; source = bones[source].Parent {
			if exact[source] = true; !bone.Inherit.Local { // which also takes what is above the source
				break
			}
		}
	}
	keys, err = reducer{skeleton: v.model.Skeleton, vertices: v.model.Vertices, take: t, play: v.unsolver.play, exact: exact, curved: true}.reduce(ctx, tolerance)
	for bone := range keys {
		if !v.written[bone] {
			keys[bone] = nil
		}
		count += len(keys[bone])
	}
	return keys, count, err
}

// clips returns one clip if MikuMikuDance can hold it, and otherwise several that follow one another.
func (v *vmdBake) clips(ctx context.Context, whole *take) ([]*motion.Clip, error) {
	tolerance, offset := v.tolerance(), 0
	if v.KeepFrames {
		offset = v.From / stepsPerFrame
	}
	keys, count, err := v.reduce(ctx, whole, tolerance)
	if exact := count; v.Tolerance == nil && count > mostBoneKeys {
		for i := 0; i < len(automaticTolerances) && count > mostBoneKeys && err == nil; i++ {
			tolerance = automaticTolerances[i]
			keys, count, err = v.reduce(ctx, whole, tolerance)
		}
		v.warnf("%d bone keys are more than the %d that MikuMikuDance holds, so they were reduced to %d, within %v units", exact, mostBoneKeys, count, tolerance)
	}
	if err != nil {
		return nil, err
	}
	if count <= mostBoneKeys {
		return []*motion.Clip{v.clip(whole, keys, offset)}, nil
	}
	var clips []*motion.Clip
	var parts []string
	for first := 0; first < whole.frames()-1; {
		last := lastFrameThatFits(keys, first, whole.frames())
		part, count, err := v.reduce(ctx, whole.cut(first, last), tolerance)
		// On its own, a part may need a few more keys than it had in the whole.
		for count > mostBoneKeys && last > first+1 && err == nil {
			last = first + (last-first)*9/10
			part, count, err = v.reduce(ctx, whole.cut(first, last), tolerance)
		}
		if err != nil {
			return nil, err
		}
		parts = append(parts, fmt.Sprintf("%s (frames %d to %d)", partName(v.Output, len(clips)), offset+first, offset+last))
		clips, first = append(clips, v.clip(whole.cut(first, last), part, offset+first)), last
	}
	v.warnf("%d bone keys are more than the %d that MikuMikuDance holds, so the motion is split into %s", count, mostBoneKeys, strings.Join(parts, ", "))
	return clips, nil
}

// lastFrameThatFits returns how far a file that starts at first can go.
func lastFrameThatFits(keys [][]boneKey, first, frames int) int {
	perFrame := make([]int, frames)
	for _, track := range keys {
		for _, key := range track {
			perFrame[key.frame]++
		}
	}
	last, room := first+1, mostBoneKeys-2*perFrame[0] // every track has a key at each end
	for ; last < frames-1 && perFrame[last] <= room; last++ {
		room -= perFrame[last]
	}
	return last
}

// partName returns dance.vmd, dance.part2.vmd and so on: names that a user is unlikely to have.
func partName(output string, part int) string {
	if part == 0 {
		return output
	}
	extension := filepath.Ext(output)
	return fmt.Sprintf("%s.part%d%s", strings.TrimSuffix(output, extension), part+1, extension)
}

// clip gathers the tracks of a take whose first frame has the number offset.
func (v *vmdBake) clip(t *take, keys [][]boneKey, offset int) *motion.Clip {
	clip, number := &motion.Clip{}, func(frame int) uint32 { return uint32(offset + frame) }
	for bone, track := range keys {
		baked := motion.BoneTrack{Name: v.boneNames[bone]}
		for _, key := range track {
			baked.Keys = append(baked.Keys, motion.BoneKey{Frame: number(key.frame), Pos: key.value.Pos.Narrow(), Rot: narrow(key.value.Rot), Curves: key.curves, Keyed: true})
		}
		if len(track) > 0 {
			clip.Bones = append(clip.Bones, baked)
		}
	}
	for _, bone := range v.ikOff { // a layer over another motion drives only the tracks that have a key after frame 0
		clip.IK = append(clip.IK, motion.SwitchTrack{Name: v.boneNames[bone], Keys: []motion.SwitchKey{{Frame: number(0)}, {Frame: number(t.frames() - 1)}}})
	}
	for frame, visible := range t.visible {
		// The file states the visibility wherever it states a switch.
		if (!v.SwayingOnly || len(v.ikOff) > 0) && (frame == 0 || visible != t.visible[frame-1]) {
			clip.Visible = append(clip.Visible, motion.SwitchKey{Frame: number(frame), On: visible})
		}
	}
	for morph, weights := range t.morphs {
		if v.SwayingOnly || v.lostMorphs[morph] || !isUsed(weights) {
			continue
		}
		track, tolerance := motion.MorphTrack{Name: v.morphNames[morph]}, v.MorphTolerance
		if m := &v.model.Morphs[morph]; len(m.Bones)+len(m.Members) > 0 { // the bones' keys count on its weight
			tolerance = 0
		}
		for _, frame := range keptFrames(len(weights), func(from, to int) bool { return weightsSpan(weights, from, to, tolerance) }) {
			track.Keys = append(track.Keys, motion.MorphKey{Frame: number(frame), Weight: float32(weights[frame])})
		}
		clip.Morphs = append(clip.Morphs, track)
	}
	return clip
}

func isUsed(weights []float64) bool {
	return slices.ContainsFunc(weights, func(weight float64) bool { return weight != 0 })
}

func narrow(q rig.Quat) [4]float32 {
	return [4]float32{float32(q.X), float32(q.Y), float32(q.Z), float32(q.W)}
}

// outputFile is one of several files that a job writes.
type outputFile struct {
	path   string
	data   []byte
	copied bool // from the model; what it replaces may have been edited since, and is kept
}

// writeAll writes no file unless it may write them all, and replaces none until all are on the disk.
func (v *vmdBake) writeAll(guard *atomicfile.Guard, files []outputFile) error {
	for _, file := range files {
		check := guard.Check
		if file.copied {
			check = guard.CheckProtected
		}
		if err := check(file.path); err != nil {
			return err
		}
	}
	pending := make([]*atomicfile.File, len(files))
	for i, file := range files {
		var err error
		if pending[i], err = atomicfile.Create(file.path); err != nil {
			return err
		}
		defer pending[i].Discard()
		if _, err := pending[i].Write(file.data); err != nil {
			return err
		}
	}
	var failures []error
	for i, file := range files {
		if err := v.keepIfDifferent(file); err != nil {
			return err
		}
		failures = append(failures, pending[i].Commit())
	}
	return errors.Join(failures...)
}

func (v *vmdBake) keepIfDifferent(file outputFile) error {
	if !file.copied {
		return nil
	}
	if earlier, err := os.ReadFile(file.path); err == nil && bytes.Equal(earlier, file.data) {
		return nil
	}
	kept, err := atomicfile.KeepEarlier(file.path)
	if kept != "" {
		v.warnf("the earlier %s was different, and is kept as %s", file.path, kept)
	}
	return err
}
