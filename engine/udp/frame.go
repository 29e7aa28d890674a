package udp

import (
	"encoding/binary"

	"github.com/repwright/repwright/engine"
)

// A datagram is a kind (1 byte), a session id (4 bytes, big-endian) and a body:
//
//	request    client to server  "RPW1", then a cookie: zeros at first, then the challenge's
//	challenge  server to client  a cookie
//	accept     server to client  nothing
//	full       server to client  nothing
//	data       both ways         one packet of the engine's
//	goodbye    both ways         nothing
//	moved      server to client  nothing: the session's data came from a new address
//	move       client to server  the cookie that opened the session, then a cookie as in a request
//
// The client draws the session id at random, so what was meant for an earlier connection from the same
// address is ignored. The first request carries an empty cookie to be longer than any reply to it.
type kind byte

const (
	kindRequest kind = iota + 1
	kindChallenge
	kindAccept
	kindFull
	kindData
	kindGoodbye
	kindMoved
	kindMove
)

type sessionID uint32

const (
	magic       = "RPW1"
	headerSize  = 5
	maxDatagram = headerSize + engine.MaxPacket
	// goodbyes is how many times a goodbye is sent, since nothing acknowledges it.
	goodbyes = 3
)

type frame struct {
	kind    kind
	session sessionID
	body    []byte
}

func (f frame) appendTo(dst []byte) []byte {
	dst = binary.BigEndian.AppendUint32(append(dst, byte(f.kind)), uint32(f.session))
	return append(dst, f.body...)
}

// parseFrame accepts only a known kind with a body of the right size. The body points into the datagram.
func parseFrame(datagram []byte) (f frame, ok bool) {
	if len(datagram) < headerSize {
		return frame{}, false
	}
	f = frame{kind(datagram[0]), sessionID(binary.BigEndian.Uint32(datagram[1:])), datagram[headerSize:]}
	switch f.kind {
	case kindRequest:
		ok = len(f.body) == len(magic)+cookieSize && string(f.body[:len(magic)]) == magic
	case kindChallenge:
		ok = len(f.body) == cookieSize
	case kindMove:
		ok = len(f.body) == 2*cookieSize
	case kindAccept, kindFull, kindGoodbye, kindMoved:
		ok = len(f.body) == 0
	case kindData:
		ok = len(f.body) > 0 && len(datagram) <= maxDatagram
	}
	return f, ok
}

func request(session sessionID, c cookie) frame {
	return frame{kindRequest, session, append([]byte(magic), c[:]...)}
}

func move(session sessionID, opening, proof cookie) frame {
	return frame{kindMove, session, append(opening[:], proof[:]...)}
}
