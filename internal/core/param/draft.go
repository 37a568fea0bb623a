package param

import (
	"reflect"
	"slices"
	"strconv"
)

// Draft is a document that is being changed. It copies only the lists on the way to what changes,
// and shares the rest with the original, which stays as it was.
type Draft[T any] struct {
	Doc    *T
	copied []uintptr // the lists that are the draft's own
}

// NewDraft starts from a document.
func NewDraft[T any](original *T) *Draft[T] { return &Draft[T]{Doc: new(*original)} }

func child(table reflect.Value, key string) reflect.Value {
	return schemaOf(table.Type()).Field(key).in(table)
}

// indexOf returns where an entry is in its list. For one that is not there it is past the end.
func indexOf(list reflect.Value, level Level) int {
	if level.List == Winds {
		number, _ := strconv.Atoi(level.Name) // Address.Wind wrote it
		return number - 1
	}
	for i := range list.Len() {
		if nameOf(list.Index(i)) == level.Name {
			return i
		}
	}
	return list.Len()
}

func find(table reflect.Value, path []Level) (entry reflect.Value, found bool) {
	for _, level := range path {
		if table = child(table, level.List); table.Kind() == reflect.Slice {
			at := indexOf(table, level)
			if at >= table.Len() {
				return table, false
			}
			table = table.Index(at)
		}
	}
	return table, true
}

// Has reports whether a document has the entry at an address and, if that names a field, sets it.
func Has[T any](doc *T, a Address) bool {
	entry, found := find(reflect.ValueOf(doc).Elem(), a.Path[:a.Depth()])
	return found && (a.Field == "" || !child(entry, a.Field).IsZero())
}

// Siblings returns the names in the list that the entry at an address belongs to.
func Siblings[T any](doc *T, a Address) []string {
	parent, found := find(reflect.ValueOf(doc).Elem(), a.Path[:a.Depth()-1])
	if !found {
		return nil
	}
	return namesOf(child(parent, a.Last().List))
}

// own makes a list writable, and at least that long.
func (d *Draft[T]) own(list reflect.Value, length int) {
	if length <= list.Len() && slices.Contains(d.copied, list.Pointer()) {
		return
	}
	length = max(length, list.Len())
	fresh := reflect.MakeSlice(list.Type(), length, length)
	reflect.Copy(fresh, list)
	list.Set(fresh)
	d.copied = append(d.copied, list.Pointer())
}

// entry returns a writable entry, making it if need be.
func (d *Draft[T]) entry(path []Level) reflect.Value {
	table := reflect.ValueOf(d.Doc).Elem()
	for _, level := range path {
		if table = child(table, level.List); table.Kind() != reflect.Slice {
			continue
		}
		at, known := indexOf(table, level), table.Len()
		d.own(table, at+1)
		if table = table.Index(at); at >= known {
			setName(table, level.Name)
		}
	}
	return table
}

// Set gives values to an entry, which is made if it is not there.
func (d *Draft[T]) Set(a Address, values ...Value) {
	path := a.Path[:a.Depth()]
	put(d.entry(path), values)
	d.tidy(path)
}

// Delete removes an entry, if it is there.
func (d *Draft[T]) Delete(a Address) {
	if !Has(d.Doc, a) {
		return
	}
	d.remove(a.Path[:a.Depth()])
	rest := a.Parent().Parent()
	if a.Last().List == Winds {
		rest = rest.Wind(0) // it may be alone now, and blank
	}
	d.tidy(rest.Path[:rest.Depth()])
}

func (d *Draft[T]) remove(path []Level) {
	last := path[len(path)-1]
	list := child(d.entry(path[:len(path)-1]), last.List)
	removeItem(list, indexOf(list, last))
}

// removeItem replaces a list with a shorter one, or with nil.
func removeItem(list reflect.Value, at int) {
	shorter := reflect.AppendSlice(reflect.Zero(list.Type()), list.Slice(0, at))
	list.Set(reflect.AppendSlice(shorter, list.Slice(at+1, list.Len())))
}

// tidy removes the entries along a path that only stood for changes, and now hold none.
func (d *Draft[T]) tidy(path []Level) {
	for ; len(path) > 0; path = path[:len(path)-1] {
		root, last := reflect.ValueOf(d.Doc).Elem(), path[len(path)-1]
		parent, found := find(root, path[:len(path)-1])
		implied := last == Level{SharedWinds, SharedTag("")} || slices.Contains([]string{Models, Groups, Winds, Controllers, Limits}, last.List)
		if !found || !implied {
			continue
		}
		if entry, found := find(parent, path[len(path)-1:]); found && isBlank(entry, last) && (last.List != Winds || child(parent, Winds).Len() == 1) {
			d.remove(path)
		}
	}
}

func isBlank(entry reflect.Value, level Level) bool {
	fields := schemaOf(entry.Type()).Fields
	if level.List != Winds {
		fields = fields[1:] // its name
	}
	return !slices.ContainsFunc(fields, func(f *Field) bool { return !f.in(entry).IsZero() })
}
