package guarantees_test

import (
	"testing"
	"time"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/engine/internal/enginetest"
	"github.com/repwright/repwright/engine/memlink"
	"github.com/repwright/repwright/schema"
)

const frameTime = time.Second / 144

// badLink has a round trip of 150 ms on average.
var badLink = memlink.Conditions{Delay: 65 * time.Millisecond, Jitter: 20 * time.Millisecond, Loss: 0.02}

// action is a game whose clients draw many frames a tick, with one class bound to T.
type action[T any] struct {
	schema  *schema.Schema
	server  *engine.Server
	class   *engine.Class[T]
	name    string
	network *memlink.Network
	players []*gamer[T]
	onTick  func() // between the server's Receive and its Tick

	now, nextTick time.Time
}

type gamer[T any] struct {
	*engine.Mirror[T]
	client  *engine.Client
	conn    *engine.Conn
	pipe    *memlink.Pipe
	onFrame func() // between the client's Receive and its Send
}

func newAction[T any](t testing.TB, class, design string) *action[T] {
	t.Helper()
	g := &action[T]{schema: enginetest.Parse(t, design), name: class, onTick: func() {}, now: time.Unix(0, 0), nextTick: time.Unix(0, 0)}
	g.server = must(engine.NewServer(g.schema, engine.ServerOptions{}))
	g.class = must(engine.Bind[T](g.server, class))
	g.network = memlink.New(memlink.Options{Now: func() time.Time { return g.now }})
	return g
}

func (g *action[T]) join(link memlink.Conditions, options engine.ClientOptions) *gamer[T] {
	p := &gamer[T]{pipe: g.network.Pipe(link), onFrame: func() {}}
	p.conn, p.client = g.server.Attach(p.pipe.Server), must(engine.NewClient(g.schema, p.pipe.Client, options))
	p.Mirror = must(engine.Watch(p.client, g.name, engine.Hooks[T]{}))
	g.players = append(g.players, p)
	return p
}

func (g *action[T]) run(span time.Duration) {
	for end := g.now.Add(span); g.now.Before(end); g.now = g.now.Add(frameTime) {
		if !g.now.Before(g.nextTick) {
			g.server.Receive(g.now)
			g.onTick()
			g.server.Tick(g.now)
			g.nextTick = g.nextTick.Add(time.Second / time.Duration(g.schema.TickRate()))
		}
		for _, p := range g.players {
			if p.client.Receive(g.now) == nil {
				p.onFrame()
				p.client.Send(g.now)
			}
		}
	}
}
