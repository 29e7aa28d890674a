package transport

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"maps"
	"net"
	"slices"
	"sync"

	"github.com/repwright/repwright/engine"
)

// MaxClients returns how many links a listener holds at once: the option, or else the default.
func MaxClients(option int) int { return cmp.Or(max(option, 0), 1024) }

// HasCertificate reports whether a listener could answer a TLS handshake with this configuration.
func HasCertificate(config *tls.Config) bool {
	return config != nil && (len(config.Certificates) > 0 || config.GetCertificate != nil || config.GetConfigForClient != nil)
}

// ErrFull refuses a client when a listener has no room.
var ErrFull = errors.New("the server is full")

// ErrShuttingDown refuses a client when a listener has been closed.
var ErrShuttingDown = errors.New("the server is shutting down")

// A Roster holds a listener's links: those that are open, and those that wait for Accept.
type Roster struct {
	limit   int
	backlog chan *Link

	mu     sync.Mutex
	open   map[*Link]struct{}
	closed bool
}

// NewRoster returns a roster for at most MaxClients(limit) links.
func NewRoster(limit int) *Roster {
	limit = MaxClients(limit)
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
		return ErrShuttingDown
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
