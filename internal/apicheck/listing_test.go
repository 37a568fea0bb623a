package apicheck

import (
	"fmt"
	"go/types"
	"slices"
	"strings"
)

const module = "github.com/kazami/kazami/"

// lister writes one line for each fact that a program may rely on, so that a compatible change only adds lines.
type lister struct {
	public map[*types.TypeName]string // a private type goes by the name of its exported alias
	lines  []string
}

func nameOf(object types.Object) string {
	if object.Pkg() == nil {
		return object.Name()
	}
	return strings.TrimPrefix(object.Pkg().Path(), module) + "." + object.Name()
}

func listAPI(packages []*types.Package) []string {
	l := lister{public: map[*types.TypeName]string{}}
	var exported []types.Object
	for _, p := range packages {
		for _, name := range p.Scope().Names() {
			object := p.Scope().Lookup(name)
			if !object.Exported() {
				continue
			}
			exported = append(exported, object)
			_, isType := object.(*types.TypeName)
			if named, isNamed := types.Unalias(object.Type()).(*types.Named); isType && isNamed {
				if target := named.Obj(); !target.Exported() || strings.Contains("/"+nameOf(target), "/internal/") {
					l.public[target] = nameOf(object)
				}
			}
		}
	}
	for _, object := range exported {
		switch name := nameOf(object); object := object.(type) {
		case *types.Const:
			l.add("%s const %s = %s", name, l.text(object.Type()), object.Val().ExactString())
		case *types.Var:
			l.add("%s var %s", name, l.text(object.Type()))
		case *types.Func:
			l.add("%s %s", name, l.text(object.Type()))
		case *types.TypeName:
			l.addType(name, types.Unalias(object.Type()))
		}
	}
	slices.Sort(l.lines)
	return slices.Compact(l.lines)
}

func (l *lister) add(format string, args ...any) {
	l.lines = append(l.lines, fmt.Sprintf(format, args...))
}

func (l *lister) addType(name string, t types.Type) {
	if types.Comparable(t) {
		l.add("%s comparable", name)
	}
	if structure, isStruct := t.Underlying().(*types.Struct); isStruct {
		l.add("%s struct", name)
		l.addFields(name, "field", structure)
	} else {
		l.add("%s type %s", name, l.text(t.Underlying()))
	}
	for receiver, of := range map[string]types.Type{"value": t, "pointer": types.NewPointer(t)} {
		for method := range types.NewMethodSet(of).Methods() {
			if method.Obj().Exported() {
				l.add("%s.%s %s method %s", name, method.Obj().Name(), receiver, l.text(method.Type()))
			}
		}
	}
}

func (l *lister) addFields(name, kind string, structure *types.Struct) {
	for field := range structure.Fields() {
		if field.Exported() {
			l.add("%s.%s %s %s", name, field.Name(), kind, l.text(field.Type()))
		} else if inner, isStruct := field.Type().Underlying().(*types.Struct); isStruct && field.Embedded() {
			l.addFields(name, "promoted field", inner)
		}
	}
}

func (l *lister) tuple(tuple *types.Tuple) string {
	var parts []string
	for v := range tuple.Variables() {
		parts = append(parts, l.text(v.Type()))
	}
	return strings.Join(parts, ", ")
}

// text writes a type without the names of parameters.
func (l *lister) text(t types.Type) string {
	switch t := types.Unalias(t).(type) {
	case *types.Named:
		name, aliased := l.public[t.Obj()]
		if !aliased {
			name = nameOf(t.Obj())
		}
		for argument := range t.TypeArgs().Types() {
			name += "[" + l.text(argument) + "]"
		}
		return name
	case *types.Pointer:
		return "*" + l.text(t.Elem())
	case *types.Slice:
		return "[]" + l.text(t.Elem())
	case *types.Array:
		return fmt.Sprintf("[%d]%s", t.Len(), l.text(t.Elem()))
	case *types.Map:
		return "map[" + l.text(t.Key()) + "]" + l.text(t.Elem())
	case *types.Signature:
		parameters := l.tuple(t.Params())
		if t.Variadic() {
			parameters += "..."
		}
		return "func(" + parameters + ") (" + l.tuple(t.Results()) + ")"
	case *types.Interface:
		var methods []string
		for method := range t.Methods() {
			methods = append(methods, method.Name()+" "+l.text(method.Type()))
		}
		return "interface{" + strings.Join(methods, "; ") + "}"
	default:
		return types.TypeString(t, (*types.Package).Name)
	}
}
