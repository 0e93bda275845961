package server

import (
	"bytes"
	"context"
	"os"
	"path/filepath"

	"github.com/natefinch/atomic"

	"gdpilot/tools/api"
	"gdpilot/tools/scenario"
)

// RunScenarios replays scenarios in games of their own.
func (c *Call) RunScenarios(ctx context.Context, args api.RunScenariosArgs) (api.RunScenariosResult, error) {
	return c.Playtests.Run(ctx, args)
}

// SaveScenario writes the launched game's journal as a scenario, and proves it by a replay.
func (c *Call) SaveScenario(ctx context.Context, args api.SaveScenarioArgs) (result api.SaveScenarioResult, err error) {
	dir, err := c.Project()
	if err != nil {
		return result, err
	}
	if dir.IsFile(args.Path) && !args.Overwrite {
		return result, api.CodeAlreadyExists.Errorf("%s exists.", args.Path).WithHint("Choose another path, or set overwrite.")
	}
	journal, err := api.GetGameJournal.Call(ctx, c.Inner, api.GetGameJournalArgs{Expect: args.Expect})
	if err != nil {
		return result, err
	}
	played := scenario.FromJournal(journal, args.Name)
	text, err := scenario.Format(played)
	if err != nil {
		return result, err
	}
	if err := writeScenario(dir.Abs(args.Path), text); err != nil {
		return result, err
	}
	replayed, err := c.Playtests.Run(ctx, api.RunScenariosArgs{Paths: []string{args.Path}})
	if err != nil {
		return result, err
	}
	replay := replayed.Runs[0]
	same := replay.Passed && replay.Ticks == journal.Tick && replay.EndState == journal.Digest
	return api.SaveScenarioResult{Path: args.Path, Steps: len(played.Steps), SameEndState: same, Replay: replay}, nil
}

// writeScenario replaces an old file in one move. A new one is written plainly, since an atomic write would make it private.
func writeScenario(file string, text []byte) error {
	if _, err := os.Stat(file); err == nil {
		return atomic.WriteFile(file, bytes.NewReader(text))
	}
	if err := os.MkdirAll(filepath.Dir(file), 0o755); err != nil {
		return err
	}
	return os.WriteFile(file, text, 0o644)
}
