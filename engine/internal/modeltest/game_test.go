package modeltest_test

import (
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/engine/internal/enginetest"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/inspect/drive"
)

var (
	firstSeed = flag.Uint64("first", 1, "the first game's seed")
	seeds     = flag.Uint64("seeds", 100, "how many games to play")
	story     = flag.Bool("story", false, "print each game's schema, and all that happens in it")
)

// The guarantees, by their numbers in the manual.
const (
	converges = iota + 1
	advances
	withholds
	delivers
	resolves
	budgets
	isolates
)

const (
	littleMemory = 40_000 // as MaxPendingBytes: a few long calls can fill it
	timeout      = 20 * time.Second
	patience     = 1200 // seconds with no spawn, removal or call, for whatever must happen in the end
)

// milestones is what a run of many games must have met, or its checks prove little.
var milestones = []string{
	"second spawn", "spawn that only carries a call", "notify", "resolved reference", "marked value in a packet",
	"removal: destroyed", "removal: irrelevant", "removal: torn_off", "spent budget",
	"call to all", "call to client", "call to server", "refused call", "disconnect", "siege", "overflow", "shutdown",
	"close that waited for its calls", "call that names a relevant object", "input", "resumed link",
	"cargo: bool", "cargo: int", "cargo: float", "cargo: vec2", "cargo: vec3", "cargo: angle", "cargo: rotator", "cargo: normal",
	"cargo: quat", "cargo: enum", "cargo: flags", "cargo: string", "cargo: bytes", "cargo: array", "cargo: map", "cargo: struct",
	"cargo: oneof", "cargo: ref", "cargo: class",
}

func TestRandomGamesKeepEveryGuarantee(t *testing.T) {
	if testing.Short() {
		*seeds = min(*seeds, 10)
	}
	seen := map[string]int{}
	for seed := *firstSeed; seed < *firstSeed+*seeds; seed++ {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			g := newGame(t, seed, seen)
			g.play()
			t.Logf("%d ticks at %d Hz, %d objects", g.tick, g.tickRate, len(g.objects))
		})
	}
	t.Log(seen)
	for _, milestone := range milestones {
		if *seeds >= 100 && seen[milestone] == 0 {
			t.Errorf("no game came to a %s", milestone)
		}
	}
}

// game is one server and its clients, beside the model of them.
type game struct {
	dice
	world
	*design
	*enginetest.Rig

	clock           int // ticks of time, which pass while the server pauses too
	pause           int // ticks that the server is about to miss
	slowness        int // ticks that it misses after each one
	maxPendingBytes int
	besieged        bool
	received        []value.Value // scratch

	repertoire []action
	bustle     int     // the most actions in a tick
	lively     bool    // things are still happening, in call handlers too
	bulk       float64 // the chance that a text is long
	marks      map[mark]origin
	seen       map[string]int
	progressed engine.Tick // when a client last had a spawn, a removal or a call

	calls       []*call
	unaddressed []*call // the server's, of this tick
	inputs      []input
	refused     int64 // reliable calls that the server must have refused
}

func newGame(t *testing.T, seed uint64, seen map[string]int) *game {
	d := dice{rand.New(rand.NewPCG(seed, 0))}
	g := &game{
		dice: d, design: newDesign(d, pick(d, 10, 10, 20, 30, 60)), bulk: pick(d, 0, 0, 0.1, 0.4), bustle: pick(d, 1, 3, 8),
		slowness: pick(d, 0, 0, 0, 0, 0, 0, 1, 4), maxPendingBytes: pick(d, littleMemory, 10*littleMemory), marks: map[mark]origin{}, seen: seen,
	}
	g.tell("the schema is\n%s", &g.text)
	g.Rig = enginetest.New(t, g.text.String(), engine.ServerOptions{
		OnConnect: func(conn *engine.Conn) {
			c := g.client(conn)
			c.connected, c.joined = true, g.tick
			g.tell("client %d connects", conn.ID())
		},
		OnDisconnect: func(conn *engine.Conn, _ error) {
			g.client(conn).connected = false
			g.seen["disconnect"]++
		},
		LineOfSight: func(from, to engine.Vec3) bool { return !blocked(g.wall, from.X, to.X) },
		Prioritizers: map[string]engine.Prioritizer{"mine": func(_ *engine.Conn, batch []engine.Candidate) {
			for i := range batch {
				batch[i].Score = float64(1 + batch[i].Object.ID()%3)
			}
		}},
		Timeout: timeout, MaxPendingBytes: g.maxPendingBytes,
	})
	g.Seed = seed
	if g.chance(0.5) {
		g.Wrap = func(link engine.Link) engine.Link { return networkLink{link} }
	}
	g.compile()
	drive.ServerOf(g.Server).OnCall(g.called)
	g.chooseActions(slices.Concat(actions, disturbances))
	return g
}

func (g *game) play() {
	g.lively = true
	for range g.between(50, 250) {
		g.step(func() {
			g.move()
			g.actSome()
		})
		g.stall(g.pause + g.slowness)
		g.pause = 0
	}
	g.lively = false
	if g.tickRate <= 20 && g.chance(0.4) { // a siege lasts for seconds, which cost less at a low tick rate
		g.besiege()
	}

	quiet := g.tick + 2*g.second() // the longest linger
	hurried := g.chance(0.95)
	hurry := func() { // a backlog can take minutes to clear, which few games need to show
		for _, c := range g.clients {
			if hurried && g.tick == quiet {
				c.setBudget(1_000_000, 0)
			}
		}
	}
	g.until(isolates, "the clients that left to be dropped", hurry, func() bool {
		return !slices.ContainsFunc(g.clients, func(c *client) bool { return !c.behaves() && !c.buried })
	})
	g.until(converges, "everything to settle", hurry, func() bool {
		return g.tick > quiet && !slices.ContainsFunc(g.clients, (*client).busy)
	})
	for _, c := range g.clients {
		if c.connected {
			c.wantConverged(g.tick - 1)
		}
	}
	g.wantDelivered()
	g.shutDown()
}

func (g *game) until(guarantee int, what string, act func(), done func() bool) {
	for g.progressed = g.tick; g.tick < g.progressed+patience*g.second(); {
		if g.step(act); done() {
			return
		}
	}
	g.fail(guarantee, "waited %d seconds for %s", patience, what)
}

// busy reports that something is still to be delivered.
func (c *client) busy() bool {
	if c.buried {
		return false
	}
	return !c.connected || !c.Conn.Settled() || !drive.ClientOf(c.Client).Settled()
}

// step runs one tick. The model decides before the server does, so that each packet is judged as it is sent.
func (g *game) step(act func()) {
	g.excuse()
	g.Server.Receive(g.Now())
	g.excuse()
	for _, c := range g.clients {
		if !c.buried && c.Conn.Err() != nil {
			g.wantNoSurprise(c) // before an action picks it
		}
	}
	act()
	g.Server.Receive(g.Now()) // so that a connection that was just closed has gone
	for _, c := range g.clients {
		c.weather()
		c.callPolitely()
	}
	g.decide()
	g.address()
	g.Step(1)
	for _, c := range g.clients {
		if c.buried {
			continue
		}
		g.wantNoSurprise(c)
		c.buried = c.Conn.Err() != nil && c.Conn.Settled()
		if c.buried {
			c.wantLastCalls()
		}
		if c.connected {
			g.wantRoles(c)
			c.inspect()
			c.wantFullBudget()
			c.wantBoundedBacklog()
		}
		c.closeTick()
	}
	g.tick++
	g.clock++
	g.seen["tick"]++
}

func (g *game) wantRoles(c *client) {
	for _, o := range g.live {
		if got, want := o.entity.RemoteRole(c.Conn), c.verdict(o, g.tick); (got != engine.RoleNone) != want.relevant || want.relevant && got != want.role {
			c.fail(withholds, o, "the server gives it the role %v, want %+v", got, want)
		}
	}
}

// wantNoSurprise checks that a connection ends only by its own doing, and for a reason that says so.
func (g *game) wantNoSurprise(c *client) {
	var end *engine.DisconnectError
	ended := errors.As(c.Conn.Err(), &end)
	if ended && end.Reason == engine.ReasonOverflow && (g.besieged || g.maxPendingBytes == littleMemory) {
		c.doom = append(c.doom, end.Reason)
		g.seen["overflow"]++
	}
	if ended && !slices.Contains(c.doom, end.Reason) {
		g.fail(isolates, "the server dropped client %d: %v; want one of %v", c.Conn.ID(), end, c.doom)
	}
	if c.behaves() && (c.Client.Err() != nil || c.Client.Stats().PacketsMalformed+c.Conn.Stats().PacketsMalformed > 0) {
		g.fail(isolates, "client %d gave up, or a packet was unreadable: %v", c.Conn.ID(), c.Client.Err())
	}
}

func (g *game) client(conn *engine.Conn) *client {
	return g.clients[slices.IndexFunc(g.clients, func(c *client) bool { return c.Conn == conn })]
}

func (g *game) second() engine.Tick { return engine.Tick(g.tickRate) }

func (g *game) tell(format string, args ...any) {
	if *story {
		fmt.Printf("%4d  %s\n", g.tick, fmt.Sprintf(format, args...))
	}
}

func (g *game) fail(guarantee int, format string, args ...any) {
	g.T.Fatalf("guarantee %d, tick %d: %s", guarantee, g.tick, fmt.Sprintf(format, args...))
}

func must[T any](v T, err error) T {
	check(err)
	return v
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}
