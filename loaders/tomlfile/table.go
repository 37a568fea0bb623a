package tomlfile

// Table is a table as the TOML library reads it, before its values have types.
type Table map[string]any

// NewTable returns an empty table, as the value of a key.
func NewTable() map[string]any { return map[string]any{} }

// Table returns the table under a key, or nil.
func (t Table) Table(key string) Table {
	table, _ := t[key].(map[string]any)
	return table
}

// Tables returns the tables of the list under a key.
func (t Table) Tables(key string) (tables []Table) {
	list, _ := t[key].([]any)
	for _, item := range list {
		if table, isTable := item.(map[string]any); isTable {
			tables = append(tables, table)
		}
	}
	return tables
}
