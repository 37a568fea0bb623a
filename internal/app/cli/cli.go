// Package cli is Kazami's command line.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime/debug"
	"slices"
	"strings"
	"sync/atomic"
	"syscall"

	"github.com/alecthomas/kong"

	"github.com/kazami/kazami/internal/typeface"
	"github.com/kazami/kazami/rig"
)

// The exit statuses.
const (
	exitDone        = 0
	exitDifferences = 1
	exitFailure     = 2
)

// errDifferences ends a check that has already reported what differs.
var errDifferences = errors.New("differences were found")

// version is set by scripts/release.
var version = ""

const description = `Kazami previews MMD models with wind, depth-ordered IK and layered motions.

An INPUT is a model (.pmd, .pmx, .x), a .zip or a file in one (pack.zip/dir/model.pmx), a motion or pose for the model before it (.vmd, .vpd), MMDAgent-EX content (.mdf, .fst), a scene (.kazami.toml), wind presets (.presets.toml), music (.wav, .mp3, .m4a, .ogg, .flac and others), a recording (.cues) or demo:wind, demo:shot, demo:layers, demo:show, demo:ik-series, demo:ik-claw or demo:ik-depth. A TIME is a step (90), a motion frame (45f), seconds (1.5s) or the clock (0:01.50).

Examples:

	kazami
	kazami hero.pmx dance.vmd
	kazami shot demo:wind --at 2s --cue "0 WIND_PRESET|*|Storm" -o storm.png
	kazami render demo:layers --duration 5s --cue "1s KEY|2" -o wave.mp4
	kazami check suite.toml`

type commands struct {
	Version kong.VersionFlag `help:"Print the version."`

	Open   openCommand   `cmd:"" default:"withargs" help:"Open the window. This is the default; with no input it shows demo:wind."`
	Shot   shotCommand   `cmd:"" help:"Save one picture. No display is needed."`
	Trace  traceCommand  `cmd:"" help:"Print poses as JSON."`
	Run    runCommand    `cmd:"" help:"Print every message and event, and take messages from another program."`
	Info   infoCommand   `cmd:"" help:"Say what a file holds and what is wrong with it."`
	Check  checkCommand  `cmd:"" help:"Compare the shots of a suite with their baselines. No display is needed."`
	Accept acceptCommand `cmd:"" help:"Make a report's pictures the baselines, without rendering."`
	Report reportCommand `cmd:"" help:"Merge the reports of shards, and sum them up for a pull request."`
	Render renderCommand `cmd:"" help:"Save a video, a GIF or numbered pictures."`
	Bake   bakeCommand   `cmd:"" help:"Save the final poses, wind included, as a VMD motion or a GLB model."`
	Unreal unrealCommand `cmd:"" help:"Save the groups as KawaiiPhysics nodes, to paste into Unreal Engine."`
	Clips  clipsCommand  `cmd:"" help:"List where hair and cloth pass through things, or reduce that. No display is needed."`
	Bench  benchCommand  `cmd:"" help:"Measure the time of each stage of a step."`
}

// environment is what a command's Run method is given.
type environment struct {
	stdout, stderr io.Writer
	noted          map[string]bool
}

// say writes one line of standard error. Names from files cannot break it or steer the terminal.
func (e *environment) say(label, text string) {
	fmt.Fprintf(e.stderr, "%s: %s\n", label, rig.Printable(text))
}

// checkedWriter remembers its first failure, so that no command succeeds with its results lost.
type checkedWriter struct {
	io.Writer
	failure atomic.Pointer[error] // a pipe writes from another goroutine
}

func (w *checkedWriter) Write(data []byte) (int, error) {
	count, err := w.Writer.Write(data)
	if err != nil && !errors.Is(err, syscall.EPIPE) { // the reader of --pipe may leave at any time
		w.failure.CompareAndSwap(nil, &err)
	}
	return count, err
}

// Main runs the program and exits.
func Main() {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(40) // the heap is mostly pixels and vertices, which cost a collection next to nothing
	}
	os.Exit(Run(os.Args[1:], os.Stdout, os.Stderr))
}

// Run runs one command line and returns its exit status.
func Run(args []string, stdout, stderr io.Writer) int {
	results := &checkedWriter{Writer: stdout}
	env := &environment{stdout: results, stderr: stderr}
	answered := false // by --help or --version
	parser := kong.Must(&commands{},
		kong.Name("kazami"), kong.Description(description), kong.Writers(results, stderr),
		kong.Vars{"version": "kazami " + buildVersion()}, kong.Exit(func(int) { answered = true }),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true, WrapUpperBound: 100}),
		kong.WithHyphenPrefixedParameters(true), // for --seed -1
	)
	if len(args) > 0 && args[0] == "help" {
		args = slices.Concat(args[1:], []string{"--help"})
	}
	command, err := parser.Parse(inputsFirst(parser.Model, args))
	switch mistyped := mistypedCommand(parser, args); {
	case answered:
		err = nil
	case mistyped != "":
		err = fmt.Errorf("%q is neither a file nor a command; the nearest is %s", args[0], mistyped)
	case err != nil:
		err = fmt.Errorf("%w; see kazami --help", err)
	default:
		err = command.Run(env)
		if typeface.System.Lacks() {
			env.say("note", "no font has some Chinese or Korean letters; install "+typeface.Remedy()+", or name a font file in "+typeface.Variable)
		}
	}
	if failure := results.failure.Load(); failure != nil && (err == nil || errors.Is(err, errDifferences)) {
		err = *failure
	}
	switch {
	case err == nil:
		return exitDone
	case errors.Is(err, errDifferences):
		return exitDifferences
	case errors.Is(err, context.Canceled):
		env.say("kazami", "interrupted")
	default:
		env.say("kazami", strings.ReplaceAll(err.Error(), "\n", "; "))
	}
	return exitFailure
}

// mistypedCommand returns the command that the first argument is a slip for, if it is one. Else that would be taken for an input.
func mistypedCommand(parser *kong.Kong, args []string) string {
	if len(args) == 0 || strings.ContainsAny(args[0], "-.:") {
		return ""
	}
	var names []string
	for _, command := range parser.Model.Children {
		names = append(names, command.Name)
	}
	if nearest, edits := rig.Nearest(args[0], names); nearest != args[0] && edits <= 2 {
		return nearest
	}
	return ""
}

func buildVersion() string {
	if version != "" {
		return version
	}
	if info, found := debug.ReadBuildInfo(); found && strings.HasPrefix(info.Main.Version, "v") {
		return info.Main.Version
	}
	return "(built from source)"
}
