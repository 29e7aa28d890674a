// Package quiclink carries a link's packets in the datagrams of a QUIC connection. Packages quic and webtransport
// share it.
package quiclink

import (
	"context"
	"crypto/tls"
	"errors"
	"io"
	"net"
	"time"

	quicgo "github.com/quic-go/quic-go"
	"github.com/quic-go/quic-go/qlogwriter"

	"github.com/repwright/repwright/engine/internal/transport"
)

// SmallPayload is the size in bytes of a UDP payload that fits an MTU of 1,280 under IPv6.
const SmallPayload = 1232

// The application's codes for closing a connection or a session.
const (
	CodeGoodbye = 0
	CodeFull    = 1
)

// Config returns the settings of a connection with datagrams and no streams. Its UDP payloads have at most that
// many bytes, until quic-go has found that the path carries more.
func Config(timeout time.Duration, payload uint16) *quicgo.Config {
	timeout = transport.Timeout(timeout)
	return &quicgo.Config{
		EnableDatagrams:       true,
		HandshakeIdleTimeout:  timeout,
		MaxIdleTimeout:        timeout,
		MaxIncomingStreams:    -1,
		MaxIncomingUniStreams: -1,
		InitialPacketSize:     payload,
		Tracer:                func(context.Context, bool, quicgo.ConnectionID) qlogwriter.Trace { return newGate() },
	}
}

// Endpoint returns a server's side of a socket. It checks each address with a Retry, which costs a round trip and
// keeps a forged address from starting a TLS handshake.
func Endpoint(socket net.PacketConn) *quicgo.Transport {
	return &quicgo.Transport{Conn: socket, VerifySourceAddress: func(net.Addr) bool { return true }}
}

// WithProtocols returns a copy of a configuration, which may be nil, that offers those protocols over TLS 1.3.
func WithProtocols(given *tls.Config, protocols ...string) *tls.Config {
	config := &tls.Config{}
	if given != nil {
		config = given.Clone()
	}
	config.NextProtos = protocols
	config.MinVersion = tls.VersionTLS13
	if config.GetConfigForClient != nil {
		config.GetConfigForClient = func(hello *tls.ClientHelloInfo) (*tls.Config, error) {
			chosen, err := given.GetConfigForClient(hello)
			if chosen == nil {
				return nil, err
			}
			return WithProtocols(chosen, protocols...), err
		}
	}
	return config
}

// Cause puts the ends that every transport has into their common terms.
func Cause(err error) error {
	closed, isClosed := errors.AsType[*quicgo.ApplicationError](err)
	failed, isFailed := errors.AsType[*quicgo.TransportError](err)
	switch {
	case isClosed && closed.ErrorCode == CodeGoodbye:
		return io.EOF
	case isClosed && closed.ErrorCode == CodeFull, isFailed && failed.ErrorCode == quicgo.ConnectionRefused:
		return transport.ErrFull
	case errors.As(err, new(*quicgo.IdleTimeoutError)), errors.As(err, new(*quicgo.HandshakeTimeoutError)):
		return transport.ErrTimeout
	}
	return err
}
