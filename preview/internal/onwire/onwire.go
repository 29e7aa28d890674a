// Package onwire says what the engine's packets take on a network, with the IPv4, UDP or TCP, and transport headers.
package onwire

import "github.com/repwright/repwright/internal/design/model"

// The sizes of headers, in bytes.
const (
	ipv4 = 20
	udp  = 8
	tcp  = 20 // with no options

	udpSession  = 5          // engine/udp: a kind and a session's id
	netcodeSeal = 1 + 2 + 16 // a prefix, a sequence number under 65,536, and the tag
	quicPacket  = 25         // a short header, a DATAGRAM frame and the tag
	quicAck     = 23         // a short header, an ACK frame and the tag

	wsShortFrame, wsLongFrame = 2, 4
	wsShortPayload            = 125 // the most that a short frame carries
)

// quicAcksPerSecond is how many datagrams a QUIC server was measured to send only to acknowledge a client's packets.
const quicAcksPerSecond = 18

// Bytes returns what a packet from the server takes on the wire. Over QUIC that includes the packet's share of the
// server's acknowledgements, which go in datagrams of their own.
func Bytes(transport model.Transport, payload, tickRate int) int64 {
	var headers int
	switch transport {
	case model.UDP:
		headers = ipv4 + udp + udpSession
	case model.Netcode:
		headers = ipv4 + udp + netcodeSeal
	case model.QUIC:
		headers = ipv4 + udp + quicPacket + (ipv4+udp+quicAck)*min(quicAcksPerSecond, tickRate)/tickRate
	case model.WebSocket:
		headers = ipv4 + tcp + wsShortFrame
		if payload > wsShortPayload {
			headers = ipv4 + tcp + wsLongFrame
		}
	}
	return int64(payload + headers)
}
