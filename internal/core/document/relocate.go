package document

import "github.com/kazami/kazami/internal/core/asset"

// Relocate says where a file is now. Every other file that is not where the document has it, and is found
// after the same move of its folder, goes along.
func (d *Document) Relocate(cache *asset.Cache, missing, found string) {
	asset.ForgetFailures(cache)
	found = asset.Join("", found)
	there := func(name string) bool { _, err := asset.Find(cache, name); return err == nil }
	d.MapFiles(func(name string) string {
		if name == missing {
			return found
		}
		if moved := asset.Join(asset.Folder(found), asset.Relative(asset.Folder(missing), name)); !there(name) && there(moved) {
			return moved
		}
		return name
	})
}
