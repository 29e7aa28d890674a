package udp

import (
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/binary"
	"hash"
	"net/netip"
	"time"
)

// A cookie proves that a peer receives at its address, with nothing remembered by the listener. It is the
// moment of issue (8 bytes), then the first 16 bytes of an HMAC-SHA256 of that moment, the address and the
// session id.
type cookie [cookieSize]byte

const (
	stampSize  = 8
	cookieSize = stampSize + 16
	cookieLife = 10 * time.Second
)

// A moment is the time since a listener started.
type moment = time.Duration

func (c cookie) issued() moment { return moment(binary.BigEndian.Uint64(c[:])) }

// equal takes the same time wherever the cookies differ.
func (c cookie) equal(other cookie) bool { return hmac.Equal(c[:], other[:]) }

// A mint issues and checks the cookies of one listener, under a key that never leaves it.
type mint struct {
	mac  hash.Hash
	last moment
}

func newMint() *mint {
	key := make([]byte, sha256.Size)
	rand.Read(key)
	return &mint{mac: hmac.New(sha256.New, key)}
}

// issue never stamps two cookies alike, even on a coarse clock, so that the newer of two can be told.
func (m *mint) issue(peer netip.AddrPort, session sessionID, now moment) cookie {
	m.last = max(m.last+1, now)
	return m.sign(peer, session, m.last)
}

func (m *mint) valid(c cookie, peer netip.AddrPort, session sessionID, now moment) bool {
	return c.equal(m.sign(peer, session, c.issued())) && now-c.issued() <= cookieLife
}

func (m *mint) sign(peer netip.AddrPort, session sessionID, issued moment) (c cookie) {
	binary.BigEndian.PutUint64(c[:], uint64(issued))
	message := append(make([]byte, 0, 64), c[:stampSize]...)
	message = binary.BigEndian.AppendUint32(message, uint32(session))
	m.mac.Reset()
	m.mac.Write(peer.AppendTo(message))
	copy(c[stampSize:], m.mac.Sum(message[:0]))
	return c
}
