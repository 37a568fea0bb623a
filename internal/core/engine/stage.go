package engine

import (
	"cmp"

	"github.com/kazami/kazami/internal/core/asset"
	"github.com/kazami/kazami/internal/core/display"
	"github.com/kazami/kazami/internal/core/document"
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/loaders/texture"
	"github.com/kazami/kazami/rig"
)

// surroundings is what the stage has beside the values of the document's [stage].
type surroundings struct {
	defaults  param.StageDef // in force where the document sets none; every number and switch is set
	intensity float64        // multiplies the light's colour
	toon      bool
	samples   int

	model               *asset.Model
	floor, wall, border *texture.Picture
	light               lightMotion
	shadow              shadowMotion
}

// defaultSurroundings is MMD's light in a neutral studio.
func defaultSurroundings() surroundings {
	return surroundings{intensity: 154.0 / 255, toon: true, samples: 4, defaults: param.StageDef{
		Position: &param.Vector{}, Rotation: &param.Vector{}, Scale: new(1.0),
		Size: &param.Vector{25, 25, 40}, Background: &param.Vector{0.87, 0.89, 0.92}, Grid: new(true), FloorCollision: new(true),
		LightDirection: &param.Vector{0.5, 1, 0.5}, LightColor: &param.Vector{1, 1, 1},
		ShadowDensity: new(0.3), SelfShadow: new(false), EdgeWidth: new(1.0), Subtitles: new(true),
	}}
}

// Stage returns the document's stage with every value that is in force now.
func (s *Scene) Stage() param.StageDef {
	def := s.doc.Stage
	param.Put(&def, param.ValuesOf(s.surroundings.defaults))
	param.Put(&def, param.ValuesOf(s.doc.Stage))
	if light := &s.surroundings.light; light.shown {
		param.Put(&def, light.values(s.surroundings.intensity))
	}
	return def
}

// hasFloor reports whether chains may collide with the plane y = 0.
func (s *state) hasFloor() bool {
	return *cmp.Or(s.doc.Stage.FloorCollision, s.surroundings.defaults.FloorCollision)
}

func captureStage(s *Scene, frame *display.Frame) {
	u, set, or := &s.surroundings, &s.doc.Stage, &s.surroundings.defaults
	size := cmp.Or(set.Size, or.Size)
	frame.Stage = display.Backdrop{
		Background: param.Plain(*cmp.Or(set.Background, or.Background)).Narrow(), Size: rig.V(size[0], size[2], size[1]),
		Grid: *cmp.Or(set.Grid, or.Grid), Floor: u.floor, Wall: u.wall, Border: u.border,
	}
	frame.Look = display.Look{
		EdgeWidth: *cmp.Or(set.EdgeWidth, or.EdgeWidth), ShadowDensity: *cmp.Or(set.ShadowDensity, or.ShadowDensity),
		SelfShadow: *cmp.Or(set.SelfShadow, or.SelfShadow), Samples: u.samples, Effects: effectsOf(&s.doc.Look),
	}
	frame.Seconds = float64(s.Now()) * stepSeconds
	frame.Light = s.light()
	if u.model != nil {
		figure := addFigure(frame, u.model, u.model.Rest.World, u.model.Rest.Morphs)
		figure.Placement = rig.Transform{Pos: cmp.Or(set.Position, or.Position).File(), Rot: param.Turn(*cmp.Or(set.Rotation, or.Rotation))}
		figure.Scale, figure.Opacity, figure.Toon, figure.Scenery = *cmp.Or(set.Scale, or.Scale), 1, u.toon && !u.model.Accessory, true
	}
}

// setStage gives the document's stage some values.
func setStage(s *Scene, values param.Values) error {
	return s.set(document.Change{Entry: param.At(param.Stage, ""), Values: values})
}

// buildStage loads the files of the document's stage.
func buildStage(s *Scene) error {
	def := s.doc.Stage
	var errs []error
	if def.Model != "" {
		errs = append(errs, param.AtKey(setStageModel(s, def.Model), "model"))
	} else if def.Floor != "" || def.Wall != "" {
		errs = append(errs, setStageImages(s, def.Floor, def.Wall))
	}
	if def.Border != "" {
		errs = append(errs, param.AtKey(setBorder(s, def.Border), "border"))
	}
	return cmp.Or(errs...)
}

func setStageModel(s *Scene, file string) error {
	set, err := loadModel(s, file, "")
	if err == nil {
		u := &s.surroundings
		u.model, u.floor, u.wall, u.defaults.Grid = set, nil, nil, new(false)
	}
	return err
}

func setStageImages(s *Scene, floorFile, wallFile string) error {
	var images [2]*texture.Picture
	for i, file := range []string{floorFile, wallFile} {
		var err error
		if file == "" {
			continue
		}
		if images[i], err = s.loader().Image(file); err != nil {
			return param.AtKey(err, [...]string{"floor", "wall"}[i])
		}
	}
	u := &s.surroundings
	u.model, u.floor, u.wall, u.defaults.Grid = nil, images[0], images[1], new(false)
	return nil
}

func setBorder(s *Scene, file string) error {
	border, err := s.loader().Image(file)
	if err == nil {
		s.surroundings.border = border
	}
	return err
}

func changeStage(s *Scene, stage message.Stage) (err error) {
	if stage.Model != "" {
		err = setStageModel(s, s.locate(stage.Model))
	} else {
		err = setStageImages(s, s.locate(stage.Floor), s.locate(stage.Wall))
	}
	if err != nil {
		return err
	}
	return setStage(s, param.ValuesOf(param.StageDef{Grid: new(false)}))
}

func setWindowFrame(s *Scene, frame message.WindowFrame) error {
	if frame.File == "" {
		return deleteDisplay(s, message.DisplayDelete{Display: message.Frame})
	}
	return setBorder(s, s.locate(frame.File))
}
