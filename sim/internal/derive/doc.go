// Package derive works out groups from a model's bodies, joints and mesh, for either solver.
package derive
