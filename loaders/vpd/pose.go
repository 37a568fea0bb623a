// Package vpd reads and writes VPD poses, which are text.
package vpd

import (
	"bytes"
	"fmt"
	"strconv"
	"strings"

	"github.com/kazami/kazami/loaders/internal/cp932"
)

// Signature is the first line of every file.
const Signature = "Vocaloid Pose Data file"

// Pose is a whole file.
type Pose struct {
	Model  string // without the ".osm" that follows it in the file
	Bones  []Bone
	Morphs []Morph
}

// Bone is a bone's movement from rest.
type Bone struct {
	Name     string
	Position [3]float32
	Rotation [4]float32 // x, y, z, w
}

// Morph is a morph's weight.
type Morph struct {
	Name   string
	Weight float32
}

// Encode writes a file in code page 932, with '?' for the characters that it lacks. It fails on a
// name that would not be read back as one.
func Encode(pose *Pose) ([]byte, error) {
	var out bytes.Buffer
	var err error
	name := func(name, forbidden string) string {
		if strings.ContainsAny(name, forbidden) || strings.Contains(name, "//") {
			err = fmt.Errorf("the name %q cannot be stored in a VPD", name)
		}
		return name
	}
	fmt.Fprintf(&out, "%s\r\n\r\n%s.osm;\r\n%d;\r\n\r\n", Signature, name(pose.Model, "\r\n"), len(pose.Bones))
	for i, bone := range pose.Bones {
		fmt.Fprintf(&out, "Bone%d{%s\r\n  %s;\r\n  %s;\r\n}\r\n\r\n", i, name(bone.Name, "\r\n"), listed(bone.Position[:]...), listed(bone.Rotation[:]...))
	}
	for i, morph := range pose.Morphs {
		fmt.Fprintf(&out, "Morph%d{%s\r\n  %s;\r\n}\r\n\r\n", i, name(morph.Name, "\r\n"), listed(morph.Weight))
	}
	if err != nil {
		return nil, err
	}
	data, _ := cp932.Encode(out.String())
	return data, nil
}

func listed(numbers ...float32) string {
	texts := make([]string, len(numbers))
	for i, number := range numbers {
		texts[i] = strconv.FormatFloat(float64(number), 'f', -1, 32)
	}
	return strings.Join(texts, ",")
}
