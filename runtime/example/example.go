// Package example holds the small platformer that the tests, the demo and the docs share.
package example

import (
	"embed"
	"io/fs"
)

//go:embed game
var files embed.FS

// FS is the Godot project, with project.godot at its root.
var FS, _ = fs.Sub(files, "game") // fails only for a malformed name
