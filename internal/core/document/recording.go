package document

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/kazami/kazami/internal/core/asset"
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/timeline"
)

// addRecording puts a cue file on the timeline. Unless it has been given a scene, a recording brings the inputs at its head.
func (o *opener) addRecording(name string) error {
	data, err := asset.Files(o.loader.Cache).ReadFile(name)
	if err != nil {
		return err
	}
	head, err := message.ParseRecording(name, data)
	if err != nil {
		return err
	}
	cues, err := message.ParseCues(name, data)
	if err != nil {
		return err
	}
	if o.doc.isEmpty() {
		if head.StartSolver != nil {
			o.doc.SetSolver(*head.StartSolver)
		}
		for _, input := range head.Inputs {
			if asset.KindOf(input) == asset.CuesFile && slices.Contains(o.recordings, input) {
				return fmt.Errorf("%s: it is recorded over itself", input)
			}
			o.recordings = append(o.recordings, input)
		}
		if err := o.addAll(head.Inputs); err != nil {
			return fmt.Errorf("%s is recorded over a file that cannot be opened: %w", name, err)
		}
		o.doc.NoPhysics = o.doc.NoPhysics || head.NoPhysics
		if head.Solver != nil {
			o.doc.SetSolver(*head.Solver)
		}
		if head.Seed != nil {
			o.doc.Seed = *head.Seed
		}
	}
	if head.Headed && head.Length == 0 && len(cues) > 0 { // release 1 wrote none
		head.Length = min(timeline.Sorted(cues)[len(cues)-1].Step+2*message.StepsPerSecond, message.MaxStep)
	}
	o.doc.Folder = cmp.Or(o.doc.Folder, asset.Folder(name))
	o.doc.Length = cmp.Or(message.Time(head.Length), o.doc.Length)
	o.doc.Cues = timeline.Sorted(slices.Concat(o.doc.Cues, cues))
	return nil
}
