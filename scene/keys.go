package scene

import (
	"fmt"

	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/param"
)

func init() {
	handles(func(s *Scene, press message.KeyPress) error {
		s.recordOverride(pressed(press.Key), "")
		if bound := param.Lookup(s.doc.Keys, press.Key); bound != nil {
			for _, m := range bound.Messages {
				s.enqueueCaused(queued{message: m, origin: fromKey, source: fmt.Sprintf("key %q", press.Key)})
			}
		}
		return nil
	})
}

// KeyHelp says what one key does.
type KeyHelp struct {
	Key      string
	Label    string
	Script   string // "file:line" for a key that a script waits for; empty for the document's
	Messages []string
}

// Keys lists the document's keys, then those of the running scripts.
func (s *Scene) Keys() []KeyHelp {
	var sheet []KeyHelp
	for _, key := range s.doc.Keys {
		help := KeyHelp{Key: key.Key, Label: key.Label}
		for _, m := range key.Messages {
			help.Messages = append(help.Messages, m.String())
		}
		sheet = append(sheet, help)
	}
	for _, script := range s.scripts.Scripts() {
		for _, key := range script.Machine.Script().Keys() {
			sheet = append(sheet, KeyHelp{Key: key.Name, Script: key.String(), Messages: key.Outputs})
		}
	}
	return sheet
}
