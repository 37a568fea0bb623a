package param

import "reflect"

// Numbers returns those of a keyable value, and none for one that restores the default.
func (v Value) Numbers() []float64 {
	switch value := reflect.Indirect(v.value); {
	case !v.Field.Keyable || !value.IsValid():
		return nil
	case value.Kind() == reflect.Float64:
		return []float64{value.Float()}
	default:
		numbers := make([]float64, value.Len())
		reflect.Copy(reflect.ValueOf(numbers), value)
		return numbers
	}
}

// Width returns how many numbers a keyable field holds.
func (f *Field) Width() int {
	if f.Type.Kind() == reflect.Array {
		return f.Type.Len()
	}
	return 1
}

// ValueOf returns the value of a keyable field that holds these numbers.
func (s *Schema) ValueOf(f *Field, numbers []float64) Value {
	value := reflect.New(f.Type)
	if f.Type.Kind() == reflect.Array {
		reflect.Copy(value.Elem(), reflect.ValueOf(numbers))
	} else {
		value.Elem().SetFloat(numbers[0])
	}
	if s.Type.FieldByIndex(f.index).Type.Kind() != reflect.Pointer {
		value = value.Elem()
	}
	return Value{f, value}
}

// IsDirection reports whether only the way that the field's vector points has a meaning.
func (f *Field) IsDirection() bool { return f.tag.Get("keyed") == "direction" }
