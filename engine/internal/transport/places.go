package transport

import (
	"maps"
	"slices"
	"sync"

	"github.com/repwright/repwright/engine"
)

// place is a link that Places can hold.
type place interface {
	comparable
	engine.Link
}

// Places holds a listener's links: those that are open, and those that wait for Accept.
type Places[L place] struct {
	limit   int
	backlog chan L

	mu   sync.Mutex
	open map[L]struct{}
	shut bool
}

// NewPlaces returns room for MaxClients(limit) links.
func NewPlaces[L place](limit int) *Places[L] {
	limit = MaxClients(limit)
	return &Places[L]{limit: limit, backlog: make(chan L, limit), open: map[L]struct{}{}}
}

// Limit returns the most links that are open at once.
func (p *Places[L]) Limit() int { return p.limit }

// Len returns how many links are open.
func (p *Places[L]) Len() int {
	p.mu.Lock()
	defer p.mu.Unlock()
	return len(p.open)
}

// Room returns nil when another link would be admitted now, and otherwise why not.
func (p *Places[L]) Room() error {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.room()
}

func (p *Places[L]) room() error {
	switch {
	case p.shut:
		return ErrShuttingDown
	case len(p.open) >= p.limit || len(p.backlog) >= p.limit:
		return ErrFull
	}
	return nil
}

// Take makes a link and queues it for Accept, if there is room.
func (p *Places[L]) Take(newLink func() L) (link L, err error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if err := p.room(); err != nil {
		return link, err
	}
	link = newLink()
	p.open[link] = struct{}{}
	p.backlog <- link
	return link, nil
}

// Free gives up the place of a link that has ended.
func (p *Places[L]) Free(link L) {
	p.mu.Lock()
	defer p.mu.Unlock()
	delete(p.open, link)
}

// Accept implements engine.Listener.
func (p *Places[L]) Accept() engine.Link {
	select {
	case link := <-p.backlog:
		return link
	default:
		return nil
	}
}

// Shut admits no more links, and returns those that are open.
func (p *Places[L]) Shut() []L {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.shut = true
	return slices.Collect(maps.Keys(p.open))
}
