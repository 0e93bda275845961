package pipeline

import (
	"context"
	"slices"
	"strings"
	"time"

	"gdpilot/runtime/session"
	"gdpilot/tools/api"
	"gdpilot/tools/server"
	"gdpilot/tools/spec"
)

// stuckStartAfter is longer than stuckAfter because the first frame includes all loading.
const stuckStartAfter = 15 * time.Second

// games lets server tools start and end the project's games.
type games struct{ *call }

func (g games) EditorHasWindow() bool {
	return slices.ContainsFunc(g.editorsInScope(), func(editor *session.Session) bool { return !editor.Headless })
}

func (g games) AwaitStart(ctx context.Context, run api.StartPlayingResult, patience time.Duration) ([]api.DebugSession, error) {
	editor, err := g.linkedEditor()
	if err != nil {
		return nil, err
	}
	started, err := g.awaitLinks(ctx, editor, run, patience)
	if err != nil || !run.HasProbe {
		return started, err
	}
	step := *g.call
	step.sessionID = debugged{started[0], editor}.address()
	loading, err := api.GetLoadErrors.Call(ctx, step.inner, api.GetLoadErrorsArgs{})
	if err != nil && slices.Contains([]spec.Code{api.CodeGameStopped, api.CodeGameEnded, api.CodeNoGame}, AsFailure(err).Code) {
		return g.awaitLinks(ctx, editor, run, patience) // it tells a breakpoint from a failure
	}
	if len(loading.Errors) > 0 {
		return nil, api.CodeScriptError.Errorf("The game started, but part of it did not load:\n%s", strings.Join(loading.Errors, "\n")).
			WithHint("It runs without that part. Call stop_project, then mend the named line.")
	}
	return started, err
}

// awaitLinks returns once each game of a run has linked or is at a breakpoint, or one has failed.
func (g games) awaitLinks(ctx context.Context, editor *session.Session, run api.StartPlayingResult, patience time.Duration) ([]api.DebugSession, error) {
	ctx, giveUp := context.WithCancelCause(ctx)
	defer giveUp(nil)
	var started []api.DebugSession
	var failure error
	var unparsable bool
	watched := map[int]bool{}
	err := g.gameStates.await(ctx, func() bool {
		started = nil
		if len(g.editorsInScope()) == 0 {
			failure = api.CodeNoEditor.Errorf("The editor closed while the game was starting.")
		}
		for _, game := range g.gameStates.of(editor) {
			if !watched[game.PID] {
				watched[game.PID] = true
				go g.watchForEndlessLoop(ctx, game, max(stuckStartAfter, patience), giveUp)
			}
			if failure == nil {
				failure, unparsable = failedStart(game), hasParseError(game)
			}
			if game.Breaked || !run.HasProbe || g.isLinked(game) {
				started = append(started, game.DebugSession)
			}
		}
		// The editor's debugger takes no more games than this.
		const mostSessions = 5
		return failure != nil || len(started) >= min(run.Instances, mostSessions)
	})
	if unparsable {
		// There is nothing to look at, and a running game would keep the script from being mended.
		err = g.Stop(ctx, server.Stopping{Restart: true})
	}
	if failure != nil {
		return nil, failure
	}
	return started, err
}

func (g games) isLinked(game debugged) bool {
	return slices.ContainsFunc(g.sessions.Find(session.Game, game.editor.Dir), func(link *session.Session) bool { return link.PID == game.PID })
}

// hasParseError tells by the stack, which then is a line in no function.
func hasParseError(game debugged) bool {
	return game.Stop != nil && len(game.Stop.Stack) == 1 && game.Stop.Stack[0].Function == ""
}

func failedStart(game debugged) error {
	switch {
	case !game.Active:
		return api.CodeGameEnded.Errorf("The game did not finish starting: it %s", game.fate())
	case game.Stop == nil || game.Stop.Reason != "error":
		return nil
	case hasParseError(game):
		return api.CodeScriptError.Errorf("The game cannot start: %s%s", game.Stop.Message, describeStack(game.Stop.Stack))
	}
	return api.CodeScriptError.Errorf("The game stopped on an error as it started: %s%s", game.Stop.Message, describeStack(game.Stop.Stack)).
		WithHint("It stands still there. Call get_debug_stack_variables to look around, or stop_project before you mend it.")
}

func (g games) Stop(ctx context.Context, which server.Stopping) error {
	_, number := splitSessionID(g.sessionID)
	if which.Restart {
		number = anyDebugSession
	}
	targets := func() []running {
		all, _ := g.runningGames()
		return slices.DeleteFunc(all, func(game running) bool { return !game.isNamed(number) || (which.Restart && startedByHand(game)) })
	}
	dir, err := g.project()
	if err != nil {
		return err
	}
	if _, err := g.pickGame(number); number != anyDebugSession && err != nil && AsFailure(err).Code == api.CodeUnknownSession {
		return err
	}
	ending := targets()
	for _, game := range ending {
		if startedByHand(game) && !game.link.Headless && !which.AllowWindow {
			return api.CodeDoNotDisturb.Errorf("The game was started by hand, and someone may be playing it.").
				WithHint("Call again with allow_window set to true if they expect it.")
		}
	}
	if err := g.pressStop(ctx, number, ending); err != nil {
		return err
	}
	if end := g.gameStates.endLaunched; end != nil && number == anyDebugSession {
		end(dir, 0)
	} else if end != nil && slices.ContainsFunc(ending, isLaunched) {
		end(dir, ending[0].pid())
	}
	for _, game := range ending {
		// This also reaches a game whose editor has gone.
		if game.link != nil && !isLaunched(game) {
			_ = game.link.Notify("quit", nil)
		}
	}
	return g.gameStates.await(ctx, func() bool {
		links := g.sessions.Find(session.Game, "")
		return len(targets()) == 0 && !slices.ContainsFunc(ending, func(game running) bool { return slices.Contains(links, game.link) })
	})
}

// pressStop has the editors end their games: all, including any that has not yet connected, or the one that is named.
func (g games) pressStop(ctx context.Context, number int, ending []running) error {
	var addresses []string
	if number == anyDebugSession {
		for _, editor := range g.editorsInScope() {
			addresses = append(addresses, editor.Session)
		}
	} else if len(ending) > 0 && ending[0].debug != nil {
		addresses = append(addresses, ending[0].debug.address())
	}
	for _, address := range addresses {
		step := *g.call
		step.sessionID = address
		if _, err := api.StopPlaying.Call(ctx, step.inner, api.StopPlayingArgs{}); err != nil {
			return err
		}
	}
	return nil
}

// isLaunched reports whether the backend started the game, without an editor.
func isLaunched(game running) bool {
	return game.link != nil && strings.HasPrefix(game.link.Launch, "game")
}

func startedByHand(game running) bool {
	return game.link != nil && game.link.Session == "" && !isLaunched(game)
}
