package behaviour

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/schema"
)

// frameTime divides every tick length that the cases use.
const frameTime = time.Second / 120

type parcel struct {
	due  time.Duration
	data []byte
}

// game is a server, a link and one client, on virtual time.
type game struct {
	t          *testing.T
	stepNumber int
	now        time.Duration
	tickRate   float64 // by the schema
	frames     int     // in each of the server's ticks

	server    *engine.Server
	conn      *engine.Conn
	things    *engine.Class[thing]
	history   []map[engine.ObjectID]thing // by tick
	bolts     *engine.Class[bolt]
	uploads   int
	inputs    int
	lastInput int64
	jammed    bool // an input fires no bolt, which the client does not know

	link       step
	random     *rand.Rand
	serverEnd  mailbox
	down, up   []parcel
	client     client
	report     report
	events     []string
	eventsSeen int
	jumps      int // in this step
}

func newGame(t *testing.T, s *schema.Schema, c client) *game {
	g := &game{
		t: t, tickRate: float64(s.TickRate()), frames: 120 / s.TickRate(), client: c,
		link: step{LatencyMs: 30}, random: rand.New(rand.NewPCG(1, 2)),
	}
	g.server = must(engine.NewServer(s, engine.ServerOptions{}))(t)
	g.conn = g.server.Attach(&g.serverEnd)
	g.things = must(engine.Bind[thing](g.server, "Thing"))(t)
	check(t, g.things.Handle("Upload", func([]byte) { g.uploads++ }))
	g.bolts = must(engine.Bind[bolt](g.server, "Bolt"))(t)
	check(t, g.things.Handle("Move", g.move))
	return g
}

// move is the server's side of what the step `predict` has a client do.
func (g *game) move(c engine.Call[thing], by float64, fire bool) {
	number := c.Get().LastInput
	if number <= g.lastInput {
		g.failf("input %d runs after %d", number, g.lastInput)
	}
	g.inputs, g.lastInput = g.inputs+1, number
	c.Edit().X += by
	target := g.things.Find(c.Get().Target)
	if target != nil {
		target.Edit().X += by
	}
	if fire && !c.Get().Alive && !g.jammed {
		g.bolts.Spawn(bolt{Input: number}, engine.OwnedBy(g.conn))
	}
}

func (g *game) failf(format string, args ...any) {
	g.t.Helper()
	g.t.Fatalf("step %d, at %v: %s", g.stepNumber, g.now.Round(time.Millisecond), fmt.Sprintf(format, args...))
}

func (g *game) post(way *[]parcel, packets [][]byte) {
	for _, packet := range packets {
		due := g.now + fromMilliseconds(g.link.LatencyMs+g.link.JitterMs*g.random.Float64())
		if g.random.Float64() >= g.link.Loss {
			*way = append(*way, parcel{due, packet})
		}
	}
}

func (g *game) collect(way *[]parcel) (packets [][]byte) {
	*way = slices.DeleteFunc(*way, func(p parcel) bool {
		if p.due <= g.now {
			packets = append(packets, p.data)
		}
		return p.due <= g.now
	})
	return packets
}

func (g *game) ask(r request) {
	before := g.report.ShownTick
	g.report = g.client.answer(r)
	g.post(&g.up, g.report.Sent)
	g.events = append(g.events, g.report.Events...)
	shown, newest := g.report.ShownTick, max(g.server.NextTick()-1, 0)
	if shown < before || shown > newest {
		g.failf("the shown tick went from %d to %d, and the server's newest is %d", before, shown, newest)
	}
}

func (g *game) tick(move float64) {
	state := map[engine.ObjectID]thing{}
	for e := range g.things.All() {
		if move != 0 {
			e.Edit().X += move
		}
		state[e.ID()] = e.Get()
	}
	g.history = append(g.history, state)
	g.serverEnd.arrived = append(g.serverEnd.arrived, g.collect(&g.up)...)
	g.server.Tick(time.Unix(0, 0).Add(g.now))
	g.post(&g.down, g.serverEnd.sent)
	g.serverEnd.sent = nil
}

// run lets the time of a step's ticks pass.
func (g *game) run(s step) {
	g.jumps = 0
	for range s.Ticks {
		if s.Do != "pause" {
			g.tick(s.Move)
		}
		for range g.frames {
			before := g.report
			if s.Do != "freeze" {
				g.ask(request{step: step{Do: "frame"}, Milliseconds: milliseconds(g.now), Packets: g.collect(&g.down)})
			}
			if s.Uneven > 0 {
				g.expectEvenStep(before, s.Uneven)
			}
			if s.Steps != nil || s.Jump > 0 {
				g.expectStep(before, s)
			}
			if s.SameMoment > 0 {
				g.expectSameMoment(s.SameMoment)
			}
			g.now += frameTime
		}
	}
	if s.Jump > 0 && g.jumps != 1 {
		g.failf("x jumped %d times", g.jumps)
	}
}

func (g *game) spawn(s step) {
	var state thing
	if s.Values != nil {
		decode(g.t, s.Values, &state)
	}
	for range max(s.Count, 1) {
		e := g.things.Spawn(state)
		if !s.Unowned {
			check(g.t, e.SetOwner(g.conn))
		}
		for i := range engine.ObjectID(s.Befriend) {
			e.Edit().Friends = append(e.Edit().Friends, e.ID()+1+i)
		}
	}
}

func (g *game) forObjects(s step, do func(*engine.Entity[thing])) {
	for i := range engine.ObjectID(max(s.Count, 1)) {
		do(g.things.Find(s.ID + i))
	}
}

func (g *game) settle() {
	if g.report.Settled {
		g.failf("the client is settled already")
	}
	for ticks := 0; !g.report.Settled; ticks++ {
		if ticks == 1000 {
			g.failf("the client does not settle")
		}
		g.run(step{Ticks: 1})
	}
}

func (g *game) take(s step) {
	switch s.Do {
	case "run", "pause", "freeze":
		g.run(s)
	case "pace":
		g.frames = 120 / s.TicksASecond
	case "link":
		g.link = s
	case "spawn":
		g.spawn(s)
	case "set":
		decode(g.t, s.Values, g.things.Find(s.ID).Edit())
		if s.Teleport {
			g.things.Find(s.ID).Teleport()
		}
	case "give":
		check(g.t, g.things.Find(s.ID).SetOwner(g.conn))
	case "jam":
		g.jammed = true
	case "destroy_bolts":
		for b := range g.bolts.All() {
			b.Destroy()
		}
	case "destroy":
		g.forObjects(s, func(e *engine.Entity[thing]) { e.Destroy() })
	case "tear_off":
		g.forObjects(s, func(e *engine.Entity[thing]) { e.TearOff() })
	case "boom":
		g.forObjects(s, func(e *engine.Entity[thing]) { check(g.t, e.Call("Boom")) })
	case "disconnect":
		g.conn.Close("the case is over")
	case "watch", "watch_items", "predict", "steer", "upload", "forget", "close":
		g.ask(request{step: s})
	case "settle":
		g.settle()
	default:
		g.expect(s)
	}
}
