package loaders

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/kazami/kazami/loaders/internal/cp932"
	"github.com/kazami/kazami/loaders/internal/xfile"
	"github.com/kazami/kazami/loaders/pmd"
	"github.com/kazami/kazami/loaders/pmx"
	"github.com/kazami/kazami/loaders/texture"
	"github.com/kazami/kazami/loaders/vmd"
	"github.com/kazami/kazami/loaders/vpd"
	"github.com/kazami/kazami/rig"
)

// Info is what a file holds and what is wrong with it. In JSON each count is a key of its own,
// beside the other fields.
type Info struct {
	Kind     string   `json:"kind"`   // "pmd", "pmx", "x", "vmd", "vpd" or "picture"
	Format   string   `json:"format"` // the version, for people
	Bytes    int      `json:"bytes"`
	Name     string   `json:"name"` // of the model, or of the one that a motion was made for; as stored
	Comment  string   `json:"comment"`
	Counts   []Count  `json:"-"`        // of the records as stored, before any repair
	Warnings []string `json:"warnings"` // without the file's name
}

// Count is how many of something a file holds.
type Count struct {
	Key   string // such as "vertices" or "bone_keys"
	Value int64
}

// MarshalJSON writes one flat object.
func (info Info) MarshalJSON() ([]byte, error) {
	type fields Info
	if info.Warnings == nil {
		info.Warnings = []string{}
	}
	object, err := json.Marshal(fields(info))
	if err != nil {
		return nil, err
	}
	object = object[:len(object)-1]
	for _, count := range info.Counts {
		key, err := json.Marshal(count.Key)
		if err != nil {
			return nil, err
		}
		object = fmt.Appendf(object, ",%s:%d", key, count.Value)
	}
	return append(object, '}'), nil
}

// Describe reads a model, a motion, a pose or a picture, and checks a model's textures too.
func Describe(files Files, name string) (Info, error) {
	data, err := read(files, name)
	if err != nil {
		return Info{}, err
	}
	var info Info
	switch detect(data) {
	case pmdFormat, pmxFormat, xFormat:
		finder := newFinder(files)
		var model *rig.Model
		if model, info, err = decodeModel(finder, name, data); err == nil {
			_, missing := loadTextures(finder, name, model, maxTextureBytes, func(data []byte) (*texture.Picture, error) {
				_, err := texture.Decode(data)
				return nil, err
			})
			info.Warnings = slices.Concat(info.Warnings, repeatedBones(model.Skeleton), missing)
		}
	case vmdFormat, vpdFormat:
		_, info, err = decodeClip(data)
	default:
		if !texture.Detect(data) || namesModelOrMotion(name) {
			err = wrongFormat(data, anyFormat)
		} else {
			info, err = describePicture(data)
		}
	}
	if err != nil {
		return Info{}, named(name, err)
	}
	info.Bytes = len(data)
	return info, nil
}

// repeatedBones warns of each name that several bones share.
func repeatedBones(skeleton *rig.Skeleton) []string {
	const listed = 20
	var warnings []string
	uses := make([]int, skeleton.Len())
	for _, bone := range skeleton.Bones() {
		uses[skeleton.Find(bone.Name)]++
	}
	for first, count := range uses {
		if count > 1 {
			warnings = append(warnings, fmt.Sprintf("%d bones are named %s; motions and messages reach only the first, bone %d", count, quoted(skeleton.Bones()[first].Name), first))
		}
	}
	if more := len(warnings) - listed; more > 1 {
		return append(warnings[:listed], fmt.Sprintf("%d more names are each used by several bones", more))
	}
	return warnings
}

func count[T any](key string, items []T) Count { return Count{key, int64(len(items))} }

func countBodies(types []uint8) []Count {
	counts := []Count{{Key: "rb_type0"}, {Key: "rb_type1"}, {Key: "rb_type2"}}
	for _, kind := range types {
		if int(kind) < len(counts) {
			counts[kind].Value++
		}
	}
	return counts
}

func describePMD(file *pmd.Model) Info {
	counts := []Count{
		count("vertices", file.Vertices), {"triangles", int64(len(file.Indices) / 3)}, count("materials", file.Materials),
		count("bones", file.Bones), count("ik_chains", file.IK), count("morphs", file.Morphs),
	}
	counts = append(counts, countBodies(convert(file.Bodies, func(b *pmd.Body) uint8 { return b.Type }))...)
	return Info{
		Kind: "pmd", Format: "PMD 1.0", Name: cp932.Display(file.Name), Comment: cp932.Display(file.Comment),
		Counts: append(counts, count("joints", file.Joints)),
	}
}

func describePMX(file *pmx.Model) Info {
	chains := Count{Key: "ik_chains"}
	for i := range file.Bones {
		if file.Bones[i].Flags&pmx.HasIK != 0 {
			chains.Value++
		}
	}
	counts := []Count{
		count("vertices", file.Vertices), {"triangles", int64(len(file.Indices) / 3)}, count("materials", file.Materials),
		count("bones", file.Bones), chains, count("morphs", file.Morphs),
	}
	counts = append(counts, countBodies(convert(file.Bodies, func(b *pmx.Body) uint8 { return b.Type }))...)
	encoding := "UTF-16"
	if file.UTF8 {
		encoding = "UTF-8"
	}
	return Info{
		Kind: "pmx", Format: fmt.Sprintf("PMX %.1f, %s", file.Version, encoding),
		Name: pmxName(file.Names), Comment: cmp.Or(file.Comment, file.EnglishComment),
		Counts: append(counts, count("joints", file.Joints), count("soft_bodies", file.SoftBodies)),
	}
}

func describeX(form string, meshes []xfile.Mesh) Info {
	vertices, triangles, materials := Count{Key: "vertices"}, Count{Key: "triangles"}, Count{Key: "materials"}
	for _, mesh := range meshes {
		vertices.Value += int64(len(mesh.Positions))
		materials.Value += int64(len(mesh.Materials))
		for _, face := range mesh.Faces {
			triangles.Value += int64(max(0, len(face)-2))
		}
	}
	return Info{Kind: "x", Format: "DirectX, " + form, Counts: []Count{vertices, triangles, materials}}
}

func describeVMD(file *vmd.Motion) Info {
	info := Info{Kind: "vmd", Format: "VMD 2", Name: cp932.Display(file.Model), Counts: []Count{
		count("bone_keys", file.Bones), count("morph_keys", file.Morphs), count("camera_keys", file.Camera),
		count("light_keys", file.Light), count("shadow_keys", file.Shadow), count("ik_keys", file.Switch),
		{"last_frame", int64(file.LastFrame())},
	}}
	if file.Old {
		info.Format = "VMD 1"
	}
	return info
}

func describeVPD(pose *vpd.Pose) Info {
	return Info{
		Kind: "vpd", Format: "VPD", Name: cp932.Display(pose.Model),
		Counts: []Count{count("bone_keys", pose.Bones), count("morph_keys", pose.Morphs)},
	}
}

func describePicture(data []byte) (Info, error) {
	picture, err := texture.Decode(data)
	if err != nil {
		return Info{}, err
	}
	info := Info{Kind: "picture", Format: "picture with alpha", Counts: []Count{{"width", int64(picture.Rect.Dx())}, {"height", int64(picture.Rect.Dy())}}}
	if picture.Opaque() {
		info.Format = "opaque picture"
	}
	return info, nil
}
