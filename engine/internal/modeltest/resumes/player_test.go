package resumes_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/engine/memlink"
	"github.com/repwright/repwright/engine/rooms"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/inspect/drive"
	"github.com/repwright/repwright/schema"
)

// A mailbox holds the texts of each object's reliable calls that have not run, oldest first.
type mailbox map[engine.ObjectID][]string

// expect returns the call's arguments.
func (m mailbox) expect(id engine.ObjectID, text string) []value.Value {
	m[id] = append(m[id], text)
	return []value.Value{value.Text(text)}
}

func (m mailbox) run(t *testing.T, id engine.ObjectID, text string) {
	if len(m[id]) == 0 || m[id][0] != text {
		t.Fatalf("call %.10q ran on object %d, and these were due: %.10q", text, id, m[id])
	}
	m[id] = m[id][1:]
	if len(m[id]) == 0 {
		delete(m, id)
	}
}

// A player is one client, and what the model expects of it.
type player struct {
	game   *game
	route  *route
	link   *rooms.Link
	client *engine.Client
	class  *model.Class // in the client's schema
	conn   *engine.Conn
	pawn   *engine.Object

	up, down    mailbox
	spawned     map[engine.ObjectID]bool
	wasReset    bool
	outage, nap int // ticks that are left of each
}

func newPlayer(g *game, l listener) *player {
	r := &route{
		listener: l, network: memlink.New(memlink.Options{Seed: g.Uint64()}),
		random: rand.New(rand.NewPCG(g.Uint64(), 0)), conditions: calmConditions,
	}
	return &player{game: g, route: r, up: mailbox{}, down: mailbox{}, spawned: map[engine.ObjectID]bool{}}
}

func (p *player) join(index int, s *schema.Schema, wire engine.Wire) {
	g := p.game
	var err error
	p.link, err = rooms.Dial(g.t.Context(), "host", rooms.DialOptions{Connect: p.route.connect, Room: "red", Token: []byte{byte(index)}})
	g.check(err)
	p.client, err = p.link.NewClient(s, engine.ClientOptions{Wire: wire})
	g.check(err)
	p.class = model.Of(s).Classes[0]
	drive.ClientOf(p.client).OnEvent(p.event)
}

func (p *player) leave() {
	if p.client != nil {
		_ = p.client.Close() // its link may be broken
	}
}

func (p *player) accept(c *engine.Conn) {
	if p.conn != nil {
		p.game.t.Fatal("a client has connected a second time")
	}
	p.conn = c
	if p.game.oneIn(4) {
		c.SetBudget(16_000)
	}
}

func (p *player) event(e drive.Event) {
	t := p.game.t
	switch {
	case e.Kind == drive.Called:
		p.down.run(t, e.Object, e.Args[0].Text())
	case e.Kind == drive.Spawned && p.spawned[e.Object]:
		t.Fatalf("object %d has spawned twice", e.Object)
	case e.Kind == drive.Spawned:
		p.spawned[e.Object] = true
	case e.Kind == drive.Removed && !p.game.objects[e.Object].gone && p.client.Err() == nil:
		t.Fatalf("object %d was removed, and is alive", e.Object)
	}
}

// tempt may do some harm to the player's route, in a storm with that many ticks left. A client can resume from the
// moment that the server has its hello. Every client is made to resume at least once.
func (p *player) tempt(ticksLeft int) {
	g := p.game
	p.outage, p.nap = max(p.outage-1, 0), max(p.nap-1, 0)
	switch {
	case p.conn == nil:
	case !p.wasReset && g.oneIn(min(ticksLeft, 20)):
		p.wasReset = true
		p.suffer(bothReset)
	case g.oneIn(20):
		p.suffer(mishaps[g.IntN(len(mishaps))])
	case g.oneIn(15):
		p.suffer(newWeather)
	case p.outage == 0 && g.oneIn(80):
		p.outage = g.IntN(ticksLeft)
		p.log("an outage of", p.outage, "ticks")
	case g.oneIn(150):
		p.nap = g.IntN(min(ticksLeft, 30))
		p.log("the client pauses for", p.nap, "ticks")
	}
	p.route.down.Store(p.outage > 0)
}

func (p *player) suffer(m mishap) {
	p.log(m)
	p.route.suffer(m)
}

func (p *player) log(what ...any) {
	if testing.Verbose() {
		p.game.t.Log(append([]any{"tick", p.game.server.NextTick(), "client", p.conn.ID()}, what...)...)
	}
}

func (p *player) makeCalls() {
	g, pawn := p.game, p.pawn.ID()
	if g.oneIn(3) && p.client.Replica(pawn) != nil {
		g.check(drive.ClientOf(p.client).Call(pawn, p.class.Call("Up"), p.up.expect(pawn, g.text())))
	}
	if g.oneIn(3) {
		g.check(g.side.Call(pawn, g.class.Call("Down"), p.down.expect(pawn, g.text())))
	}
	if g.oneIn(6) {
		id, text := g.alive[g.IntN(len(g.alive))].entity.ID(), g.text()
		for _, other := range g.players {
			if other.pawn != nil {
				other.down.expect(id, text)
			}
		}
		g.check(g.side.Call(id, g.class.Call("Shout"), []value.Value{value.Text(text)}))
	}
}

func (p *player) update(now time.Time) {
	g := p.game
	if p.conn != nil {
		g.check(p.conn.Err())
	}
	if p.nap > 0 {
		return
	}
	g.check(p.client.Update(now))
	for held := range drive.ClientOf(p.client).Copies() {
		want := g.objects[held.Object].states[held.Updated]
		if want != nil {
			p.checkExactFields(held.Object, held.Fields, want)
		}
	}
}

func (p *player) checkExactFields(id engine.ObjectID, got, want []value.Value) {
	if got[score].Int() != want[score].Int() || got[note].Text() != want[note].Text() {
		p.game.t.Fatalf("object %d has %d and %.10q, want %d and %.10q", id, got[score].Int(), got[note].Text(), want[score].Int(), want[note].Text())
	}
}

func (p *player) waitsFor() string {
	switch {
	case !p.route.mended() || p.link.Reconnecting() || p.game.room.Reconnecting(p.conn):
		return "a link"
	case !p.client.Synced():
		return "its first state"
	case !p.client.Settled():
		return "the server's acknowledgements"
	case !p.conn.Settled():
		return "the server to settle"
	}
	return ""
}

func (p *player) checkEnd() {
	g := p.game
	if len(p.up)+len(p.down) > 0 {
		g.t.Errorf("these calls never ran: %.10v up, and %.10v down", p.up, p.down)
	}
	malformed := p.client.Stats().PacketsMalformed + p.conn.Stats().PacketsMalformed
	if malformed > 0 || g.room.Player(p.conn) != p || len(slices.Collect(g.server.Conns())) != len(g.players) {
		g.t.Errorf("%d packets were malformed, or the connections have changed", malformed)
	}
	held := len(slices.Collect(p.client.Replicas()))
	if held != len(g.alive) {
		g.t.Fatalf("the client has %d objects, want %d", held, len(g.alive))
	}
	for _, o := range g.alive {
		got, _ := drive.ClientOf(p.client).Fields(o.entity.ID(), nil)
		p.checkExactFields(o.entity.ID(), got, o.values)
		off := math.Hypot(got[position].Axis(0)-o.values[position].Axis(0), got[position].Axis(1))
		if off > bound*1.001 || math.IsNaN(off) {
			g.t.Errorf("object %d rests %g from its position", o.entity.ID(), off)
		}
	}
	p.log("used", len(p.route.links), "links")
}
