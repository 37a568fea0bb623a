package engine

import (
	"testing"

	"github.com/kazami/kazami/internal/core/message"
)

func TestEveryMessageIsPerformed(t *testing.T) {
	for _, kind := range message.Kinds() {
		if handlers[kind.Data].do == nil {
			t.Errorf("nothing handles %s, which reads into %v", kind.Type, kind.Data)
		}
	}
}
