// Package spec holds the definitions of groups, winds and forces, checks them, and gives the arithmetic that their
// readers share. Package sim shows them to a library user under the same names.
package spec
