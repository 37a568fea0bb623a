//go:build !headless

package messagefield

import (
	"testing"

	"github.com/kazami/kazami/ui/internal/kit/kittest"
)

func TestTranslations(t *testing.T) { kittest.CheckTranslations(t) }
