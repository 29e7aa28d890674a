package rooms_test

import (
	"context"
	"crypto/tls"
	"net"
	"sync/atomic"
	"testing"
	"time"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/engine/netcode"
	"github.com/repwright/repwright/engine/quic"
	"github.com/repwright/repwright/engine/rooms"
	"github.com/repwright/repwright/engine/udp"
	"github.com/repwright/repwright/engine/webtransport"
	"github.com/repwright/repwright/engine/ws"
)

type connector = func(context.Context) (engine.Link, error)

// listenOn gives a game a listener, and returns what dials it.
func listenOn[O any, L interface {
	engine.Listener
	Addr() net.Addr
}](g *game, listen func(string, O) (L, error), dial func(context.Context, string, O) (engine.Link, error), o O) connector {
	l, err := listen("127.0.0.1:0", o)
	check(g.t, err)
	g.Listen(l)
	return func(ctx context.Context) (engine.Link, error) { return dial(ctx, l.Addr().String(), o) }
}

func TestOneConnectionMovesAcrossEveryTransport(t *testing.T) {
	cert, err := quic.SelfSigned()
	check(t, err)
	secure := &tls.Config{Certificates: []tls.Certificate{cert}, InsecureSkipVerify: true}
	g := newGame(t, options{Grace: time.Minute})
	connectors := []connector{
		listenOn(g, netcode.Listen, netcode.Dial, netcode.Options{TLS: secure}),
		listenOn(g, quic.Listen, quic.Dial, quic.Options{TLS: secure}),
		listenOn(g, webtransport.Listen, webtransport.Dial, webtransport.Options{TLS: secure}),
		listenOn(g, ws.Listen, ws.Dial, ws.Options{}),
		listenOn(g, udp.Listen, udp.Dial, udp.Options{Batch: true}),
	}
	var turn atomic.Int64
	var newest atomic.Pointer[engine.Link]
	g.connect = func(ctx context.Context, _ string) (engine.Link, error) {
		link, err := connectors[int(turn.Load())%len(connectors)](ctx)
		if err == nil {
			newest.Store(&link)
		}
		return link, err
	}
	alice := g.join("red", "alice")
	for range connectors {
		turn.Add(1)
		(*newest.Load()).Close()
		g.expectPlaying(alice)
	}
	g.expectEvents("alice joined red")
}

func TestAServerWithNoRoomsRefusesByName(t *testing.T) {
	n := &network{}
	server, err := engine.NewServer(design, engine.ServerOptions{})
	check(t, err)
	server.Listen(n.listen(""))
	refused := make(chan error, 1)
	go func() {
		_, err := rooms.Dial(t.Context(), "", rooms.DialOptions{Connect: n.connect, Room: "red"})
		refused <- err
	}()
	for ; len(refused) == 0; time.Sleep(frame) {
		server.Tick(time.Now())
	}
	expectEnd(t, <-refused, engine.ReasonRefused, `no room "red"`)
}
