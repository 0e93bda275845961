package pipeline

import (
	"context"
	"strconv"
	"sync"

	"gdpilot/runtime/playtest"
	"gdpilot/runtime/session"
	"gdpilot/tools/api"
	"gdpilot/tools/project"
)

// playtests owns the games that run without an editor: at most one for each project, and those of scenarios.
type playtests struct {
	host playtest.Host
	// closing ends when the backend does, and busy counts the launches and suites that must end before it.
	closing context.Context
	stop    context.CancelFunc
	busy    sync.WaitGroup

	mu    sync.Mutex
	games map[project.Dir]*playtest.Game
}

func newPlaytests(p *Pipeline) *playtests {
	t := &playtests{host: playtest.Host{Home: p.home, Sessions: p.sessions}, games: map[project.Dir]*playtest.Game{}}
	t.host.Sweep()
	t.closing, t.stop = context.WithCancel(context.Background())
	p.gameStates.endLaunched = t.end
	p.gameStates.launchedOutput = t.output
	return t
}

// end ends a project's game if it has this process id, or with 0 whatever id it has.
func (t *playtests) end(dir project.Dir, pid int) {
	t.mu.Lock()
	game := t.games[dir]
	t.mu.Unlock()
	if game != nil && (pid == 0 || pid == game.PID) {
		t.replace(dir, nil)
	}
}

func (t *playtests) output(pid int) string {
	t.mu.Lock()
	defer t.mu.Unlock()
	for _, game := range t.games {
		if game.PID == pid {
			return game.Output()
		}
	}
	return ""
}

func (t *playtests) close() {
	t.stop()
	t.busy.Wait()
	t.mu.Lock()
	defer t.mu.Unlock()
	for _, game := range t.games {
		game.End()
	}
}

// begin ties work that starts processes to the backend's life.
func (t *playtests) begin(ctx context.Context) (_ context.Context, end func()) {
	t.busy.Add(1)
	ctx, cancel := context.WithCancel(ctx)
	unhook := context.AfterFunc(t.closing, cancel)
	return ctx, func() {
		unhook()
		cancel()
		t.busy.Done()
	}
}

// replace makes a game, or none, the project's own, and ends the one that was.
func (t *playtests) replace(dir project.Dir, game *playtest.Game) {
	t.mu.Lock()
	old := t.games[dir]
	if t.games[dir] = game; game == nil {
		delete(t.games, dir)
	}
	t.mu.Unlock()
	if old != nil {
		old.End()
	}
}

// playtestsOf gives a server tool the playtests of its project.
type playtestsOf struct{ *call }

func (p playtestsOf) Launch(ctx context.Context, args api.LaunchGameArgs) (result api.LaunchGameResult, err error) {
	ctx, end := p.playtests.begin(ctx)
	defer end()
	launch := playtest.Launch{Kind: playtest.KindGame, Scene: args.ScenePath, Seed: args.Seed, FPS: args.FPS}
	if launch.Project, err = p.project(); err != nil {
		return result, err
	}
	if args.Render {
		if launch.Screen, err = playtest.FindScreen(args.AllowWindow); err != nil {
			return result, err
		}
	}
	p.importInOpenEditor(ctx, launch.Project)
	if err := playtest.Import(ctx, launch.Project, p.reportImport); err != nil {
		return result, err
	}
	p.playtests.replace(launch.Project, nil)
	game, err := p.playtests.host.Start(ctx, launch)
	if err != nil {
		return result, err
	}
	if err = game.CheckScripts(ctx); err == nil && !*args.Frozen {
		_, err = api.UnfreezeGame.Call(ctx, game.Run, api.UnfreezeGameArgs{})
	}
	if err != nil {
		game.End()
		return result, err
	}
	p.playtests.replace(launch.Project, game)
	state, err := api.PingGame.Call(ctx, game.Run, api.PingGameArgs{})
	return api.LaunchGameResult{
		CurrentScene: state.CurrentScene, Seed: args.Seed, FPS: game.FPS, Frozen: state.Frozen, PID: game.PID, SessionID: strconv.Itoa(game.PID),
	}, err
}

func (p playtestsOf) Run(ctx context.Context, args api.RunScenariosArgs) (result api.RunScenariosResult, err error) {
	ctx, end := p.playtests.begin(ctx)
	defer end()
	suite := playtest.Suite{
		UpdateScreenshots: args.UpdateScreenshots,
		Screen:            func() (*playtest.Screen, error) { return playtest.FindScreen(args.AllowWindow) },
		Permit:            func(tool string) error { return p.checkEnabled(api.Catalog.Lookup(tool)) },
		Importing:         p.reportImport,
		Finished: func(run api.ScenarioRun, done, total int) {
			p.progress(float64(done), float64(total), run.File)
		},
	}
	if args.Repeat != nil {
		suite.Repeat = *args.Repeat
	}
	if suite.Project, err = p.project(); err != nil {
		return result, err
	}
	var places []string
	for _, path := range args.Paths {
		places = append(places, suite.Project.Abs(path))
	}
	if suite.Files, err = playtest.Find(suite.Project, places); err != nil {
		return result, err
	}
	p.importInOpenEditor(ctx, suite.Project)
	runs, err := suite.Run(ctx)
	return playtest.Summarize(runs), err
}

// importInOpenEditor spares the start of a second editor. Whatever it leaves undone, that one still does.
func (p playtestsOf) importInOpenEditor(ctx context.Context, dir project.Dir) {
	if len(p.sessions.Find(session.Editor, dir)) > 0 && playtest.NeedsImport(dir) {
		_, _ = api.ReloadProject.Call(ctx, p.inner, api.ReloadProjectArgs{})
	}
}

func (p playtestsOf) reportImport() { p.progress(0, 0, "Importing the project") }
