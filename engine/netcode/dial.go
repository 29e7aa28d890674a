package netcode

import (
	"context"
	"errors"
	"fmt"
	"net/netip"
	"time"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/engine/internal/transport"
)

// Dial gets a token and connects with it. addr is the URL that gives tokens, such as
// "https://example.com/token", or the bare "host:port" of a listener that serves its own. ctx bounds only the
// connecting. The link's Close waits a moment for its goodbye to leave, so the program may exit right after.
func Dial(ctx context.Context, addr string, o Options) (engine.Link, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, transport.Timeout(o.Timeout), transport.ErrTimeout)
	defer cancel()
	token, err := fetchToken(ctx, addr, o)
	if err != nil {
		return nil, fmt.Errorf("connecting to %s over netcode: %w", addr, err)
	}
	return DialToken(ctx, token, o)
}

// DialToken connects with a token that the game has fetched by its own means. Use a token for one call only,
// even if that fails: its keys must not seal two sessions.
func DialToken(ctx context.Context, connectToken []byte, o Options) (engine.Link, error) {
	t, err := parseToken(connectToken)
	if err != nil {
		return nil, fmt.Errorf("the connect token is not valid: %w", err)
	}
	// The client's clock may be wrong, so only the length of the token's life counts here.
	life := time.Duration(min(t.Expires-t.Created, 1<<30)) * time.Second
	ctx, cancel := context.WithTimeoutCause(ctx, life, errExpired)
	defer cancel()
	timeout := transport.Timeout(o.Timeout)
	ctx, cancel = context.WithTimeoutCause(ctx, timeout, transport.ErrTimeout)
	defer cancel()

	c := newClient(&t) // one for all the servers, so that its sequence goes on
	patience := min(t.timeout(), max(timeout/time.Duration(len(t.servers)), time.Second))
	for _, server := range t.servers {
		err = c.connect(ctx, server, patience)
		if err == nil {
			return c.start(), nil
		}
		err = explain(err, server)
		if ctx.Err() != nil {
			break
		}
	}
	return nil, err
}

var errExpired = errors.New("the connect token has expired")

func explain(err error, server netip.AddrPort) error {
	if errors.Is(err, transport.ErrTimeout) {
		err = fmt.Errorf("%w (a server ignores a token that is expired, used, or made for another key or address)", err)
	}
	return fmt.Errorf("connecting to %s over netcode: %w", server, err)
}
