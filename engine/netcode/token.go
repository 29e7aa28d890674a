package netcode

import (
	"encoding/binary"
	"errors"
	"fmt"
	"net/netip"
	"slices"
	"time"

	"golang.org/x/crypto/chacha20poly1305"
)

// TokenSize is the length in bytes of a connect token.
const TokenSize = 2048

// The standard's constants. Sizes are in bytes, and every number on the wire is little-endian.
const (
	version     = "NETCODE 1.02\x00"
	privateSize = 1024 // of a token's private part, with its tag
	tagSize     = chacha20poly1305.Overhead
	maxServers  = 32

	addressIPv4 = 1
	addressIPv6 = 2
)

var order = binary.LittleEndian

// A request is the part of a token that a client passes on to the server. After a zero byte, it is the
// connection request packet.
type request struct {
	Version    [len(version)]byte
	ProtocolID uint64
	Expires    uint64 // Unix time
	Nonce      [chacha20poly1305.NonceSizeX]byte
	Private    [privateSize]byte
}

// requestHeaderSize is the length of a request up to its nonce. Those bytes are the private part's associated data.
const requestHeaderSize = len(version) + 8 + 8

// tokenHeader is how a token begins. A grant follows it.
type tokenHeader struct {
	Version          [len(version)]byte
	ProtocolID       uint64
	Created, Expires uint64 // Unix times
	Nonce            [chacha20poly1305.NonceSizeX]byte
	Private          [privateSize]byte
}

// A grant is what a token tells both the client, in the clear, and the server, in its private part.
type grant struct {
	timeoutSeconds     int32 // negative for none
	servers            []netip.AddrPort
	toServer, toClient Key
}

// timeout returns how long a peer may be silent.
func (g *grant) timeout() time.Duration {
	if g.timeoutSeconds <= 0 {
		return 100 * 365 * 24 * time.Hour
	}
	return time.Duration(g.timeoutSeconds) * time.Second
}

func (g *grant) appendTo(b []byte) []byte {
	b = order.AppendUint32(b, uint32(g.timeoutSeconds))
	b = order.AppendUint32(b, uint32(len(g.servers)))
	for _, server := range g.servers {
		ip := server.Addr().Unmap()
		if ip.Is4() {
			b = append(append(b, addressIPv4), ip.AsSlice()...)
		} else {
			b = append(append(b, addressIPv6), swapPairs(ip.AsSlice())...)
		}
		b = order.AppendUint16(b, server.Port())
	}
	return slices.Concat(b, g.toServer[:], g.toClient[:])
}

// readGrant returns a grant and what follows it. b must be long enough for the longest grant, 680 bytes.
func readGrant(b []byte) (g grant, rest []byte, err error) {
	g.timeoutSeconds = int32(order.Uint32(b))
	count := order.Uint32(b[4:])
	if count < 1 || count > maxServers {
		return g, nil, fmt.Errorf("it names %d servers, and must name 1 to %d", count, maxServers)
	}
	b = b[8:]
	for range count {
		var ip netip.Addr
		switch b[0] {
		case addressIPv4:
			ip, b = netip.AddrFrom4([4]byte(b[1:])), b[1+4:]
		case addressIPv6:
			ip, b = netip.AddrFrom16([16]byte(swapPairs(b[1:1+16]))).Unmap(), b[1+16:]
		default:
			return g, nil, fmt.Errorf("it has an address of the unknown type %d", b[0])
		}
		g.servers, b = append(g.servers, netip.AddrPortFrom(ip, order.Uint16(b))), b[2:]
	}
	g.toServer, g.toClient = Key(b), Key(b[keySize:])
	return g, b[2*keySize:], nil
}

// swapPairs converts an IPv6 address between the network's order and the standard's eight little-endian numbers.
func swapPairs(ip []byte) (swapped []byte) {
	for pair := range slices.Chunk(ip, 2) {
		swapped = append(swapped, pair[1], pair[0])
	}
	return swapped
}

// private is the part of a token that only the server can read.
type private struct {
	clientID uint64
	grant
	userData [UserDataSize]byte
}

// plaintext returns the private part before it is sealed.
func (p *private) plaintext() []byte {
	b := p.appendTo(order.AppendUint64(nil, p.clientID))
	return padded(append(b, p.userData[:]...), privateSize-tagSize)
}

func readPrivate(plaintext []byte) (p private, err error) {
	var rest []byte
	p.clientID = order.Uint64(plaintext)
	p.grant, rest, err = readGrant(plaintext[8:])
	copy(p.userData[:], rest)
	return p, err
}

func padded(b []byte, size int) []byte { return append(b, make([]byte, size-len(b))...) }

// A token is a connect token, as a client reads it.
type token struct {
	tokenHeader
	grant
}

func parseToken(b []byte) (t token, err error) {
	if len(b) != TokenSize {
		return t, fmt.Errorf("it has %d bytes, and must have %d", len(b), TokenSize)
	}
	size, err := binary.Decode(b, order, &t.tokenHeader)
	switch {
	case err != nil:
		return t, err
	case string(t.Version[:]) != version:
		return t, errors.New("it is not of netcode 1.02")
	case t.Created > t.Expires:
		return t, errors.New("it expires before it was made")
	}
	t.grant, _, err = readGrant(b[size:])
	return t, err
}

// request returns the connection request packet.
func (t *token) request() []byte {
	return appendStruct([]byte{byte(kindRequest)}, &request{t.Version, t.ProtocolID, t.Expires, t.Nonce, t.Private})
}

// appendStruct appends one of this file's structs of fixed size, for which encoding cannot fail.
func appendStruct[T request | tokenHeader](b []byte, fields *T) []byte {
	b, _ = binary.Append(b, order, fields)
	return b
}
