package engine

import (
	"fmt"
	"slices"
	"strings"

	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/internal/core/script"
	"github.com/kazami/kazami/internal/core/show"
	"github.com/kazami/kazami/loaders/mdf"
)

func skipUnperformed(s *Scene, m message.Unperformed) error {
	for _, event := range m.Events {
		s.emit(event.Type, event.Args...)
	}
	if m.Refused {
		s.noteOnce(LevelWarning, m.Type+" is not performed: content may not start programs, press keys, write files or use the network")
	} else {
		noteIgnored(s, m.Type)
	}
	return nil
}

// replaceContent clears the stage for another .mdf, unless that fails to open.
func replaceContent(s *Scene, open message.OpenContent) error {
	const mostInAStep = 16 // content may open itself
	if s.changes += maxModels / mostInAStep; s.changes > maxModels {
		return fmt.Errorf("content was opened more than %d times in one step", mostInAStep)
	}
	file, before, blocking := s.locate(open.File), s.clone(), s.blocking
	s.models, s.show, s.scripts, s.surroundings = nil, show.State{}, script.New(s.doc.Seed), defaultSurroundings()
	s.camera.model, s.camera.bone, s.camera.followX = "", "", 0
	s.linkModels()
	_ = setStage(s, param.ValuesOf(s.doc.Stage).Reset()) // nothing is compiled from the stage
	s.report(Report{Act: Left})
	s.current.origin, s.blocking = fromUser, true // its names are complete, and it cannot be left half done
	err := openContent(s, file)
	if s.blocking = blocking; err != nil {
		before.messageQueue, before.seen = s.messageQueue, s.seen
		s.state = before
	}
	return err
}

// tellTime sends CURRENT_TIME twice a minute, as MMDAgent-EX does. A scene reads no clock, so it starts at noon.
func tellTime(s *Scene) {
	const minute = 60 * message.StepsPerSecond
	if s.next > 0 && s.next%(minute/2) == 0 && len(s.scripts.Scripts()) > 0 {
		minutes := 12*60 + s.next/minute
		s.emit("CURRENT_TIME", fmt.Sprintf("%02d", minutes/60%24), fmt.Sprintf("%02d", minutes%60))
	}
}

// outwardKeys start the .mdf keys with which MMDAgent-EX runs a program, opens a port or connects to another computer.
var outwardKeys = []string{
	"plugin_anyscript_command", "plugin_remote_enableserver", "plugin_remote_enableclient", "plugin_remote_websocket_host",
	"http_server", "kafkabroker", "plugin_kafka", "rabbitmq", "plugin_rabbitmq",
}

func refuseOutwardKeys(s *Scene, file *mdf.File) {
	for _, entry := range file.Entries {
		outward := slices.ContainsFunc(outwardKeys, func(start string) bool { return strings.HasPrefix(strings.ToLower(entry.Key), start) })
		if outward && entry.Value != "" && entry.Text() != "false" && entry.Key != "http_server_port" {
			s.window.driven = true
			s.note(LevelWarning, fmt.Sprintf("%s:%d: %s is not performed: content may not start programs or open ports; another program can drive the scene with --pipe",
				entry.File, entry.Line, entry.Key))
		}
	}
}

// WantsPipe reports whether the content asks for messages on standard input and output.
func (s *Scene) WantsPipe() bool { return s.window.pipe }
