package host

import (
	"slices"
	"strings"

	"github.com/kazami/kazami/internal/core/asset"
)

// HasExtension reports whether a name ends in one of the extensions, in any letter case.
func HasExtension(name string, extensions ...string) bool {
	name = strings.ToLower(name)
	return slices.ContainsFunc(extensions, func(extension string) bool { return strings.HasSuffix(name, extension) })
}

// IsModel reports whether a name is that of a model.
func IsModel(name string) bool { return asset.KindOf(name) == asset.ModelFile }

// IsMotion reports whether a name is that of a motion or a pose.
func IsMotion(name string) bool { return asset.KindOf(name) == asset.MotionFile }

// InputExtensions returns the extensions of the files that a scene can be made from.
func InputExtensions() []string { return asset.InputExtensions() }
