package quic

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"net/netip"

	quicgo "github.com/quic-go/quic-go"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/engine/internal/transport"
	"github.com/repwright/repwright/engine/internal/transport/quiclink"
)

// Dial connects to a Listener at addr. ctx bounds only the connecting. The link's Close waits for the server
// to take its goodbye, two seconds at most, so the program may exit right after.
func Dial(ctx context.Context, addr string, o Options) (engine.Link, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, transport.Timeout(o.Timeout), transport.ErrTimeout)
	defer cancel()
	link, err := transport.DialHost(ctx, addr, func(ctx context.Context, server netip.AddrPort) (engine.Link, error) {
		host, _, _ := net.SplitHostPort(addr) // DialHost has checked it
		link, err := o.dial(ctx, host, server, framedProtocol, framedPayload)
		refusal, refused := errors.AsType[*quicgo.TransportError](err)
		if refused && refusal.ErrorCode == codeNoProtocol {
			return o.dial(ctx, host, server, plainProtocol, plainPayload)
		}
		return link, err
	})
	if err != nil {
		return nil, fmt.Errorf("connecting to %s over QUIC: %w", addr, quiclink.Cause(err))
	}
	return link, nil
}

// codeNoProtocol is the TLS alert no_application_protocol, as QUIC reports it. A server that knows only
// plainProtocol answers with it. The two are not offered together, because each needs its own payload size.
const codeNoProtocol quicgo.TransportErrorCode = 0x100 + 120

func (o Options) dial(ctx context.Context, host string, server netip.AddrPort, protocol string, payload uint16) (engine.Link, error) {
	config := quiclink.WithProtocols(o.TLS, protocol)
	config.ServerName = cmp.Or(config.ServerName, host)
	conn, err := quicgo.DialAddr(ctx, server.String(), config, quiclink.Config(o.Timeout, payload))
	if err != nil {
		return nil, err
	}
	return newCarrier(conn).Start(), nil
}
