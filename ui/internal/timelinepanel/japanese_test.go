//go:build !headless

package timelinepanel

import (
	"testing"

	"github.com/kazami/kazami/ui/internal/kit/kittest"
)

func TestTranslations(t *testing.T) { kittest.CheckTranslations(t) }
