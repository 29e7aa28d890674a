package quic

import (
	"context"
	"errors"
	"net"
	"sync"

	quicgo "github.com/quic-go/quic-go"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/engine/internal/transport"
	"github.com/repwright/repwright/engine/internal/transport/quiclink"
	"github.com/repwright/repwright/engine/internal/transport/socket"
)

// A Listener is an [engine.Listener] on one UDP socket. Its links are [engine.NetworkLink]s.
type Listener struct {
	inner  *quicgo.Listener
	roster *transport.Roster
	close  func() error
}

// Listen opens a socket at addr, such as ":7777". Port 0 picks a free one.
func Listen(addr string, o Options) (*Listener, error) {
	if !transport.HasCertificate(o.TLS) {
		return nil, errors.New("a QUIC listener needs a certificate in Options.TLS; SelfSigned makes one for development")
	}
	conn, err := socket.ListenUDP(addr, transport.MaxClients(o.MaxClients), o.Logger)
	if err != nil {
		return nil, err
	}
	watched := watchOpenings(conn)
	l := &Listener{roster: transport.NewRoster(o.MaxClients)}
	endpoint := quiclink.Endpoint(watched)
	config := quiclink.Config(o.Timeout, plainPayload)
	config.GetConfigForClient = func(client *quicgo.ClientInfo) (*quicgo.Config, error) {
		return quiclink.Config(o.Timeout, watched.payloadFor(client.RemoteAddr)), l.roster.Room()
	}
	l.inner, err = endpoint.Listen(quiclink.WithProtocols(o.TLS, framedProtocol, plainProtocol), config)
	if err != nil {
		conn.Close()
		return nil, err
	}
	l.close = sync.OnceValue(func() error {
		err := l.inner.Close()
		l.roster.Close()
		return errors.Join(err, endpoint.Close(), conn.Close())
	})
	go l.admit()
	return l, nil
}

// Addr returns the address that the listener is bound to.
func (l *Listener) Addr() net.Addr { return l.inner.Addr() }

// Accept returns a link that has opened, or nil. It does not block.
func (l *Listener) Accept() engine.Link { return l.roster.Accept() }

// Close sends what is queued on each link, says goodbye, and closes the socket. It waits at most two seconds
// for peers that have stalled.
func (l *Listener) Close() error { return l.close() }

func (l *Listener) admit() {
	for {
		conn, err := l.inner.Accept(context.Background())
		if err != nil {
			return
		}
		err = newCarrier(conn).Join(l.roster)
		if err != nil {
			_ = conn.CloseWithError(quiclink.CodeFull, err.Error()) // the last place went during its handshake
		}
	}
}
