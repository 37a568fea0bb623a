package cli

import (
	"fmt"
	"strings"

	"github.com/kazami/kazami/internal/app/capture"
	"github.com/kazami/kazami/internal/core/asset"
	"github.com/kazami/kazami/internal/core/engine"
	"github.com/kazami/kazami/internal/core/message"
)

// listScriptErrors prints every error of a script that does not load, and what is wrong with its other
// lines. It returns the error that ends the command.
func listScriptErrors(env *environment, err error) error {
	broken := asset.BrokenScript(err)
	if broken == nil {
		return err
	}
	empty, failure := capture.Source{}.Open(capture.NewCache(), engine.Options{})
	if failure != nil {
		return err
	}
	file := broken.Readable.Files()[0]
	for _, warning := range broken.Readable.Warnings() {
		env.say("warning", warning.Error())
	}
	for _, output := range broken.Readable.Outputs() {
		if m, err := message.ParseExact(output.Message); err == nil && !strings.HasPrefix(m.Type, "WIND_") { // presets are the scene's
			for _, problem := range empty.LintMessage(m.Resolve(asset.Folder(file))) {
				env.say("warning", output.String()+": "+problem)
			}
		}
	}
	if len(broken.Problems) == 1 {
		return err
	}
	for _, problem := range broken.Problems {
		env.say("error", problem.Error())
	}
	return fmt.Errorf("%s has %d errors", file, len(broken.Problems))
}
