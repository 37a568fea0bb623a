package cli

import (
	"slices"
	"strings"

	"github.com/alecthomas/kong"
)

// inputsFirst moves a command's inputs before its options, since the parser takes them only as one run.
func inputsFirst(app *kong.Application, args []string) []string {
	command, head := app.DefaultCmd, 0
	for _, child := range app.Children {
		if len(args) > 0 && child.Name == args[0] {
			command, head = child, 1
		}
	}
	takesValue := func(arg string) bool {
		return slices.ContainsFunc(command.Flags, func(flag *kong.Flag) bool {
			return !flag.IsBool() && (arg == "--"+flag.Name || flag.Short != 0 && arg == "-"+string(flag.Short))
		})
	}
	var inputs, options []string
	for i := head; i < len(args); i++ {
		switch arg := args[i]; {
		case arg == "--": // all that follows is an input, whatever it looks like
			return slices.Concat(args[:head], options, args[i:i+1], inputs, args[i+1:])
		case takesValue(arg) && i+1 < len(args):
			options = append(options, arg, args[i+1])
			i++
		case strings.HasPrefix(arg, "-") && arg != "-":
			options = append(options, arg)
		default:
			inputs = append(inputs, arg)
		}
	}
	if head == 0 && len(inputs) > 0 && inputs[0] != args[0] { // the first may be a command
		return slices.Concat(options, inputs)
	}
	return slices.Concat(args[:head], inputs, options)
}
