// Package kawaii is the step of KawaiiPhysics v1.22, number for number.
package kawaii
