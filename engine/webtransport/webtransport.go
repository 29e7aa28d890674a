// Package webtransport carries the engine's packets in WebTransport datagrams, for browsers. Unlike over WebSocket,
// a lost packet holds up no other.
//
//	listener, err := webtransport.Listen(":7777", webtransport.Options{TLS: certificate, Origins: []string{"example.com"}})
//	server.Listen(listener)
//
// Some browsers and networks have no WebTransport, so give the server a listener from package ws as well.
package webtransport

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
	// the system's roots. It is copied, and the copy's NextProtos and MinVersion are replaced.
	TLS *tls.Config
	// Origins lists the other sites whose pages may connect, as path.Match patterns on the host, such as
	// "*.example.com", or on "scheme://host". If the page's URL has a port, the pattern must match that too, as
	// "localhost:*" does. Pages from the listener's own host and port always may connect, and so may programs
	// that send no Origin.
	Origins []string
	// Timeout ends a link on which nothing has arrived for this long, and bounds Dial. The default is 15 s.
	Timeout time.Duration
	// MaxClients is how many links a listener holds at once. The default is 1024.
	MaxClients int
	// Logger is warned if the system caps a listener's receive buffer, and of the first page that is refused for
	// its origin. Nil means slog's default.
	Logger *slog.Logger
}

// ErrFull is Dial's error when the listener already holds its MaxClients. A browser hides the reason.
var ErrFull = transport.ErrFull

// SelfSigned makes a certificate for development, for the given host names and IP addresses. With none given it
// serves localhost, 127.0.0.1 and ::1.
//
// A page trusts it by giving the SHA-256 of Certificate[0] in serverCertificateHashes. Browsers allow that only for
// a certificate that lasts under two weeks, so this one lasts 13 days.
func SelfSigned(hosts ...string) (tls.Certificate, error) {
	return quiclink.SelfSigned(13*24*time.Hour, hosts)
}

const (
	// controlStreams is how many one-way streams a peer may open. HTTP/3 needs three, and a browser adds one of
	// an unknown type.
	controlStreams = 8
	// streamWindow bounds the bytes that wait unread in all of a connection's streams, which hold only headers.
	streamWindow = 64 << 10
)

// quicConfig allows one request at a time, which is the session.
func (o Options) quicConfig() *quicgo.Config {
	config := quiclink.Config(o.Timeout, quiclink.SmallPayload)
	config.MaxIncomingStreams, config.MaxIncomingUniStreams = 1, controlStreams
	config.InitialConnectionReceiveWindow, config.MaxConnectionReceiveWindow = streamWindow, streamWindow
	config.EnableStreamResetPartialDelivery, config.RequireStreamCreditRelease = true, true
	return config
}
