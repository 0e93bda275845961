package pipeline

import (
	"encoding/json"
	"log/slog"
	"sync"
	"time"

	"gdpilot/runtime/link"
	"gdpilot/runtime/policy"
	"gdpilot/runtime/session"
	"gdpilot/tools/api"
	"gdpilot/tools/project"
	"gdpilot/tools/spec"
)

const (
	callReportInterval = 250 * time.Millisecond
	maxReportedCalls   = 200
)

// docks keeps each editor's dock informed, and stores what the user chooses there.
type docks struct {
	*Pipeline
	// telling makes the last message that an editor gets the newest.
	telling sync.Mutex

	mu       sync.Mutex
	finished map[project.Dir][]finishedCall
}

type finishedCall struct {
	Tool   string    `json:"tool"`
	Client string    `json:"client"`
	Code   spec.Code `json:"code"`
	MS     float64   `json:"ms"`
}

func serveDocks(p *Pipeline) *docks {
	d := &docks{Pipeline: p, finished: map[project.Dir][]finishedCall{}}
	p.sessions.On(session.Joined, func(from *session.Session, _ link.Event) {
		if from.Role == session.Editor {
			d.tellPolicy(from.Dir)
			d.tellClients()
		}
	})
	p.sessions.On("set_policy", d.setPolicy)
	return d
}

func (d *docks) setPolicy(from *session.Session, event link.Event) {
	if from.Role != session.Editor {
		return
	}
	chosen := policy.Load(d.home, from.Dir)
	err := json.Unmarshal(event.Data, &chosen)
	if err == nil {
		err = policy.Save(d.home, from.Dir, chosen)
	}
	if err != nil {
		slog.Error("the policy was not stored", "project", from.Dir, "reason", err)
	}
	d.tellPolicy(from.Dir) // either way, so that the dock shows what holds
}

func (d *docks) tellPolicy(dir project.Dir) {
	d.telling.Lock()
	defer d.telling.Unlock()
	d.sessions.NotifyEditors(dir, "policy", struct {
		policy.Policy
		Toolsets map[string]string `json:"toolsets"`
	}{policy.Load(d.home, dir), api.Toolsets})
}

// tellClients gives each editor the clients that are attached to its project, or to none.
func (d *docks) tellClients() {
	type shownClient struct {
		Name     string `json:"name"`
		ReadOnly bool   `json:"read_only"`
	}
	d.telling.Lock()
	defer d.telling.Unlock()
	attached := d.Attached()
	for _, editor := range d.sessions.Find(session.Editor, "") {
		shown := []shownClient{}
		for _, client := range attached {
			if client.mayUse(editor.Dir) {
				shown = append(shown, shownClient{client.Label(), client.ReadOnly})
			}
		}
		_ = editor.Notify("clients", shown) // an editor that has gone needs no news
	}
}

// noteFinished only queues the call: a timer sends it, with those that follow soon.
func (d *docks) noteFinished(dir project.Dir, call finishedCall) {
	d.mu.Lock()
	defer d.mu.Unlock()
	queued := d.finished[dir]
	d.finished[dir] = append(queued[max(len(queued)+1-maxReportedCalls, 0):], call)
	if queued == nil {
		time.AfterFunc(callReportInterval, func() { d.sessions.NotifyEditors(dir, "call_finished", d.takeFinished(dir)) })
	}
}

func (d *docks) takeFinished(dir project.Dir) []finishedCall {
	d.mu.Lock()
	defer d.mu.Unlock()
	defer delete(d.finished, dir)
	return d.finished[dir]
}
