package netcode

import (
	"maps"
	"net/netip"
	"slices"
	"time"

	"golang.org/x/crypto/chacha20poly1305"

	"github.com/repwright/repwright/engine/internal/transport/hub"
	"github.com/repwright/repwright/engine/internal/transport/socket"
)

// The server's side of the handshake:
//
//	request (1,078 bytes)  ──>
//	                       <──  challenge (333), or denied (25)
//	response (326)         ──>
//	                       <──  keep-alive (26), or denied
//
// Only a valid token gets an answer or any memory, and every answer is shorter than what it answers.
const (
	// maxUses bounds the tokens that are remembered until they expire. Past it, new tokens are ignored.
	maxUses = 1 << 18
	// spareApplicants is how many more handshakes may be under way than the listener has places.
	spareApplicants = 4096
	// applicantLife is the longest that a handshake may pause, whatever the token's timeout.
	applicantLife = 15 * time.Second
)

// A tokenTag tells tokens apart.
type tokenTag [tagSize]byte

// A tokenUse ties a token to the first address that showed it, and to one session.
type tokenUse struct {
	peer    netip.AddrPort
	expires uint64 // Unix time
	spent   bool
}

// An applicant has been challenged.
type applicant struct {
	private
	tag     tokenTag
	expires hub.Moment
}

func (s *server) request(d socket.Datagram, now hub.Moment) {
	header, rest := d.Data[1:1+requestHeaderSize], d.Data[1+requestHeaderSize:]
	nonce, box := rest[:chacha20poly1305.NonceSizeX], rest[chacha20poly1305.NonceSizeX:]
	protocolID, expires := order.Uint64(header[len(version):]), order.Uint64(header[len(version)+8:])
	if string(header[:len(version)]) != version || protocolID != s.protocolID || expires <= s.unixTime() {
		return
	}
	tag := tokenTag(box[len(box)-tagSize:])
	use, used := s.uses[tag]
	if used && (use.spent || use.peer != d.Peer) || !used && len(s.uses) >= maxUses || s.byPeer[d.Peer].open() {
		return
	}
	plaintext, err := s.tokens.Open(box[:0], nonce, box, header)
	if err != nil {
		return
	}
	token, err := readPrivate(plaintext)
	if err != nil || !s.isNamed(token.servers, d.Local) || s.byClientID[token.clientID].open() {
		return
	}
	s.uses[tag] = tokenUse{peer: d.Peer, expires: expires}
	if s.roster.Len() >= s.roster.Limit() {
		s.sendEarly(kindDenied, nil, token.toClient, d.Route)
		return
	}
	if s.pending[d.Peer] == nil && len(s.pending) >= s.roster.Limit()+spareApplicants {
		return
	}
	s.pending[d.Peer] = &applicant{token, tag, now + min(token.timeout(), applicantLife)}
	s.sendEarly(kindChallenge, s.challenge(&token), token.toClient, d.Route)
}

func (s *server) unixTime() uint64 { return uint64(s.wallClock().Unix()) }

// isNamed reports whether one of a token's servers is this one, which was reached at local if that is known.
func (s *server) isNamed(servers []netip.AddrPort, local netip.Addr) bool {
	if !local.IsValid() {
		local = s.bound.Addr()
	}
	return slices.ContainsFunc(servers, func(server netip.AddrPort) bool {
		if len(s.public) > 0 {
			return slices.Contains(s.public, server)
		}
		return server.Port() == s.bound.Port() && (server.Addr() == local || local.IsUnspecified())
	})
}

// challenge returns the body of a challenge packet, which the client's response repeats.
func (s *server) challenge(token *private) []byte {
	sequence := s.nextChallenge
	s.nextChallenge++
	plaintext := padded(append(order.AppendUint64(nil, token.clientID), token.userData[:]...), challengeSize-tagSize)
	return s.challenges.Seal(order.AppendUint64(nil, sequence), new(nonce).of(sequence), plaintext, nil)
}

// answers reports whether the body of a response is a challenge that was made for this applicant.
func (s *server) answers(body []byte, a *applicant) bool {
	plaintext, err := s.challenges.Open(nil, new(nonce).of(order.Uint64(body)), body[8:], nil)
	return err == nil && order.Uint64(plaintext) == a.clientID
}

func (s *server) sendEarly(k kind, body []byte, key Key, route socket.Route) {
	cipher := newPacketCipher(key, s.protocolID)
	s.buffer = cipher.seal(s.buffer, k, s.nextEarly, body)
	s.nextEarly++
	s.roster.Send(s.buffer, route)
}

func (s *server) response(p sealed, route socket.Route, now hub.Moment) {
	a := s.pending[route.Peer]
	if a == nil {
		return
	}
	fromClient := newPacketCipher(a.toServer, s.protocolID)
	body, ok := fromClient.open(p)
	if !ok || !s.answers(body, a) || s.byClientID[a.clientID].open() {
		return
	}
	session := s.newSession(&a.private, route, now)
	var err error
	session.link, err = s.roster.Admit(session)
	if err != nil {
		s.sendEarly(kindDenied, nil, a.toClient, route)
		return
	}
	delete(s.pending, route.Peer)
	use := s.uses[a.tag]
	use.spent = true
	s.uses[a.tag] = use
	s.slots[session.index], s.byPeer[route.Peer], s.byClientID[a.clientID] = session, session, session
	session.keepAlive()
}

// purge forgets the tokens that have expired, and the handshakes that were given up.
func (s *server) purge(now hub.Moment) {
	unixTime := s.unixTime()
	maps.DeleteFunc(s.uses, func(_ tokenTag, use tokenUse) bool { return use.expires <= unixTime })
	maps.DeleteFunc(s.pending, func(_ netip.AddrPort, a *applicant) bool { return now > a.expires })
}
