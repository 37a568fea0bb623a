package scene

import (
	"reflect"
	"slices"
	"strings"

	"github.com/kazami/kazami/loaders/texture"
	"github.com/kazami/kazami/rig"
)

// surroundings is the changing state of the stage and the light.
type surroundings struct {
	backdrop  Backdrop
	look      Look
	light     Light
	intensity float64 // multiplies the colour that LIGHTCOLOR gives
	toon      bool
	floor     bool // chains may collide with the plane y = 0
	set       *modelAsset
	defaults  StageDef // the values that are in force where the document sets none
}

// defaultSurroundings is MMD's light in a neutral studio.
func defaultSurroundings() surroundings {
	const intensity = 154.0 / 255
	return surroundings{
		backdrop:  Backdrop{Background: [3]float32{0.87, 0.89, 0.92}, Size: rig.V(25, 40, 25), Grid: true},
		look:      Look{EdgeWidth: 1, ShadowDensity: 0.3, Samples: 4},
		light:     Light{Toward: Vector{0.5, 1, 0.5}.File().Unit(), Color: [3]float32{intensity, intensity, intensity}},
		intensity: intensity, toon: true, floor: true,
	}
}

func (u *surroundings) setLightColor(color Vector) {
	u.light.Color = color.plain().Scale(u.intensity).Narrow()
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
		u.backdrop.Background = def.Background.color()
	}
	if def.LightDirection != nil {
		u.setLightDirection(*def.LightDirection)
	}
	if def.LightColor != nil {
		u.setLightColor(*def.LightColor)
	}
	u.floor = or(def.FloorCollision, u.floor)
	u.backdrop.Grid = or(def.Grid, u.backdrop.Grid)
	u.look.ShadowDensity = or(def.ShadowDensity, u.look.ShadowDensity)
	u.look.SelfShadow = or(def.SelfShadow, u.look.SelfShadow)
	u.look.EdgeWidth = or(def.EdgeWidth, u.look.EdgeWidth)
}

// change takes over the values in which is differs from was, and the default for one that it drops.
func (u *surroundings) change(was, is StageDef) {
	if was == is {
		return
	}
	changed := u.defaults
	changeOf(is).apply(&changed)
	before, after := fieldsOf(reflect.ValueOf(was)), fieldsOf(reflect.ValueOf(is))
	for i, f := range fieldsOf(reflect.ValueOf(&changed).Elem()) {
		if reflect.DeepEqual(before[i].value.Interface(), after[i].value.Interface()) {
			f.value.SetZero()
		}
	}
	u.apply(changed)
}

// Stage returns the document's stage with every value that is in force now.
func (s *Scene) Stage() StageDef {
	u, def := s.surroundings, s.doc.Stage
	plain := func(v rig.Vec3) *Vector { return new(Vector{v.X, v.Y, v.Z}.rounded()) }
	def.Size = &Vector{u.backdrop.Size.X, u.backdrop.Size.Z, u.backdrop.Size.Y}
	def.Background, def.Grid, def.FloorCollision = plain(rig.Widen(u.backdrop.Background)), &u.backdrop.Grid, &u.floor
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
		errs = append(errs, s.setStageModel(def.Model))
	} else if def.Floor != "" || def.Wall != "" {
		errs = append(errs, s.setStageImages(def.Floor, def.Wall))
	}
	if def.Border != "" {
		errs = append(errs, s.setBorder(def.Border))
	}
	s.surroundings.defaults = s.Stage()
	s.surroundings.apply(def)
	return firstError(errs...)
}

func (s *Scene) setStageModel(file string) error {
	set, err := s.loadModel(file)
	if err == nil {
		u := &s.surroundings
		u.set, u.backdrop.Floor, u.backdrop.Wall, u.backdrop.Grid = set, nil, nil, false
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
		if images[i], err = s.loadImage(file); err != nil {
			return err
		}
	}
	u := &s.surroundings
	u.set, u.backdrop.Floor, u.backdrop.Wall, u.backdrop.Grid = nil, images[0], images[1], false
	return nil
}

func (s *Scene) setBorder(file string) error {
	border, err := s.loadImage(file)
	if err == nil {
		s.surroundings.backdrop.Border = border
	}
	return err
}

// cutImagePair splits "floor,wall" at the comma after an image's name, as a folder may have commas too.
func cutImagePair(pair string) (floor, wall string, found bool) {
	images := []string{".png", ".jpg", ".jpeg", ".bmp", ".tga", ".dds"}
	for at, r := range pair {
		if r == ',' && slices.Contains(images, extensionOf(pair[:at])) {
			return pair[:at], pair[at+1:], true
		}
	}
	if kindOf(pair) == modelFile {
		return "", "", false
	}
	return strings.Cut(pair, ",")
}

func parseStage(a *arguments) action {
	if a.more() {
		if floor, wall, found := cutImagePair(a.list[0]); found {
			if a.next++; a.rename != nil {
				a.list[0] = a.rename(floor) + "," + a.rename(wall)
			}
			return func(s *Scene) error { return s.setStageImages(s.locate(floor), s.locate(wall)) }
		}
	}
	file := a.file()
	return func(s *Scene) error { return s.setStageModel(s.locate(file)) }
}

func parseWindowFrame(a *arguments) action {
	if slices.Equal(a.list, []string{"NONE"}) {
		a.rest()
		return func(s *Scene) error { s.surroundings.backdrop.Border = nil; return nil }
	}
	file := a.file()
	return func(s *Scene) error { return s.setBorder(s.locate(file)) }
}

func parseLightDirection(a *arguments) action {
	toward := a.vector("the direction")
	if toward == (Vector{}) {
		a.fail("the direction is zero")
	}
	return func(s *Scene) error { s.surroundings.setLightDirection(toward); return nil }
}

func parseLightColor(a *arguments) action {
	color := a.vector("the colour")
	return func(s *Scene) error { s.surroundings.setLightColor(color); return nil }
}

func parseStageSet(a *arguments) action {
	set := parseChange[StageDef](a, a.rest())
	return editing(func(_ *Scene, d *Document) error {
		set.apply(&d.Stage)
		return nil
	})
}
