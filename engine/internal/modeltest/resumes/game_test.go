package resumes_test

import (
	"context"
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/engine/internal/enginetest"
	"github.com/repwright/repwright/engine/rooms"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/inspect/drive"
	"github.com/repwright/repwright/schema"
)

var (
	firstSeed = flag.Uint64("first", 1, "the first game's seed")
	seeds     = flag.Uint64("seeds", 100, "how many games to play")
)

const (
	frame = time.Second / 10
	grace = 2 * time.Minute // longer than any storm
	bound = 0.05            // of position
)

// The fields of Thing, in both versions.
const (
	position = iota
	score
	note
)

const thing = `
tick_rate: 10
oldest_version: 1
version: %d
classes:
  Thing:
    baseline: %s
    fields:
      position: {type: vec2, precision: 0.01, accuracy: {within: 0.05}}
      %s
    calls:
      Up: {to: server, reliable: true, args: {text: {type: string, max: 3000}}}
      Down: {to: client, reliable: true, args: {text: {type: string, max: 3000}}}
      Shout: {to: all, reliable: true, args: {text: {type: string, max: 3000}}}`

const (
	oldFields = "points: int\n      note: {type: string, max: 3000}"
	newFields = "score: {type: int, predict: linear, was: points}\n      note: {type: string, max: 3000}\n      added: bool"
)

func TestClientsResumeAndMissNothing(t *testing.T) {
	old := enginetest.Parse(t, fmt.Sprintf(thing, 1, "acked", oldFields))
	current := []*schema.Schema{
		enginetest.Parse(t, fmt.Sprintf(thing, 2, "acked", newFields)),
		enginetest.Parse(t, fmt.Sprintf(thing, 2, "sent", newFields)),
	}
	for seed := *firstSeed; seed < *firstSeed+*seeds; seed++ {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) { newGame(t, seed, current[seed%2], old).play() })
		})
	}
}

type object struct {
	entity   *engine.Object
	values   []value.Value
	velocity float64
	states   map[engine.Tick][]value.Value
	gone     bool
}

// A game drives the room's server and the clients in turn, on the test's goroutine.
type game struct {
	*rand.Rand
	t       *testing.T
	room    *rooms.Room[*player]
	server  *engine.Server
	side    drive.Server
	class   *model.Class
	players []*player
	objects map[engine.ObjectID]*object
	alive   []*object
	calls   int // made so far
}

func newGame(t *testing.T, seed uint64, current, old *schema.Schema) *game {
	g := &game{Rand: rand.New(rand.NewPCG(seed, 0)), t: t, class: model.Of(current).Classes[0], objects: map[engine.ObjectID]*object{}}
	opened, over := make(chan *rooms.Room[*player]), make(chan struct{})
	host, err := rooms.NewHost(rooms.Options[*player]{
		Grace: grace,
		Login: func(_ context.Context, r rooms.Request) (rooms.Admission[*player], error) {
			return rooms.Admission[*player]{Player: g.players[r.Token[0]]}, nil
		},
		Run: func(room *rooms.Room[*player]) error {
			opened <- room
			<-over
			return nil
		},
	})
	g.check(err)
	t.Cleanup(func() {
		for _, p := range g.players {
			p.leave()
		}
		g.check(g.server.Close())
		close(over)
		g.check(host.Shutdown(context.Background()))
		time.Sleep(time.Second) // for the attempts that are under way
	})
	g.check(host.Open(t.Context(), "red"))
	g.room = <-opened
	g.startServer(current)

	links := make(listener, 64)
	host.Listen(links)
	for range 1 + g.IntN(2) {
		g.players = append(g.players, newPlayer(g, links))
	}
	for i, p := range g.players {
		switch g.IntN(3) {
		case 0:
			p.join(i, current, 1)
		case 1:
			p.join(i, current, 2)
		default:
			p.join(i, old, 2)
		}
	}
	return g
}

func (g *game) startServer(s *schema.Schema) {
	var err error
	g.server, err = g.room.NewServer(s, engine.ServerOptions{
		Accept: func(c *engine.Conn, _ []byte) error {
			g.room.Player(c).accept(c)
			return nil
		},
		OnConnect: func(c *engine.Conn) {
			p := g.room.Player(c)
			p.pawn = g.spawn().entity
			g.check(p.pawn.SetOwner(c))
		},
	})
	g.check(err)
	g.side = drive.ServerOf(g.server)
	g.side.OnCall(func(c drive.Call) {
		i := slices.IndexFunc(g.players, func(p *player) bool { return p.pawn != nil && p.pawn.ID() == c.Object })
		g.players[i].up.run(g.t, c.Object, c.Args[0].Text())
	})
}

func (g *game) check(err error) {
	g.t.Helper()
	if err != nil {
		g.t.Fatal(err)
	}
}

func (g *game) oneIn(n int) bool { return g.IntN(n) == 0 }

func (g *game) play() {
	ticks := 40 + g.IntN(60)
	if g.oneIn(20) {
		ticks = 500 // time for an outage that is longer than the engine's own timeout
	}
	for tick := range ticks {
		for _, p := range g.players {
			p.tempt(ticks - tick)
		}
		g.step(g.act)
	}
	for _, p := range g.players {
		p.route.calm()
	}
	for waited := time.Duration(0); len(g.waits()) > 0; waited += frame {
		if waited > time.Minute {
			g.t.Fatalf("after a minute of calm, the clients still wait for %q", g.waits())
		}
		g.step(func() {})
	}
	for _, p := range g.players {
		p.checkEnd()
	}
}

// waits returns what keeps the game from being at rest.
func (g *game) waits() (all []string) {
	for _, p := range g.players {
		what := p.waitsFor()
		if what != "" {
			all = append(all, what)
		}
	}
	return all
}

func (g *game) step(act func()) {
	time.Sleep(frame)
	now, tick := time.Now(), g.server.NextTick()
	g.server.Receive(now)
	act()
	g.server.Tick(now)
	for _, o := range g.alive {
		o.states[tick] = slices.Clone(o.values)
	}
	for _, p := range g.players {
		p.update(now)
	}
}

func (g *game) spawn() *object {
	o := &object{values: make([]value.Value, len(g.class.Fields)), states: map[engine.Tick][]value.Value{}}
	o.entity = g.server.Object(g.side.Spawn(g.class, o.values))
	g.objects[o.entity.ID()], g.alive = o, append(g.alive, o)
	return o
}

func (g *game) act() {
	if len(g.alive) < 4 {
		g.spawn()
	}
	for _, o := range g.alive {
		if g.oneIn(10) {
			o.velocity = float64(g.IntN(3)) * g.NormFloat64()
		}
		o.values[position] = value.Vector(value.Vec{o.values[position].Axis(0) + o.velocity})
		o.values[score] = value.Int(o.values[score].Int() + g.Int64N(3))
		if g.oneIn(30) {
			o.values[note] = value.Text(g.text())
		}
		o.entity.MarkDirty()
	}
	i := g.IntN(len(g.alive))
	isPawn := slices.ContainsFunc(g.players, func(p *player) bool { return p.pawn == g.alive[i].entity })
	if !isPawn && g.oneIn(8) {
		g.alive[i].entity.Destroy()
		g.alive[i].gone = true
		g.alive = slices.Delete(g.alive, i, i+1)
	}
	for _, p := range g.players {
		if p.pawn != nil {
			p.makeCalls()
		}
	}
}

// text returns one that has not been used. A few are longer than a packet.
func (g *game) text() string {
	g.calls++
	if g.oneIn(40) {
		return fmt.Sprint(g.calls, strings.Repeat(".", g.IntN(2500)))
	}
	return fmt.Sprint(g.calls)
}
