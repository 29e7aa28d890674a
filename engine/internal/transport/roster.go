package transport

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"net"
	"slices"
	"sync"

	"github.com/repwright/repwright/engine"
)

// DefaultMaxClients is how many links a listener holds unless told otherwise.
const DefaultMaxClients = 1024

// ErrFull refuses a client when a listener has no room.
var ErrFull = errors.New("the server is full")

// A Roster holds a listener's links: those that are open, and those that wait for Accept.
type Roster struct {
	limit   int
	backlog chan *Link

	mu     sync.Mutex
	open   map[*Link]struct{}
	closed bool
}

// NewRoster returns a roster for at most limit links, or DefaultMaxClients when limit is not positive.
func NewRoster(limit int) *Roster {
	limit = cmp.Or(max(limit, 0), DefaultMaxClients)
	return &Roster{limit: limit, backlog: make(chan *Link, limit), open: map[*Link]struct{}{}}
}

// Room returns nil when another link would be admitted now, and otherwise why not.
func (r *Roster) Room() error {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.room()
}

func (r *Roster) room() error {
	switch {
	case r.closed:
		return errors.New("the server is shutting down")
	case len(r.open) >= r.limit || len(r.backlog) >= r.limit:
		return ErrFull
	}
	return nil
}

// Admit starts a link and queues it for Accept, if there is room. Its place is free again when it ends.
func (r *Roster) Admit(remote net.Addr, carrier Carrier) (*Link, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if err := r.room(); err != nil {
		return nil, err
	}
	link := NewLink(remote, carrier)
	r.open[link] = struct{}{}
	r.backlog <- link
	context.AfterFunc(link.ctx, func() { r.remove(link) })
	return link, nil
}

// Evict ends a link, and frees its place before it returns.
func (r *Roster) Evict(link *Link, cause error) {
	link.End(cause)
	r.remove(link)
}

func (r *Roster) remove(link *Link) {
	r.mu.Lock()
	defer r.mu.Unlock()
	delete(r.open, link)
}

// Accept implements engine.Listener.
func (r *Roster) Accept() engine.Link {
	select {
	case link := <-r.backlog:
		return link
	default:
		return nil
	}
}

// Close admits no more links, closes the open ones, and waits a bounded time for their goodbyes to leave.
func (r *Roster) Close() {
	r.mu.Lock()
	r.closed = true
	links := slices.Collect(maps.Keys(r.open))
	r.mu.Unlock()
	closeAll(links)
}
