package param

import (
	"cmp"
	"reflect"
	"slices"
	"strconv"
	"strings"
)

// The keys of the tables that have addresses.
const (
	Models      = "model"
	Groups      = "group"
	Winds       = "wind"
	Colliders   = "collider" // of a group, or of the world
	Links       = "link"
	SyncBones   = "sync"
	Controllers = "ik"
	Limits      = "limit"
	Notifies    = "notify"
	Morphs      = "morph"
	Bones       = "touch_up"
	Motions     = "motion"
	SharedWinds = "shared_wind"
	Presets     = "preset"
	Keys        = "key"
	Stage       = "stage"
	Look        = "look"
	Camera      = "camera"
)

// Level is one entry of a list. Without a name it is the whole list, or a table that is not in one.
type Level struct{ List, Name string }

// Address is a place in a document: an entry, or with Field one of its values. The zero Address is the document.
type Address struct {
	Path  [3]Level // such as a model, a group and a wind
	Field string
}

// At returns the address of an entry at the top of a document.
func At(list, name string) Address { return Address{}.In(list, name) }

// Depth returns how many levels of Path are used.
func (a Address) Depth() (depth int) {
	for depth < len(a.Path) && a.Path[depth].List != "" {
		depth++
	}
	return depth
}

// In returns the address of an entry within a.
func (a Address) In(list, name string) Address {
	a.Path[a.Depth()] = Level{list, name}
	return a
}

// Wind returns the address of a wind of the group at a. Its index counts from 0.
func (a Address) Wind(index int) Address { return a.In(Winds, strconv.Itoa(index+1)) }

// Key returns the address of one field of the entry.
func (a Address) Key(key string) Address {
	a.Field = key
	return a
}

// Last returns the innermost level.
func (a Address) Last() Level { return a.Path[max(a.Depth()-1, 0)] }

// Model returns the alias of the model that a lies in, or "".
func (a Address) Model() string {
	if a.Path[0].List == Models {
		return a.Path[0].Name
	}
	return ""
}

// Parent returns what holds a: a field's entry, an entry's list, a list's entry, and at last the document.
func (a Address) Parent() Address {
	switch last := &a.Path[max(a.Depth()-1, 0)]; {
	case a.Field != "":
		a.Field = ""
	case last.Name != "":
		last.Name = ""
	default:
		*last = Level{}
	}
	return a
}

// Holds reports whether other is a, or lies within it.
func (a Address) Holds(other Address) bool {
	for other != a && other != (Address{}) {
		other = other.Parent()
	}
	return other == a
}

// String returns the address for a person, such as "model hero, group Skirt, Damping".
func (a Address) String() string {
	var parts []string
	for _, level := range a.Path[:a.Depth()] {
		parts = append(parts, strings.TrimSpace(level.List+" "+strings.ReplaceAll(level.Name, linkJoint, " - ")))
	}
	if a.Field != "" {
		parts = append(parts, a.Field)
	}
	return strings.Join(parts, ", ")
}

const linkJoint = "\x00"

// LinkName returns the name of the link between two bones.
func LinkName(a, b string) string { return a + linkJoint + b }

// Names returns the arguments that a message names the entry with: two for a link, and else one.
func (l Level) Names() []string {
	if l.List == Links {
		return strings.SplitN(l.Name, linkJoint, 2)
	}
	return []string{l.Name}
}

// NameOf returns the name of an entry.
func NameOf[T any](entry *T) string { return nameOf(reflect.ValueOf(entry).Elem()) }

func nameOf(entry reflect.Value) string {
	switch e := entry.Addr().Interface().(type) {
	case *Controller:
		return cmp.Or(e.Name, e.Tip)
	case *SharedWind:
		return SharedTag(e.Tag)
	case *Link:
		return LinkName(e.Bones[0], e.Bones[1])
	}
	return entry.Field(0).String()
}

func setName(entry reflect.Value, name string) {
	switch e := entry.Addr().Interface().(type) {
	case *Wind:
	case *SharedWind:
		if name != SharedTag("") {
			e.Tag = name
		}
	case *Link:
		e.Bones[0], e.Bones[1], _ = strings.Cut(name, linkJoint)
	default:
		entry.Field(0).SetString(name)
	}
}

// Lookup returns the entry of that name, or nil.
func Lookup[T any](list []T, name string) *T {
	for i := range list {
		if NameOf(&list[i]) == name {
			return &list[i]
		}
	}
	return nil
}

// Ensure returns the entry of that name, appending an empty one if there is none.
func Ensure[T any](list *[]T, name string) *T {
	if found := Lookup(*list, name); found != nil {
		return found
	}
	*list = append(*list, *new(T))
	added := &(*list)[len(*list)-1]
	setName(reflect.ValueOf(added).Elem(), name)
	return added
}

// Without returns a copy of a list that lacks the entry of that name. An empty list is nil, as a decoded one is.
func Without[T any](list []T, name string) []T {
	if list = slices.DeleteFunc(slices.Clone(list), func(entry T) bool { return NameOf(&entry) == name }); len(list) == 0 {
		return nil
	}
	return list
}

// NamesOf returns the names of a list's entries.
func NamesOf[T any](list []T) []string { return namesOf(reflect.ValueOf(list)) }

func namesOf(list reflect.Value) []string {
	names := make([]string, list.Len())
	for i := range names {
		names[i] = nameOf(list.Index(i))
	}
	return names
}
