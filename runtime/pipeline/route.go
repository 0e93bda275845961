package pipeline

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"gdpilot/runtime/launcher"
	"gdpilot/runtime/playtest"
	"gdpilot/runtime/session"
	"gdpilot/tools/api"
	"gdpilot/tools/project"
	"gdpilot/tools/spec"
)

const anyDebugSession = -1

// splitSessionID reads "game@a3f9c012d4e8b721", "1" or "game@a3f9c012d4e8b721/1".
func splitSessionID(id string) (editor string, debugSession int) {
	cut := strings.LastIndex(id, "/")
	if number, err := strconv.Atoi(id[cut+1:]); err == nil {
		return id[:max(cut, 0)], number
	}
	return id, anyDebugSession
}

// project picks the named editor's project, else the attached one, else the only one that is open.
func (c *call) project() (project.Dir, error) {
	if named, _ := splitSessionID(c.sessionID); named == "" && c.client.Project != "" {
		return c.client.Project, nil
	}
	editor, err := c.linkedEditor()
	if err != nil {
		return "", err
	}
	return editor.Dir, nil
}

// linkedEditor never guesses between two editors.
func (c *call) linkedEditor() (*session.Session, error) {
	if named, _ := splitSessionID(c.sessionID); named != "" {
		all := c.sessions.Find(session.Editor, "")
		for _, editor := range all {
			if editor.Session == named {
				return editor, nil
			}
		}
		return nil, api.CodeUnknownSession.Errorf("No editor has the id %.100q. Open editors: %s.", named, describe(all))
	}
	switch editors := c.candidates(); {
	case len(editors) == 1:
		return editors[0], nil
	case len(editors) > 1:
		return nil, api.CodeUnknownSession.Errorf("Several editors are open: %s.", describe(editors)).
			WithHint("Pass one of these ids as session_id, or call pin_session with it.")
	case c.client.Project == "":
		return nil, api.CodeNoEditor.Errorf("No editor is open, and this client is attached to no project.").
			WithHint("Open a project in Godot, or attach with --project DIR.")
	}
	return nil, api.CodeNoEditor.Errorf("No editor is open on %s.", c.client.Project)
}

// candidates leaves out a launched editor that is giving way to the user's own, and all others if one is pinned.
func (c *call) candidates() []*session.Session {
	all := c.sessions.Find(session.Editor, c.client.Project)
	if len(all) < 2 {
		return all
	}
	staying := slices.DeleteFunc(slices.Clone(all), func(editor *session.Session) bool {
		return launcher.Owns(editor) && slices.ContainsFunc(all, func(other *session.Session) bool {
			return other.Dir == editor.Dir && !launcher.Owns(other)
		})
	})
	if i := slices.IndexFunc(staying, func(editor *session.Session) bool { return editor.Session == c.pinned }); i >= 0 {
		return staying[i : i+1]
	}
	return staying
}

// awaitEditor waits for editors that are open but not linked, if the choice of an editor may depend on them.
func (c *call) awaitEditor(ctx context.Context) error {
	named, _ := splitSessionID(c.sessionID)
	if _, err := c.linkedEditor(); err == nil && (named != "" || c.client.Project != "") {
		return nil
	}
	if named != "" {
		return c.editors.AwaitOpen(ctx, "")
	}
	return c.editors.AwaitOpen(ctx, c.client.Project)
}

// ProjectOf is the project that a client's calls are about when they name none.
func (p *Pipeline) ProjectOf(client Client) (project.Dir, error) {
	return p.newCall(client, nil).project()
}

func describe(sessions []*session.Session) string {
	if len(sessions) == 0 {
		return "none"
	}
	var parts []string
	for _, s := range sessions {
		parts = append(parts, s.Session+" ("+string(s.Dir)+")")
	}
	return strings.Join(parts, ", ")
}

// target picks the editor or game that runs a tool, starting an editor if it may.
func (c *call) target(ctx context.Context, place spec.Place) (target *session.Session, debugSession int, err error) {
	named, debugSession := splitSessionID(c.sessionID)
	if place == spec.InGame {
		if dir, err := c.project(); err == nil {
			c.editors.AwaitGames(ctx, dir)
		}
		target, err = c.game(debugSession)
		return target, debugSession, err
	}
	if err := c.awaitEditor(ctx); err != nil {
		return nil, debugSession, err
	}
	dir := c.client.Project
	if named == "" && dir != "" && !c.client.NoLaunch && len(c.sessions.Find(session.Editor, dir)) == 0 {
		if err := c.launchEditor(ctx, dir); err != nil {
			return nil, debugSession, err
		}
	}
	target, err = c.linkedEditor()
	return target, debugSession, err
}

func (c *call) launchEditor(ctx context.Context, dir project.Dir) error {
	// What stops the import stops the editor too, which says why.
	_, _, _ = c.firstImports.Do(string(dir), func() (any, error) {
		if !playtest.NeedsImportBeforeEditor(dir) {
			return nil, nil
		}
		return nil, playtest.Import(ctx, dir, func() { c.progress(0, 0, "Importing the project") })
	})
	return c.editors.Ensure(ctx, dir)
}
