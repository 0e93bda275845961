package server

import (
	"context"
	"time"

	"gdpilot/tools/api"
)

// Games watches the games of the call's project.
type Games interface {
	// Await returns once a game is linked.
	Await(ctx context.Context) error
	// AwaitNone returns once no game is linked.
	AwaitNone(ctx context.Context) error
}

// RunProject presses Play and waits for the game's probe.
func (c *Call) RunProject(ctx context.Context, args api.RunProjectArgs) (result api.RunProjectResult, err error) {
	if _, err := c.StopProject(ctx, api.StopProjectArgs{}); err != nil {
		return result, err
	}
	if _, err := api.StartPlaying.Call(ctx, c.Inner, api.StartPlayingArgs{ScenePath: args.ScenePath}); err != nil {
		return result, err
	}
	return result, c.Games.Await(ctx)
}

// StopProject presses Stop and waits for the game to go.
func (c *Call) StopProject(ctx context.Context, _ api.StopProjectArgs) (result api.StopProjectResult, err error) {
	start := time.Now()
	if _, err := api.StopPlaying.Call(ctx, c.Inner, api.StopPlayingArgs{}); err != nil {
		return result, err
	}
	err = c.Games.AwaitNone(ctx)
	return api.StopProjectResult{StoppedAfterMS: int(time.Since(start).Milliseconds())}, err
}
