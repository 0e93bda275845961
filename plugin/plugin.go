// Package plugin embeds the Godot addon.
package plugin

import "embed"

// Dir is the addon's folder, in FS and in a project.
const Dir = "addons/gdpilot"

// FS holds the addon.
//
//go:embed addons/gdpilot
var FS embed.FS
