//go:build !headless

package ui

import (
	"slices"

	"github.com/kazami/kazami/internal/core/editor"
)

// arrivals is what the window has already seen of the session.
type arrivals struct {
	session  *editor.Session
	revision int
	models   []string // of its document
	rigged   bool     // it came with IK of its own
}

// front returns the panel that the right side opens on.
func (a *arrivals) front() string {
	if a.rigged {
		return "ik"
	}
	return rightPanels[0]
}

// greet brings forward the panel that suits a scene that has been opened, and selects a character that has been added.
func (l *layout) greet() {
	was := l.arrivals
	if was.session == l.Session && was.revision == l.Session.Revision() {
		return
	}
	opened := was.session != l.Session
	l.arrivals = arrivals{session: l.Session, revision: l.Session.Revision(), rigged: was.rigged && !opened}
	for _, def := range l.Session.Document().Models {
		l.arrivals.models, l.arrivals.rigged = append(l.arrivals.models, def.Alias), l.arrivals.rigged || opened && len(def.IK) > 0
		if !opened && def.File != "" && !def.Scenery && !slices.Contains(was.models, def.Alias) {
			l.SelectModel(def.Alias)
		}
	}
	if front := l.arrivals.front(); front != was.front() && l.isOpen(front) {
		l.raise = append(l.raise, front)
	}
}
