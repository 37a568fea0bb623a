package cloth

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/kazami/kazami/rig"
)

// FindMaterials returns all the materials of a name, or else the one that "#3" counts to. A PMD's have no names.
func FindMaterials(model *rig.Model, name string) (found []int, err error) {
	var names []string
	for i := range model.Materials {
		if own := model.Materials[i].Name; own != "" {
			if names = append(names, own); norm.NFC.String(own) == norm.NFC.String(name) {
				found = append(found, i)
			}
		}
	}
	digits, numbered := strings.CutPrefix(norm.NFKC.String(name), "#")
	switch number, err := strconv.Atoi(digits); {
	case len(found) > 0:
		return found, nil
	case numbered && err == nil && number >= 1 && number <= len(model.Materials):
		return []int{number - 1}, nil
	case len(model.Materials) > 0 && (len(names) == 0 || err == nil):
		return nil, fmt.Errorf("unknown material %q: by number they are #1 to #%d", name, len(model.Materials))
	}
	return nil, rig.UnknownName("material", name, names)
}

// MaterialName returns what [FindMaterials] takes for one material alone.
func MaterialName(model *rig.Model, material int) string {
	name := model.Materials[material].Name
	if found, _ := FindMaterials(model, name); len(found) == 1 && name == rig.Printable(name) && !strings.ContainsAny(name, "|${") {
		return name
	}
	return "#" + strconv.Itoa(material+1)
}

// Alike returns a place on a material, and one on each other piece of it that has much the same size as the piece there.
func Alike(model *rig.Model, material int, at rig.Vec3) []rig.Vec3 {
	const tolerance, most = 0.15, 64
	m, places := newMesh(model), []rig.Vec3{at}
	part, found := m.partAt(at, []int{material})
	if !found {
		return places
	}
	picked := &m.parts[part]
	for i := range m.parts {
		other := &m.parts[i]
		if other != picked && other.material == material && math.Abs(other.area/picked.area-1) < tolerance && math.Abs(other.size()/picked.size()-1) < tolerance {
			c := m.faces[other.faces[len(other.faces)/2]].corners
			places = append(places, m.points[c[0]].Add(m.points[c[1]]).Add(m.points[c[2]]).Scale(1.0/3))
		}
	}
	if len(places) > most {
		return places[:1]
	}
	return places
}
