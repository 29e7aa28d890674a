package webtransport

import (
	"cmp"
	"context"
	"fmt"
	"net"
	"net/netip"
	"net/url"
	"strings"

	quicgo "github.com/quic-go/quic-go"
	"github.com/quic-go/quic-go/http3"
	webtransportgo "github.com/quic-go/webtransport-go"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/engine/internal/transport"
	"github.com/repwright/repwright/engine/internal/transport/quiclink"
)

// Dial connects to a Listener as a browser would, for tests and bots. addr is a URL such as
// "https://example.com:7777/play", or a bare "host:port". ctx bounds only the connecting. The link's Close waits for
// the server to take its goodbye, two seconds at most, so the program may exit right after.
func Dial(ctx context.Context, addr string, o Options) (engine.Link, error) {
	if !strings.Contains(addr, "://") {
		addr = "https://" + addr
	}
	target, err := url.Parse(addr)
	if err != nil || target.Scheme != "https" {
		return nil, fmt.Errorf("%q is not a WebTransport address such as https://example.com:7777", addr)
	}
	ctx, cancel := context.WithTimeoutCause(ctx, transport.Timeout(o.Timeout), transport.ErrTimeout)
	defer cancel()
	host := net.JoinHostPort(target.Hostname(), cmp.Or(target.Port(), "443"))
	link, err := transport.DialHost(ctx, host, func(ctx context.Context, server netip.AddrPort) (engine.Link, error) {
		return o.dial(ctx, target, server)
	})
	if err != nil {
		return nil, fmt.Errorf("connecting to %s over WebTransport: %w", addr, quiclink.Cause(err))
	}
	return link, nil
}

func (o Options) dial(ctx context.Context, target *url.URL, server netip.AddrPort) (engine.Link, error) {
	config := quiclink.WithProtocols(o.TLS, http3.NextProtoH3)
	config.ServerName = cmp.Or(config.ServerName, target.Hostname())
	conn, err := quicgo.DialAddr(ctx, server.String(), config, o.quicConfig())
	if err != nil {
		return nil, err
	}
	// The library does not watch ctx while it waits for the response.
	stop := context.AfterFunc(ctx, func() { closeConn(conn) })
	opened, err := openSession(ctx, conn, target)
	inTime := stop()
	if !inTime {
		return nil, context.Cause(ctx)
	}
	if err != nil {
		closeConn(conn)
		return nil, err
	}
	return newCarrier(conn, opened).Start(), nil
}

func openSession(ctx context.Context, conn *quicgo.Conn, target *url.URL) (*webtransportgo.Session, error) {
	client, err := new(webtransportgo.Transport).NewClientConn(conn)
	if err != nil {
		return nil, err
	}
	_, opened, err := client.Dial(ctx, target.String(), nil)
	return opened, err
}
