// Package udp carries the engine's packets in plain UDP datagrams, for loopback and trusted networks. Nothing
// is encrypted, the client's token included: on the internet use package quic.
//
// A listener spends no memory on a peer until the peer has proved that it receives at its address, and never
// answers an unproved one with more bytes than it was sent.
package udp

import (
	"time"

	"github.com/repwright/repwright/engine/internal/transport"
)

// Options configures Listen and Dial. The zero value is ready to use.
type Options struct {
	// Timeout ends a link on which nothing has arrived for this long, and bounds Dial. The default is 15 s.
	Timeout time.Duration
	// MaxClients is how many links a listener holds at once. The default is 1024.
	MaxClients int
}

// ErrFull is Dial's error when the listener already holds its MaxClients.
var ErrFull = transport.ErrFull

// socketBuffer is the receive buffer asked of the system, in bytes. Every client's packets for a tick arrive
// together.
const socketBuffer = 4 << 20
