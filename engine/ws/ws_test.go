//go:build !js

package ws_test

import (
	"context"
	"encoding/binary"
	"errors"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/engine/internal/transport"
	"github.com/repwright/repwright/engine/ws"
)

// mount serves a listener beside other routes, as a game does.
func mount(t *testing.T, o ws.Options) (listener *ws.Listener, site string) {
	listener = ws.NewListener(o)
	mux := http.NewServeMux()
	mux.Handle("/play", listener)
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	t.Cleanup(func() { listener.Close() })
	return listener, server.URL
}

// connect returns a bare WebSocket, as a browser has, and the server's link to it.
func connect(t *testing.T) (context.Context, *websocket.Conn, engine.Link) {
	listener, site := mount(t, ws.Options{})
	ctx, cancel := context.WithTimeout(t.Context(), 20*time.Second)
	t.Cleanup(cancel)
	conn, _, err := websocket.Dial(ctx, site+"/play", nil)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = conn.CloseNow() })
	for ; ctx.Err() == nil; time.Sleep(time.Millisecond) {
		if link := listener.Accept(); link != nil {
			return ctx, conn, link
		}
	}
	t.Fatal("no link was accepted")
	return nil, nil, nil
}

func TestOnlyPagesFromAllowedOriginsConnect(t *testing.T) {
	_, strict := mount(t, ws.Options{})
	_, open := mount(t, ws.Options{Origins: []string{"*.game.test"}})
	for _, c := range []struct {
		site, origin string
		status       int
	}{
		{strict, strict, http.StatusSwitchingProtocols},
		{strict, "https://www.game.test", http.StatusForbidden},
		{strict, "null", http.StatusForbidden},
		{open, "https://www.game.test", http.StatusSwitchingProtocols},
		{open, "https://other.test", http.StatusForbidden},
	} {
		header := http.Header{"Origin": {c.origin}}
		conn, response, err := websocket.Dial(t.Context(), c.site+"/play", &websocket.DialOptions{HTTPHeader: header})
		if err == nil {
			_ = conn.CloseNow()
		}
		if response == nil || response.StatusCode != c.status {
			t.Errorf("origin %s: got %v, want status %d", c.origin, err, c.status)
		}
	}
}

func TestTheFirstPageFromAnotherOriginIsLogged(t *testing.T) {
	var log strings.Builder
	listener := ws.NewListener(ws.Options{Origins: []string{"localhost"}, Logger: slog.New(slog.NewTextHandler(&log, nil))})
	defer listener.Close()
	listener.ServeHTTP(httptest.NewRecorder(), httptest.NewRequestWithContext(t.Context(), http.MethodGet, "/play", nil))
	for _, origin := range []string{"http://localhost:5173", "http://localhost:3000"} {
		request := httptest.NewRequestWithContext(t.Context(), http.MethodGet, "/play", nil)
		request.Header = http.Header{
			"Origin": {origin}, "Connection": {"Upgrade"}, "Upgrade": {"websocket"},
			"Sec-Websocket-Version": {"13"}, "Sec-Websocket-Key": {"AAAAAAAAAAAAAAAAAAAAAA=="},
		}
		listener.ServeHTTP(httptest.NewRecorder(), request)
	}
	if strings.Count(log.String(), "\n") != 1 || !strings.Contains(log.String(), "origin=http://localhost:5173") {
		t.Errorf("the log is %q", log.String())
	}
}

func TestAMisbehavingPeerIsDroppedWithTheReason(t *testing.T) {
	type conn = *websocket.Conn
	for reason, misbehave := range map[string]func(context.Context, conn) error{
		"text message": func(ctx context.Context, c conn) error { return c.Write(ctx, websocket.MessageText, []byte("hi")) },
		"more than 1200 bytes": func(ctx context.Context, c conn) error {
			return c.Write(ctx, websocket.MessageBinary, make([]byte, engine.MaxPacket+1))
		},
		"broke": func(_ context.Context, c conn) error { return c.CloseNow() },
	} {
		ctx, peer, link := connect(t)
		if err := misbehave(ctx, peer); err != nil {
			t.Fatal(err)
		}
		var err error
		for ; err == nil && ctx.Err() == nil; time.Sleep(time.Millisecond) {
			_, err = link.Receive()
		}
		if err == nil || errors.Is(err, io.EOF) || !strings.Contains(err.Error(), reason) {
			t.Errorf("got %v, want %q", err, reason)
		}
	}
}

// The packets are so small that the system's buffers would hold them all.
func TestStateDoesNotPileUpBehindAReaderThatPauses(t *testing.T) {
	ctx, peer, link := connect(t)
	const step = 10 * time.Millisecond
	const paused = uint32(4 * transport.Stale / step)
	resume := make(chan struct{})
	go func() {
		for n := uint32(0); ctx.Err() == nil; n++ {
			if n == paused {
				close(resume)
			}
			link.Send(binary.BigEndian.AppendUint32(nil, n))
			time.Sleep(step)
		}
	}()
	<-resume
	for old := uint32(0); ; old++ {
		_, packet, err := peer.Read(ctx)
		if err != nil {
			t.Fatalf("fresh packets never came: %v", err)
		}
		if binary.BigEndian.Uint32(packet) >= paused {
			if old > paused*3/4 {
				t.Errorf("%d of the %d packets from the pause were kept", old, paused)
			}
			return
		}
	}
}

func TestTheLastPacketsReachAReaderThatHasPaused(t *testing.T) {
	ctx, peer, link := connect(t)
	time.Sleep(2 * transport.Stale) // a pong is overdue by now
	for range 3 {
		link.Send([]byte("last"))
		time.Sleep(time.Millisecond)
	}
	link.Close()
	for range 3 {
		if _, packet, err := peer.Read(ctx); string(packet) != "last" {
			t.Fatalf("read %q, %v", packet, err)
		}
	}
}

func TestDialTakesTLSSettingsThatOfferHTTP2(t *testing.T) {
	listener := ws.NewListener(ws.Options{})
	site := httptest.NewUnstartedServer(listener)
	site.EnableHTTP2 = true
	site.StartTLS()
	defer site.Close()
	defer listener.Close()
	config := site.Client().Transport.(*http.Transport).TLSClientConfig
	config.NextProtos = []string{"h2", "http/1.1"}

	link, err := ws.Dial(t.Context(), site.Listener.Addr().String(), ws.Options{TLS: config})
	if err != nil {
		t.Fatal(err)
	}
	link.Close()
}
