package check

import "github.com/kazami/kazami/internal/check/suite"

// Shot is suite.Shot.
type Shot = suite.Shot

// These are those of package suite.
var (
	Load     = suite.Load
	AddShot  = suite.AddShot
	CameraOf = suite.CameraOf
)
