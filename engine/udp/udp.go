// Package udp carries the engine's packets in plain UDP datagrams, for loopback and trusted networks. Nothing
// is encrypted, the client's token included: on the internet use package netcode.
//
// A listener spends no memory on a peer until the peer has proved that it receives at its address, and never
// answers an unproved one with more bytes than it was sent.
package udp

import (
	"log/slog"
	"time"

	"github.com/repwright/repwright/engine/internal/transport"
)

// Options configures Listen and Dial. The zero value is ready to use.
type Options struct {
	// Timeout ends a link on which nothing has arrived for this long, and bounds Dial. The default is 15 s.
	Timeout time.Duration
	// MaxClients is how many links a listener holds at once. The default is 1024.
	MaxClients int
	// Batch lets the server's tick drive a listener's socket: it reads everything when it begins, and sends
	// everything when it ends. That takes far less CPU. Otherwise packets are read and sent as they come.
	Batch bool
	// Logger is warned if the system caps a listener's receive buffer. Nil means slog's default.
	Logger *slog.Logger
}

// ErrFull is Dial's error when the listener already holds its MaxClients.
var ErrFull = transport.ErrFull
