package pipeline

import (
	"gdpilot/runtime/godot"
	"gdpilot/tools/server"
)

// serverCall gives a server tool its view of the runtime.
func (c *call) serverCall() *server.Call {
	return &server.Call{
		Project:   c.project,
		Inner:     c.inner,
		AsClient:  c.asClient,
		Prepare:   c.prepareStep,
		Enabled:   c.checkEnabled,
		Progress:  c.progress,
		Games:     games{c},
		Playtests: playtestsOf{c},
		Display:   c.screen.Name,
		Godot:     godot.Find,
	}
}
