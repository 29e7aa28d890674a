package modeltest_test

import (
	"math"
	"slices"

	"github.com/repwright/repwright/engine"
)

// siege is the part of a game that tries to starve its objects. They change on every tick, and their conditions
// flicker, while short-lived objects take every kind of precedence under a tight budget.
type siege struct {
	*game
	old    []*object
	sparks []*object

	start       engine.Tick
	prioritizer string // of every object, if one is set
	arrivals    int    // sparks a tick
	lifetime    int    // in ticks
	flicker     int    // ticks between changes to what conditions read; 0 for none

	owned, called, urgent, tornOff bool // what the sparks are
}

// patience returns how long the siege may go on with no waiting object getting its turn. A large state can take
// minutes on the slowest link.
func (s *siege) patience() engine.Tick {
	if slices.ContainsFunc(s.old, func(o *object) bool { return len(o.state.Scroll) > engine.MaxPacket/2 }) {
		return 300 * s.second()
	}
	return 45 * s.second()
}

func (g *game) besiege() {
	s := &siege{
		game: g, start: g.tick, prioritizer: pick(g.dice, "", "few", pick(g.dice, prioritizers...)),
		arrivals: pick(g.dice, 0, 2, 3), lifetime: pick(g.dice, 0, 3, 8), flicker: pick(g.dice, 0, 1, 3, 25),
		owned: g.chance(0.4), called: g.chance(0.25), urgent: g.chance(0.4), tornOff: g.chance(0.3),
	}
	g.tell("the siege begins: %q, %d sparks a tick for %d ticks, flicker %d", s.prioritizer, s.arrivals, s.lifetime, s.flicker)
	g.tell("  owned %v, called %v, urgent %v, torn off %v", s.owned, s.called, s.urgent, s.tornOff)
	g.besieged = true
	s.prepare()
	waiting := math.MaxInt
	for progressed := g.tick; waiting > 0; {
		g.step(s.act)
		starving := s.starving()
		if len(starving) < waiting {
			waiting, progressed = len(starving), g.tick
			g.tell("%d objects still wait", waiting)
		}
		if g.tick > progressed+s.patience() {
			starving[0].client.fail(budgets, starving[0].object, "it has starved since tick %d", s.start)
		}
	}
	g.seen["siege"]++
	g.tell("the siege ends after %d s", (g.tick-s.start)/g.second())
	for _, c := range g.clients {
		c.setBudget(1_000_000, 0)
	}
}

func (s *siege) prepare() {
	shown := s.chance(0.7)
	for _, c := range s.clients {
		if c.behaves() {
			c.setBudget(pick[engine.BitRate](s.dice, 8000, 16_000), c.rate)
			c.loss = min(c.loss, 0.25)
		}
	}
	for _, o := range s.live {
		if o.alive() {
			s.old = append(s.old, o)
			s.enlist(o, shown)
		}
	}
}

func (s *siege) enlist(o *object, shown bool) {
	if s.prioritizer != "" {
		check(o.entity.SetPrioritizer(s.prioritizer))
	}
	for _, c := range s.clients {
		if shown && c.behaves() {
			o.entity.Show(c.Conn)
			o.overrides[c] = true
		}
	}
}

func (s *siege) act() {
	for _, o := range s.old {
		s.edit(o, pulseField)
		if s.flicker > 0 && int(s.tick)%s.flicker == 0 {
			s.edit(o, litField)
			s.edit(o, pick(s.dice, levelField, teamField))
		}
	}
	for range s.arrivals {
		s.addSpark()
	}
	for ; len(s.sparks) > s.arrivals*s.lifetime; s.sparks = s.sparks[1:] {
		s.endObject(s.sparks[0], s.tornOff)
	}
}

func (s *siege) addSpark() {
	o := s.create(func(f fieldIndex) bool { return f == pulseField || f == secretField })
	s.sparks = append(s.sparks, o)
	s.enlist(o, true)
	owner := pickWhere(s.dice, s.clients, (*client).present)
	if s.owned && owner != nil {
		check(o.entity.SetOwner(owner.Conn))
		o.holder = owner
	}
	if s.called {
		s.callClients(o, o.class.calls[0])
	}
	if s.urgent {
		o.entity.SetPriority(math.Inf(1))
	}
}

type wait struct {
	client *client
	object *object
}

// starving lists the objects that have been relevant throughout, and have not been sent since the siege took hold.
func (s *siege) starving() (waits []wait) {
	const takesHold = 2 // seconds
	for _, c := range s.clients {
		for _, o := range s.old {
			if c.connected && c.behaves() && c.pair(o).relevantSince <= s.start && c.newest[o] < s.start+takesHold*s.second() {
				waits = append(waits, wait{c, o})
			}
		}
	}
	return waits
}

// wantBoundedBacklog checks that the server does not keep ever more ended objects for a client.
func (c *client) wantBoundedBacklog() {
	const leastBytes = 500 // that an object takes on the server
	if c.g.tick%16 != 0 {
		return
	}
	c.owed = slices.DeleteFunc(c.owed, func(o *object) bool { return c.pair(o).finished })
	if len(c.owed) > c.g.mostAlive+c.g.maxPendingBytes/leastBytes+1 {
		c.g.fail(isolates, "client %d is owed %d objects that were torn off, and has not been dropped", c.Conn.ID(), len(c.owed))
	}
}
