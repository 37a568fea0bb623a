// Package clipping finds where hair and cloth visibly pass through the body or each other.
//
// It looks at the skinned mesh, never at a solver's colliders. The triangles are sorted into layers: one
// for each group of chains, and one for the rest of each model. Where triangles of two layers cut each
// other they leave a line. A clip's size is the length of that line, in centimetres, without what
//
//   - lies where the two layers already meet in the model as it was made,
//   - is on a clear texel or a hidden material,
//   - or cannot be seen from any of twelve directions round the model.
//
// A group that stays crumpled or hoisted counts as a clip too.
package clipping
