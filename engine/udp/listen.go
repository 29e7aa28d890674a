package udp

import (
	"net"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/engine/internal/transport"
	"github.com/repwright/repwright/engine/internal/transport/hub"
	"github.com/repwright/repwright/engine/internal/transport/socket"
)

// A Listener is an [engine.BatchListener] on one UDP socket. Its links are [engine.NetworkLink]s.
type Listener struct {
	hub   *hub.Hub
	batch bool
}

// Listen opens a socket at addr, such as "127.0.0.1:7777". Port 0 picks a free one.
func Listen(addr string, o Options) (*Listener, error) {
	s, err := socket.Listen(addr, transport.MaxClients(o.MaxClients), o.Logger)
	if err != nil {
		return nil, err
	}
	h := hub.New(s, o.MaxClients)
	h.Start(newSessions(h.Roster, transport.Timeout(o.Timeout)))
	return &Listener{h, o.Batch}, nil
}

// Addr returns the address that the listener is bound to.
func (l *Listener) Addr() net.Addr { return l.hub.Addr() }

// Accept returns a link that has opened, or nil. It does not block.
func (l *Listener) Accept() engine.Link { return l.hub.Accept() }

// Poll reads the datagrams that have arrived. Without Options.Batch it has nothing to do.
func (l *Listener) Poll() {
	if l.batch {
		l.hub.Poll()
	}
}

// Flush sends the packets that the links were given since Poll.
func (l *Listener) Flush() { l.hub.Flush() }

// Close sends what is queued on each link, says goodbye, and closes the socket.
func (l *Listener) Close() error { return l.hub.Close() }
