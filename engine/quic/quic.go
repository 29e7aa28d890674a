// Package quic carries the engine's packets in QUIC datagrams under TLS 1.3, for small servers on the internet.
//
// A client verifies the server's certificate against the system's roots unless its Options say otherwise.
// For development, [SelfSigned] makes a certificate that a client can be told to trust.
package quic

import (
	"crypto/tls"
	"log/slog"
	"time"

	quicgo "github.com/quic-go/quic-go"

	"github.com/repwright/repwright/engine/internal/transport"
	"github.com/repwright/repwright/engine/internal/transport/quiclink"
)

// Options configures Listen and Dial.
type Options struct {
	// TLS holds a listener's certificate, and is required there. For Dial, nil verifies the server against
	// the system's roots. It is copied, and the copy's NextProtos and MinVersion are replaced, as are
	// those of a configuration that GetConfigForClient returns.
	TLS *tls.Config
	// Timeout ends a link on which nothing has arrived for this long, and bounds Dial. The default is 15 s.
	Timeout time.Duration
	// MaxClients is how many links a listener holds at once. The default is 1024.
	MaxClients int
	// Logger is warned if the system caps a listener's receive buffer. Nil means slog's default.
	Logger *slog.Logger
}

// ErrFull is Dial's error when the listener already holds its MaxClients.
var ErrFull = transport.ErrFull

// The names negotiated by ALPN.
const (
	plainProtocol  = "repwright/1" // each datagram is one packet
	framedProtocol = "repwright/2" // each datagram begins with a tag
)

// The sizes in bytes of UDP payloads, until quic-go has found that the path carries more.
const (
	framedPayload = quiclink.SmallPayload
	// plainPayload holds a whole packet, and fits an MTU of 1,280 under IPv4.
	plainPayload = 1240
)

func newCarrier(conn *quicgo.Conn) *quiclink.Carrier {
	framing := quiclink.Plain
	if conn.ConnectionState().TLS.NegotiatedProtocol == framedProtocol {
		framing = quiclink.Tagged
	}
	return quiclink.NewCarrier(conn, quiclink.Bare{Conn: conn}, framing)
}
