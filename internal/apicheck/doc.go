// Package apicheck holds the test that the exported API of every release is still there.
//
// apidiff cannot serve, since it takes a type that has moved behind an alias for a changed one.
//
// testdata has one listing for each release. To make one, run at that release:
//
//	go test ./internal/apicheck -write testdata/release2.txt
package apicheck
