package netcode

import (
	"crypto/cipher"
	"net/netip"
	"time"

	"github.com/repwright/repwright/engine/internal/transport/hub"
	"github.com/repwright/repwright/engine/internal/transport/socket"
)

// A server is a listener's protocol, with no socket.
type server struct {
	roster     *hub.Roster
	protocolID uint64
	tokens     cipher.AEAD
	bound      netip.AddrPort
	public     []netip.AddrPort // empty when the address that a datagram came to is the public one
	wallClock  func() time.Time // tokens expire by it

	challenges    cipher.AEAD
	nextChallenge uint64
	// nextEarly numbers challenge and denied packets. They are sealed under the key of a session that will
	// count from 0, so they count from 2^63. A random offset keeps them apart from those of a restarted
	// server, or of another that the token names.
	nextEarly uint64
	buffer    []byte

	uses      map[tokenTag]tokenUse
	pending   map[netip.AddrPort]*applicant
	nextPurge hub.Moment

	slots      []*session // by client index; nil for a free one
	byPeer     map[netip.AddrPort]*session
	byClientID map[uint64]*session
}

func newServer(roster *hub.Roster, key Key, protocolID uint64, bound netip.AddrPort, public []netip.AddrPort) *server {
	challengeKey := NewKey()
	return &server{
		roster: roster, protocolID: protocolID, tokens: key.forTokens(), bound: bound, public: public, wallClock: time.Now,
		challenges: challengeKey.forPackets(), nextEarly: 1<<63 + randomUint64()>>2,
		uses: map[tokenTag]tokenUse{}, pending: map[netip.AddrPort]*applicant{},
		byPeer: map[netip.AddrPort]*session{}, byClientID: map[uint64]*session{},
	}
}

// Handle implements hub.Protocol.
func (s *server) Handle(d socket.Datagram, now hub.Moment) {
	if len(d.Data) == requestSize && kind(d.Data[0]) == kindRequest {
		s.request(d, now)
		return
	}
	p, ok := parseSealed(d.Data)
	if !ok {
		return
	}
	switch p.kind {
	case kindResponse:
		s.response(p, d.Route, now)
	case kindKeepAlive, kindPayload, kindDisconnect:
		session := s.byPeer[d.Peer]
		if session.open() {
			session.receive(p, now)
		}
	case kindRequest, kindDenied, kindChallenge: // a client seals none of these
	}
}

// Sweep implements hub.Protocol.
func (s *server) Sweep(now hub.Moment) {
	for _, session := range s.slots {
		if session.open() {
			session.keepTime(now)
		} else if session != nil {
			s.forget(session)
		}
	}
	if now >= s.nextPurge {
		s.nextPurge = now + time.Second
		s.purge(now)
	}
}

// freeSlot returns a client index that no open session has.
func (s *server) freeSlot() int {
	for index, session := range s.slots {
		if session.open() {
			continue
		}
		if session != nil {
			s.forget(session)
		}
		return index
	}
	s.slots = append(s.slots, nil)
	return len(s.slots) - 1
}

// forget drops a session that has ended. A newer one may have its address or its client id.
func (s *server) forget(ended *session) {
	s.slots[ended.index] = nil
	if s.byPeer[ended.peer.Addr] == ended {
		delete(s.byPeer, ended.peer.Addr)
	}
	if s.byClientID[ended.peer.ClientID] == ended {
		delete(s.byClientID, ended.peer.ClientID)
	}
}
