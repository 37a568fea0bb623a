package suite

import (
	"cmp"
	"strings"

	"github.com/kazami/kazami/internal/app/check/pixels"
	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/internal/core/message"
	"github.com/kazami/kazami/internal/core/param"
	"github.com/kazami/kazami/render"
)

const newestVersion = 2

// LargestSide is the most pixels that a picture can have each way.
const LargestSide = render.MaxPictureSide

// suiteFile is a suite as it is written.
type suiteFile struct {
	Version        int      `toml:"version"`
	BaselineFolder string   `toml:"baseline_folder,omitempty"`
	Defaults       settings `toml:"defaults,omitempty"`
	Entries        []entry  `toml:"shot"`
}

// entry is one [[shot]], which may stand for many shots.
type entry struct {
	Name string `toml:"name,required"`
	settings
}

// settings are nil where the file leaves them to the defaults.
type settings struct {
	Each        *[]string     `toml:"each"`
	Inputs      *[]string     `toml:"inputs"`
	CueFiles    *[]string     `toml:"cue_files"`
	Cues        *[]string     `toml:"cues"`
	At          *[]moment     `toml:"at"`
	Seed        *int          `toml:"seed"`
	Physics     *bool         `toml:"physics"`
	Size        *Size         `toml:"size"`
	Overlays    *[]string     `toml:"overlays"`
	UI          *bool         `toml:"ui"`
	Transparent *bool         `toml:"transparent"`
	Camera      Camera        `toml:"camera,omitempty,inline"`
	Tolerance   toleranceFile `toml:"tolerance,omitempty,inline"`
	Matrix      matrix        `toml:"matrix,omitempty,inline"`
	Filmstrip   *bool         `toml:"filmstrip"`
	Masks       *[]mask       `toml:"masks,inline"`
	Allow       *[]Fault      `toml:"allow"`
	Require     Requirements  `toml:"require,omitempty,inline"`
}

type matrix struct {
	Motions *[]string            `toml:"motions"`
	Cues    *map[string][]string `toml:"cues"`
	Cameras *map[string]Camera   `toml:"cameras"`
}

// mask is in pixels from the top left.
type mask struct {
	X      int `toml:"x,required"`
	Y      int `toml:"y,required"`
	Width  int `toml:"width,required"`
	Height int `toml:"height,required"`
}

type toleranceFile struct {
	Color        *uint8   `toml:"color"`
	TilePercent  *float64 `toml:"tile_percent"`
	ImagePercent *float64 `toml:"image_percent"`
	Antialiasing *bool    `toml:"antialiasing"`
}

func (t toleranceFile) over(base pixels.Tolerance) pixels.Tolerance {
	return pixels.Tolerance{
		Color:        int(valueOr(t.Color, uint8(base.Color))),
		TilePercent:  valueOr(t.TilePercent, base.TilePercent),
		ImagePercent: valueOr(t.ImagePercent, base.ImagePercent),
		Antialiasing: valueOr(t.Antialiasing, base.Antialiasing),
	}
}

// Camera replaces the parts of the scene's camera that are not nil, for the picture only.
type Camera struct {
	Target      *param.Vector `toml:"target"`
	Rotation    *param.Vector `toml:"rotation"`
	Distance    *float64      `toml:"distance"`
	FieldOfView *float64      `toml:"fov"`
}

// CameraOf returns the Camera that replaces every part.
func CameraOf(camera engine.Camera) Camera {
	def := camera.Def()
	return Camera{def.Target, def.Rotation, def.Distance, def.FieldOfView}
}

func (c Camera) over(base Camera) Camera {
	return Camera{
		cmp.Or(c.Target, base.Target), cmp.Or(c.Rotation, base.Rotation),
		cmp.Or(c.Distance, base.Distance), cmp.Or(c.FieldOfView, base.FieldOfView),
	}
}

// ApplyTo returns the scene's camera with these parts replaced.
func (c Camera) ApplyTo(camera engine.Camera) engine.Camera {
	return engine.Camera{
		Target: valueOr(c.Target, camera.Target), Rotation: valueOr(c.Rotation, camera.Rotation),
		Distance: valueOr(c.Distance, camera.Distance), FieldOfView: valueOr(c.FieldOfView, camera.FieldOfView),
	}
}

func valueOr[T any](optional *T, fallback T) T {
	return *cmp.Or(optional, &fallback)
}

// moment keeps a time as it was written, because that goes into a baseline's name.
type moment struct {
	step int
	text string
}

func earlier(a, b moment) int { return a.step - b.step }

func (m *moment) UnmarshalText(text []byte) (err error) {
	m.text = strings.TrimSpace(string(text))
	m.step, err = message.ParseTime(m.text)
	return err
}

func (m moment) MarshalText() ([]byte, error) {
	return []byte(m.text), nil
}

// Size is a picture's width and height.
type Size = param.Size
