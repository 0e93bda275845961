package pipeline

import (
	"slices"
	"sync"
)

// roster lists the clients that hold a lease.
type roster struct {
	mu     sync.Mutex
	leased []*Client
}

// Lease counts a client as attached until the returned function is called.
func (p *Pipeline) Lease(client Client) (release func()) {
	p.changeRoster(func(r *roster) { r.leased = append(r.leased, &client) })
	return func() {
		p.changeRoster(func(r *roster) { r.leased = slices.DeleteFunc(r.leased, func(c *Client) bool { return c == &client }) })
	}
}

// Introduce records a client's name, which comes with its first message and so after its lease.
func (p *Pipeline) Introduce(client Client) {
	p.roster.mu.Lock()
	defer p.roster.mu.Unlock()
	for _, leased := range p.roster.leased {
		if leased.ID == client.ID && leased.Name != client.Name && client.Name != "" {
			leased.Name = client.Name
			go p.docks.tellClients()
		}
	}
}

// Attached lists the clients that hold a lease, oldest first.
func (p *Pipeline) Attached() (clients []Client) {
	p.roster.mu.Lock()
	defer p.roster.mu.Unlock()
	for _, leased := range p.roster.leased {
		clients = append(clients, *leased)
	}
	return clients
}

func (p *Pipeline) changeRoster(change func(*roster)) {
	p.roster.mu.Lock()
	defer p.roster.mu.Unlock()
	change(&p.roster)
	go p.docks.tellClients()
}
