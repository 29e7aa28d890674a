package rooms

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/engine/internal/wire"
)

// This package's packets share a link with the engine's, none of which begins with marker. After it come a
// kind, a room's name behind a byte with its length, and a body. docs/wire-rooms.md is the specification.
const marker = 0xff

type kind byte

const (
	kindJoin kind = iota + 1
	kindResume
	kindAdmit
	kindResumed
	kindRedirect
)

// answers reports whether a message of this kind is an answer to that one.
func (k kind) answers(question kind) bool {
	if question == kindResume {
		return k == kindResumed
	}
	return k == kindAdmit || k == kindRedirect
}

// MaxNameBytes is the length of the longest room name.
const MaxNameBytes = 64

// Sizes in bytes.
const (
	maxAddress = 1024
	idSize     = 16
	keySize    = 32
	proofSize  = idSize + 8 + sha256.Size
	admitSize  = 4 + idSize + keySize // before the address
)

type message struct {
	kind kind
	room string
	body []byte
}

func isMessage(packet []byte) bool { return len(packet) > 0 && packet[0] == marker }

func (m message) packet() []byte {
	return slices.Concat([]byte{marker, byte(m.kind), byte(len(m.room))}, []byte(m.room), m.body)
}

// parseMessage accepts only a known kind with a body of the right size. It copies what it returns.
func parseMessage(packet []byte) (m message, ok bool) {
	if len(packet) < 3 || !isMessage(packet) || len(packet) < 3+int(packet[2]) {
		return m, false
	}
	nameEnd := 3 + int(packet[2])
	m = message{kind(packet[1]), string(packet[3:nameEnd]), slices.Clone(packet[nameEnd:])}
	switch m.kind {
	case kindJoin:
		ok = len(m.body) <= wire.MaxToken
	case kindResume:
		ok = len(m.body) == proofSize
	case kindAdmit:
		ok = len(m.body) >= admitSize && isAddress(string(m.body[admitSize:]))
	case kindResumed:
		ok = len(m.body) == 0
	case kindRedirect:
		ok = len(m.body) > 0 && isAddress(string(m.body))
	}
	return m, ok && (m.room == "" || CheckName(m.room) == nil)
}

// CheckName returns an error unless a room's name is 1 to MaxNameBytes bytes of UTF-8 with no control characters.
func CheckName(name string) error {
	if name == "" || len(name) > MaxNameBytes || !isPrintable(name) {
		return fmt.Errorf("%.80q is not a room's name, which is 1 to %d bytes of text", name, MaxNameBytes)
	}
	return nil
}

func isAddress(text string) bool { return len(text) <= maxAddress && isPrintable(text) }

func isPrintable(text string) bool {
	return utf8.ValidString(text) && !strings.ContainsFunc(text, unicode.IsControl)
}

type sessionID [idSize]byte

// A ticket lets a client resume. Its key crosses the network once, and each proof counts higher than the
// last, so a recorded proof is of no use.
type ticket struct {
	grace time.Duration
	id    sessionID
	key   [keySize]byte
	count uint64 // of the newest proof
	// server is where to resume. It is empty outside a fleet, where the address that was dialed will do.
	server string
}

func (t *ticket) admitBody() []byte {
	grace := uint32(min(t.grace.Milliseconds(), math.MaxUint32))
	return slices.Concat(binary.LittleEndian.AppendUint32(nil, grace), t.id[:], t.key[:], []byte(t.server))
}

func readTicket(admitBody []byte) ticket {
	return ticket{
		grace:  time.Duration(binary.LittleEndian.Uint32(admitBody)) * time.Millisecond,
		id:     sessionID(admitBody[4:]),
		key:    [keySize]byte(admitBody[4+idSize:]),
		server: string(admitBody[admitSize:]),
	}
}

func (t *ticket) proof(count uint64) []byte {
	signed := binary.LittleEndian.AppendUint64(slices.Clone(t.id[:]), count)
	mac := hmac.New(sha256.New, t.key[:])
	mac.Write(signed)
	return mac.Sum(signed)
}

// nextProof returns the body of a new resume.
func (t *ticket) nextProof() []byte {
	t.count++
	return t.proof(t.count)
}

// redeem reports whether a proof is authentic and new, and then uses it up.
func (t *ticket) redeem(proof []byte) bool {
	count := binary.LittleEndian.Uint64(proof[idSize:])
	if count <= t.count || !hmac.Equal(proof, t.proof(count)) {
		return false
	}
	t.count = count
	return true
}

// lastWords is how often the last packet on a link is sent, since nothing acknowledges it.
const lastWords = 3

func sendAndClose(link engine.Link, packet []byte) {
	for range lastWords {
		link.Send(packet)
	}
	_ = link.Close() // there is nothing left to lose
}

func refuse(link engine.Link, end *wire.End) { sendAndClose(link, wire.Goodbye(end)) }

// goodbyeIn returns what a packet says, if it is the engine's goodbye.
func goodbyeIn(packet []byte) *wire.End {
	if len(packet) == 0 || packet[0] != wire.KindGoodbye {
		return nil
	}
	return wire.ParseGoodbye(packet)
}

func refusal(format string, args ...any) *wire.End { return wire.Ended(wire.Refused, format, args...) }

func asError(end *wire.End) error {
	return &engine.DisconnectError{Reason: engine.DisconnectReason(end.Reason), Detail: end.Detail}
}
