package loaders_test

import (
	"errors"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/kazami/kazami/loaders"
	"github.com/kazami/kazami/loaders/internal/filetest"
	"github.com/kazami/kazami/motion"
	"github.com/kazami/kazami/rig"
)

func finite(v reflect.Value) bool {
	switch v.Kind() {
	case reflect.Float32, reflect.Float64:
		return !math.IsNaN(v.Float()) && !math.IsInf(v.Float(), 0)
	case reflect.Pointer:
		return finite(v.Elem())
	case reflect.Struct:
		for i := range v.NumField() {
			if !finite(v.Field(i)) {
				return false
			}
		}
	case reflect.Slice, reflect.Array:
		for i := range v.Len() {
			if !finite(v.Index(i)) {
				return false
			}
		}
	}
	return true
}

// promises fails a test on the first promise that is broken.
type promises struct{ *testing.T }

func (p promises) hold(kept bool, what string) {
	if !kept {
		p.Fatalf("broken promise: %s", what)
	}
}

func (p promises) index(i, count int, what string)    { p.hold(0 <= i && i < count, what) }
func (p promises) optional(i, count int, what string) { p.hold(rig.None <= i && i < count, what) }

// checkModel checks what package rig says of every model.
func checkModel(t *testing.T, m *rig.Model) {
	t.Helper()
	p, bones := promises{t}, m.Skeleton.Bones()
	p.hold(finite(reflect.ValueOf(m)), "finite numbers")
	p.mesh(m)
	p.morphs(m)
	for _, bone := range bones {
		for steps := 0; bone.Inherit.Chained; steps++ {
			p.hold(steps < len(bones), "inheritance without a cycle")
			bone = bones[bone.Inherit.Source]
		}
	}
	for _, chain := range m.IK {
		p.index(chain.Goal, len(bones), "IK goal")
		p.index(chain.Tip, len(bones), "IK tip")
		for _, link := range chain.Links {
			p.index(link.Bone, len(bones), "IK link")
		}
	}
	for _, body := range m.Bodies {
		p.optional(body.Bone, len(bones), "body's bone")
		p.hold(body.Group < 16 && body.Shape <= rig.Capsule, "body's group and shape")
	}
	for _, joint := range m.Joints {
		p.index(joint.A, len(m.Bodies), "joint's body")
		p.index(joint.B, len(m.Bodies), "joint's body")
		p.hold(joint.A != joint.B, "a joint of two bodies")
	}
}

func (p promises) mesh(m *rig.Model) {
	spherical := 0
	for _, v := range m.Vertices {
		sum := 0.0
		for slot, bone := range v.Bones {
			p.index(int(bone), max(1, m.Skeleton.Len()), "vertex's bone")
			p.hold(v.Weights[slot] > 0 || v.Weights[slot] == 0 && bone == 0, "unused slots")
			sum += float64(v.Weights[slot])
		}
		p.hold(math.Abs(sum-float64(min(1, m.Skeleton.Len()))) < 1e-6, "sum of weights")
		if v.Skinning == rig.SphericalSkinning {
			spherical++
		}
	}
	p.hold(spherical == len(m.Spherical), "a centre for each SDEF vertex")
	p.hold(m.ExtraUV == nil || len(m.ExtraUV) == len(m.Vertices), "an extra UV for each vertex")
	p.hold(len(m.Indices)%3 == 0, "whole triangles")
	for _, index := range m.Indices {
		p.index(int(index), len(m.Vertices), "triangle's vertex")
	}
	for _, material := range m.Materials {
		p.hold(material.IndexCount >= 0 && material.FirstIndex+material.IndexCount <= len(m.Indices), "material's run")
		for _, texture := range []int{material.Texture, material.Sphere, material.Toon} {
			p.optional(texture, len(m.Textures), "material's texture")
		}
	}
}

func (p promises) morphs(m *rig.Model) {
	var follow func(morph int, path []int)
	follow = func(morph int, path []int) {
		p.index(morph, len(m.Morphs), "group's member")
		p.hold(!slices.Contains(path, morph), "groups without a cycle")
		for _, member := range m.Morphs[morph].Members {
			follow(member.Morph, append(path, morph))
		}
	}
	for i, morph := range m.Morphs {
		follow(i, nil)
		for _, offset := range morph.Vertices {
			p.index(int(offset.Vertex), len(m.Vertices), "morph's vertex")
		}
		for _, offset := range morph.UVs {
			p.index(int(offset.Vertex), len(m.Vertices), "morph's UV")
		}
		for _, offset := range morph.ExtraUVs {
			p.index(int(offset.Vertex), len(m.ExtraUV), "morph's extra UV")
		}
		for _, offset := range morph.Bones {
			p.index(offset.Bone, m.Skeleton.Len(), "morph's bone")
		}
		for _, offset := range morph.Materials {
			p.optional(offset.Material, len(m.Materials), "morph's material")
		}
	}
}

// checkClip checks what package motion says of every clip.
func checkClip(t *testing.T, clip *motion.Clip) {
	t.Helper()
	p := promises{t}
	p.hold(finite(reflect.ValueOf(clip)), "finite numbers")
	rising := func(keys reflect.Value) {
		for i := 1; i < keys.Len(); i++ {
			p.hold(keys.Index(i-1).FieldByName("Frame").Uint() < keys.Index(i).FieldByName("Frame").Uint(), "rising frames")
		}
	}
	for _, tracks := range []reflect.Value{reflect.ValueOf(clip.Bones), reflect.ValueOf(clip.Morphs), reflect.ValueOf(clip.IK)} {
		for _, track := range tracks.Seq2() {
			p.hold(track.FieldByName("Keys").Len() > 0, "no empty track")
			rising(track.FieldByName("Keys"))
		}
	}
	rising(reflect.ValueOf(clip.Visible))
	rising(reflect.ValueOf(clip.Camera))
	rising(reflect.ValueOf(clip.Light))
	for _, track := range clip.Bones {
		for _, key := range track.Keys {
			q := key.Rot
			p.hold(math.Abs(float64(q[0]*q[0]+q[1]*q[1]+q[2]*q[2]+q[3]*q[3])-1) < 1e-6, "unit rotations")
		}
	}
}

func checkLines(t *testing.T, err error, warnings []string) {
	t.Helper()
	if err != nil {
		filetest.CheckFault(t, errors.Unwrap(err))
		warnings = append(warnings, err.Error())
	}
	for _, line := range warnings {
		if !strings.HasPrefix(line, "f: ") || line != rig.Printable(line) {
			t.Fatalf("%q is not one line that names the file", line)
		}
	}
}

func checkAnyModel(t *testing.T, data []byte) {
	files := memory{"f": data}
	model, warnings, err := loaders.Model(files, "f")
	if checkLines(t, err, warnings); err == nil {
		checkModel(t, model)
		_, warnings = loaders.Textures(files, "f", model)
		checkLines(t, nil, warnings)
	}
}

func checkAnyClip(t *testing.T, data []byte) {
	clip, warnings, err := loaders.Clip(memory{"f": data}, "f")
	if checkLines(t, err, warnings); err == nil {
		checkClip(t, clip)
	}
}

func TestAnyDamagedByteIsRefusedOrRepaired(t *testing.T) {
	for _, test := range []struct {
		data  []byte
		check func(*testing.T, []byte)
	}{{everyPMD(), checkAnyModel}, {everyPMX(), checkAnyModel}, {everyVMD(), checkAnyClip}, {[]byte(everyVPD), checkAnyClip}} {
		for offset := range test.data {
			for _, damage := range []string{"\x01", "\x02", "\n", "\x80", "\xFF", "\xFF\xFF\xFF\xFF", "\x80\x7F"} {
				damaged := slices.Clone(test.data)
				copy(damaged[offset:], damage)
				test.check(t, damaged)
			}
		}
	}
}

func FuzzModel(f *testing.F) {
	f.Add(everyPMD())
	f.Add(everyPMX())
	f.Fuzz(checkAnyModel)
}

func FuzzClip(f *testing.F) {
	f.Add(everyVMD())
	f.Add([]byte(everyVPD))
	f.Fuzz(checkAnyClip)
}
