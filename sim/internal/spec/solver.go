package spec

// Solver is the method that moves a group. Winds, gusts, forces and multipliers work with both.
type Solver uint8

// The solvers.
const (
	// Kawaii is the step of KawaiiPhysics, number for number, for tuning that goes to Unreal.
	Kawaii Solver = iota
	// Natural follows the model's bodies and joints, and treats wind as moving air.
	Natural
)

var solverNames = []string{"Kawaii", "Natural"}

// String returns the constant's name.
func (s Solver) String() string { return EnumName(solverNames, s) }

// ParseSolver is the inverse of String, in any case.
func ParseSolver(name string) (Solver, error) { return ParseEnum[Solver]("solver", solverNames, name) }
