// Package quic carries the engine's packets in QUIC datagrams under TLS 1.3, for the internet.
//
// A client verifies the server's certificate against the system's roots unless its Options say otherwise.
// For development, [SelfSigned] makes a certificate that a client can be told to trust.
package quic

import (
	"crypto/tls"
	"time"

	quicgo "github.com/quic-go/quic-go"

	"github.com/repwright/repwright/engine/internal/transport"
)

// Options configures Listen and Dial.
type Options struct {
	// TLS holds a listener's certificate, and is required there. For Dial, nil verifies the server against
	// the system's roots. It is copied, and the copy's NextProtos and MinVersion are replaced.
	TLS *tls.Config
	// Timeout ends a link on which nothing has arrived for this long, and bounds Dial. The default is 15 s.
	Timeout time.Duration
	// MaxClients is how many links a listener holds at once. The default is 1024.
	MaxClients int
}

// ErrFull is Dial's error when the listener already holds its MaxClients.
var ErrFull = transport.ErrFull

// protocol is the name negotiated by ALPN.
const protocol = "repwright/1"

// The application's codes for closing a connection.
const (
	codeGoodbye quicgo.ApplicationErrorCode = iota
	codeFull
)

func (o Options) tlsConfig() *tls.Config {
	config := &tls.Config{}
	if o.TLS != nil {
		config = o.TLS.Clone()
	}
	config.NextProtos = []string{protocol}
	config.MinVersion = tls.VersionTLS13
	return config
}

func (o Options) quicConfig() *quicgo.Config {
	timeout := transport.Timeout(o.Timeout)
	return &quicgo.Config{
		EnableDatagrams:       true,
		HandshakeIdleTimeout:  timeout,
		MaxIdleTimeout:        timeout,
		MaxIncomingStreams:    -1,
		MaxIncomingUniStreams: -1,
	}
}
