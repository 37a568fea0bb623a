package param

import (
	"math"

	"github.com/kazami/kazami/rig"
)

// Vector is a right-handed position or direction, three angles in degrees, or a colour.
type Vector [3]float64

// Curve is pairs of position and value, joined by straight lines.
type Curve [][2]float64

// Degree is in radians.
const Degree = math.Pi / 180

// VectorOf converts from file coordinates.
func VectorOf(v rig.Vec3) Vector { return Vector{v.X, v.Y, 0 - v.Z} }

// File converts to file coordinates.
func (v Vector) File() rig.Vec3 { return Plain(v).Mirror() }

// String returns the form that messages use.
func (v Vector) String() string {
	return FormatNumber(v[0]) + "," + FormatNumber(v[1]) + "," + FormatNumber(v[2])
}

// Plain converts three numbers that have no handedness.
func Plain(v Vector) rig.Vec3 { return rig.V(v[0], v[1], v[2]) }

// Turn reads the angles of Rz·Ry·Rx and returns that rotation in file coordinates.
func Turn(angles Vector) rig.Quat { return rig.EulerZYX(Plain(angles).Scale(Degree)).Mirror() }

// AnglesOf is the inverse of Turn.
func AnglesOf(turn rig.Quat) Vector {
	angles := turn.Mirror().AnglesZYX().Scale(1 / Degree)
	return Vector{angles.X, angles.Y, angles.Z}
}

// Round keeps four decimals, so that a scene file stays readable.
func Round(value float64) float64 { return math.Round(value*1e4)/1e4 + 0 }

// Rounded is Round for each element.
func Rounded(v Vector) Vector { return Vector{Round(v[0]), Round(v[1]), Round(v[2])} }
