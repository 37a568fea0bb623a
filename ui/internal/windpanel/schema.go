//go:build !headless

package windpanel

import (
	"reflect"

	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/scene"
	"github.com/kazami/kazami/ui/internal/kit"
)

// fieldOf returns a key of a table with the label and the help that the schema gives it.
func fieldOf[T scene.Table](key string) field {
	row := param.SchemaOf[T]().Field(key)
	return field{key, kit.T(row.Label), kit.T(row.Help)}
}

// sliderOf returns the slider that suits a row's unit and range.
func sliderOf(row *param.Field) kit.Slider {
	slider := kit.Slider{Unit: row.Unit, Min: row.Slider[0], Max: row.Slider[1]}
	switch {
	case row.Type.Kind() == reflect.Int || row.Unit == "°":
	case row.Unit == "cm":
		slider.Digits, slider.Curved = 1, true
	default:
		slider.Digits, slider.Curved = 2, row.Unit != ""
	}
	return slider
}

// rows draws switches, numbers and vectors of a complete table as the schema describes them.
func rows[T scene.Table](f *form, table *T, keys ...string) {
	for _, key := range keys {
		of, slider := fieldOf[T](key), sliderOf(param.SchemaOf[T]().Field(key))
		switch value := param.Pointer(table, key).Interface().(type) {
		case *bool:
			f.flag(of, value)
		case *int:
			f.integer(of, slider, value)
		case *float64:
			f.number(of, slider, value)
		case *scene.Vector:
			if slider.Unit == "" { // a direction or a share
				f.vector(of, value[:], 0.01, 2)
			} else {
				f.vector(of, value[:], 0.1, 1)
			}
		}
	}
}
