package engine

import (
	"cmp"
	"errors"
	"math"
	"path"

	"github.com/kazami/kazami/internal/core/asset"
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/internal/core/show"
	"github.com/kazami/kazami/rig"
)

func addFrame(s *Scene, add message.FrameAdd) error {
	picture, err := s.loader().Image(s.locate(add.File))
	if err != nil {
		return err
	}
	return s.emitUnless(s.show.Frames.Put(show.Frame{Name: show.Name{Alias: add.Alias}, Picture: picture}), "WINDOWFRAME_EVENT_ADD", add.Alias)
}

func addOverlay(s *Scene, add message.OverlayAdd) error {
	image, err := s.loader().ShapedImage(s.locate(add.File))
	if err != nil {
		return err
	}
	add.Picture, add.Aspect = image.Picture, image.Aspect
	return s.emitUnless(s.show.Overlays.Put(add.Overlay), "WINDOWOVERLAY_EVENT_ADD", add.Alias)
}

func hideOverlay(s *Scene, hide message.OverlayHide) error {
	overlay, err := s.show.Overlays.Get("overlay", hide.Alias)
	if err != nil {
		return message.Warning{Cause: err}
	}
	event := "WINDOWOVERLAY_EVENT_SHOW"
	if overlay.Hidden = hide.Hidden; hide.Hidden {
		event = "WINDOWOVERLAY_EVENT_HIDE"
	}
	return s.emitUnless(s.show.Overlays.Put(overlay), event, hide.Alias)
}

func announce(s *Scene, announce message.Announce) error {
	text := show.Timed{Text: announce.Text, End: math.MaxInt}
	if announce.Seconds >= 0 {
		text.End = showEnd(s, announce.Seconds)
	}
	if announce.Title {
		s.show.Title = text
	} else {
		s.show.Notice = text
	}
	return nil
}

// Diagrams returns the overlays that messages have switched on.
func (s *Scene) Diagrams() show.Diagrams { return s.show.Diagrams }

func switchDiagrams(s *Scene, diagrams message.DiagramSwitch) error {
	s.show.Diagrams &^= diagrams.Which
	if diagrams.On {
		s.show.Diagrams |= diagrams.Which
	}
	return nil
}

// emitUnless sends an event unless there is an error, which it returns.
func (s *Scene) emitUnless(err error, event string, args ...string) error {
	if err == nil {
		s.emit(event, args...)
	}
	return err
}

// asWarning marks the failure of a message that has acted all the same.
func asWarning(err error) error {
	if err == nil {
		return nil
	}
	return message.Warning{Cause: err}
}

// showEnd returns when something that is put up now ends, on the show's clock.
func showEnd(s *Scene, seconds float64) int { return s.show.Now + message.StepsIn(seconds) }

func advanceShow(s *Scene) {
	s.show.Advance(func(alias string) { s.emit("CAPTION_EVENT_STOP", alias) })
}

func addArea(s *Scene, add message.AreaAdd) error {
	if s.show.Areas.Has(add.Alias) {
		return message.Warningf("the alias %q is in use", add.Alias)
	}
	add.Offset = rig.Transform{Pos: add.Position.File(), Rot: param.Turn(add.Rotation)}
	var unattached error
	if add.Model != "" {
		var m *Model
		if m, unattached = s.findModel(add.Model); unattached == nil {
			var bone int
			if bone, unattached = m.boneOrCentre(add.Bone); unattached == nil {
				add.Bone = m.Rig().Skeleton.Bones()[bone].Name
			}
		}
	}
	if unattached != nil {
		add.Model = ""
	}
	return cmp.Or(s.emitUnless(s.show.Areas.Put(add.Area), "TEXTAREA_EVENT_ADD", add.Alias), asWarning(unattached))
}

func setArea(s *Scene, set message.AreaSet) error {
	area, err := s.show.Areas.Get("text area", set.Alias)
	if err != nil {
		return asWarning(err)
	}
	var image asset.ShapedImage
	if set.File != "" {
		if image, err = s.loader().ShapedImage(s.locate(set.File)); errors.Is(err, asset.ErrLoading) {
			return err
		}
		set.Text = path.Base(set.File) // seen if it is no picture after all
	}
	area.Text, area.Picture, area.Aspect = set.Text, image.Picture, image.Aspect
	return cmp.Or(s.emitUnless(s.show.Areas.Put(area), "TEXTAREA_EVENT_SET", set.Alias), asWarning(err))
}

func setStyle(s *Scene, set message.StyleSet) (err error) {
	if set.File != "" {
		if set.Font, err = s.loader().Font(s.locate(set.File)); errors.Is(err, asset.ErrLoading) {
			return err
		}
	}
	return cmp.Or(s.emitUnless(s.show.Styles.Put(set.Style), "CAPTION_EVENT_SETSTYLE", set.Alias), asWarning(err))
}

func startCaption(s *Scene, start message.CaptionStart) error {
	_, err := s.show.Style(start.Style)
	if start.Lines = []show.Line{{Text: start.Text}}; err == nil && start.File != "" {
		if start.File, err = locateText(s, start.File); err == nil {
			start.Lines, err = s.loader().Lyrics(start.File)
		}
		if err == nil {
			start.Seconds = start.Lines[len(start.Lines)-1].Seconds
		}
	}
	if err != nil {
		return err
	}
	start.Start, start.End = s.show.Now, showEnd(s, start.Seconds)
	s.firstSighting("caption", start.Alias)
	return s.emitUnless(s.show.Captions.Put(start.Caption), "CAPTION_EVENT_START", start.Alias)
}

func deleteDisplay(s *Scene, remove message.DisplayDelete) error {
	found, event := false, string(remove.Display)+"_EVENT_DELETE"
	switch {
	case remove.Alias == "" && remove.Display == message.Frame:
		s.show.Frames, s.surroundings.border = nil, nil
		return nil
	case remove.Alias == "":
		s.show.Overlays = nil
		return nil
	case remove.Display == message.TextArea:
		found = s.show.Areas.Remove(remove.Alias)
	case remove.Display == message.Frame:
		found = s.show.Frames.Remove(remove.Alias)
	case remove.Display == message.Overlay:
		found = s.show.Overlays.Remove(remove.Alias)
	case remove.Display == message.Button:
		found = s.show.Buttons.Remove(remove.Alias)
	default: // a caption that has run out still answers
		found, event = s.show.Captions.Remove(remove.Alias) || s.seen[sighting{"caption", remove.Alias}], "CAPTION_EVENT_STOP"
	}
	if !found {
		return message.Warningf("nothing is shown under the alias %q", remove.Alias)
	}
	s.emit(event, remove.Alias)
	return nil
}

// captureShow fills a frame's show, with the text areas placed in the world. One whose bone has left is not seen.
func captureShow(s *Scene, into *show.State) {
	areas := into.Areas[:0]
	if *into = s.show; !*cmp.Or(s.doc.Stage.Subtitles, s.surroundings.defaults.Subtitles) {
		into.Subtitles = nil
	}
	for _, area := range s.show.Areas {
		if area.Placement = area.Offset; area.Model != "" {
			m := s.Model(area.Model)
			if m == nil || m.Rig().Skeleton.Find(area.Bone) == rig.None {
				continue
			}
			area.Placement = m.World(m.Rig().Skeleton.Find(area.Bone)).Mul(area.Offset)
		}
		areas = append(areas, area)
	}
	into.Areas = areas
}
