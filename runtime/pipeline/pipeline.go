// Package pipeline is the one path of a call: repair and validate its arguments, pick the editor or game,
// apply the catalog's gates, run it, and shape its result.
package pipeline

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"sync/atomic"
	"time"

	"golang.org/x/sync/singleflight"

	"gdpilot/runtime/display"
	"gdpilot/runtime/home"
	"gdpilot/runtime/launcher"
	"gdpilot/runtime/link"
	"gdpilot/runtime/policy"
	"gdpilot/runtime/session"
	"gdpilot/tools/api"
	"gdpilot/tools/spec"
	"gdpilot/tools/suggest"
)

// Pipeline runs calls.
type Pipeline struct {
	home         home.Dir
	sessions     *session.Registry
	editors      *launcher.Editors
	screen       *display.Virtual
	engineErrors *engineErrors
	gameStates   *gameStates
	playtests    *playtests
	docks        *docks
	pins         *pins
	firstImports singleflight.Group
	inFlight     atomic.Int64
	roster       roster
}

// New makes a pipeline over these sessions.
func New(dir home.Dir, sessions *session.Registry, editors *launcher.Editors) *Pipeline {
	p := &Pipeline{home: dir, sessions: sessions, editors: editors, screen: &display.Virtual{}, engineErrors: watchEngineErrors(sessions)}
	var err error
	if p.pins, err = loadPins(dir); err != nil {
		slog.Error("clients' pins are lost", "reason", err)
	}
	editors.OnRecovery = p.engineErrors.add
	p.docks = serveDocks(p)
	p.gameStates = watchGames(p)
	p.playtests = newPlaytests(p)
	return p
}

// Close ends the processes that calls have started.
func (p *Pipeline) Close() {
	p.playtests.close()
	p.screen.Close()
}

// Progress reports how far a call is. A total of 0 means unknown.
type Progress func(done, total float64, message string)

// call is a client's call, or one step of it.
type call struct {
	*Pipeline
	client   Client
	progress Progress
	// sessionID is inherited by steps that name none.
	sessionID string
	// subject is the tool that the user sees called: the one that call_tool names, not call_tool.
	subject string
	// pinned is the editor that the client has pinned. Its project has replaced the client's own.
	pinned string
	// passTurn lets the client's next call go ahead.
	passTurn func()
}

func (p *Pipeline) newCall(client Client, progress Progress) *call {
	if progress == nil {
		progress = func(float64, float64, string) {}
	}
	pinned := p.pins.of(client.ID)
	client.Project = cmp.Or(pinned.Project, client.Project)
	return &call{Pipeline: p, client: client, progress: progress, pinned: pinned.Session, passTurn: func() {}}
}

// controls are the arguments that belong to the pipeline.
type controls struct {
	SessionID    string `json:"session_id"`
	TimeoutMS    int    `json:"timeout_ms"`
	AllowUIFocus bool   `json:"allow_ui_focus"`
	AllowWindow  bool   `json:"allow_window"`
	Offset       int    `json:"offset"`
	Limit        int    `json:"limit"`
}

// Call runs a tool for a client. Failures are part of the outcome.
func (p *Pipeline) Call(ctx context.Context, client Client, tool string, args spec.JSON, progress Progress) Outcome {
	start := time.Now()
	passTurn := p.roster.awaitTurn(ctx, client)
	defer passTurn()
	c := p.newCall(client, progress)
	c.passTurn = passTurn
	p.engineErrors.meet(client.ID)
	result, err := c.fromClient(ctx, tool, args)
	if err != nil {
		failure := AsFailure(err)
		c.noteFinished(failure.Code, start)
		return c.outcome(Outcome{Failed: true, JSON: spec.Encode(failure)})
	}
	c.noteFinished("", start)
	return c.outcome(splitPicture(result))
}

func (c *call) noteFinished(code spec.Code, start time.Time) {
	if dir, err := c.project(); err == nil {
		c.docks.noteFinished(dir, finishedCall{c.subject, c.client.Label(), code, float64(time.Since(start).Microseconds()) / 1000})
	}
}

// maxInFlight is how many calls the backend works on at once, for all clients together.
const maxInFlight = 4096

// fromClient starts a call that is no part of another.
func (c *call) fromClient(ctx context.Context, name string, args spec.JSON) (spec.JSON, error) {
	defer c.inFlight.Add(-1)
	if c.inFlight.Add(1) > maxInFlight {
		return nil, api.CodeLimitExceeded.Errorf("The backend is working on %d calls, which is its limit.", maxInFlight).
			WithHint("Wait for some of them, then send this one again.")
	}
	return c.asClient(ctx, name, args)
}

func (c *call) asClient(ctx context.Context, name string, args spec.JSON) (spec.JSON, error) {
	if c.subject == "" || isProxy(c.subject) {
		c.subject = fmt.Sprintf("%.64s", name)
	}
	if err := c.settle(ctx, api.Catalog.Lookup(name), args); err != nil {
		return nil, err
	}
	tool, args, err := c.prepare(name, args)
	if err != nil {
		return nil, err
	}
	given := controlsIn(args)
	if err := c.checkGate(tool, given); err != nil {
		return nil, err
	}
	result, err := c.run(ctx, tool, args, given)
	if err != nil || tool.Paged == "" {
		return result, err
	}
	return page(result, tool.Paged, given.Offset, given.Limit)
}

// settle lets reconnecting editors link before the checks that depend on them: whose policy applies, and who would be disturbed.
func (c *call) settle(ctx context.Context, tool *spec.Tool, args spec.JSON) error {
	if tool == nil || tool.Toolset == policy.CoreToolset {
		return ctx.Err()
	}
	named := *c
	named.sessionID = cmp.Or(controlsIn(args).SessionID, c.sessionID)
	if _, err := named.project(); err != nil || c.client.Project == "" || tool.Gate != "" {
		_ = named.awaitEditor(ctx) // a tool that needs the editor asks again
	}
	return ctx.Err()
}

// inner runs a step of a server tool. Its result is not paged.
func (c call) inner(ctx context.Context, name string, args spec.JSON) (spec.JSON, error) {
	tool := api.Catalog.Lookup(name)
	if tool == nil {
		return nil, unknownTool(name)
	}
	args, err := c.checkArguments(tool, args)
	if err != nil {
		return nil, err
	}
	return c.run(ctx, tool, args, controlsIn(args))
}

func (c *call) prepare(name string, args spec.JSON) (*spec.Tool, spec.JSON, error) {
	tool := api.Catalog.Lookup(name)
	if tool == nil || tool.Internal {
		return nil, nil, unknownTool(name)
	}
	// The arguments come first because they may name the project whose policy applies.
	args, err := c.checkArguments(tool, args)
	return tool, args, cmp.Or(c.checkEnabled(tool), err)
}

// prepareStep checks a call that a server tool will pass on as a part of its own, and so in its own project.
func (c call) prepareStep(name string, args spec.JSON) (*spec.Tool, spec.JSON, error) {
	whole, _ := c.project()
	tool, args, err := c.prepare(name, args)
	if err != nil {
		return nil, nil, err
	}
	if own, _ := c.project(); own != whole {
		return nil, nil, api.CodeInvalidArgument.Errorf("%s: a step cannot name another editor than the call it is part of.", name).
			WithHint("Give session_id once, on the outer call.")
	}
	return tool, args, c.checkGate(tool, controlsIn(args))
}

// isProxy reports whether a tool only runs another, to which all of the client's restrictions then apply.
func isProxy(tool string) bool {
	return tool == string(api.CallTool) || tool == string(api.CallReadTool) || tool == string(api.Game)
}

func unknownTool(name string) error {
	return api.CodeUnknownTool.Errorf("There is no tool named %.100q.%s", name, suggest.Sentence(name, api.Catalog.Names()))
}

func controlsIn(args spec.JSON) (given controls) {
	_ = json.Unmarshal(args, &given) // a tool's own parameter may share a name and not its type
	return given
}

func (c *call) run(ctx context.Context, tool *spec.Tool, args spec.JSON, given controls) (spec.JSON, error) {
	if tool.Runs == spec.InServer {
		if err := c.awaitReadiness(ctx, tool); err != nil {
			return nil, err
		}
		ctx, cancel := withDeadline(ctx, tool, given)
		defer cancel()
		if !isProxy(tool.Name) {
			defer time.AfterFunc(serverTurn, c.passTurn).Stop()
		}
		return api.ServerTools[tool.Name](ctx, c.serverCall(), args)
	}
	target, debugSession, err := c.target(ctx, tool.Runs)
	if err != nil {
		return nil, err
	}
	ctx, cancel := withDeadline(ctx, tool, given)
	defer cancel()
	request := link.Request{Tool: tool.Name, Args: args, DebugSession: debugSession, Progress: c.progress, Sent: c.passTurn}
	if tool.Runs == spec.InGame {
		return c.callGame(ctx, target, request)
	}
	return target.Call(ctx, request)
}

// importWait is how long the editor may hold a call while it imports.
const importWait = 8 * time.Second

func withDeadline(ctx context.Context, tool *spec.Tool, given controls) (context.Context, context.CancelFunc) {
	allowed := tool.Timeout + time.Duration(given.TimeoutMS)*time.Millisecond
	if api.Readiness[tool.Readiness].Wait != nil {
		allowed += importWait
	}
	return context.WithTimeoutCause(ctx, allowed, api.CodeTimeout.Errorf("%s got no answer in %s.", tool.Name, allowed))
}

// AsFailure gives any error a code and a hint.
func AsFailure(err error) *spec.Error {
	failure := spec.Error{Code: api.CodeInternal, Message: err.Error()}
	if known, isKnown := errors.AsType[*spec.Error](err); isKnown {
		failure.Code, failure.Hint = known.Code, known.Hint
	} else if errors.Is(err, context.Canceled) {
		failure = *api.CodeCancelled.Errorf("The call was cancelled.")
	} else if _, aboutFile := errors.AsType[*fs.PathError](err); aboutFile {
		failure.Code = api.CodeIOError
	}
	failure.Hint = cmp.Or(failure.Hint, api.Hints[failure.Code])
	return &failure
}
