// Package playtest runs games without an editor, and replays scenarios in them.
package playtest

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"gdpilot/runtime/display"
	"gdpilot/runtime/godot"
	"gdpilot/runtime/home"
	"gdpilot/runtime/link"
	"gdpilot/runtime/proc"
	"gdpilot/runtime/repair"
	"gdpilot/runtime/session"
	"gdpilot/tools/api"
	"gdpilot/tools/project"
	"gdpilot/tools/spec"
)

// The kinds of launch, with which a game's GDPILOT_LAUNCH starts.
const (
	KindGame     = "game"
	KindScenario = "scenario"
)

const (
	linkTimeout = 2 * time.Minute
	outputBytes = 1500
	// gamesFolder holds each game's copy of the addon, its output and its user data.
	gamesFolder = "games"
)

// Host is where games link to: the folder whose record they read, and the table that they then appear in.
type Host struct {
	Home     home.Dir
	Sessions *session.Registry
}

// Sweep removes what the games of a host that crashed have left behind.
func (h Host) Sweep() { _ = os.RemoveAll(h.Home.Path(gamesFolder)) }

// Launch says how to start a game.
type Launch struct {
	Kind    string
	Project project.Dir
	// Scene and FPS may be left to the project's settings.
	Scene string
	FPS   *int
	Seed  int
	// Screen is nil for a headless game.
	Screen *Screen
	// DrawsOnDemand leaves out all drawing but that of screenshots.
	DrawsOnDemand bool
}

// Game is a running game with user data of its own, which ends with it.
type Game struct {
	*session.Session
	FPS int

	process  *proc.Child
	display  display.Virtual
	scratch  string
	sessions *session.Registry
}

// Start returns once the game is linked and frozen before its first tick.
func (h Host) Start(ctx context.Context, launch Launch) (_ *Game, err error) {
	game := &Game{sessions: h.Sessions}
	if err := os.MkdirAll(h.Home.Path(gamesFolder), 0o700); err != nil {
		return nil, err
	}
	if game.scratch, err = os.MkdirTemp(h.Home.Path(gamesFolder), launch.Kind); err != nil {
		return nil, err
	}
	defer func() {
		if err != nil {
			game.End()
		}
	}()
	cmd, err := game.command(launch)
	if err != nil {
		return nil, err
	}
	id := launch.Kind + "-" + rand.Text()
	cmd.Env = append(cmd.Env, home.Variable+"="+string(h.Home), "GDPILOT_LAUNCH="+id, "GDPILOT_EDITOR=")
	if game.process, err = startLogged(cmd, game.logPath()); err != nil {
		return nil, err
	}
	return game, game.awaitLink(ctx, id)
}

func (g *Game) command(launch Launch) (*exec.Cmd, error) {
	binary, err := godot.Find()
	if err != nil {
		return nil, err
	}
	mainScene, tickRate := startSettings(launch.Project)
	scene := cmp.Or(launch.Scene, mainScene)
	if scene == "" {
		return nil, api.CodeNotFound.Errorf("The project has no main scene.").WithHint("Name the scene to start.")
	}
	chosenFPS := 0
	if launch.FPS != nil {
		chosenFPS = *launch.FPS
	}
	g.FPS = cmp.Or(chosenFPS, tickRate)
	addon, err := copyAddon(filepath.Join(g.scratch, "addon"))
	if err != nil {
		return nil, err
	}
	cmd := exec.Command(binary, "--no-header", "--path", string(launch.Project), "--script", addon+"/game/main_loop.gd", "--scene", scene,
		"--fixed-fps", strconv.Itoa(g.FPS), "--disable-vsync", "--audio-driver", "Dummy")
	options := spec.Encode(map[string]any{
		"scene": launch.Scene, "seed": strconv.Itoa(launch.Seed), "fps": g.FPS, "chosen_fps": chosenFPS, "draws_every_frame": !launch.DrawsOnDemand,
	})
	cmd.Env = append(os.Environ(), "GDPILOT_PLAYTEST="+string(options), userDataVariable()+"="+g.scratch)
	return cmd, launch.Screen.applyTo(cmd, &g.display)
}

func startLogged(cmd *exec.Cmd, logPath string) (*proc.Child, error) {
	log, err := os.Create(logPath)
	if err != nil {
		return nil, err
	}
	defer log.Close()
	cmd.Stdout, cmd.Stderr = log, log
	proc.Tether(cmd) // a game in an endless loop never notices that its link is gone
	return proc.Start(cmd)
}

func (g *Game) awaitLink(ctx context.Context, id string) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	go func() {
		select {
		case <-g.process.Done:
			cancel(api.CodeScriptError.Errorf("The game ended with code %d as it started. Its last output:\n%s", g.process.ExitCode(), g.Output()))
		case <-time.After(linkTimeout):
			cancel(api.CodeTimeout.Errorf("The game did not finish starting in %s. Its last output:\n%s", linkTimeout, g.Output()).
				WithHint("Look for an endless loop in an _init or _ready."))
		case <-ctx.Done():
		}
	}()
	return g.sessions.Await(ctx, func() bool {
		for _, linked := range g.sessions.Find(session.Game, "") {
			if linked.Launch == id {
				g.Session = linked
			}
		}
		return g.Session != nil
	})
}

// Run calls a tool in the game. It is a spec.Caller for where there is no pipeline.
func (g *Game) Run(ctx context.Context, name string, args spec.JSON) (spec.JSON, error) {
	tool := api.Catalog.Lookup(name)
	schema := tool.Schemas().Arguments
	args, _, err := repair.Arguments(args, schema.Shape(), g.Dir.Check)
	if err == nil {
		err = schema.Validate(args)
	}
	if err != nil {
		return nil, api.CodeInvalidArgument.Errorf("%s: %v", name, err)
	}
	stuck := api.CodeTimeout.Errorf("The game did not answer in %s, and was ended. Look for an endless loop.", linkTimeout)
	ctx, cancel := context.WithTimeoutCause(ctx, linkTimeout, stuck)
	defer cancel()
	result, err := g.Call(ctx, link.Request{Tool: name, Args: args, DebugSession: -1})
	if err != nil && context.Cause(ctx) == stuck {
		g.process.Kill() // or each further call would wait as long
		return nil, stuck
	}
	if failure, known := errors.AsType[*spec.Error](err); known && failure.Code == api.CodeTransportOutcomeUnknown {
		err = failure.Code.Errorf("The game quit or crashed. Its last output:\n%s", g.Output())
	}
	return result, err
}

// CheckScripts fails if a script did not compile, which the engine starts the game in spite of.
func (g *Game) CheckScripts(ctx context.Context) error {
	raised, err := api.GetGameErrors.Call(ctx, g.Run, api.GetGameErrorsArgs{})
	for _, entry := range raised.Errors {
		if strings.Contains(entry.Message, "Parse Error") || strings.Contains(entry.Message, "Compile Error") {
			return api.CodeScriptError.Errorf("The game cannot start: %s", describeError(entry))
		}
	}
	return err
}

func describeError(entry api.GameError) string {
	return fmt.Sprintf("%s (%s:%d)", entry.Message, entry.File, entry.Line)
}

// Output returns the end of what the game has printed.
func (g *Game) Output() string { return tailOf(g.logPath()) }

func tailOf(path string) string {
	file, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer file.Close()
	size, _ := file.Seek(0, io.SeekEnd)
	tail := make([]byte, min(size, outputBytes))
	_, _ = file.ReadAt(tail, size-int64(len(tail))) // what cannot be read is no loss
	return strings.TrimSpace(strings.ToValidUTF8(string(tail), ""))
}

func (g *Game) logPath() string { return filepath.Join(g.scratch, "output.log") }

// End kills the game and removes its user data.
func (g *Game) End() {
	if g.process != nil {
		g.process.Kill()
	}
	g.display.Close()
	if g.Session != nil {
		g.Close()
		// No call that comes after this may be sent to it.
		_ = g.sessions.Await(context.Background(), func() bool { return !slices.Contains(g.sessions.Find(session.Game, g.Dir), g.Session) })
	}
	_ = os.RemoveAll(g.scratch) // Sweep gets what is left
}
