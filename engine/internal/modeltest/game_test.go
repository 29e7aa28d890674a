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
	timeout  = 20 * time.Second
	patience = 1200 // seconds with no spawn, removal or call, for whatever must happen in the end
)

// milestones is what a run of many games must have met, or its checks prove little.
var milestones = []string{
	"second spawn", "spawn that only carries a call", "notify", "resolved reference", "marked value in a packet",
	"removal: destroyed", "removal: irrelevant", "removal: torn_off", "spent budget",
	"call to all", "call to client", "call to server", "refused call", "disconnect",
}

func TestRandomGamesKeepEveryGuarantee(t *testing.T) {
	if testing.Short() {
		*seeds = min(*seeds, 10)
	}
	seen := map[string]int{}
	for seed := *firstSeed; seed < *firstSeed+*seeds; seed++ {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) { newGame(t, seed, seen).play() })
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
	model
	*design
	*enginetest.Rig
	bound map[*class]*engine.Class[state]

	repertoire []*action
	lively     bool    // things are still happening, in call handlers too
	bulk       float64 // the chance that a text is long
	marks      map[mark]origin
	seen       map[string]int
	progressed engine.Tick // when a client last had a spawn, a removal or a call

	calls       []*call
	unaddressed []*call // the server's, of this tick
	refused     int64   // reliable calls that the server must have refused
}

func newGame(t *testing.T, seed uint64, seen map[string]int) *game {
	d := dice{rand.New(rand.NewPCG(seed, 0))}
	g := &game{
		dice: d, design: newDesign(d), bulk: pick(d, 0, 0, 0.1, 0.4),
		bound: map[*class]*engine.Class[state]{}, marks: map[mark]origin{}, seen: seen,
	}
	g.tell("the schema is\n%s", &g.text)
	g.Rig = enginetest.New(t, g.text.String(), engine.ServerOptions{
		OnConnect: func(conn *engine.Conn) {
			g.client(conn).connected = true
			g.tell("client %d connects", conn.ID())
		},
		OnDisconnect: func(conn *engine.Conn, _ error) {
			g.client(conn).connected = false
			g.seen["disconnect"]++
		},
		LineOfSight: func(from, to engine.Vec3) bool { return !g.blocked(from.X, to.X) },
		Prioritizers: map[string]engine.Prioritizer{"mine": func(_ *engine.Conn, batch []engine.Candidate) {
			for i := range batch {
				batch[i].Score = float64(1 + batch[i].Object.ID()%3)
			}
		}},
		Timeout: timeout,
	})
	g.Seed = seed
	for _, class := range g.classes {
		g.bound[class] = must(engine.Bind[state](g.Server, class.name))
		for _, kind := range class.calls[4:] {
			check(g.bound[class].Handle(kind.name, g.called))
		}
	}
	g.chooseActions()
	return g
}

func (g *game) play() {
	pace := pick(g.dice, 1, 3, 8)
	g.lively = true
	for range g.between(50, 250) {
		g.step(func() {
			g.move()
			for range g.IntN(pace + 1) {
				g.act()
			}
		})
	}
	if g.lively = false; g.chance(0.25) {
		g.wantTurns()
	}

	quiet := g.tick + 2*g.second() // the longest linger
	g.until(isolates, "the clients that left to be dropped", func() {}, func() bool {
		return !slices.ContainsFunc(g.clients, func(c *client) bool { return !c.behaves() && !c.buried })
	})
	g.until(converges, "everything to settle", func() {}, func() bool {
		return g.tick > quiet && !slices.ContainsFunc(g.clients, (*client).busy)
	})
	for _, c := range g.clients {
		if c.connected {
			c.wantConverged(g.tick - 1)
		}
	}
	g.wantDelivered()
}

// wantTurns changes every object on every tick, until each client has had a new state of each that it is due.
// No condition reads the fields that it changes, since one that flickers may hold up a large state.
func (g *game) wantTurns() {
	start := g.tick
	// A large state can take a minute on a slow link, so a hundredth of another's share of those is too long a wait.
	for _, o := range g.objects {
		if len(o.state.Scroll) > engine.MaxPacket/2 {
			o.entity.SetPriority(4)
			check(o.entity.SetPrioritizer(""))
		}
	}
	g.until(budgets, "every object to get a turn", func() {
		for _, o := range g.objects {
			if o.alive() {
				g.edit(o, pulseField)
				g.edit(o, scoresField)
			}
		}
	}, func() bool {
		for _, c := range g.clients {
			for _, o := range g.objects {
				if c.connected && c.behaves() && o.alive() && c.verdict(o, g.tick-1).relevant && c.newest[o] < start+g.second() {
					return false
				}
			}
		}
		return true
	})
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
	return !c.connected || !drive.ServerOf(c.g.Server).Settled(c.Conn.ID()) || !drive.ClientOf(c.Client).Settled()
}

// step runs one tick. The model decides before the server does, so that each packet is judged as it is sent.
func (g *game) step(act func()) {
	g.excuse()
	g.Server.Receive(g.Now())
	g.excuse()
	act()
	g.Server.Receive(g.Now()) // so that a connection that was just closed has gone
	for _, c := range g.clients {
		c.weather()
	}
	g.decide()
	g.address()
	g.Step(1)
	for _, c := range g.clients {
		if c.buried {
			continue
		}
		g.wantNoSurprise(c)
		if c.buried = c.Conn.Err() != nil; c.connected {
			g.wantRoles(c)
			c.inspect()
		}
		c.closeTick()
	}
	g.tick++
}

func (g *game) wantRoles(c *client) {
	for _, o := range g.objects {
		if !o.alive() {
			continue
		}
		if got, want := o.entity.RemoteRole(c.Conn), c.verdict(o, g.tick); (got != engine.RoleNone) != want.relevant || want.relevant && got != want.role {
			c.fail(withholds, o, "the server gives it the role %v, want %+v", got, want)
		}
	}
}

// wantNoSurprise checks that a connection ends only by its own doing, and for a reason that says so.
func (g *game) wantNoSurprise(c *client) {
	var end *engine.DisconnectError
	if errors.As(c.Conn.Err(), &end) && !slices.Contains(c.doom, end.Reason) {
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
