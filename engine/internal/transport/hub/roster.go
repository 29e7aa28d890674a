package hub

import (
	"net"

	"github.com/repwright/repwright/engine/internal/transport"
	"github.com/repwright/repwright/engine/internal/transport/socket"
)

// A Roster holds a hub's links and the datagrams on their way out. It has no socket or clock, so a protocol
// can be tested on a roster alone.
type Roster struct {
	*transport.Places[*Link]
	outbox outbox
}

// NewRoster returns a roster for at most transport.MaxClients(limit) links, which sends through write.
func NewRoster(limit int, write func([]socket.Datagram)) *Roster {
	return &Roster{Places: transport.NewPlaces[*Link](limit), outbox: outbox{write: write}}
}

// Send queues a copy of a datagram.
func (r *Roster) Send(data []byte, route socket.Route) { r.outbox.add(data, route) }

// Admit opens a link and queues it for Accept, if there is room. Its place is free again when it ends.
func (r *Roster) Admit(session Session) (*Link, error) {
	return r.Take(func() *Link { return &Link{roster: r, session: session, in: transport.NewQueue()} })
}

// Close admits no more links, says goodbye on the open ones, and sends all that waits.
func (r *Roster) Close() {
	for _, link := range r.Shut() {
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
