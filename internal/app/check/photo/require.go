package photo

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/kazami/kazami/internal/app/check/suite"
	"github.com/kazami/kazami/internal/core/message"
)

// unmet returns a line for each of a shot's requirements that does not hold. The scene is at the shot's last step.
func (p *Photographer) unmet(shot suite.Shot) (lines []string) {
	if events := shot.Require.Events; events != nil {
		lines = append(lines, p.log.unmetEvents(*events, shot.Step)...)
	}
	return lines
}

func (l *log) unmetEvents(events []suite.Event, step int) (lines []string) {
	for _, event := range events {
		alike := l.messages[event.Type()]
		if slices.ContainsFunc(slices.Collect(maps.Values(alike)), func(t tally) bool { return event.Matches(t.Message) }) {
			continue
		}
		line := fmt.Sprintf("%s had not happened by step %d", event, step)
		if written := slices.Sorted(maps.Keys(alike)); len(written) > 0 {
			line += ", though there was " + strings.Join(written[:min(len(written), 3)], " and ")
		} else if nearest := message.Misspelt(event.Type()); nearest != "" {
			line += ", and the nearest type is " + nearest
		}
		lines = append(lines, line)
	}
	return lines
}
