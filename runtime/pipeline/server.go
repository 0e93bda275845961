package pipeline

import (
	"context"
	"os/exec"

	"gdpilot/runtime/godot"
	"gdpilot/runtime/proc"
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
		Run:       runChild,
		Sessions:  sessionsOf{c},
		Games:     games{c},
		Playtests: playtestsOf{c},
		Display:   c.screen.Name,
		Godot:     godot.Find,
	}
}

func runChild(ctx context.Context, cmd *exec.Cmd) (int, error) {
	child, err := proc.Start(cmd)
	if err != nil {
		return 0, err
	}
	defer context.AfterFunc(ctx, child.Kill)()
	return child.ExitCode(), context.Cause(ctx)
}
