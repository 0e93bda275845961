package pipeline

import (
	"context"

	"gdpilot/runtime/link"
	"gdpilot/runtime/session"
	"gdpilot/tools/api"
	"gdpilot/tools/spec"
)

// gameStates is what the backend knows of games beyond their links.
type gameStates struct{}

func watchGames(*Pipeline) *gameStates { return &gameStates{} }

func (c *call) callGame(ctx context.Context, game *session.Session, request link.Request) (spec.JSON, error) {
	return game.Call(ctx, request)
}

func (c *call) linkedGames() ([]*session.Session, error) {
	dir, err := c.project()
	if err != nil {
		return nil, err
	}
	return c.sessions.Find(session.Game, dir), nil
}

func (c *call) game(debugSession int) (*session.Session, error) {
	games, err := c.linkedGames()
	switch {
	case err != nil:
		return nil, err
	case len(games) == 0:
		return nil, api.CodeNoGame.Errorf("No game is running.")
	case debugSession == anyDebugSession && len(games) == 1:
		return games[0], nil
	case debugSession >= 0 && debugSession < len(games):
		return games[debugSession], nil
	}
	return nil, api.CodeUnknownSession.Errorf("%d games are running, numbered from 0.", len(games))
}

// games lets server tools wait for the project's games.
type games struct{ *call }

func (g games) Await(ctx context.Context) error     { return g.awaitPresence(ctx, true) }
func (g games) AwaitNone(ctx context.Context) error { return g.awaitPresence(ctx, false) }

func (g games) awaitPresence(ctx context.Context, present bool) error {
	return g.sessions.Await(ctx, func() bool {
		linked, _ := g.linkedGames()
		return len(linked) > 0 == present
	})
}
