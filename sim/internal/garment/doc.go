// Package garment says what a chain is part of, and holds all that the Natural solver does differently for that reason.
package garment
