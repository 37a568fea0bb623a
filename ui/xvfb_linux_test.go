//go:build !headless

package ui_test

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/kazami/kazami/internal/app/cli"
	"github.com/kazami/kazami/internal/corpus"
)

// asKazami makes the test program run as the real one.
const asKazami = "KAZAMI_TEST_RUN_COMMAND"

func TestMain(m *testing.M) {
	if os.Getenv(asKazami) != "" {
		cli.Main()
	}
	os.Exit(m.Run())
}

// screen is an X server of the test's own, which a new window fills exactly.
type screen struct {
	t      *testing.T
	folder string
	env    []string
}

func isolatedEnv(folder string) []string {
	return append(os.Environ(), asKazami+"=1", "XDG_CONFIG_HOME="+folder, "LC_ALL=C.UTF-8", "DISPLAY=", "XMODIFIERS=")
}

func newScreen(t *testing.T, arguments ...string) *screen {
	for _, program := range []string{"Xvfb", "xdotool"} {
		if _, err := exec.LookPath(program); err != nil {
			corpus.Unavailable(t, err)
		}
	}
	s := &screen{t: t, folder: t.TempDir()}
	// -r keeps a key that a busy machine releases late from repeating.
	server := exec.Command("Xvfb", append(arguments, "-displayfd", "1", "-screen", "0", "1280x720x24", "-fbdir", s.folder, "-nolisten", "tcp", "-noreset", "-r")...)
	output, err := server.StdoutPipe()
	if err != nil {
		t.Fatal(err)
	}
	s.start(server)
	display, err := bufio.NewReader(output).ReadString('\n')
	if err != nil {
		t.Fatalf("Xvfb did not start: %v", err)
	}
	s.env = append(isolatedEnv(s.folder), "DISPLAY=:"+strings.TrimSpace(display))
	return s
}

func (s *screen) start(command *exec.Cmd) {
	if err := command.Start(); err != nil {
		s.t.Fatal(err)
	}
	s.t.Cleanup(func() {
		_ = command.Process.Signal(syscall.SIGTERM) // it may have ended
		_ = command.Wait()
	})
}

func kazami(env []string, arguments ...string) (*exec.Cmd, *bytes.Buffer) {
	program, _ := os.Executable() // without it, starting fails
	command, stderr := exec.Command(program, arguments...), &bytes.Buffer{}
	command.Env, command.Stderr = env, stderr
	return command, stderr
}

// open starts Kazami, and gives its window the keyboard once it shows the scene.
func (s *screen) open(title string, arguments ...string) (*exec.Cmd, *bytes.Buffer) {
	command, stderr := kazami(s.env, arguments...)
	s.start(command)
	s.do("windowfocus", "--sync", s.window(title))
	return command, stderr
}

// window waits for one whose title matches.
func (s *screen) window(title string) (id string) {
	eventually(s.t, "a window named "+title, func() bool {
		id, _ = s.xdotool("search", "--onlyvisible", "--name", title) // it fails until there is one
		return id != ""
	})
	return id
}

func (s *screen) xdotool(arguments ...string) (string, error) {
	command := exec.Command("xdotool", arguments...)
	command.Env = s.env
	output, err := command.Output()
	return strings.TrimSpace(string(output)), err
}

func (s *screen) do(arguments ...string) {
	if _, err := s.xdotool(arguments...); err != nil {
		s.t.Fatalf("xdotool %q: %v", arguments, err)
	}
}

func (s *screen) click(at image.Point) {
	s.do("mousemove", fmt.Sprint(at.X), fmt.Sprint(at.Y), "click", "1")
}

// pixels reads a part of the screen, which Xvfb keeps in a file in XWD's format.
func (s *screen) pixels(area image.Rectangle) *image.NRGBA {
	data, err := os.ReadFile(filepath.Join(s.folder, "Xvfb_screen0"))
	if err != nil {
		s.t.Fatal(err)
	}
	const headerSize, bytesPerLine, colorCount, bytesPerColor = 0, 12, 19, 12
	field := func(index int) int { return int(binary.BigEndian.Uint32(data[4*index:])) }
	rows := data[field(headerSize)+field(colorCount)*bytesPerColor:]
	picture := image.NewNRGBA(image.Rectangle{Max: area.Size()})
	for y := range area.Dy() {
		for x := range area.Dx() {
			bgr := rows[(area.Min.Y+y)*field(bytesPerLine)+4*(area.Min.X+x):]
			picture.SetNRGBA(x, y, color.NRGBA{bgr[2], bgr[1], bgr[0], 0xff})
		}
	}
	return picture
}
