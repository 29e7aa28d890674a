package webtransport

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"path"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	quicgo "github.com/quic-go/quic-go"
	"github.com/quic-go/quic-go/http3"
	webtransportgo "github.com/quic-go/webtransport-go"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/engine/internal/transport"
	"github.com/repwright/repwright/engine/internal/transport/quiclink"
	"github.com/repwright/repwright/engine/internal/transport/socket"
)

// A Listener is an [engine.Listener] on one UDP socket. Its links are [engine.NetworkLink]s.
type Listener struct {
	options Options
	inner   *quicgo.Listener
	server  *webtransportgo.Server
	roster  *transport.Roster
	// waiting counts the connections that have no session yet.
	waiting       atomic.Int64
	originWarning transport.OriginWarning
	close         func() error
}

// Listen opens a socket at addr, such as ":7777", and takes sessions on any path. Port 0 picks a free one.
func Listen(addr string, o Options) (*Listener, error) {
	if !transport.HasCertificate(o.TLS) {
		return nil, errors.New("a WebTransport listener needs a certificate in Options.TLS; SelfSigned makes one for development")
	}
	for _, pattern := range o.Origins {
		if _, err := path.Match(pattern, ""); err != nil {
			return nil, fmt.Errorf("the origin %q: %w", pattern, err)
		}
	}
	conn, err := socket.ListenUDP(addr, transport.MaxClients(o.MaxClients), o.Logger)
	if err != nil {
		return nil, err
	}
	l := &Listener{options: o, roster: transport.NewRoster(o.MaxClients)}
	l.server = &webtransportgo.Server{
		H3:          &http3.Server{Handler: http.HandlerFunc(l.upgrade), ConnContext: l.awaitSession, MaxHeaderBytes: 16 << 10},
		CheckOrigin: l.allowsOrigin,
	}
	endpoint, config := quiclink.Endpoint(conn), o.quicConfig()
	config.GetConfigForClient = func(*quicgo.ClientInfo) (*quicgo.Config, error) { return o.quicConfig(), l.room() }
	l.inner, err = endpoint.Listen(quiclink.WithProtocols(o.TLS, http3.NextProtoH3), config)
	if err != nil {
		conn.Close()
		return nil, err
	}
	l.close = sync.OnceValue(func() error {
		err := l.inner.Close()
		l.roster.Close()
		return errors.Join(err, l.server.Close(), endpoint.Close(), conn.Close())
	})
	go l.serve()
	return l, nil
}

// Addr returns the address that the listener is bound to.
func (l *Listener) Addr() net.Addr { return l.inner.Addr() }

// Accept returns a link that has opened, or nil. It does not block.
func (l *Listener) Accept() engine.Link { return l.roster.Accept() }

// Close sends what is queued on each link, says goodbye, and closes the socket. It waits at most two seconds
// for peers that have stalled.
func (l *Listener) Close() error { return l.close() }

// room returns nil if another connection may begin.
func (l *Listener) room() error {
	if l.waiting.Load() >= int64(l.roster.Limit()) {
		return ErrFull
	}
	return l.roster.Room()
}

func (l *Listener) serve() {
	for {
		conn, err := l.inner.Accept(context.Background())
		if err != nil {
			return
		}
		go func() {
			_ = l.server.ServeQUICConn(conn) // it fails only for a connection or a listener that has ended
			closeConn(conn)
		}()
	}
}

// An applicant is a connection that has yet to open its session.
type applicant struct {
	conn *quicgo.Conn
	// admitted ends the wait, and reports whether it was still going on.
	admitted func() bool
}

type applicantKey struct{}

// awaitSession closes a new connection unless it opens a session within the timeout.
func (l *Listener) awaitSession(ctx context.Context, conn *quicgo.Conn) context.Context {
	l.waiting.Add(1)
	deadline := time.AfterFunc(transport.Timeout(l.options.Timeout), func() { closeConn(conn) })
	endWait := func() {
		deadline.Stop()
		l.waiting.Add(-1)
	}
	stop := context.AfterFunc(conn.Context(), endWait)
	admitted := func() bool {
		inTime := stop()
		if inTime {
			endWait()
		}
		return inTime
	}
	return context.WithValue(ctx, applicantKey{}, applicant{conn, admitted})
}

// upgrade makes a link of a connection's first session.
func (l *Listener) upgrade(w http.ResponseWriter, r *http.Request) {
	if !l.allowsOrigin(r) {
		l.originWarning.Log(l.options.Logger, r.Header.Get("Origin"), l.options.Origins)
		http.Error(w, "pages from that origin may not connect", http.StatusForbidden)
		return
	}
	opened, err := l.server.Upgrade(w, r)
	if err != nil {
		http.Error(w, "this is a WebTransport server", http.StatusBadRequest)
		return
	}
	a := r.Context().Value(applicantKey{}).(applicant)
	first := a.admitted()
	if !first {
		closeConn(a.conn)
		return
	}
	err = newCarrier(a.conn, opened).Join(l.roster)
	if err != nil {
		_ = a.conn.CloseWithError(quiclink.CodeFull, err.Error()) // the last place went during its handshake
	}
}

func (l *Listener) allowsOrigin(r *http.Request) bool {
	origin := strings.ToLower(r.Header.Get("Origin"))
	if origin == "" {
		return true
	}
	site, err := url.Parse(origin)
	if err != nil || site.Host == "" {
		return false
	}
	return strings.EqualFold(site.Host, r.Host) || slices.ContainsFunc(l.options.Origins, func(pattern string) bool {
		name := site.Host
		if strings.Contains(pattern, "://") {
			name = site.Scheme + "://" + site.Host
		}
		matches, _ := path.Match(strings.ToLower(pattern), name) // Listen has checked the pattern
		return matches
	})
}
