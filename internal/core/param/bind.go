package param

import (
	"fmt"
	"reflect"
	"strconv"
	"strings"
	"sync"

	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/sim"
)

// Apply gives a solver's definition what a table sets. A row's def tag is a path such as
// "Offset.Pos" or "Curves.0", two paths joined by "+" for a pair, or "-" for none. Its options are:
//
//	plain    a vector without handedness
//	negated  a curve of Z, which changes sign between the user's axes and the files'
//	bone     a bone's name that stays a name; NoBone stands for the empty one
//	shared   the tag of a shared wind
//
// Names become bones, words become constants and angles become a rotation, as the two types suggest.
func Apply[T, D any](table *T, def *D, skeleton *rig.Skeleton) error {
	from, to := reflect.ValueOf(table).Elem(), reflect.ValueOf(def).Elem()
	for _, f := range SchemaOf[T]().Fields {
		if value := f.in(from); f.def != "" && !value.IsNil() {
			if err := f.apply(value, to, skeleton); err != nil {
				return err
			}
		}
	}
	return nil
}

// Describe fills a table from a solver's definition.
func Describe[T, D any](table *T, def *D, skeleton *rig.Skeleton) {
	to, from := reflect.ValueOf(table).Elem(), reflect.ValueOf(def).Elem()
	for _, f := range SchemaOf[T]().Fields {
		if f.def != "" {
			f.in(to).Set(reflect.New(f.Type))
			f.describe(f.in(to), from, skeleton)
		}
	}
}

// NoBone stands for no bone where an empty name would restore the default.
const NoBone = "-"

func follow(def reflect.Value, path string) reflect.Value {
	for step := range strings.SplitSeq(path, ".") {
		if def.Kind() == reflect.Array {
			index, _ := strconv.Atoi(step) // a test binds every row
			def = def.Index(index)
		} else {
			def = def.FieldByIndex(indexByName(def.Type(), step))
		}
	}
	return def
}

type fieldName struct {
	of   reflect.Type
	name string
}

// indices holds the place of each field that has been followed, since finding it costs more than an edit itself.
var indices sync.Map

func indexByName(of reflect.Type, name string) []int {
	index, known := indices.Load(fieldName{of, name})
	if !known {
		field, _ := of.FieldByName(name) // a test binds every row
		index = field.Index
		indices.Store(fieldName{of, name}, index)
	}
	return index.([]int)
}

func (f *Field) apply(value, def reflect.Value, skeleton *rig.Skeleton) (err error) {
	path, option, _ := strings.Cut(f.def, ",")
	if low, high, isPair := strings.Cut(path, "+"); isPair {
		follow(def, low).Set(value.Elem().Index(0))
		follow(def, high).Set(value.Elem().Index(1))
		return nil
	}
	target := follow(def, path)
	switch to := target.Addr().Interface().(type) {
	case *rig.Vec3:
		if *to = Plain(*value.Interface().(*Vector)); option != "plain" {
			*to = to.Mirror()
		}
	case *rig.Quat:
		*to = Turn(*value.Interface().(*Vector))
	case *sim.Curve:
		*to = nil
		for _, key := range *value.Interface().(*Curve) {
			*to = append(*to, sim.Key{Time: key[0], Value: key[1] * signOf(option)})
		}
	case *[]int:
		*to, err = FindBones(skeleton, f.Key, *value.Interface().(*[]string))
		return err
	default:
		if name, isName := value.Interface().(*string); isName {
			return AtKey(applyName(*name, option, target, skeleton), f.Key)
		}
		target.Set(value.Elem().Convert(target.Type()))
	}
	return nil
}

func applyName(name, option string, target reflect.Value, skeleton *rig.Skeleton) error {
	switch {
	case target.Kind() == reflect.Int:
		bone, err := findBone(skeleton, name)
		target.SetInt(int64(bone))
		return err
	case target.Kind() == reflect.Uint8:
		for constant := range uint64(256) {
			if target.SetUint(constant); strings.EqualFold(target.Interface().(fmt.Stringer).String(), name) {
				return nil
			}
		}
		return fmt.Errorf("%q is not one of the choices", name)
	case option == "shared":
		name = SharedTag(name)
	case option == "bone" && name == NoBone:
		name = ""
	case option == "bone":
		bone, err := findBone(skeleton, name)
		if err != nil {
			return err
		}
		name = boneName(skeleton, bone)
	}
	target.SetString(name)
	return nil
}

func (f *Field) describe(value, def reflect.Value, skeleton *rig.Skeleton) {
	path, option, _ := strings.Cut(f.def, ",")
	if low, high, isPair := strings.Cut(path, "+"); isPair {
		*value.Interface().(*[2]float64) = [2]float64{follow(def, low).Float(), follow(def, high).Float()}
		return
	}
	source := follow(def, path)
	switch from := source.Interface().(type) {
	case rig.Vec3:
		if *value.Interface().(*Vector) = VectorOf(from); option == "plain" {
			*value.Interface().(*Vector) = Vector{from.X, from.Y, from.Z}
		}
	case rig.Quat:
		*value.Interface().(*Vector) = Rounded(AnglesOf(from))
	case sim.Curve:
		curve := Curve{}
		for _, key := range from {
			curve = append(curve, [2]float64{key.Time, key.Value*signOf(option) + 0})
		}
		*value.Interface().(*Curve) = curve
	case []int:
		names := []string{}
		for _, bone := range from {
			names = append(names, boneName(skeleton, bone))
		}
		*value.Interface().(*[]string) = names
	case fmt.Stringer:
		value.Elem().SetString(from.String())
	default:
		switch {
		case f.Type.Kind() == reflect.String && source.Kind() == reflect.Int:
			value.Elem().SetString(boneName(skeleton, int(source.Int())))
		case option == "bone" && source.IsZero():
			value.Elem().SetString(NoBone)
		default:
			value.Elem().Set(source.Convert(f.Type))
		}
	}
}

func signOf(option string) float64 {
	if option == "negated" {
		return -1
	}
	return 1
}

func findBone(skeleton *rig.Skeleton, name string) (int, error) {
	switch {
	case name == "":
		return rig.None, nil
	case skeleton == nil:
		return rig.None, fmt.Errorf("bone %q: there are no bones here", name)
	}
	return skeleton.Lookup(name)
}

// FindBones looks up the names that a table gives under a key.
func FindBones(skeleton *rig.Skeleton, key string, names []string) (bones []int, err error) {
	for i, name := range names {
		bone, err := findBone(skeleton, name)
		if err != nil {
			return nil, AtItem(err, key, i)
		}
		bones = append(bones, bone)
	}
	return bones, nil
}

func boneName(skeleton *rig.Skeleton, bone int) string {
	if bone == rig.None || skeleton == nil {
		return ""
	}
	return skeleton.Bones()[bone].Name
}
