package pipeline

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"gdpilot/tools/project"
)

// maxLines bounds memory, as a client that leaves without a lease is never seen to go.
const maxLines = 4096

// roster knows the clients that hold a lease, and the order of each one's calls.
type roster struct {
	mu     sync.Mutex
	leased []*Client
	names  map[string]string
	lines  map[string]*line
}

// Lease counts a client as attached until the returned function is called.
func (p *Pipeline) Lease(client Client) (release func()) {
	p.changeRoster(func(r *roster) { r.leased = append(r.leased, &client) })
	return func() {
		p.changeRoster(func(r *roster) {
			r.leased = slices.DeleteFunc(r.leased, func(c *Client) bool { return c == &client })
			delete(r.names, client.ID)
			delete(r.lines, client.ID)
		})
	}
}

// Introduce records a client's name, which comes with its first message and may miss its lease.
func (p *Pipeline) Introduce(client Client) {
	p.changeRoster(func(r *roster) { remember(&r.names, client.ID, client.Name) })
}

// Attached lists the clients that hold a lease, oldest first, each with the project that it is attached or pinned to.
func (p *Pipeline) Attached() (clients []Client) {
	p.roster.mu.Lock()
	defer p.roster.mu.Unlock()
	for _, leased := range p.roster.leased {
		client := *leased
		client.Name = cmp.Or(p.roster.names[client.ID], client.Name)
		client.Project = cmp.Or(p.pins.of(client.ID).Project, client.Project)
		clients = append(clients, client)
	}
	return clients
}

// Wanted reports whether an attached client's calls may go to a project.
func (p *Pipeline) Wanted(dir project.Dir) bool {
	return slices.ContainsFunc(p.Attached(), func(client Client) bool { return client.mayUse(dir) })
}

func (p *Pipeline) changeRoster(change func(*roster)) {
	p.roster.mu.Lock()
	defer p.roster.mu.Unlock()
	change(&p.roster)
	go p.docks.tellClients()
}

// awaitTurn returns the function that lets the client's next call go.
func (r *roster) awaitTurn(ctx context.Context, client Client) (pass func()) {
	if client.Turn.Number == 0 {
		return func() {}
	}
	r.mu.Lock()
	own := r.lines[client.ID]
	if own == nil {
		own = &line{}
		remember(&r.lines, client.ID, own)
	}
	r.mu.Unlock()
	return own.enter(ctx, client.Turn)
}

func remember[T any](table *map[string]T, client string, value T) {
	if *table == nil || len(*table) >= maxLines {
		*table = map[string]T{}
	}
	(*table)[client] = value
}
