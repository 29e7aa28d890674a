package webtransport

import (
	"context"
	"crypto/tls"
	"errors"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"
	"time"

	quicgo "github.com/quic-go/quic-go"
	"github.com/quic-go/quic-go/http3"
	webtransportgo "github.com/quic-go/webtransport-go"

	"github.com/repwright/repwright/engine/internal/transport/quiclink"
)

// start returns a listener, and options whose TLS also serves its clients.
func start(t *testing.T, o Options) (*Listener, Options) {
	cert, err := SelfSigned()
	if err != nil {
		t.Fatal(err)
	}
	o.TLS = quiclink.WithProtocols(&tls.Config{Certificates: []tls.Certificate{cert}, InsecureSkipVerify: true}, http3.NextProtoH3)
	l, err := Listen("127.0.0.1:0", o)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { l.Close() })
	return l, o
}

func TestOnlyPagesFromAllowedOriginsConnect(t *testing.T) {
	l, o := start(t, Options{Origins: []string{"*.Example.com", "https://games.test"}})
	for origin, want := range map[string]int{
		"https://" + l.Addr().String():  http.StatusOK,
		"https://play.example.com":      http.StatusOK,
		"https://games.test":            http.StatusOK,
		"http://games.test":             http.StatusForbidden,
		"https://example.com.evil.test": http.StatusForbidden,
		"null":                          http.StatusForbidden,
	} {
		browser := &webtransportgo.Transport{TLSClientConfig: o.TLS}
		response, _, err := browser.Dial(t.Context(), "https://"+l.Addr().String(), http.Header{"Origin": {origin}})
		if response == nil || response.StatusCode != want {
			t.Errorf("a page from %s got %v, %v; want status %d", origin, response, err, want)
		}
	}
}

func TestTheFirstPageFromAnotherOriginIsLogged(t *testing.T) {
	var log strings.Builder
	l, _ := start(t, Options{Origins: []string{"localhost"}, Logger: slog.New(slog.NewTextHandler(&log, nil))})
	for _, origin := range []string{"http://localhost:5173", "http://localhost:3000"} {
		l.upgrade(httptest.NewRecorder(), &http.Request{Header: http.Header{"Origin": {origin}}})
	}
	if strings.Count(log.String(), "origin=") != 1 || !strings.Contains(log.String(), "origin=http://localhost:5173") {
		t.Errorf("the log is %q", log.String())
	}
}

func TestConnectionsWithNoSessionAreBoundedInNumberAndTime(t *testing.T) {
	l, o := start(t, Options{MaxClients: 1, Timeout: 3 * time.Second})
	config := o.quicConfig()
	config.KeepAlivePeriod = 100 * time.Millisecond
	idler, err := quicgo.DialAddr(t.Context(), l.Addr().String(), o.TLS, config)
	if err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithTimeout(t.Context(), 20*time.Second)
	defer cancel()
	if _, err := idler.AcceptUniStream(ctx); err != nil { // the server's settings, so it has counted the connection
		t.Fatal(err)
	}
	if _, err := Dial(ctx, l.Addr().String(), o); !errors.Is(err, ErrFull) {
		t.Errorf("beside a connection that waits, Dial gave %v", err)
	}
	if _, err := idler.AcceptStream(ctx); !errors.As(err, new(*quicgo.ApplicationError)) {
		t.Errorf("the connection ended with %v", err)
	}
	link, err := Dial(ctx, l.Addr().String(), o)
	if err != nil {
		t.Fatal(err)
	}
	link.Close()
}

func TestABrowserMayTrustTheDevelopmentCertificateByItsHash(t *testing.T) {
	cert, err := SelfSigned()
	if err != nil || cert.Leaf.NotAfter.Sub(cert.Leaf.NotBefore) >= 14*24*time.Hour {
		t.Errorf("it lasts from %v to %v (%v)", cert.Leaf.NotBefore, cert.Leaf.NotAfter, err)
	}
}

// The streams and the connection end in either order, so one try would seldom show a fault.
func TestAConnectionThatIsClosedCleanlyEndsItsLinkWithEOF(t *testing.T) {
	l, o := start(t, Options{})
	for range 100 {
		conn, err := quicgo.DialAddr(t.Context(), l.Addr().String(), o.TLS, o.quicConfig())
		if err != nil {
			t.Fatal(err)
		}
		_, err = openSession(t.Context(), conn, &url.URL{Scheme: "https", Host: l.Addr().String()})
		if err != nil {
			t.Fatal(err)
		}
		deadline := time.Now().Add(20 * time.Second)
		link := l.Accept()
		for ; link == nil && time.Now().Before(deadline); link = l.Accept() {
			time.Sleep(time.Millisecond)
		}
		if link == nil {
			t.Fatal("no link was accepted")
		}
		closeConn(conn)
		for err == nil && time.Now().Before(deadline) {
			time.Sleep(time.Millisecond)
			_, err = link.Receive()
		}
		link.Close()
		if !errors.Is(err, io.EOF) {
			t.Fatalf("the link ended with %v", err)
		}
	}
}
