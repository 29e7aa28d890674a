package csharp_test

import (
	"context"
	"crypto/tls"
	"errors"
	"net"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/engine/netcode"
	"github.com/repwright/repwright/engine/quic"
	"github.com/repwright/repwright/engine/rooms"
	"github.com/repwright/repwright/engine/udp"
	"github.com/repwright/repwright/engine/ws"
	"github.com/repwright/repwright/internal/test/csharptest"
)

var certificate = must(quic.SelfSigned())

// linkReport is what testdata/games/Links.cs answers.
type linkReport struct {
	IsSynced bool
	Heard    []string
	Links    int
	Room     string
	Ended    *struct{ Reason, Detail string }
}

type listener interface {
	engine.Listener
	Addr() net.Addr
}

func listen(transport string) listener {
	const address, patience = "127.0.0.1:0", time.Minute
	switch transport {
	case "udp":
		return must(udp.Listen(address, udp.Options{Timeout: patience}))
	case "ws":
		return must(ws.Listen(address, ws.Options{Timeout: patience}))
	}
	return must(netcode.Listen(address, netcode.Options{
		Timeout: patience, TLS: &tls.Config{Certificates: []tls.Certificate{certificate}},
		Authorize: func(r *http.Request) ([]byte, error) {
			if r.Header.Get("Authorization") != "paid" {
				return nil, errors.New("buy the game")
			}
			return nil, nil
		},
	}))
}

// startHost serves rooms in which each player has a hero, which repeats what it is told. It closes the connection of one
// that says "bye". It returns its address, and tells why each connection ended.
func startHost(t *testing.T, transport string, directory rooms.Directory) (address string, ends chan error) {
	type hero struct{ LastInput int64 }
	l, ends := listen(transport), make(chan error, 16)
	host := must(rooms.NewHost(rooms.Options[string]{
		Directory: directory, PublicAddr: l.Addr().String(), Grace: time.Minute, LoginTimeout: time.Minute, EmptyTimeout: time.Minute,
		Login: func(_ context.Context, r rooms.Request) (rooms.Admission[string], error) {
			if string(r.Token) != "sésame" {
				return rooms.Admission[string]{}, errors.New("wrong word")
			}
			return rooms.Admission[string]{Room: "red"}, nil
		},
		Run: func(room *rooms.Room[string]) error {
			var heroes *engine.Class[hero]
			heroes = must(engine.Bind[hero](must(room.NewServer(schemas["Steady"], engine.ServerOptions{
				Timeout:      time.Minute,
				OnConnect:    func(c *engine.Conn) { heroes.Spawn(hero{}, engine.OwnedBy(c)) },
				OnDisconnect: func(_ *engine.Conn, err error) { ends <- err },
			})), "Hero"))
			check(heroes.Handle("Say", func(c engine.Call[hero], text string) {
				if text == "bye" {
					c.Sender.Close("see you")
				} else {
					check(c.Entity.Call("Heard", text))
				}
			}))
			for range room.Ticks() {
			}
			return nil
		},
	}))
	host.Listen(l)
	t.Cleanup(func() {
		ctx, cancel := context.WithTimeout(context.Background(), time.Second)
		defer cancel()
		_ = host.Shutdown(ctx) // a client that has stopped updating may be owed something
	})
	return l.Addr().String(), ends
}

type linkGame struct {
	*testing.T
	process   *csharptest.Process
	transport string
}

func forEachTransport(t *testing.T, test func(linkGame)) {
	csharptest.ForEachRuntime(t, func(t *testing.T, runtime csharptest.Runtime) {
		process := programFor(t, runtime).Start(t, "Testing.LinkGame")
		for _, transport := range []string{"udp", "netcode", "ws"} {
			t.Run(transport, func(t *testing.T) { test(linkGame{t, process, transport}) })
		}
	})
}

// ask makes a request, given as names and values over those of a good connection.
func (g linkGame) ask(do string, pairs ...any) (r linkReport) {
	request := map[string]any{"Do": do, "Transport": g.transport, "Token": "sésame", "Authorization": "paid", "Certificate": certificate.Certificate[0]}
	for pair := range slices.Chunk(pairs, 2) {
		request[pair[0].(string)] = pair[1]
	}
	g.process.Ask(g.T, request, &r)
	return r
}

func (g linkGame) expectEnd(r linkReport, reason, detail string) {
	g.Helper()
	if r.Ended == nil || r.Ended.Reason != reason || !strings.Contains(r.Ended.Detail, detail) {
		g.Errorf("it ended with %v, want %s: %s", r.Ended, reason, detail)
	}
}

func (g linkGame) expectEcho(text string, cut bool) linkReport {
	g.Helper()
	r := g.ask("Say", "Text", text, "Cut", cut)
	if r.Ended != nil || len(r.Heard) == 0 || r.Heard[len(r.Heard)-1] != text {
		g.Fatalf("it heard %q, and ended with %v", r.Heard, r.Ended)
	}
	return r
}

func (g linkGame) connect(pairs ...any) linkReport {
	g.Helper()
	r := g.ask("Connect", pairs...)
	if !r.IsSynced {
		g.Fatalf("it ended with %v", r.Ended)
	}
	return r
}

func TestEachTransportCarriesAGameAndItsGoodbyes(t *testing.T) {
	forEachTransport(t, func(g linkGame) {
		address, ends := startHost(g.T, g.transport, nil)
		g.connect("Address", strings.Replace(address, "127.0.0.1", "localhost", 1))
		g.expectEcho("héllo", false)
		g.ask("Leave")
		if why, _ := errors.AsType[*engine.DisconnectError](<-ends); why.Reason != engine.ReasonClosed {
			g.Errorf("the server saw %v", why)
		}
		g.connect("Address", address)
		g.expectEnd(g.ask("Say", "Text", "bye"), "Closed", "see you")
	})
}

func TestALinkThatCannotOpenSaysWhy(t *testing.T) {
	forEachTransport(t, func(g linkGame) {
		closed := listen(g.transport)
		check(closed.Close())
		g.expectEnd(g.ask("Connect", "Address", closed.Addr().String()), "Link", "")
		address, _ := startHost(g.T, g.transport, nil)
		g.expectEnd(g.ask("Connect", "Address", address, "Room", "red", "Token", "please"), "Refused", "wrong word")
		if g.transport == "netcode" {
			g.expectEnd(g.ask("Connect", "Address", address, "Authorization", "no"), "Link", "403: buy the game")
			untrusted := g.ask("Connect", "Address", address, "Certificate", nil)
			g.expectEnd(untrusted, "Link", "")
			if untrusted.Ended != nil && strings.Contains(untrusted.Ended.Detail, "inner exception") {
				g.Errorf("the detail hides the cause: %s", untrusted.Ended.Detail)
			}
		}
	})
}

func TestAClientIsSentToItsRoomAndResumesThere(t *testing.T) {
	forEachTransport(t, func(g linkGame) {
		directory := rooms.NewMemoryDirectory()
		owner, _ := startHost(g.T, g.transport, directory)
		other, _ := startHost(g.T, g.transport, directory)
		g.connect("Address", owner)
		g.ask("Leave")
		joined := g.connect("Address", other, "Room", "")
		g.expectEcho("before", false)
		resumed := g.expectEcho("during", true)
		if joined.Room != "red" || joined.Links != 2 || resumed.Links < 3 || len(resumed.Heard) != 2 {
			g.Errorf("it joined as %+v, and resumed as %+v", joined, resumed)
		}
		g.ask("Leave")
	})
}
