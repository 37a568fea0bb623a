// Package chains lays a definition out on a skeleton, and says what a solver is: see [Solver] and [Frame].
package chains
