package pipeline

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"sync"
	"time"

	"gdpilot/runtime/home"
	"gdpilot/runtime/launcher"
	"gdpilot/runtime/session"
	"gdpilot/tools/api"
	"gdpilot/tools/project"
)

const (
	pinsVersion = 1
	// pinLifetime bounds the file: a client that is killed cannot take its pin away.
	pinLifetime = 90 * 24 * time.Hour
)

// pins holds the editor that each client has chosen. It is on disk, since a backend that forgot a pin
// would send that client's next write to another project.
type pins struct {
	mu   sync.Mutex
	path string

	Version  int            `json:"version"`
	ByClient map[string]pin `json:"pins"`
}

// pin names the project too, which outlasts the editor's id when that is restarted.
type pin struct {
	Session string      `json:"session_id"`
	Project project.Dir `json:"project"`
	Made    time.Time   `json:"made"`
}

func loadPins(dir home.Dir) (*pins, error) {
	p := &pins{path: dir.Path("pins.json"), Version: pinsVersion}
	err := home.ReadVersioned(p.path, pinsVersion, p)
	if p.ByClient == nil {
		p.ByClient = map[string]pin{}
	}
	if errors.Is(err, fs.ErrNotExist) {
		return p, nil
	}
	return p, err
}

func (p *pins) of(client string) pin {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.ByClient[client]
}

// set changes nothing if it cannot store the change. The zero pin removes one.
func (p *pins) set(client string, chosen pin) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	before := maps.Clone(p.ByClient)
	p.ByClient[client] = chosen
	maps.DeleteFunc(p.ByClient, func(_ string, each pin) bool { return time.Since(each.Made) > pinLifetime })
	err := home.WriteJSON(p.path, p)
	if err != nil {
		p.ByClient = before
	}
	return err
}

// Editors describes the linked editors, oldest first.
func (p *Pipeline) Editors() (described []api.EditorSession) {
	for _, editor := range p.sessions.Find(session.Editor, "") {
		described = append(described, api.EditorSession{
			SessionID: editor.Session, Name: editor.Name, ProjectPath: string(editor.Dir), PID: editor.PID,
			GodotVersion: fmt.Sprintf("%d.%d.%d", editor.Godot[0], editor.Godot[1], editor.Godot[2]),
			Readiness:    editor.Readiness(), Headless: editor.Headless, Launched: launcher.Owns(editor),
			Games: len(p.sessions.Find(session.Game, editor.Dir)),
		})
	}
	return described
}

// sessionsOf gives the session tools their client's view.
type sessionsOf struct{ *call }

func (s sessionsOf) List(ctx context.Context) api.ListSessionsResult {
	_ = s.editors.AwaitOpen(ctx, "") // those that have linked are listed either way
	list := api.ListSessionsResult{Sessions: s.Editors(), Pinned: s.pinned != ""}
	if editor, err := s.linkedEditor(); err == nil {
		list.CurrentSessionID = editor.Session
	}
	if dir, err := s.project(); err == nil {
		list.ProjectPath, list.RecoveredScenes = string(dir), launcher.Recovered(s.home, dir)
	}
	return list
}

func (s sessionsOf) Pin(ctx context.Context, id string) (result api.PinSessionResult, err error) {
	if s.client.ID == "" {
		return result, api.CodeNotAllowed.Errorf("A stateless client that connects directly has nothing to keep a pin in.").
			WithHint("Pass session_id with each call, or connect through `gdpilot attach`.")
	}
	var chosen pin
	if s.sessionID = id; id != "" {
		_ = s.editors.AwaitOpen(ctx, "") // it may be among those that have linked
		editor, err := s.linkedEditor()
		if err != nil {
			return result, err
		}
		chosen = pin{editor.Session, editor.Dir, time.Now()}
	}
	if err := s.pins.set(s.client.ID, chosen); err != nil {
		return result, err
	}
	go s.docks.tellClients()
	return api.PinSessionResult{Pinned: id != "", SessionID: chosen.Session, ProjectPath: string(chosen.Project)}, nil
}
