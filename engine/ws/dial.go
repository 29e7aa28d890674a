package ws

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"strings"

	"github.com/coder/websocket"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/engine/internal/transport"
)

// Dial connects to a Listener at addr: a URL such as "wss://example.com/play", or a bare "host:port". ctx
// bounds only the connecting. Outside a browser the link's Close waits for the server to take its goodbye,
// two seconds at most, so the program may exit right after.
func Dial(ctx context.Context, addr string, o Options) (engine.Link, error) {
	switch {
	case strings.Contains(addr, "://"):
	case o.TLS != nil:
		addr = "wss://" + addr
	default:
		addr = "ws://" + addr
	}
	timeout := transport.Timeout(o.Timeout)
	ctx, cancel := context.WithTimeoutCause(ctx, timeout, transport.ErrTimeout)
	defer cancel()
	conn, response, err := websocket.Dial(ctx, addr, dialOptions(o))
	if err != nil {
		if ctx.Err() != nil {
			err = context.Cause(ctx)
		} else if saysFull(response) {
			err = ErrFull
		}
		return nil, fmt.Errorf("connecting to %s: %w", addr, err)
	}
	c := newCarrier(conn)
	link := transport.NewLink(address(addr), c)
	go c.watch(link, timeout)
	go func() { link.End(c.read(link)) }()
	return transport.Dialed{Link: link}, nil
}

// saysFull tells a full listener's 503 from that of a proxy with no server behind it.
func saysFull(response *http.Response) bool {
	if response == nil || response.StatusCode != http.StatusServiceUnavailable || response.Body == nil {
		return false
	}
	text, _ := io.ReadAll(response.Body) // the library keeps only its first kilobyte, in memory
	return strings.TrimSpace(string(text)) == ErrFull.Error()
}
