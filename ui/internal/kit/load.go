//go:build !headless

package kit

import (
	"github.com/kazami/kazami/internal/core/document"
	"github.com/kazami/kazami/internal/core/engine"
)

// Load reads a document's files in the background, so that a change that names them does not freeze the window.
func Load(c *Context, file string, doc *document.Document, then func()) {
	session, cache := c.Session, c.Session.Cache()
	c.Background(BaseName(file), func() error {
		if err := doc.Add(engine.Opening(cache, "")); err != nil { // a file that failed before is tried again
			return err
		}
		_, err := engine.New(cache, doc, engine.Options{NoPhysics: true})
		return err
	}, func() {
		if c.Session == session {
			then()
		}
	})
}
