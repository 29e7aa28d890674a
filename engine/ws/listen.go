package ws

import (
	"crypto/tls"
	"net"
	"net/http"
	"strings"

	"github.com/coder/websocket"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/engine/internal/transport"
)

// A Listener is an [engine.Listener], and the [http.Handler] that feeds it. Its links are
// [engine.NetworkLink]s.
type Listener struct {
	options Options
	roster  *transport.Roster
	server  *http.Server // with addr, only from Listen
	addr    net.Addr

	originWarning transport.OriginWarning
}

// NewListener returns a listener to mount in an HTTP server.
func NewListener(o Options) *Listener {
	return &Listener{options: o, roster: transport.NewRoster(o.MaxClients)}
}

// Listen returns a listener with an HTTP server of its own at addr, which takes connections on any path.
// Port 0 picks a free one.
func Listen(addr string, o Options) (*Listener, error) {
	socket, err := net.Listen("tcp", addr)
	if err != nil {
		return nil, err
	}
	if o.TLS != nil {
		socket = tls.NewListener(socket, o.TLS)
	}
	l := NewListener(o)
	timeout := transport.Timeout(o.Timeout)
	l.server = &http.Server{Handler: l, ReadTimeout: timeout, WriteTimeout: timeout}
	l.addr = socket.Addr()
	go func() { _ = l.server.Serve(socket) }() // it retries what can be retried, and ends with Close
	return l, nil
}

// Addr returns the address that Listen bound, or nil for a listener from NewListener.
func (l *Listener) Addr() net.Addr { return l.addr }

// Accept returns a link that has opened, or nil. It does not block.
func (l *Listener) Accept() engine.Link { return l.roster.Accept() }

// Close sends what is queued on each link, says goodbye, and refuses further requests. It waits at most two
// seconds for peers that have stalled.
func (l *Listener) Close() error {
	l.roster.Close()
	if l.server == nil {
		return nil
	}
	return l.server.Close()
}

// ServeHTTP upgrades a request to a link, and returns when the link ends. It answers 403 to a page from
// another origin, and 503 when there is no room.
func (l *Listener) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if err := l.roster.Room(); err != nil {
		http.Error(w, err.Error(), http.StatusServiceUnavailable)
		return
	}
	conn, err := websocket.Accept(w, r, &websocket.AcceptOptions{OriginPatterns: l.options.Origins})
	if err != nil {
		if isOriginError(err) {
			l.originWarning.Log(l.options.Logger, r.Header.Get("Origin"), l.options.Origins)
		}
		return // Accept has answered
	}
	c := newCarrier(conn)
	link, err := l.roster.Admit(address(r.RemoteAddr), c)
	if err != nil {
		_ = conn.Close(websocket.StatusTryAgainLater, err.Error()) // the last place went during the upgrade
		return
	}
	go c.watch(link, transport.Timeout(l.options.Timeout))
	l.roster.Evict(link, c.read(link))
}

// isOriginError reports whether websocket.Accept refused a page for its origin. That package has no value for this error.
func isOriginError(err error) bool { return strings.Contains(err.Error(), "Origin") }
