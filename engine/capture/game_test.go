package capture_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/engine/internal/enginetest"
	"github.com/repwright/repwright/internal/inspect/stage"
	"github.com/repwright/repwright/loopback"
)

const design = `
tick_rate: 20
version: 2
oldest_version: 1
client: {team: {type: int, range: [0, 3]}}
enums: {Mood: [calm, cross, tired]}
structs:
  Item: {fields: {name: {type: string, max: 8}, count: {type: int, range: [0, 9]}}}
prioritizers:
  own: {kind: custom}
  near: {kind: sphere, outer: 30}
classes:
  Pawn:
    prioritizer: own
    history: 200ms
    relevance: {within: 40, when: net.line_of_sight}
    fields:
      position: {type: vec3, range: [-50, 50], precision: 0.01, predict: linear}
      spin: quat
      heat: float
      mood: Mood
      team: {type: int, range: [0, 3]}
      plan: {type: string, max: 16, when: team == client.team}
      bag: {type: array, of: Item, max: 4}
      scores: {type: map, key: {type: int, range: [0, 9]}, of: bool, max: 4}
      friend: ref
      drift: {type: vec2, precision: 0.001, accuracy: {within: 0.01, per_distance: 0.005}}
      last_input: {type: int, when: owner_only}
    calls:
      Push: {to: server, input: last_input, args: {by: {type: float, range: [0, 1], precision: 0.01}}}
      Poke: {to: server, reliable: true, args: {power: float}}
      Boom: {to: all, reliable: true, args: {text: {type: string, max: 16}}}
`

// earlier is the schema of the clients that have not been updated.
var earlier = strings.NewReplacer("version: 2", "version: 1", "calm, cross, tired", "cross, calm", "precision: 0.01, predict", "precision: 0.1, predict").Replace(design)

type item struct {
	Name  string
	Count int
}

type pawn struct {
	Position engine.Vec3
	Spin     engine.Quat
	Heat     float32
	Mood     int
	Team     int
	Plan     string
	Bag      []item
	Scores   map[int]bool
	Friend   engine.ObjectID
	Drift    engine.Vec2

	LastInput int64
}

const goodToken, badToken = "token-of-a-player", "token-of-a-stranger"

// game does a little of all that a game can do to a server, at random, and from inside every callback too.
type game struct {
	*enginetest.Rig
	random  *rand.Rand
	pawns   *engine.Class[pawn]
	alive   []*engine.Entity[pawn]
	mirrors map[*enginetest.Peer]*engine.Mirror[pawn]
}

type networkLink struct{ engine.Link }

func (networkLink) RemoteAddr() net.Addr {
	return &net.UDPAddr{IP: net.IPv4(192, 0, 2, 77), Port: 4321}
}

func newGame(t *testing.T, seed uint64) *game {
	g := &game{random: rand.New(rand.NewPCG(seed, 0)), mirrors: map[*enginetest.Peer]*engine.Mirror[pawn]{}}
	g.Rig = enginetest.New(t, design, engine.ServerOptions{
		Workers: 1 + int(seed%2), Timeout: 2 * time.Second, Budget: 12_000,
		Accept: func(c *engine.Conn, token []byte) error {
			if string(token) != goodToken {
				return fmt.Errorf("%s is not known", token)
			}
			c.SetViews(engine.ViewFrom(g.spawn(c).Object))
			return nil
		},
		OnConnect:    func(c *engine.Conn) { c.SetName(fmt.Sprint("player", c.ID())) },
		OnDisconnect: func(*engine.Conn, error) { check(t, g.spawn(nil).Call("Boom", "someone left")) },
		LineOfSight:  func(from, to engine.Vec3) bool { return int(math.Abs(from.X-to.Y))%5 != 0 },
		Prioritizers: map[string]engine.Prioritizer{"own": func(c *engine.Conn, batch []engine.Candidate) {
			for i := range batch {
				batch[i].Score = float64((uint64(batch[i].Object.ID())*7+uint64(c.ID()))%5) + batch[i].Distance
			}
		}},
	})
	g.Seed, g.Wrap = seed, func(link engine.Link) engine.Link { return networkLink{link} }
	var err error
	g.pawns, err = engine.Bind[pawn](g.Server, "Pawn")
	check(t, err)
	check(t, g.pawns.Handle("Poke", func(c engine.Call[pawn], power float64) {
		c.Edit().Heat = float32(power)
		g.act()
	}))
	check(t, g.pawns.Handle("Push", func(c engine.Call[pawn], by float64) { c.Edit().Drift.Y += by }))
	return g
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func (g *game) spawn(owner *engine.Conn) *engine.Entity[pawn] {
	e := g.pawns.Spawn(pawn{Position: g.point(), Spin: engine.Quat{W: 1}})
	if owner != nil {
		_ = e.SetOwner(owner)
	}
	g.alive = append(g.alive, e)
	return e
}

func (g *game) point() engine.Vec3 {
	return engine.Vec3{X: g.random.NormFloat64() * 20, Y: g.random.NormFloat64() * 20}
}

func (g *game) dial(token string) *enginetest.Peer {
	s, options := g.Schema, engine.ClientOptions{Token: []byte(token)}
	switch g.random.IntN(4) {
	case 0:
		s = enginetest.Parse(g.T, earlier)
	case 1:
		options.Wire = 1
	}
	p := g.Dial(s, options)
	p.Impair(g.random.IntN(4), g.random.IntN(3), 0.2*g.random.Float64())
	mirror, err := engine.Watch(p.Client, "Pawn", engine.Hooks[pawn]{})
	check(g.T, err)
	g.mirrors[p] = mirror
	return p
}

func (g *game) play(ticks int) {
	for range ticks {
		if len(g.alive) < 15 {
			g.spawn(nil)
		}
		for len(g.Peers) < 3 {
			g.dial(goodToken)
		}
		if g.random.IntN(2) == 0 {
			g.Server.Receive(g.Now())
		}
		for _, e := range g.alive {
			if g.random.IntN(2) == 0 {
				e.Edit().Position.X += g.random.Float64() - 0.5
				e.Edit().Drift.X += 0.1 * g.random.Float64()
			}
		}
		g.act()
		g.act()
		g.actAsClients()
		g.Step(1)
	}
}

// act ignores the errors that come of picking objects and connections that are gone.
func (g *game) act() {
	r := g.random
	index := r.IntN(len(g.alive))
	e, other, c := g.alive[index], g.alive[r.IntN(len(g.alive))], g.Peers[r.IntN(len(g.Peers))].Conn
	switch r.IntN(20) {
	case 0:
		g.spawn(c)
	case 1:
		if len(g.alive) > 5 {
			[]func(){e.Destroy, e.TearOff}[r.IntN(2)]()
			g.alive = append(g.alive[:index:index], g.alive[index+1:]...)
		}
	case 2:
		_ = e.SetOwner([]engine.Owner{c, other.Object, nil}[r.IntN(3)])
	case 3:
		[]func(*engine.Conn){e.Show, e.Hide, e.ResetVisibility}[r.IntN(3)](c)
	case 4:
		e.SetPriority(float64(r.IntN(4)))
		e.SetAlwaysScored(r.IntN(2) == 0)
	case 5:
		_ = e.SetPrioritizer([]string{"", "own", "near"}[r.IntN(3)])
	case 6:
		c.SetViews(engine.ViewFrom(e.Object).Zoomed(1+9*r.Float64()), engine.ViewAt(g.point(), g.point()))
	case 7:
		c.SetBudget(engine.BitRate(4000 + r.IntN(20_000)))
	case 8:
		c.SetRate(float64(10 * r.IntN(3)))
		c.SetDemo(r.IntN(2) == 0)
	case 9:
		_ = c.Set("team", r.IntN(4))
	case 10, 11:
		_ = e.Call("Boom", fmt.Sprint(r.Int()))
	case 12:
		if r.IntN(8) == 0 {
			c.Close("kicked")
		}
	case 13:
		e.Teleport()
	default: // with values that do not fit, too
		*e.Edit() = pawn{
			Position: engine.Vec3{X: 99 * r.Float64(), Z: math.NaN()}, Spin: engine.Quat{X: r.Float64(), W: 1}, Mood: r.IntN(4),
			Team: r.IntN(5), Plan: fmt.Sprint(r.Int()), Bag: []item{{"axe", r.IntN(12)}}, Scores: map[int]bool{r.IntN(9): true},
			Friend: other.ID(),
		}
	}
}

func (g *game) actAsClients() {
	p := g.Peers[g.random.IntN(len(g.Peers))]
	switch g.random.IntN(100) {
	case 0:
		g.dial(badToken)
	case 1, 2, 3:
		g.dial(goodToken)
	case 4:
		p.Paused = true // until it times out
	case 5:
		p.Client.Close()
	case 6:
		p.Up.Inject([]byte{byte(2 * g.random.IntN(128)), 9, 9})
		p.Up.Inject(nil)
	case 7, 8, 9: // a client that reconnects to its room is a spell of loss to the engine
		p.Impair(0, 0, 1)
	}
	if g.random.IntN(10) == 0 {
		p.Impair(g.random.IntN(4), 0, 0.1)
	}
	for _, peer := range g.Peers {
		for range peer.Client.InputsDue() {
			by := g.random.Float64()
			for proxy := range g.mirrors[peer].All() {
				if proxy.Owned() {
					_ = proxy.Call("Push", by)
				}
			}
		}
	}
	for proxy := range g.mirrors[p].All() {
		_ = proxy.Call("Poke", g.random.Float64())
		break
	}
}

// replay plays a capture to its end under the game's design.
func (g *game) replay(data []byte) (*loopback.Run, *stage.Playback) {
	g.T.Helper()
	path := filepath.Join(g.T.TempDir(), "game.capture")
	check(g.T, os.WriteFile(path, data, 0o600))
	run, err := loopback.Start(g.Schema, loopback.Options{Play: path})
	check(g.T, err)
	g.T.Cleanup(func() { run.Close() })
	check(g.T, run.Finish(g.T.Context()))
	if differences := stage.Of(run).Differences(3); len(differences) > 0 {
		g.T.Error(differences)
	}
	return run, stage.Of(run).Playback()
}
