// Package linkage moves trees of rigid links that hang from animated anchors.
//
// The unknowns are the links' rotations, so a joint never comes apart and a chain never stretches. Each
// substep of length h is one Gauss-Newton step of backward Euler on
//
//	Σ m·|c − (c₀ + h·v + h²·a)|² / 2  +  h²·(joint springs + joint stops + contacts + ties)
//
// where c is a link's centre of mass, c₀ and v are its last place and velocity, and a is gravity, forces and
// air. The step starts from the rotations that the links' spins predict. Its equations have the shape of the
// tree, so one pass from the tips to the roots and one back solve them exactly, whatever the stiffness and the
// masses, at a cost that is linear in the links. This is Featherstone's articulated-body recursion. Only what
// joins two links outside the tree is approximate: each of the two takes the other to stand still.
//
// Lengths are centimetres, times seconds and angles radians. Every vector of a [Link] is given at rest, in
// model space, and a rotation is the one from rest.
package linkage
