// Package ws carries the engine's packets over WebSocket, one binary message each, for browsers and for
// networks that block UDP.
//
// A [Listener] is a plain http.Handler, so it takes the game's own TLS and routing:
//
//	listener := ws.NewListener(ws.Options{})
//	mux.Handle("/play", listener)
//	server.Listen(listener)
//
// [Dial] also builds for GOOS=js GOARCH=wasm.
package ws

import (
	"crypto/tls"
	"log/slog"
	"time"

	"github.com/repwright/repwright/engine/internal/transport"
)

// Options configures a Listener and Dial. The zero value is ready to use.
type Options struct {
	// Origins lists the other sites whose pages may connect, as path.Match patterns on the host, such as
	// "*.example.com", or on "scheme://host". If the page's URL has a port, the pattern must match that too, as
	// "localhost:*" does. Pages from the listener's own host and port always may connect, and so may programs
	// that send no Origin.
	Origins []string
	// TLS makes Listen serve wss, and configures Dial, which then takes a bare address to mean wss.
	// NewListener and browsers ignore it.
	TLS *tls.Config
	// Timeout ends a link whose peer does not answer for this long, and bounds Dial. The default is 15 s.
	Timeout time.Duration
	// MaxClients is how many links a listener holds at once. The default is 1024.
	MaxClients int
	// Logger is warned of the first page that is refused for its origin. Nil means slog's default.
	Logger *slog.Logger
}

// ErrFull is Dial's error when the listener already holds its MaxClients. A browser hides the reason.
var ErrFull = transport.ErrFull
