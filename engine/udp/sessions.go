package udp

import (
	"errors"
	"io"
	"net"
	"net/netip"
	"time"

	"github.com/repwright/repwright/engine/internal/transport"
)

// maxEnded bounds how many ended sessions are remembered. Past it, the guard against a late copy of their
// request is given up.
const maxEnded = 4096

var errReplaced = errors.New("the peer connected again from the same address")

// sessions is a listener's protocol, with no socket or clock. One goroutine drives it.
type sessions struct {
	roster  *transport.Roster
	mint    *mint
	timeout time.Duration
	send    func(datagram []byte, to netip.AddrPort) // called from the links' goroutines too
	byPeer  map[netip.AddrPort]*session
	reply   []byte
}

// A session outlives its link until its cookie expires, so that a late copy of its request opens nothing.
type session struct {
	id            sessionID
	issued, heard moment
	link          *transport.Link
}

func (s *session) open() bool { return s.link != nil && s.link.Context().Err() == nil }

func newSessions(o Options, send func([]byte, netip.AddrPort)) *sessions {
	return &sessions{
		roster:  transport.NewRoster(o.MaxClients),
		mint:    newMint(),
		timeout: transport.Timeout(o.Timeout),
		send:    send,
		byPeer:  map[netip.AddrPort]*session{},
	}
}

// handle takes one datagram from anyone.
func (all *sessions) handle(datagram []byte, peer netip.AddrPort, now moment) {
	f, ok := parseFrame(datagram)
	if !ok {
		return
	}
	if f.kind == kindRequest {
		if answer, ok := all.answer(f, peer, now); ok {
			all.reply = answer.appendTo(all.reply[:0])
			all.send(all.reply, peer)
		}
		return
	}
	s := all.byPeer[peer]
	if s == nil || s.id != f.session || !s.open() {
		return
	}
	switch f.kind {
	case kindData:
		s.heard = now
		s.link.Deliver(f.body)
	case kindGoodbye:
		all.roster.Evict(s.link, io.EOF)
	}
}

func (all *sessions) answer(request frame, peer netip.AddrPort, now moment) (frame, bool) {
	id, proof := request.session, cookie(request.body[len(magic):])
	if !all.mint.valid(proof, peer, id, now) {
		fresh := all.mint.issue(peer, id, now)
		return frame{kindChallenge, id, fresh[:]}, true
	}
	if old := all.byPeer[peer]; old != nil {
		if old.id == id || proof.issued() <= old.issued {
			// A repeat, because the accept was lost, or else a late copy from a session that is over.
			return frame{kindAccept, id, nil}, old.id == id && old.open()
		}
		if old.open() {
			all.roster.Evict(old.link, errReplaced)
		}
	}
	out := &carrier{session: id, send: func(datagram []byte) { all.send(datagram, peer) }}
	link, err := all.roster.Admit(net.UDPAddrFromAddrPort(peer), out)
	if err != nil {
		return frame{kindFull, id, nil}, errors.Is(err, ErrFull)
	}
	all.byPeer[peer] = &session{id: id, issued: proof.issued(), heard: now, link: link}
	return frame{kindAccept, id, nil}, true
}

// sweep ends the sessions that have gone silent, and forgets those that are over.
func (all *sessions) sweep(now moment) {
	ended := 0
	for peer, s := range all.byPeer {
		if s.open() && now-s.heard > all.timeout {
			all.roster.Evict(s.link, transport.ErrTimeout)
		}
		if s.open() {
			continue
		}
		s.link = nil
		if ended++; ended > maxEnded || now-s.issued > cookieLife {
			delete(all.byPeer, peer)
		}
	}
}
