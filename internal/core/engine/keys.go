package engine

import (
	"fmt"
	"slices"

	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/param"
)

// keyState is what keys have left behind.
type keyState struct {
	on      []string // the bound keys that are toggled on or held
	pressed bool     // any key has been

	camera      *cameraState // as it was before a key moved it, or nil
	cameraSince int          // on the show's clock
}

// clickerKeys work the cue list of a scene that does not bind them.
var clickerKeys = map[string]string{
	"PageDown": "CUE_NEXT", "Right": "CUE_NEXT", "Down": "CUE_NEXT", "PageUp": "CUE_PREVIOUS", "Left": "CUE_PREVIOUS", "Up": "CUE_PREVIOUS",
}

func releaseKey(s *Scene, release message.KeyRelease) error {
	if key := boundKey(s, release.Key); key != nil && key.Mode == message.Hold && s.KeyIsOn(key.Key) {
		fireKey(s, key)
	}
	return nil
}

func pressRemoteKey(s *Scene, typed message.RemoteKey) error {
	s.enqueueCaused(queued{message: message.New("KEY", typed.Key), origin: fromKey, source: s.current.source})
	return nil
}

func directCamera(s *Scene, move message.Camera) error {
	before := s.camera
	if err := moveCamera(s, move); err != nil {
		return err
	}
	if byKey := s.current.origin == fromKey || s.current.origin == fromScript && s.keys.pressed; !byKey {
		s.keys.camera = nil
	} else if s.keys.camera == nil {
		s.keys.camera, s.keys.cameraSince = &before, s.show.Now
	}
	return nil
}

func boundKey(s *Scene, name string) *message.Key {
	if at := slices.IndexFunc(s.doc.Keys, func(key message.Key) bool { return message.SameKey(key.Key, name) }); at >= 0 {
		return &s.doc.Keys[at]
	}
	return nil
}

// UsesKey reports whether a key is bound, is one that a script waits for somewhere, or works the cue list or the menu.
func (s *Scene) UsesKey(key string) bool {
	_, acts := unboundAction(s, key)
	return acts || slices.ContainsFunc(s.Keys(), func(help KeyHelp) bool { return message.SameKey(help.Key, key) })
}

// KeyIsOn reports whether a key of the document is toggled on, or held.
func (s *Scene) KeyIsOn(key string) bool { return slices.Contains(s.keys.on, key) }

func pressKey(s *Scene, press message.KeyPress) error {
	s.keys.pressed = true
	key := boundKey(s, press.Key)
	if key == nil {
		s.report(Report{Act: Used, Address: param.At(param.Keys, press.Key)})
		if m, acts := unboundAction(s, press.Key); acts {
			s.enqueueCaused(queued{message: m, origin: fromKey, source: fmt.Sprintf("key %q", press.Key)})
		}
		return nil
	}
	s.report(Report{Act: Used, Address: param.At(param.Keys, key.Key)})
	if key.Mode != message.Hold || !s.KeyIsOn(key.Key) {
		fireKey(s, key)
	}
	return nil
}

// unboundAction returns what a key does by itself: a clicker's move through the cue list, and / opens the menu.
func unboundAction(s *Scene, written string) (m message.Message, acts bool) {
	name, _ := message.KeyName(written) // what is no key does nothing
	_, asked := firstAnswer(s)
	switch move := clickerKeys[name]; {
	case move != "":
		return message.New(move), len(s.doc.CueList) > 0 || asked && move == "CUE_NEXT"
	case name == "/" && s.show.OpenPage != "":
		return message.New("MENU", "HIDE"), true
	}
	return message.New("MENU", "SHOW"), name == "/" && len(s.show.Menu) > 0
}

// fireKey sends a key's messages or, if it is on, those that switch it off.
func fireKey(s *Scene, key *message.Key) {
	messages, at := key.Messages, slices.Index(s.keys.on, key.Key)
	if key.Mode != "" && at >= 0 {
		messages, s.keys.on = key.Off, slices.Concat(s.keys.on[:at], s.keys.on[at+1:])
	} else if key.Mode != "" {
		s.keys.on = append(slices.Clip(s.keys.on), key.Key)
	}
	for _, m := range messages {
		s.enqueueCaused(queued{message: m, origin: fromKey, source: fmt.Sprintf("key %q", key.Key), folder: s.doc.Folder})
	}
}

// CameraMoved reports whether a key has moved the camera, which CAMERA_RESET takes back.
func (s *Scene) CameraMoved() bool { return s.keys.camera != nil }

func resetCamera(s *Scene, reset message.CameraReset) error {
	was, d := s.keys.camera, &s.camera
	if was == nil {
		return nil
	}
	s.keys.camera = nil
	if was.clip != nil { // the camera motion goes on from where it would be now
		*d = *was
		d.frame, d.cut, d.taken = was.frame+float64(s.show.Now-s.keys.cameraSince)*stepFrames, true, true
		return nil
	}
	if was.bone != d.bone { // the two are in different spaces
		reset.Seconds = 0
	}
	d.now, d.followX, d.model, d.bone = s.Camera(), 0, was.model, was.bone
	d.moveTo(was.goal, reset.Seconds)
	d.orthographic = was.orthographic
	return nil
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
