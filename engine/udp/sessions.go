package udp

import (
	"errors"
	"io"
	"net"
	"net/netip"
	"sync"
	"time"

	"github.com/repwright/repwright/engine/internal/transport"
	"github.com/repwright/repwright/engine/internal/transport/hub"
	"github.com/repwright/repwright/engine/internal/transport/socket"
)

// maxEnded bounds how many ended sessions are remembered. Past it, the guard against a late copy of their
// request is given up.
const maxEnded = 4096

var errReplaced = errors.New("the peer connected again from the same address")

// sessions is a listener's protocol, with no socket or clock.
type sessions struct {
	roster  *hub.Roster
	mint    *mint
	timeout time.Duration
	byPeer  map[netip.AddrPort]*session
	byID    map[sessionID]*session // of two with the same id, only the first, so only that one can move
	reply   []byte
}

// A session outlives its link until its cookie expires, so that a late copy of its request opens nothing.
type session struct {
	id            sessionID
	opening       cookie // the one that opened it, which the client shows again to move
	issued, heard moment // of its newest cookie, and its newest packet
	link          *hub.Link
	roster        *hub.Roster

	mu     sync.Mutex // guards the rest, which the game's goroutines use too
	route  socket.Route
	buffer []byte
}

func newSessions(roster *hub.Roster, timeout time.Duration) *sessions {
	return &sessions{
		roster: roster, mint: newMint(), timeout: timeout,
		byPeer: map[netip.AddrPort]*session{}, byID: map[sessionID]*session{},
	}
}

// Handle implements hub.Protocol.
func (all *sessions) Handle(d socket.Datagram, now moment) {
	f, ok := parseFrame(d.Data)
	if !ok {
		return
	}
	s := all.byPeer[d.Peer]
	known := s != nil && s.id == f.session && s.link.Open()
	switch f.kind {
	case kindRequest, kindMove:
		all.answer(f, d.Route, now)
	case kindData:
		if known {
			s.heard = now
			s.link.Deliver(f.body)
		} else if all.movable(f.session) != nil {
			all.send(frame{kindMoved, f.session, nil}, d.Route)
		}
	case kindGoodbye:
		if known {
			s.link.End(io.EOF)
		}
	case kindChallenge, kindAccept, kindFull, kindMoved: // only a server sends these
	}
}

func (all *sessions) send(f frame, route socket.Route) {
	all.reply = f.appendTo(all.reply[:0])
	all.roster.Send(all.reply, route)
}

// movable returns the open session with that id, or nil.
func (all *sessions) movable(id sessionID) *session {
	s := all.byID[id]
	if s == nil || !s.link.Open() {
		return nil
	}
	return s
}

// answer has the sender of a request or a move prove its address, and then grants what it asks.
func (all *sessions) answer(f frame, route socket.Route, now moment) {
	id, proof := f.session, cookie(f.body[len(f.body)-cookieSize:])
	if !all.mint.valid(proof, route.Peer, id, now) {
		fresh := all.mint.issue(route.Peer, id, now)
		all.send(frame{kindChallenge, id, fresh[:]}, route)
		return
	}
	if f.kind == kindMove {
		all.move(id, cookie(f.body), proof, route, now)
		return
	}
	old := all.byPeer[route.Peer]
	if old != nil && (old.id == id || proof.issued() <= old.issued) {
		// A repeat, because the accept was lost, or else a late copy from a session that is over.
		if old.id == id && old.link.Open() {
			all.send(frame{kindAccept, id, nil}, route)
		}
		return
	}
	all.vacate(route.Peer)
	s := &session{id: id, opening: proof, issued: proof.issued(), heard: now, roster: all.roster, route: route}
	var err error
	s.link, err = all.roster.Admit(s)
	if err != nil {
		all.send(frame{kindFull, id, nil}, route)
		return
	}
	all.byPeer[route.Peer] = s
	if all.movable(id) == nil {
		all.byID[id] = s
	}
	all.send(frame{kindAccept, id, nil}, route)
}

// move gives a session the address that its client has just proved.
func (all *sessions) move(id sessionID, opening, proof cookie, route socket.Route, now moment) {
	s := all.movable(id)
	if s == nil || !s.opening.equal(opening) || proof.issued() <= s.issued {
		return
	}
	all.byPeer[s.route.Peer] = &session{id: id, issued: s.issued} // an ended one, against late copies
	all.vacate(route.Peer)
	all.byPeer[route.Peer] = s
	s.issued, s.heard = proof.issued(), now
	s.mu.Lock()
	defer s.mu.Unlock()
	s.route = route
}

// vacate ends the session at an address that now belongs to another.
func (all *sessions) vacate(peer netip.AddrPort) {
	old := all.byPeer[peer]
	if old != nil && old.link.Open() {
		old.link.End(errReplaced)
	}
}

// Sweep ends the sessions that have gone silent, and forgets those that are over.
func (all *sessions) Sweep(now moment) {
	ended := 0
	for peer, s := range all.byPeer {
		if s.link.Open() && now-s.heard > all.timeout {
			s.link.End(transport.ErrTimeout)
		}
		if s.link.Open() {
			continue
		}
		s.link = nil
		ended++
		if ended > maxEnded || now-s.issued > cookieLife {
			delete(all.byPeer, peer)
		}
	}
	for id, s := range all.byID {
		if !s.link.Open() {
			delete(all.byID, id)
		}
	}
}

// Write implements hub.Session.
func (s *session) Write(packet []byte) { s.send(kindData, packet) }

// Goodbye implements hub.Session.
func (s *session) Goodbye() {
	for range goodbyes {
		s.send(kindGoodbye, nil)
	}
}

// RemoteAddr implements hub.Session.
func (s *session) RemoteAddr() net.Addr {
	s.mu.Lock()
	defer s.mu.Unlock()
	return net.UDPAddrFromAddrPort(s.route.Peer)
}

func (s *session) send(k kind, body []byte) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.buffer = frame{k, s.id, body}.appendTo(s.buffer[:0])
	s.roster.Send(s.buffer, s.route)
}
