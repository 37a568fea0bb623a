package sim

import "github.com/kazami/kazami/rig"

// Derivation is a way to work out groups from a model. Both solvers give the same tags in the same order.
type Derivation struct {
	Solver Solver
	// Release1 keeps the tags and defaults of the first release, for the files that were saved with it.
	Release1 bool
}

// Groups is [Derive] for the derivation's solver.
func (d Derivation) Groups(model *rig.Model) []GroupDef {
	defs := Derive(model)
	for i := range defs {
		defs[i].Solver = d.Solver
	}
	return defs
}

// FromRoots is [DefFromRoots] for the derivation's solver.
func (d Derivation) FromRoots(model *rig.Model, tag string, roots []int) GroupDef {
	def := DefFromRoots(model, tag, roots)
	def.Solver = d.Solver
	return def
}
