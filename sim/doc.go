// Package sim swings hair and cloth, and blows wind at them. It has two solvers: [Natural] follows a model's
// bodies, joints and mesh, and [Kawaii] follows KawaiiPhysics v1.22, so that a number means the same in both.
//
// A [Group] simulates the chains of one [GroupDef], which a [Derivation] works out from a model's rigid
// bodies. A [Component] evaluates a model's groups in order and addresses them by tag, and a
// [Publisher] shares one wind among them.
//
// Axes are those of MMD files (left-handed, Y up). Lengths are centimetres, times seconds and angles
// degrees; only the pose and the placement given to [Group.Evaluate] are in model units.
//
// The methods of Group, Component, Publisher and Handles may be called from any goroutine. A request
// waits for the next evaluation, and one that returns an error has changed nothing.
package sim

// MaxEffects is how many multipliers, and how many gusts and transient forces, a group holds.
// One more drops the oldest.
const MaxEffects = 8
