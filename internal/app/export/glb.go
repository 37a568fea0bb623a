package export

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"math"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kazami/kazami/internal/app/atomicfile"
	"github.com/kazami/kazami/internal/app/gltf"
	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/portable"
	"github.com/kazami/kazami/rig"
)

const metresPerUnit = rig.CentimetresPerUnit / 100.0

// inMetres converts a position to glTF's right-handed axes.
func inMetres(v rig.Vec3) [3]float32 { return v.Mirror().Scale(metresPerUnit).Narrow() }

// glbBake turns a model and its take into a GLB file. Each bone is the node of the same index.
type glbBake struct {
	Baking
	gltf.Document
	*assembly
	skeleton portable.Skeleton
	take     *take
	parts    []glbPart
	names    portable.Names // of nodes
	warnings []string
}

func bakeGLB(ctx context.Context, subject *engine.Scene, m *engine.Model, b Baking) ([]string, error) {
	whole, err := assemble(subject, m)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", b.Output, err)
	}
	g := &glbBake{Baking: b, assembly: whole, names: portable.Names{}}
	groups, _, err := subject.UnrealGroups(m) // for their tips
	if err != nil {
		return nil, err
	}
	if g.skeleton, err = portable.NewSkeleton(g.model.Skeleton, portable.Scaled(groups, m.Scale())); err != nil {
		return nil, err
	}
	if g.skeleton.Len() > math.MaxUint16 {
		return nil, fmt.Errorf("%s: %d bones are more than a GLB can hold", b.Output, g.skeleton.Len())
	}
	// Every step is a key, since glTF has no frame rate and hair moves a long way in a thirtieth of a second.
	keys := slices.Repeat([]rig.Transform{rig.Identity()}, g.skeleton.Len())
	if g.take, err = record(ctx, subject, m, b, 1, func(m *engine.Model) ([]rig.Transform, []float64) {
		g.pose(subject)
		return g.localPose(m, keys), g.weights
	}); err != nil {
		return nil, err
	}
	g.warnings = g.notes
	name := cmp.Or(rig.Printable(g.model.Name), strings.TrimSuffix(path.Base(m.File()), path.Ext(m.File())))
	g.Asset = gltf.Asset{Generator: "Kazami", Copyright: strings.TrimSpace(g.model.Comment)}
	g.Scenes = []gltf.Scene{{Name: name, Nodes: []int{g.skeleton.Root}}}
	g.Animations = []gltf.Animation{{Name: strings.TrimSuffix(filepath.Base(b.Output), filepath.Ext(b.Output))}}
	g.addSkeleton()
	if err := g.addMaterials(ctx); err != nil {
		return nil, err
	}
	g.addMeshes(name)
	if err := g.animateBones(ctx); err != nil {
		return nil, err
	}
	if slices.Contains(g.take.visible, false) {
		g.warnings = append(g.warnings, "the motion hides the model at times, which a GLB cannot")
	}
	if err := Guard(subject).Check(b.Output); err != nil {
		return nil, err
	}
	return g.warnings, atomicfile.Stream(b.Output, func(w io.Writer) error { return g.Encode(w) })
}

// localPose fills in each bone's movement from rest in its parent's frame. The root carries the model's placement.
func (g *glbBake) localPose(m *engine.Model, keys []rig.Transform) []rig.Transform {
	world := g.world
	for bone, joint := range world {
		if parent := g.model.Skeleton.Bones()[bone].Parent; parent != rig.None {
			joint = world[parent].Inverse().Mul(joint)
		}
		keys[bone] = rig.Transform{Pos: joint.Pos.Sub(g.skeleton.Offsets()[bone]), Rot: joint.Rot.Unit()}
	}
	keys[g.skeleton.Root] = m.Placement()
	return keys
}

func (g *glbBake) addSkeleton() {
	skin := gltf.Skin{Skeleton: g.skeleton.Root}
	var inverses []float32
	for i, bone := range g.skeleton.Bones() {
		node := gltf.Node{Name: g.names.Add(bone.Name, ""), Children: g.skeleton.Children(i), Translation: inMetres(g.skeleton.Offsets()[i])}
		if own := g.model.Skeleton.Bones(); i < len(own) && own[i].Name != node.Name {
			node.Extras.OriginalName = own[i].Name
		}
		back := inMetres(bone.Position.Scale(-1))
		inverses = append(inverses, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, back[0], back[1], back[2], 1)
		g.Nodes, skin.Joints = append(g.Nodes, node), append(skin.Joints, i)
	}
	skin.InverseBindMatrices = g.AddFloats(inverses, 16, gltf.Plain)
	g.Skins = []gltf.Skin{skin}
}

// addTimes stores the moments of some frames.
func (g *glbBake) addTimes(frames []int) int {
	times, first := make([]float32, len(frames)), 0
	if g.KeepFrames {
		first = g.From
	}
	for i, frame := range frames {
		times[i] = float32(float64(first+frame) / message.StepsPerSecond)
	}
	return g.AddFloats(times, 1, gltf.Plain)
}

func (g *glbBake) animateBones(ctx context.Context) error {
	play := func(keys *rig.Pose) []rig.Transform {
		keys.UpdateWorld(g.skeleton.Skeleton)
		return keys.World
	}
	tracks, err := reducer{skeleton: g.skeleton.Skeleton, vertices: g.model.Vertices, take: g.take, play: play, exact: make([]bool, g.skeleton.Len())}.reduce(ctx, g.tolerance())
	if err != nil {
		return err
	}
	for bone, keys := range tracks {
		var frames []int
		var translations, rotations []float32
		moves, turns, previous := bone == g.skeleton.Root, false, rig.NoRotation() // the root gives even a still take its length
		for _, key := range keys {
			rot := key.value.Rot.Mirror()
			if rot.Dot(previous) < 0 { // not every player takes the short way by itself
				rot = rig.Quat{X: -rot.X, Y: -rot.Y, Z: -rot.Z, W: -rot.W}
			}
			translation, rotation := inMetres(g.skeleton.Offsets()[bone].Add(key.value.Pos)), narrow(rot)
			frames, translations, rotations = append(frames, key.frame), append(translations, translation[:]...), append(rotations, rotation[:]...)
			moves, turns, previous = moves || key.value.Pos.Len() > 10*noise, turns || chord(rot) > noise, rot
		}
		if !moves && !turns {
			continue
		}
		times := g.addTimes(frames)
		if moves {
			g.Animations[0].Add(bone, "translation", times, g.AddFloats(translations, 3, gltf.Plain))
		}
		if turns {
			g.Animations[0].Add(bone, "rotation", times, g.AddFloats(rotations, 4, gltf.Plain))
		}
	}
	return nil
}
