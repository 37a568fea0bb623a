package capture

import (
	"os"
	"regexp"
	"slices"

	"github.com/go-gl/gl/v3.3-core/gl"

	"github.com/kazami/kazami/render"
)

// Driver is all that can be known of what draws the pictures.
type Driver struct {
	Renderer, Version string
	Settings          []string // the environment's, as NAME=value
}

// driverSetting matches the variables that Mesa and NVIDIA read. Mesa's options in lower case are its driconf names.
var driverSetting = regexp.MustCompile(`^(?:MESA_|GALLIUM_|GALLIVM_|LP_|LIBGL_|DRAW_|ST_|__GL_|force_|allow_|disable_|glsl_|mesa_)`)

// Driver describes the context.
func (s *Studio) Driver() (Driver, error) { return s.driver() }

// Renderer returns the name of the OpenGL renderer.
func (s *Studio) Renderer() (string, error) {
	driver, err := s.driver()
	return driver.Renderer, err
}

func (s *Studio) readDriver() (Driver, error) {
	offscreen, err := s.offscreen()
	if err != nil {
		return Driver{}, err
	}
	driver := Driver{Renderer: offscreen.Name()}
	driver.Settings = slices.DeleteFunc(slices.Sorted(slices.Values(os.Environ())), func(setting string) bool { return !driverSetting.MatchString(setting) })
	err = offscreen.Do(func(*render.Renderer) error {
		driver.Version = gl.GoStr(gl.GetString(gl.VERSION))
		return nil
	})
	return driver, err
}
