// Package ik turns an animated pose into a solved one: bone morphs, inheritance and inverse
// kinematics, in one schedule.
//
// A [Controller] turns a chain of bones, from its head down to its tip, so that the tip reaches a
// goal or points at it. A [Solver] holds a model's own controllers and any that are added, and runs
// them in this order:
//
//  1. those before physics, then those after it;
//  2. smaller depth first;
//  3. at equal depth, a controller whose tip is an ancestor of another's tip first;
//  4. otherwise in the order of their definition.
//
// Every step starts afresh from its animated pose, so seeking and playing agree, and a wrong order
// shows as a lasting gap; [Solver.Diagnose] names it. Space is that of package rig.
package ik
