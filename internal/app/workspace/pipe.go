package workspace

// startPipe lets another program drive the window, if the command line or the first scene asks for that.
// Content that asks gets lines without steps, as MMDAgent-EX writes them.
func (w *Workspace) startPipe(asked bool) {
	switch {
	case w.link == nil:
	case asked || w.session.Scene().WantsPipe():
		w.link.Start(asked)
	default:
		w.link.Decline()
	}
}

func (w *Workspace) drivePipe() {
	if w.link != nil && w.link.Started() {
		w.link.Drive(w.session)
	}
}
