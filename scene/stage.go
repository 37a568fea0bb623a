package scene

import (
	"cmp"

	"github.com/kazami/kazami/internal/core/asset"
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/loaders/texture"
	"github.com/kazami/kazami/rig"
)

var stageAddress = param.At(param.Stage, "")

// surroundings is the changing state of the stage and the light.
type surroundings struct {
	backdrop  Backdrop
	look      Look
	light     Light
	intensity float64 // multiplies the colour that LIGHTCOLOR gives
	toon      bool
	subtitles bool
	floor     bool // chains may collide with the plane y = 0
	model     *asset.Model
	place     rig.Transform // of the model
	scale     float64
	defaults  StageDef // the values that are in force where the document sets none
}

// defaultSurroundings is MMD's light in a neutral studio.
func defaultSurroundings() surroundings {
	const intensity = 154.0 / 255
	return surroundings{
		backdrop:  Backdrop{Background: [3]float32{0.87, 0.89, 0.92}, Size: rig.V(25, 40, 25), Grid: true},
		look:      Look{EdgeWidth: 1, ShadowDensity: 0.3, Samples: 4},
		light:     Light{Toward: Vector{0.5, 1, 0.5}.File().Unit(), Color: [3]float32{intensity, intensity, intensity}},
		intensity: intensity, toon: true, floor: true, subtitles: true, place: rig.Identity(), scale: 1,
	}
}

func (u *surroundings) setLightColor(color Vector) {
	u.light.Color = param.Plain(color).Scale(u.intensity).Narrow()
}

func (u *surroundings) setLightDirection(toward Vector) {
	if unit := toward.File().Unit(); unit != (rig.Vec3{}) {
		u.light.Toward = unit
	}
}

func (u *surroundings) setSize(size Vector) { u.backdrop.Size = rig.V(size[0], size[2], size[1]) }

// apply takes over the values that def sets. Its files are loaded separately.
func (u *surroundings) apply(def StageDef) {
	if def.Size != nil {
		u.setSize(*def.Size)
	}
	if def.Background != nil {
		u.backdrop.Background = param.Plain(*def.Background).Narrow()
	}
	if def.LightDirection != nil {
		u.setLightDirection(*def.LightDirection)
	}
	if def.LightColor != nil {
		u.setLightColor(*def.LightColor)
	}
	if def.Position != nil {
		u.place.Pos = def.Position.File()
	}
	if def.Rotation != nil {
		u.place.Rot = param.Turn(*def.Rotation)
	}
	u.scale = param.Or(def.Scale, u.scale)
	u.subtitles = param.Or(def.Subtitles, u.subtitles)
	u.floor = param.Or(def.FloorCollision, u.floor)
	u.backdrop.Grid = param.Or(def.Grid, u.backdrop.Grid)
	u.look.ShadowDensity = param.Or(def.ShadowDensity, u.look.ShadowDensity)
	u.look.SelfShadow = param.Or(def.SelfShadow, u.look.SelfShadow)
	u.look.EdgeWidth = param.Or(def.EdgeWidth, u.look.EdgeWidth)
}

// set takes over the values of an edit, and the default for one that it resets.
func (u *surroundings) set(values param.Values) {
	var def StageDef
	for _, value := range values {
		if value.Resets() {
			param.Put(&def, param.Pick(u.defaults, value.Field.Key))
		} else {
			param.Put(&def, param.Values{value})
		}
	}
	u.apply(def)
}

// Stage returns the document's stage with every value that is in force now.
func (s *Scene) Stage() StageDef {
	u, def := s.surroundings, s.doc.Stage
	plain := func(v rig.Vec3) *Vector { return new(param.Rounded(Vector{v.X, v.Y, v.Z})) }
	def.Size = &Vector{u.backdrop.Size.X, u.backdrop.Size.Z, u.backdrop.Size.Y}
	def.Background, def.Grid, def.FloorCollision = plain(rig.Widen(u.backdrop.Background)), &u.backdrop.Grid, &u.floor
	def.Position, def.Rotation, def.Scale = new(param.Rounded(VectorOf(u.place.Pos))), new(param.Rounded(param.AnglesOf(u.place.Rot))), &u.scale
	def.Subtitles = &u.subtitles
	def.LightDirection = plain(u.light.Toward.Mirror())
	def.LightColor = plain(rig.Widen(u.light.Color).Scale(1 / max(u.intensity, 1e-6)))
	def.ShadowDensity, def.SelfShadow, def.EdgeWidth = &u.look.ShadowDensity, &u.look.SelfShadow, &u.look.EdgeWidth
	return def
}

// buildStage loads the document's stage.
func (s *Scene) buildStage() error {
	def := s.doc.Stage
	var errs []error
	if def.Model != "" {
		errs = append(errs, param.AtKey(s.setStageModel(def.Model), "model"))
	} else if def.Floor != "" || def.Wall != "" {
		errs = append(errs, s.setStageImages(def.Floor, def.Wall))
	}
	if def.Border != "" {
		errs = append(errs, param.AtKey(s.setBorder(def.Border), "border"))
	}
	s.surroundings.defaults = s.Stage()
	s.surroundings.apply(def)
	return cmp.Or(errs...)
}

func (s *Scene) setStageModel(file string) error {
	set, err := s.loadModel(file, "")
	if err == nil {
		u := &s.surroundings
		u.model, u.backdrop.Floor, u.backdrop.Wall, u.backdrop.Grid = set, nil, nil, false
	}
	return err
}

func (s *Scene) setStageImages(floorFile, wallFile string) error {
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
	u.model, u.backdrop.Floor, u.backdrop.Wall, u.backdrop.Grid = nil, images[0], images[1], false
	return nil
}

func (s *Scene) setBorder(file string) error {
	border, err := s.loader().Image(file)
	if err == nil {
		s.surroundings.backdrop.Border = border
	}
	return err
}

func init() {
	handles(func(s *Scene, stage message.Stage) (err error) {
		if stage.Model != "" {
			err = s.setStageModel(s.locate(stage.Model))
		} else {
			err = s.setStageImages(s.locate(stage.Floor), s.locate(stage.Wall))
		}
		if err == nil {
			s.recordOverride(stageAddress, "grid")
		}
		return err
	})
	handles(func(s *Scene, frame message.WindowFrame) error {
		if frame.File == "" {
			return s.deleteDisplay(message.DisplayDelete{Display: message.Frame})
		}
		return s.setBorder(s.locate(frame.File))
	})
	handles(func(s *Scene, light message.Light) error {
		def := StageDef{LightDirection: light.Direction, LightColor: light.Color}
		s.surroundings.apply(def)
		s.recordOverride(stageAddress, param.ValuesOf(def)[0].Field.Key)
		return nil
	})
}
