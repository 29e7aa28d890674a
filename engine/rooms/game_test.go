package rooms_test

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/engine/rooms"
	"github.com/repwright/repwright/schema"
)

var design = func() *schema.Schema {
	s, err := schema.Parse("design", []byte(`
format: 1
tick_rate: 60
classes:
  Pawn:
    fields:
      room: {type: string, max: 64}
      age: int
    calls:
      say: {to: server, reliable: true, args: {text: {type: string, max: 16}}}
      echo: {to: client, reliable: true, args: {text: {type: string, max: 16}}}
`))
	if err != nil {
		panic(err)
	}
	return s
}()

const frame = time.Second / 60

type pawn struct {
	Room string
	Age  int
}

type player struct{ name string }

// A game is a host whose rooms give each player a pawn, and echo what it says. Some words do more.
type game struct {
	*rooms.Host[player]
	t       *testing.T
	addr    string
	connect func(context.Context, string) (engine.Link, error)
	clients []*client
	wire    engine.Wire   // that its clients speak
	stall   chan struct{} // a room that is told to stall waits for this to close

	mu     sync.Mutex
	events []string
}

// login takes tokens of the forms "name" and "name@room".
func login(_ context.Context, r rooms.Request) (rooms.Admission[player], error) {
	name, room, _ := strings.Cut(string(r.Token), "@")
	if name == "" {
		return rooms.Admission[player]{}, errors.New("who are you?")
	}
	return rooms.Admission[player]{Room: room, Player: player{name}, PlayerID: name}, nil
}

func newGame(t *testing.T, o rooms.Options[player]) *game {
	g := &game{t: t, addr: o.PublicAddr, stall: make(chan struct{})}
	o.Run, o.Logger = g.run, slog.New(slog.DiscardHandler)
	if o.Login == nil {
		o.Login = login
	}
	var err error
	g.Host, err = rooms.NewHost(o)
	check(t, err)
	t.Cleanup(func() {
		close(g.stall)
		for _, c := range g.clients {
			c.Close()
		}
		check(t, g.Shutdown(context.Background()))
	})
	return g
}

func (n *network) newGame(t *testing.T, o rooms.Options[player]) *game {
	g := newGame(t, o)
	g.connect = n.connect
	g.Listen(n.listen(o.PublicAddr))
	return g
}

func (g *game) run(room *rooms.Room[player]) error {
	var pawns *engine.Class[pawn]
	chatter := 0 // calls to each pawn's owner, a tick
	server, err := room.NewServer(design, engine.ServerOptions{
		MaxClients: 2, MaxPendingBytes: 1 << 20,
		OnConnect: func(c *engine.Conn) {
			g.note("%s joined %s", room.Player(c).name, room.Name())
			pawns.Spawn(pawn{Room: room.Name()}, engine.OwnedBy(c))
		},
		OnDisconnect: func(c *engine.Conn, cause error) {
			g.note("%s left: %v", room.Player(c).name, cause.(*engine.DisconnectError).Reason) //nolint:errorlint // it is never wrapped
		},
	})
	if err != nil {
		return err
	}
	pawns, err = engine.Bind[pawn](server, "Pawn")
	if err != nil {
		return err
	}
	err = pawns.Handle("say", func(call engine.Call[pawn], text string) {
		switch text {
		case "panic":
			panic("a bug in the game")
		case "chatter":
			chatter = 50
		case "stall":
			<-g.stall
		}
		_ = call.Entity.Call("echo", text) // tests check what arrives
	})
	if err != nil {
		return err
	}
	for range room.Ticks() {
		for p := range pawns.All() {
			p.Edit().Age++
			for range chatter {
				_ = p.Call("echo", "some idle words")
			}
		}
	}
	for p := range pawns.All() {
		_ = p.Call("echo", "game over")
	}
	g.note("saved %s", room.Name())
	return nil
}

func (g *game) note(format string, args ...any) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.events = append(g.events, fmt.Sprintf(format, args...))
}

func (g *game) expectEvents(want ...string) {
	g.t.Helper()
	g.mu.Lock()
	defer g.mu.Unlock()
	if !slices.Equal(g.events, want) {
		g.t.Errorf("the game saw %q, want %q", g.events, want)
	}
}

type client struct {
	*engine.Client
	link   *rooms.Link
	pawns  *engine.Mirror[pawn]
	own    *engine.Proxy[pawn]
	echoes []string
}

func (g *game) dial(room, token string) (*rooms.Link, error) {
	return rooms.Dial(g.t.Context(), g.addr, rooms.DialOptions{Connect: g.connect, Room: room, Token: []byte(token)})
}

// join returns a client that has its pawn.
func (g *game) join(room, token string) *client {
	g.t.Helper()
	link, err := g.dial(room, token)
	check(g.t, err)
	joined, err := link.NewClient(design, engine.ClientOptions{Wire: g.wire})
	check(g.t, err)
	c := g.add(joined)
	c.link = link
	g.await("a pawn", func() bool { return c.own != nil })
	return c
}

func (g *game) add(joined *engine.Client) *client {
	c := &client{Client: joined}
	var err error
	c.pawns, err = engine.Watch(joined, "Pawn", engine.Hooks[pawn]{})
	check(g.t, err)
	check(g.t, c.pawns.Handle("echo", func(_ engine.Call[pawn], text string) { c.echoes = append(c.echoes, text) }))
	g.clients = append(g.clients, c)
	return c
}

func (g *game) frame() {
	time.Sleep(frame)
	for _, c := range g.clients {
		_ = c.Update(time.Now()) // tests read Err
		for p := range c.pawns.All() {
			if c.own == nil && p.Owned() {
				c.own = p
			}
		}
	}
}

func (g *game) play(span time.Duration) {
	for range span / frame {
		g.frame()
	}
}

func (g *game) await(what string, done func() bool) {
	g.t.Helper()
	for start := time.Now(); !done(); g.frame() {
		if time.Since(start) > 30*time.Second {
			g.t.Fatalf("gave up waiting for %s", what)
		}
	}
}

// expectPlaying checks that a call makes the round trip.
func (g *game) expectPlaying(c *client) {
	g.t.Helper()
	before := len(c.echoes)
	check(g.t, c.own.Call("say", "hello"))
	g.await("an echo", func() bool { return len(c.echoes) > before })
}

func (g *game) expectRefused(room, token string, reason engine.DisconnectReason, detail string) {
	g.t.Helper()
	_, err := g.dial(room, token)
	expectEnd(g.t, err, reason, detail)
}

func expectEnd(t *testing.T, err error, reason engine.DisconnectReason, detail string) {
	t.Helper()
	end, ok := errors.AsType[*engine.DisconnectError](err)
	if !ok || end.Reason != reason || !strings.Contains(end.Detail, detail) {
		t.Errorf("got %v; want %v and %q", err, reason, detail)
	}
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
