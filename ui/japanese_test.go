//go:build !headless

package ui

import (
	"testing"

	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/scene"
	"github.com/kazami/kazami/ui/internal/kit"
	"github.com/kazami/kazami/ui/internal/kit/kittest"
)

func TestTranslations(t *testing.T) { kittest.CheckTranslations(t, "../internal/app/workspace") }

// The panels of wind and groups take these tables' labels from the schema.
func TestTheSchemaIsTranslated(t *testing.T) {
	var check func(*param.Schema)
	check = func(table *param.Schema) {
		for _, row := range table.Fields {
			if row.Nested {
				check(row.Table())
			}
			for _, text := range []string{row.Label, row.Help} {
				if _, found := kit.InJapanese(text); !found && text != "" && row.Label != "" {
					t.Errorf("%s.%s: no Japanese for %q", table.Type.Name(), row.Key, text)
				}
			}
		}
	}
	check(param.SchemaOf[scene.Group]())
	check(param.SchemaOf[scene.Notify]())
	check(param.SchemaOf[scene.SharedWind]())
}
