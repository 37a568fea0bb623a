package message

import (
	"errors"
	"slices"
	"strings"

	"github.com/kazami/kazami/internal/core/asset"
	"github.com/kazami/kazami/internal/core/param"
)

// Camera plays the camera motion in File, or else moves the camera. Negative seconds ease.
type Camera struct {
	File                           string
	Target, Rotation               param.Vector
	Distance, FieldOfView, Seconds float64
	Model, Bone                    string // followed
}

// CameraReset returns the camera to where it was before a key moved it.
type CameraReset struct{ Seconds float64 }

// Stage is a model, or else two images.
type Stage struct{ Model, Floor, Wall string }

// WindowFrame lays an image over the picture, or with no file takes it away.
type WindowFrame struct{ File string }

// Light sets the direction toward the light, or its colour.
type Light struct{ Direction, Color *param.Vector }

// CheckFieldOfView refuses an angle that no camera has.
func CheckFieldOfView(degrees float64) error {
	if degrees <= 0 || degrees >= 180 {
		return errors.New("the field of view must lie between 0 and 180 degrees")
	}
	return nil
}

func init() {
	define("CAMERA|x,y,z|rx,ry,rz|distance|fovy[|seconds|model|bone] or CAMERA|file", func(a *arguments) Camera {
		if len(a.list) == 1 && (!strings.Contains(a.list[0], ",") || asset.KindOf(a.list[0]) == asset.MotionFile) {
			return Camera{File: a.file()}
		}
		c := Camera{
			Target: a.vector("the target"), Rotation: a.vector("the rotation"), Distance: a.number("the distance"), FieldOfView: a.number("the field of view"),
			Seconds: a.numberOr("the seconds", -1), Model: a.optionalText(), Bone: a.optionalText(),
		}
		a.valid(CheckFieldOfView(c.FieldOfView))
		return c
	})
	define("CAMERA_RESET[|seconds]", func(a *arguments) CameraReset { return CameraReset{a.numberOr("the seconds", -1)} })
	define("STAGE|floor,wall or STAGE|file", readStage)
	define("WINDOWFRAME|file or NONE", func(a *arguments) WindowFrame {
		if slices.Equal(a.list, []string{"NONE"}) {
			a.rest()
			return WindowFrame{}
		}
		return WindowFrame{a.file()}
	})
	define("LIGHTDIRECTION|x,y,z", func(a *arguments) Light {
		toward := a.vector("the direction")
		if toward == (param.Vector{}) {
			a.fail("the direction is zero")
		}
		return Light{Direction: &toward}
	})
	define("LIGHTCOLOR|r,g,b", func(a *arguments) Light { return Light{Color: new(a.vector("the colour"))} })
	defineEdit("STAGE_SET|Name=value...", Form{Lists: []string{param.Stage}, Named: true, table: param.SchemaOf[param.StageDef]()}, nil)
	defineEdit("LOOK_SET|Name=value...", Form{Lists: []string{param.Look}, Named: true, table: param.SchemaOf[param.LookDef]()}, nil)
	defineEdit("CAMERA_SET|Name=value...", Form{Lists: []string{param.Camera}, Named: true, table: param.SchemaOf[param.CameraDef]()}, nil)
}

func readStage(a *arguments) Stage {
	if a.more() {
		if floor, wall, found := cutImagePair(a.list[0]); found {
			if a.next++; a.rename != nil {
				a.list[0] = a.rename(floor) + "," + a.rename(wall)
			}
			return Stage{Floor: floor, Wall: wall}
		}
	}
	return Stage{Model: a.file()}
}

// cutImagePair splits "floor,wall" at the comma after an image's name, as a folder may have commas too.
func cutImagePair(pair string) (floor, wall string, found bool) {
	for at, r := range pair {
		if r == ',' && asset.KindOf(pair[:at]) == asset.ImageFile {
			return pair[:at], pair[at+1:], true
		}
	}
	if asset.KindOf(pair) == asset.ModelFile {
		return "", "", false
	}
	return strings.Cut(pair, ",")
}
