package message

import "github.com/kazami/kazami/internal/core/param"

// Type returns the type of the form's messages.
func (f *Form) Type() string { return f.kind }

// Table returns the schema of what the form sets, or nil.
func (f *Form) Table() *param.Schema { return f.table }
