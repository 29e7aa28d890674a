package netcode

import (
	"crypto/cipher"
	"math/bits"

	"golang.org/x/crypto/chacha20poly1305"

	"github.com/repwright/repwright/engine"
)

// Every packet but a request is
//
//	prefix    1 byte: the sequence's length in the high four bits, the kind in the low four
//	sequence  1 to 8 bytes; it is the nonce, so it never repeats under one key
//	body      encrypted
//	tag       16 bytes
type kind byte

const (
	kindRequest kind = iota
	kindDenied
	kindChallenge
	kindResponse
	kindKeepAlive
	kindPayload
	kindDisconnect
)

const (
	requestSize       = 1 + requestHeaderSize + chacha20poly1305.NonceSizeX + privateSize
	challengeSize     = 300 // of a challenge token, with its tag
	challengeBodySize = 8 + challengeSize
	keepAliveSize     = 8
	maxDatagram       = 1 + 8 + engine.MaxPacket + tagSize
	// disconnects is how many times a disconnect is sent, since nothing acknowledges it.
	disconnects = 5
)

// carries reports whether a packet of this kind may have a body of that size.
func (k kind) carries(size int) bool {
	switch k {
	case kindDenied, kindDisconnect:
		return size == 0
	case kindChallenge, kindResponse:
		return size == challengeBodySize
	case kindKeepAlive:
		return size == keepAliveSize
	case kindPayload:
		return size >= 1 && size <= engine.MaxPacket
	case kindRequest: // it is not sealed
	}
	return false
}

// inSession reports whether packets of this kind belong to an open session, and so are checked for replays.
func (k kind) inSession() bool { return k >= kindKeepAlive }

// A sealed packet has a sound form, and is not yet known to be authentic.
type sealed struct {
	prefix   byte
	kind     kind
	sequence uint64
	box      []byte // the encrypted body and the tag
}

// parseSealed makes every check that needs no key. The box points into the datagram.
func parseSealed(datagram []byte) (p sealed, ok bool) {
	if len(datagram) == 0 {
		return p, false
	}
	p.prefix, p.kind = datagram[0], kind(datagram[0]&0xf)
	length := int(p.prefix >> 4)
	if length < 1 || length > 8 || !p.kind.carries(len(datagram)-1-length-tagSize) {
		return p, false
	}
	p.sequence = order.Uint64(datagram[1:]) << (64 - 8*length) >> (64 - 8*length)
	p.box = datagram[1+length:]
	return p, true
}

// A packetCipher seals or opens the packets of one direction. It is for one goroutine at a time.
type packetCipher struct {
	aead       cipher.AEAD
	nonce      nonce
	associated [len(version) + 8 + 1]byte // the version, the protocol id and the prefix
}

// A nonce is four zero bytes and a sequence.
type nonce [chacha20poly1305.NonceSize]byte

func (n *nonce) of(sequence uint64) []byte {
	order.PutUint64(n[4:], sequence)
	return n[:]
}

func newPacketCipher(key Key, protocolID uint64) packetCipher {
	c := packetCipher{aead: key.forPackets()}
	copy(c.associated[:], order.AppendUint64([]byte(version), protocolID))
	return c
}

func (c *packetCipher) associatedWith(prefix byte) []byte {
	c.associated[len(c.associated)-1] = prefix
	return c.associated[:]
}

// seal overwrites buffer with a packet.
func (c *packetCipher) seal(buffer []byte, k kind, sequence uint64, body []byte) []byte {
	length := max(1, (bits.Len64(sequence)+7)/8)
	prefix := byte(length<<4) | byte(k)
	header := order.AppendUint64(append(buffer[:0], prefix), sequence)[:1+length]
	return c.aead.Seal(header, c.nonce.of(sequence), body, c.associatedWith(prefix))
}

// open decrypts a packet in place, and reports whether it is authentic. If it is not, the box is spoiled.
func (c *packetCipher) open(p sealed) (body []byte, ok bool) {
	body, err := c.aead.Open(p.box[:0], c.nonce.of(p.sequence), p.box, c.associatedWith(p.prefix))
	return body, err == nil
}
