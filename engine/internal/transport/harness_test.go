package transport_test

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"flag"
	"io"
	"net"
	"net/netip"
	"testing"
	"time"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/engine/netcode"
	"github.com/repwright/repwright/engine/quic"
	"github.com/repwright/repwright/engine/udp"
	"github.com/repwright/repwright/engine/webtransport"
	"github.com/repwright/repwright/engine/ws"
)

// patience bounds every wait, so that a fault fails a test instead of hanging it.
const patience = 20 * time.Second

// TestMain runs more tests at once than there are cores, since they spend their time waiting.
func TestMain(m *testing.M) {
	if err := flag.Set("test.parallel", "16"); err != nil {
		panic(err)
	}
	m.Run()
}

type listener interface {
	engine.Listener
	Addr() net.Addr
}

type limits struct {
	timeout    time.Duration
	maxClients int
}

// A rig is one transport, listening on loopback.
type rig struct {
	t        *testing.T
	name     string
	listener listener
	dial     func(ctx context.Context, addr string) (engine.Link, error)
	// beforeRelay is set for a transport whose listener must know the address that clients use.
	beforeRelay func(netip.AddrPort)
}

// onEachTransport runs a test against a fresh listener of each kind.
func onEachTransport(t *testing.T, l limits, test func(*testing.T, *rig)) {
	onTransports(t, []string{"udp", "udp in batches", "netcode", "quic", "webtransport", "ws", "wss"}, l, test)
}

func onTransports(t *testing.T, names []string, l limits, test func(*testing.T, *rig)) {
	t.Parallel()
	for _, name := range names {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, newRig(t, name, l))
		})
	}
}

func newRig(t *testing.T, name string, l limits) *rig {
	cert, err := quic.SelfSigned()
	check(t, err)
	// A configuration that is chosen for each client, and names no protocol, is the hardest for a listener.
	chosen := &tls.Config{Certificates: []tls.Certificate{cert}}
	secure := &tls.Config{RootCAs: x509.NewCertPool()}
	secure.GetConfigForClient = func(*tls.ClientHelloInfo) (*tls.Config, error) { return chosen, nil }
	secure.RootCAs.AddCert(cert.Leaf)

	const anyPort = "127.0.0.1:0"
	r := &rig{t: t, name: name}
	switch name {
	case "udp", "udp in batches":
		o := udp.Options{Batch: name != "udp", Timeout: l.timeout, MaxClients: l.maxClients}
		r.listener, err = udp.Listen(anyPort, o)
		r.dial = func(ctx context.Context, addr string) (engine.Link, error) { return udp.Dial(ctx, addr, o) }
	case "netcode":
		o := netcode.Options{TLS: secure, Timeout: l.timeout, MaxClients: l.maxClients, Key: netcode.NewKey()}
		r.listener, err = netcode.Listen(anyPort, o)
		r.dial = func(ctx context.Context, addr string) (engine.Link, error) { return netcode.Dial(ctx, addr, o) }
		r.beforeRelay = func(relay netip.AddrPort) {
			check(t, r.listener.Close())
			o.TLS, o.PublicAddr = nil, relay.String()
			r.listener, err = netcode.Listen(r.addr(), o)
			check(t, err)
			r.dial = func(ctx context.Context, _ string) (engine.Link, error) {
				token, err := netcode.Issuer{Key: o.Key, Servers: []netip.AddrPort{relay}, Timeout: l.timeout}.Issue(nil)
				check(t, err)
				return netcode.DialToken(ctx, token, o)
			}
		}
	case "quic":
		o := quic.Options{TLS: secure, Timeout: l.timeout, MaxClients: l.maxClients}
		r.listener, err = quic.Listen(anyPort, o)
		r.dial = func(ctx context.Context, addr string) (engine.Link, error) { return quic.Dial(ctx, addr, o) }
	case "webtransport":
		o := webtransport.Options{TLS: secure, Timeout: l.timeout, MaxClients: l.maxClients}
		r.listener, err = webtransport.Listen(anyPort, o)
		r.dial = func(ctx context.Context, addr string) (engine.Link, error) { return webtransport.Dial(ctx, addr, o) }
	default:
		o := ws.Options{Timeout: l.timeout, MaxClients: l.maxClients}
		if name == "wss" {
			o.TLS = secure
		}
		r.listener, err = ws.Listen(anyPort, o)
		r.dial = func(ctx context.Context, addr string) (engine.Link, error) { return ws.Dial(ctx, addr, o) }
	}
	check(t, err)
	t.Cleanup(func() { check(t, r.listener.Close()) })
	return r
}

func (r *rig) addr() string { return r.listener.Addr().String() }

// behindRelay puts a relay in front of the listener, which it may replace.
func (r *rig) behindRelay(impair float64) *relay {
	relay := newRelay(r.t, r.listener.Addr(), impair)
	if r.beforeRelay != nil {
		r.beforeRelay(netip.MustParseAddrPort(relay.addr))
	}
	return relay
}

// open dials addr, which is the listener's or a relay's.
func (r *rig) open(addr string) engine.Link {
	r.t.Helper()
	link, err := r.dial(r.t.Context(), addr)
	check(r.t, err)
	r.t.Cleanup(func() { link.Close() })
	return link
}

// pair returns both ends of a new link.
func (r *rig) pair(addr string) (client, server engine.Link) {
	r.t.Helper()
	client = r.open(addr)
	await(r.t, "Accept", func() bool {
		server = r.listener.Accept()
		return server != nil
	})
	return client, server
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func await(t *testing.T, what string, done func() bool) {
	t.Helper()
	for start := time.Now(); !done(); time.Sleep(time.Millisecond) {
		if time.Since(start) > patience {
			t.Fatalf("gave up waiting for %s", what)
		}
	}
}

// next waits for a packet, or for the link's end.
func next(t *testing.T, link engine.Link) (packet string, err error) {
	t.Helper()
	await(t, "a packet", func() bool {
		var raw []byte
		raw, err = link.Receive()
		packet = string(raw)
		return raw != nil || err != nil
	})
	return packet, err
}

func expect(t *testing.T, link engine.Link, want string) {
	t.Helper()
	if got, err := next(t, link); got != want {
		t.Fatalf("received %q, %v; want %q", got, err, want)
	}
}

func expectGoodbye(t *testing.T, link engine.Link) {
	t.Helper()
	if got, err := next(t, link); !errors.Is(err, io.EOF) {
		t.Fatalf("received %q, %v; want io.EOF", got, err)
	}
}
