// Package generate holds the go:generate directive. It sorts after tools/api because `go generate`
// fails on a file that it has listed and that the generator then removes.
package generate

//go:generate go run gdpilot/gen -root ../..
