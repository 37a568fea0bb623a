package cloth

import (
	"fmt"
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
