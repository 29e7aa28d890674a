package hub

import (
	"maps"
	"net"
	"slices"
	"sync"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/engine/internal/transport"
	"github.com/repwright/repwright/engine/internal/transport/socket"
)

// A Roster holds a hub's links and the datagrams on their way out. It has no socket or clock, so a protocol
// can be tested on a roster alone.
type Roster struct {
	limit   int
	backlog chan *Link
	outbox  outbox

	mu     sync.Mutex
	open   map[*Link]struct{}
	closed bool
}

// NewRoster returns a roster for at most transport.MaxClients(limit) links, which sends through write.
func NewRoster(limit int, write func([]socket.Datagram)) *Roster {
	limit = transport.MaxClients(limit)
	return &Roster{limit: limit, backlog: make(chan *Link, limit), outbox: outbox{write: write}, open: map[*Link]struct{}{}}
}

// Limit returns the most links that are open at once.
func (r *Roster) Limit() int { return r.limit }

// Len returns how many links are open.
func (r *Roster) Len() int {
	r.mu.Lock()
	defer r.mu.Unlock()
	return len(r.open)
}

// Send queues a copy of a datagram.
func (r *Roster) Send(data []byte, route socket.Route) { r.outbox.add(data, route) }

// Admit opens a link and queues it for Accept, if there is room. Its place is free again when it ends.
func (r *Roster) Admit(session Session) (*Link, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	switch {
	case r.closed:
		return nil, transport.ErrShuttingDown
	case len(r.open) >= r.limit || len(r.backlog) >= r.limit:
		return nil, transport.ErrFull
	}
	link := &Link{roster: r, session: session, in: transport.NewQueue()}
	r.open[link] = struct{}{}
	r.backlog <- link
	return link, nil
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

// Close admits no more links, says goodbye on the open ones, and sends all that waits.
func (r *Roster) Close() {
	r.mu.Lock()
	r.closed = true
	links := slices.Collect(maps.Keys(r.open))
	r.mu.Unlock()
	for _, link := range links {
		link.Close()
	}
	r.outbox.close()
}

// A Session is a protocol's side of a link. Its methods are called from the game's goroutines, while the
// protocol may be handling a datagram.
type Session interface {
	// Write frames one packet, and gives it to the roster's Send.
	Write(packet []byte)
	// Goodbye tells the peer that the link has ended.
	Goodbye()
	// RemoteAddr returns the peer's address.
	RemoteAddr() net.Addr
}
