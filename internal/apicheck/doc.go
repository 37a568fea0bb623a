// Package apicheck holds the test that the exported API of every release is still there.
//
// testdata has one listing for each release. To make one, run at that release:
//
//	go test ./internal/apicheck -write testdata/release2.txt
package apicheck
