package netcode

import (
	"io"
	"net"
	"sync/atomic"
	"time"

	"github.com/repwright/repwright/engine/internal/transport"
	"github.com/repwright/repwright/engine/internal/transport/hub"
	"github.com/repwright/repwright/engine/internal/transport/socket"
)

const (
	// resendAfter is how long a step of the handshake waits for its answer.
	resendAfter = 100 * time.Millisecond
	// keepAliveAfter is how long a side may send nothing. The engine speaks more often than this, so a running
	// game sends no keep-alives.
	keepAliveAfter = 300 * time.Millisecond
)

// A session is one connected client, on the server.
type session struct {
	peer    Peer
	index   int
	welcome []byte // the body of its keep-alives
	timeout time.Duration
	link    *hub.Link
	in      opener
	out     sealer
	// confirmed is set once the client is known to have seen a keep-alive. Until then it discards payloads.
	confirmed atomic.Bool

	heard   hub.Moment
	spoke   hub.Moment // when a sweep last found that something had been sent
	written uint64     // packets, as of then
}

func (s *server) newSession(token *private, route socket.Route, now hub.Moment) *session {
	index := s.freeSlot()
	return &session{
		peer: Peer{route.Peer, token.clientID, token.userData}, index: index, timeout: token.timeout(), heard: now, spoke: now,
		welcome: order.AppendUint32(order.AppendUint32(nil, uint32(index)), uint32(s.roster.Limit())),
		in:      opener{cipher: newPacketCipher(token.toServer, s.protocolID)},
		out: sealer{
			cipher: newPacketCipher(token.toClient, s.protocolID),
			send:   func(datagram []byte) { s.roster.Send(datagram, route) },
		},
	}
}

// open reports that there is a session, and that it has not ended.
func (s *session) open() bool { return s != nil && s.link.Open() }

func (s *session) receive(p sealed, now hub.Moment) {
	body, ok := s.in.open(p)
	if !ok {
		return
	}
	if p.kind == kindDisconnect {
		s.link.End(io.EOF)
		return
	}
	s.heard = now
	s.confirmed.Store(true)
	if p.kind == kindPayload {
		s.link.Deliver(body)
	}
}

// keepTime ends a session whose client is silent, and keeps the client from ending one whose game is.
func (s *session) keepTime(now hub.Moment) {
	pause := keepAliveAfter
	if !s.confirmed.Load() {
		pause = resendAfter
	}
	switch {
	case now-s.heard > s.timeout:
		s.link.End(transport.ErrTimeout)
		return
	case s.out.count() != s.written:
	case now-s.spoke >= pause:
		s.keepAlive()
	default:
		return
	}
	s.spoke, s.written = now, s.out.count()
}

func (s *session) keepAlive() { s.out.write(kindKeepAlive, s.welcome) }

// Write implements hub.Session.
func (s *session) Write(packet []byte) {
	if !s.confirmed.Load() {
		s.keepAlive()
	}
	s.out.write(kindPayload, packet)
}

// Goodbye implements hub.Session.
func (s *session) Goodbye() { s.out.disconnect() }

// RemoteAddr implements hub.Session.
func (s *session) RemoteAddr() net.Addr { return &s.peer }
