//go:build headless

package cli

import "errors"

func (*openCommand) Run(*environment) error {
	return errors.New("this is a headless build, which has no window; see kazami --help for its commands")
}
