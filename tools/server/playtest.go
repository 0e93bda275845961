package server

import (
	"context"

	"gdpilot/tools/api"
)

// Playtests launches games without an editor, and runs scenarios.
type Playtests interface {
	// Launch replaces the project's launched game with a new one, which is frozen before its first tick.
	Launch(ctx context.Context, args api.LaunchGameArgs) (api.LaunchGameResult, error)
	// Run replays scenarios.
	Run(ctx context.Context, args api.RunScenariosArgs) (api.RunScenariosResult, error)
}

// LaunchGame starts a game with no editor.
func (c *Call) LaunchGame(ctx context.Context, args api.LaunchGameArgs) (api.LaunchGameResult, error) {
	return c.Playtests.Launch(ctx, args)
}
