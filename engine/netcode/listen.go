package netcode

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"net/netip"
	"strings"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/engine/internal/transport"
	"github.com/repwright/repwright/engine/internal/transport/hub"
	"github.com/repwright/repwright/engine/internal/transport/socket"
)

// A Listener is an [engine.BatchListener] on one UDP socket, and the [http.Handler] that hands out its tokens.
// Its links are [engine.NetworkLink]s, whose address is a [*Peer].
type Listener struct {
	hub       *hub.Hub
	issuer    Issuer // with no servers, unless there is a public address
	authorize func(*http.Request) ([]byte, error)
	https     *http.Server // nil without Options.TLS
}

// Listen opens a socket at addr, such as ":7777". Port 0 picks a free one.
func Listen(addr string, o Options) (*Listener, error) {
	public, err := publicAddresses(o)
	if err != nil {
		return nil, err
	}
	udp, tcp, err := openPorts(addr, o)
	if err != nil {
		return nil, err
	}
	l := &Listener{
		hub: hub.New(udp, o.MaxClients), authorize: o.Authorize,
		issuer: Issuer{Key: cmp.Or(o.Key, NewKey()), ProtocolID: o.ProtocolID, Servers: public, Timeout: o.Timeout},
	}
	l.hub.Start(newServer(l.hub.Roster, l.issuer.Key, o.ProtocolID, plain(udp.Addr().AddrPort()), public))
	if tcp != nil {
		timeout := transport.Timeout(o.Timeout)
		l.https = &http.Server{
			Handler: l, ReadTimeout: timeout, WriteTimeout: timeout, MaxHeaderBytes: 16 << 10,
			// It would log each failed TLS handshake, which anyone can cause.
			ErrorLog: slog.NewLogLogger(cmp.Or(o.Logger, slog.Default()).Handler(), slog.LevelDebug),
		}
		go func() { _ = l.https.Serve(tls.NewListener(tcp, o.TLS)) }() // it ends with Close
	}
	return l, nil
}

// plain returns an address as a token gives it back.
func plain(addr netip.AddrPort) netip.AddrPort {
	return netip.AddrPortFrom(addr.Addr().Unmap().WithZone(""), addr.Port())
}

func publicAddresses(o Options) ([]netip.AddrPort, error) {
	if o.PublicAddr == "" {
		return nil, nil
	}
	ctx, cancel := context.WithTimeout(context.Background(), transport.Timeout(o.Timeout))
	defer cancel()
	public, err := transport.Resolve(ctx, o.PublicAddr)
	if err != nil {
		return nil, fmt.Errorf("the public address: %w", err)
	}
	return public[:min(len(public), maxServers)], nil
}

// openPorts opens the UDP socket, and with Options.TLS the TCP port of the same number.
func openPorts(addr string, o Options) (*socket.Socket, net.Listener, error) {
	if o.TLS != nil && !transport.HasCertificate(o.TLS) {
		return nil, nil, errors.New("a netcode listener's Options.TLS has no certificate")
	}
	for tries := 1; ; tries++ {
		udp, err := socket.Listen(addr, transport.MaxClients(o.MaxClients), o.Logger)
		if err != nil || o.TLS == nil {
			return udp, nil, err
		}
		tcp, err := net.Listen("tcp", udp.Addr().String())
		if err == nil {
			return udp, tcp, nil
		}
		udp.Close()
		// A number that the system picked as free for UDP may be taken for TCP.
		if !strings.HasSuffix(addr, ":0") || tries == 20 {
			return nil, nil, err
		}
	}
}

// Addr returns the address that the UDP socket is bound to.
func (l *Listener) Addr() net.Addr { return l.hub.Addr() }

// Accept returns a link that has opened, or nil. It does not block.
func (l *Listener) Accept() engine.Link { return l.hub.Accept() }

// Poll reads the datagrams that have arrived. While nothing calls it, they are read as they come.
func (l *Listener) Poll() { l.hub.Poll() }

// Flush sends the packets that the links were given since Poll.
func (l *Listener) Flush() { l.hub.Flush() }

// Close sends what is queued on each link, says goodbye, and closes the sockets.
func (l *Listener) Close() error {
	err := l.hub.Close()
	if l.https != nil {
		err = errors.Join(err, l.https.Close())
	}
	return err
}
