package hub

import (
	"net"
	"sync/atomic"

	"github.com/repwright/repwright/engine/internal/transport"
)

// A Link is an engine.NetworkLink to one of a hub's peers.
type Link struct {
	roster  *Roster
	session Session
	in      *transport.Queue
	ended   atomic.Bool
}

// Send implements engine.Link.
func (l *Link) Send(packet []byte) {
	if l.Open() && transport.Fits(packet) {
		l.session.Write(packet)
	}
}

// Receive implements engine.Link.
func (l *Link) Receive() ([]byte, error) { return l.in.Pop() }

// Close implements engine.Link. The goodbye follows what was sent.
func (l *Link) Close() error {
	if l.Open() {
		l.session.Goodbye()
		l.End(transport.ErrClosed)
	}
	return nil
}

// RemoteAddr implements engine.NetworkLink.
func (l *Link) RemoteAddr() net.Addr { return l.session.RemoteAddr() }

// Open reports that the link has not ended. A nil link has.
func (l *Link) Open() bool { return l != nil && !l.ended.Load() }

// Deliver hands the engine a copy of a packet that has arrived.
func (l *Link) Deliver(packet []byte) { l.in.Push(packet) }

// End stops the link without a goodbye, and frees its place. The engine reads what was delivered, and then
// the cause.
func (l *Link) End(cause error) {
	l.ended.Store(true)
	l.roster.Free(l)
	l.in.End(cause)
}
