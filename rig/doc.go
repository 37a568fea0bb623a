// Package rig holds a character as the solvers see it: a read-only [Model] with its
// [Skeleton], and the mutable [Pose] that they write. It knows no file format.
//
// Space is that of MMD files: left-handed, Y up, a model faces -Z, and one unit is 8 cm.
// Bones have no rest rotation. Quaternions compose so that a.Mul(b) applies b first.
// An index of [None] refers to nothing.
package rig

// None is the index of no bone, body, material or texture.
const None = -1

// CentimetresPerUnit is the length of one model unit.
const CentimetresPerUnit = 8
