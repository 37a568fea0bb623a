// Package natural reads a model's bodies and joints as a [linkage.System], and drives it from a pose.
package natural
