package quic

import (
	"context"
	"fmt"

	quicgo "github.com/quic-go/quic-go"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/engine/internal/transport"
)

// Dial connects to a Listener at addr. ctx bounds only the connecting. The link's Close waits for the server
// to take its goodbye, two seconds at most, so the program may exit right after.
func Dial(ctx context.Context, addr string, o Options) (engine.Link, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, transport.Timeout(o.Timeout), transport.ErrTimeout)
	defer cancel()
	conn, err := quicgo.DialAddr(ctx, addr, o.tlsConfig(), o.quicConfig())
	if err != nil {
		return nil, fmt.Errorf("connecting to %s over QUIC: %w", addr, cause(err))
	}
	c := carrier{conn}
	link := transport.NewLink(conn.RemoteAddr(), c)
	go func() { link.End(c.read(link)) }()
	return transport.Dialed{Link: link}, nil
}
