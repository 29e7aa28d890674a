package modeltest_test

import (
	"slices"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/engine/internal/enginetest"
	"github.com/repwright/repwright/internal/design/value"
)

// client is one player: what the model knows of it, and a check of everything that its code is told.
type client struct {
	*enginetest.Peer
	g *game

	profile
	connected bool
	buried    bool // the server has dropped it, and the reason has been checked
	views     []view
	joined    engine.Tick
	outlooks  []outlook // for each tick from joined on, while it is connected
	pairs     []*pair   // by object
	scratch   situation
	owed      []*object // torn off while they were relevant

	// doom lists the reasons for which it may be dropped, once it has left or misbehaved.
	doom         []engine.DisconnectReason
	closedBefore int  // the serial of the first call after the server closed it
	closedAt     int  // the clock's reading then
	flawless     bool // it closed the connection itself, over a link that loses nothing

	conditions
	disturbed bool // its link or the server has had a hiccup
	polite    bool // it calls steadily, and keeps to every limit

	copies map[*object]*replica
	newest map[*object]engine.Tick // of any copy that it has had
	mailbox
	meter
}

// replica is a client's copy of an object, as last checked.
type replica struct {
	*engine.Proxy[state]
	tick, spawned engine.Tick
	state         state
	cargo         []value.Value
	// targets holds the ids that its reference may have. There can be several, since the client's code hears
	// nothing of a change between two objects that it lacks.
	targets []engine.ObjectID
	updates []engine.Tick // the ticks of the last second's updates

	before     state            // the last update
	unnotified [fieldCount]bool // the notifies that are still to run
}

func (c *client) watch(class *class) {
	m := must(engine.Watch(c.Client, class.name, engine.Hooks[state]{
		Spawn: c.spawned, Update: c.updated, Remove: c.removed,
	}))
	for f, notifies := range class.notifies {
		if notifies {
			check(fields[f].notify(m, func(p *engine.Proxy[state], old *state) { c.notified(p, fieldIndex(f), old) }))
		}
	}
	for _, kind := range class.calls {
		if kind.to != "server" {
			check(m.Handle(kind.name, c.called))
		}
	}
}

func (c *client) fail(guarantee int, o *object, format string, args ...any) {
	c.g.fail(guarantee, "client %d, object %d: "+format, append([]any{c.Conn.ID(), o.id}, args...)...)
}

func (c *client) spawned(p *engine.Proxy[state]) {
	o, tick := c.g.find(p.ID()), p.StateTick()
	c.g.tell("client %d gets object %d as of tick %d", c.Conn.ID(), o.id, tick)
	if c.copies[o] != nil || p.Class() != o.class.name {
		c.fail(converges, o, "spawned twice, or as a %s", p.Class())
	}
	if !c.wasRelevant(o, tick) {
		c.g.seen["spawn that only carries a call"]++
		if !c.awaitedCall(o, tick) {
			c.fail(withholds, o, "spawned as of tick %d, when it was not relevant", tick)
		}
	}
	if _, again := c.newest[o]; again {
		c.g.seen["second spawn"]++
	}
	r := &replica{Proxy: p, tick: tick, spawned: tick, state: defaults, targets: []engine.ObjectID{0}}
	c.copies[o], c.g.progressed = r, c.g.tick
	c.take(o, r, c.verdict(o, tick).dueFirst)
}

func (c *client) updated(p *engine.Proxy[state]) {
	o := c.g.find(p.ID())
	r := c.copies[o]
	c.wantNotified(o, r)
	r.before = r.state
	c.catchUp(o, r)
	for f, notifies := range o.class.notifies {
		r.unnotified[f] = notifies && !fields[f].same(&r.before, &r.state)
	}
}

// catchUp checks a copy against the tick that it claims to be from.
func (c *client) catchUp(o *object, r *replica) {
	tick := r.StateTick()
	if tick == r.tick {
		c.take(o, r, 0)
		return
	}
	c.g.tell("client %d updates object %d to tick %d", c.Conn.ID(), o.id, tick)
	if !c.wasRelevant(o, tick) {
		c.fail(withholds, o, "updated as of tick %d, when it was not relevant", tick)
	}
	for between := r.tick + 1; between < tick; between++ {
		if c.verdict(o, between).due.has(targetField) {
			r.targets = append(r.targets, o.at(between).Target)
		}
	}
	c.take(o, r, c.verdict(o, tick).due)
	c.checkRate(o, r)
}

// take checks that the due fields have the server's values of the copy's tick, and the others what they had.
func (c *client) take(o *object, r *replica, due fieldSet) {
	tick, got := r.StateTick(), r.Get()
	if tick < c.newest[o] || tick > c.g.tick {
		c.fail(advances, o, "went from tick %d to %d", c.newest[o], tick)
	}
	for f, field := range fields {
		switch {
		case fieldIndex(f) == targetField:
		case due.has(fieldIndex(f)) && !field.same(&got, o.at(tick)):
			c.fail(advances, o, "%s is %s, and was %s on tick %d", field.name, field.text(&got), field.text(o.at(tick)), tick)
		case !due.has(fieldIndex(f)) && !field.same(&got, &r.state):
			c.fail(withholds, o, "%s changed to %s, and was not due on tick %d", field.name, field.text(&got), tick)
		}
	}
	c.takeCargo(o, r, o.at(tick), due)
	if due.has(targetField) {
		r.targets = append(r.targets[:0], o.at(tick).Target)
	}
	if v := c.verdict(o, tick); v.relevant && r.Replicated() && (r.Role() != v.role || r.Owned() != v.owned) {
		c.fail(advances, o, "is %v and owned=%v, want %v and %v as of tick %d", r.Role(), r.Owned(), v.role, v.owned, tick)
	}
	r.tick, r.state, c.newest[o] = tick, got, tick
}

// checkRate allows one update over, for the ends of the window.
func (c *client) checkRate(o *object, r *replica) {
	r.updates = slices.DeleteFunc(append(r.updates, r.tick), func(t engine.Tick) bool { return t <= r.tick-c.g.second() })
	if rate := o.class.rate; rate > 0 && r.tick < o.ended && len(r.updates) > rate+1 {
		c.fail(budgets, o, "updated on ticks %v, with a rate of %d", r.updates, rate)
	}
}

func (c *client) notified(p *engine.Proxy[state], f fieldIndex, old *state) {
	o := c.g.find(p.ID())
	r := c.copies[o]
	c.g.seen["notify"]++
	if !r.unnotified[f] || !fields[f].same(old, &r.before) {
		c.fail(advances, o, "a notify of %s from %s, which is no change or the wrong one", fields[f].name, fields[f].text(old))
	}
	r.unnotified[f] = false
	c.take(o, r, 0)
}

func (c *client) wantNotified(o *object, r *replica) {
	if f := slices.Index(r.unnotified[:], true); f >= 0 {
		c.fail(advances, o, "%s changed with no notify", fields[f].name)
	}
}

func (c *client) removed(p *engine.Proxy[state], why engine.RemoveReason) {
	o := c.g.find(p.ID())
	r := c.copies[o]
	c.g.tell("client %d loses object %d: %v", c.Conn.ID(), o.id, why)
	c.g.seen["removal: "+why.String()]++
	c.wantNotified(o, r)
	c.catchUp(o, r)
	delete(c.copies, o)
	c.g.progressed = c.g.tick

	lapsed := false
	for tick := r.tick; tick <= c.g.tick && !lapsed; tick++ {
		lapsed = !c.wasRelevant(o, tick)
	}
	switch {
	case why == engine.Irrelevant && !lapsed, why == engine.Destroyed && (o.alive() || o.tornOff):
		c.fail(converges, o, "removed as %v, which it was not", why)
	case why == engine.TornOff && (!o.tornOff || !c.wasRelevant(o, o.ended) || p.Role() != engine.RoleAuthority):
		c.fail(converges, o, "kept as torn off, with the role %v", p.Role())
	case why == engine.TornOff:
		c.pair(o).finished = true
		c.wantCurrent(o, r, max(r.tick, o.ended))
	}
}

// resolve returns what a reference is to read as.
func (c *client) resolve(id engine.ObjectID) engine.ObjectID {
	if c.Client.Replica(id) == nil {
		return 0
	}
	return id
}

// inspect runs after each frame.
func (c *client) inspect() {
	for o, r := range c.copies {
		c.wantNotified(o, r)
		if r.StateTick() != r.tick || c.g.clock%8 == 0 { // an unchanged copy is only sampled, to save time
			c.catchUp(o, r)
		}
		if !slices.ContainsFunc(r.targets, func(id engine.ObjectID) bool { return c.resolve(id) == r.state.Target }) {
			c.fail(resolves, o, "its reference to one of %v reads as %d", r.targets, r.state.Target)
		}
		if r.state.Target != 0 {
			c.g.seen["resolved reference"]++
		}
	}
}

// wantCurrent checks that a copy has all that was due on a tick.
func (c *client) wantCurrent(o *object, r *replica, tick engine.Tick) {
	v, want := c.verdict(o, tick), *o.at(tick)
	want.Target = c.resolve(want.Target)
	for f, field := range fields {
		if v.due.has(fieldIndex(f)) && !field.same(&r.state, &want) && (r.Replicated() || fieldIndex(f) != targetField) {
			c.fail(converges, o, "%s stays %s, want %s", field.name, field.text(&r.state), field.text(&want))
		}
	}
	c.takeCargo(o, r, &want, v.due)
	if r.Replicated() && (r.Role() != v.role || r.Owned() != v.owned) {
		c.fail(converges, o, "stays %v and owned=%v, want %v and %v", r.Role(), r.Owned(), v.role, v.owned)
	}
}

// wantConverged runs once everything has settled.
func (c *client) wantConverged(tick engine.Tick) {
	for _, o := range c.g.objects {
		r, relevant := c.copies[o], o.alive() && c.wasRelevant(o, tick)
		if (r != nil) != relevant {
			c.fail(converges, o, "the client has it: %v; it is relevant: %v", r != nil, relevant)
		}
		if relevant {
			c.wantCurrent(o, r, tick)
		}
	}
	if !c.Client.Synced() {
		c.g.fail(converges, "client %d never learned that it is in sync", c.Conn.ID())
	}
}
