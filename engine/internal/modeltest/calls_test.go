package modeltest_test

import (
	"slices"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/inspect/drive"
)

// call is one call that was made, in either direction. Its serial is its index in game.calls.
type call struct {
	serial int
	kind   *callKind
	object *object
	tick   engine.Tick
	clock  int // its reading when the call was made
	power  int
	about  engine.ObjectID
	text   string

	client   *client                 // the caller, or the owner when a call to it was made
	audience map[*client]bool        // of a call from the server
	ran      map[*client]engine.Tick // where it ran and when; for a call to the server, under the caller
	excused  bool                    // on some tick while it was under way, the server could have refused it
}

// mailbox holds a client's reliable calls that have not run, oldest first.
type mailbox struct {
	inbox  []*call
	outbox []*call
	paces  map[*callKind]*pace
}

func (g *game) newCall(o *object, kind *callKind, c *client) *call {
	k := &call{
		serial: len(g.calls), kind: kind, object: o, tick: g.tick, clock: g.clock, power: g.IntN(8), about: pick(g.dice, pick(g.dice, g.objects...), g.objects[len(g.objects)-1]).id,
		client: c, audience: map[*client]bool{}, ran: map[*client]engine.Tick{},
	}
	length := 1
	if kind.reliable {
		length = g.textLength()
	}
	k.text = g.markedText(origin{object: o, call: k}, length)
	g.calls = append(g.calls, k)
	g.tell("call %d: %s on object %d; the clock reads %d", k.serial, kind.name, o.id, g.clock)
	return k
}

func (g *game) serverCall(o *object) { g.callClients(o, pick(g.dice, o.class.calls[:4]...)) }

func (g *game) callClients(o *object, kind *callKind) {
	k := g.newCall(o, kind, o.owner())
	args := []value.Value{value.Int(int64(k.serial)), value.Int(int64(k.power)), value.Ref(k.about), value.Text(k.text)}
	check(drive.ServerOf(g.Server).Call(o.id, o.class.Model.Call(kind.name), args))
	g.unaddressed = append(g.unaddressed, k)
}

// address settles who is due the calls of this tick.
func (g *game) address() {
	for _, k := range g.unaddressed {
		for _, c := range g.clients {
			if k.audience[c] = c.connected && k.serial < c.closedBefore && g.isFor(k, c); k.audience[c] && k.kind.reliable {
				c.inbox = append(c.inbox, k)
			}
		}
	}
	g.unaddressed = nil
}

func (g *game) isFor(k *call, c *client) bool {
	o := k.object
	if k.kind.to == "client" {
		shown, overridden := o.overrides[c]
		return k.client == c && o.class.role != "none" && (shown || !overridden)
	}
	s, _ := c.situation(o, g.tick)
	s.power = k.power
	return c.verdict(o, g.tick).relevant && k.kind.when.or(true, s)
}

// awaitedCall reports that a reliable call on the object, or naming it, had been made by that tick, and has not run.
func (c *client) awaitedCall(o *object, tick engine.Tick) bool {
	return slices.ContainsFunc(c.inbox, func(k *call) bool { return (k.object == o || k.about == o.id) && k.tick <= tick })
}

// run checks what holds for every call that runs.
func (c *client) run(id engine.ObjectID, serial, power int, text string) *call {
	k := c.g.calls[serial]
	c.g.tell("call %d runs, for client %d; the clock reads %d", serial, c.Conn.ID(), c.g.clock)
	c.g.seen["call to "+k.kind.to]++
	if _, twice := k.ran[c]; twice || id != k.object.id || power != k.power || text != k.text {
		c.fail(delivers, k.object, "call %d ran twice, on another object, or with other arguments", serial)
	}
	k.ran[c], c.g.progressed = c.g.tick, c.g.tick
	return k
}

func (c *client) called(in engine.Call[state], serial, power int, about engine.ObjectID, text string) {
	k := c.run(in.Proxy.ID(), serial, power, text)
	if !k.audience[c] || !in.Proxy.Replicated() || in.Tick != k.tick {
		c.fail(delivers, k.object, "call %d was not due, ran after the removal, or carries tick %d", serial, in.Tick)
	}
	if about != c.resolve(k.about) {
		c.fail(resolves, k.object, "call %d's reference to %d reads as %d", serial, k.about, about)
	}
	named := c.g.find(k.about)
	if k.kind.reliable && k.tick <= named.ended && c.wasRelevant(named, k.tick) {
		c.g.seen["call that names a relevant object"]++
		if about == 0 {
			c.fail(resolves, k.object, "call %d ran without object %d, which it names", serial, k.about)
		}
	}
	if k.kind.reliable {
		first := slices.IndexFunc(c.inbox, func(other *call) bool { return other.object == k.object })
		if c.inbox[first] != k {
			c.fail(delivers, k.object, "call %d overtook call %d", serial, c.inbox[first].serial)
		}
		c.inbox = slices.Delete(c.inbox, first, first+1)
	}
}

func (c *client) callServer(o *object, kind *callKind) {
	hasty := c.wouldHasten(kind)
	if hasty && c.polite || c.Client.Err() != nil {
		return
	}
	p := c.pace(kind)
	p.made, p.hasty = append(p.made, c.g.clock), p.hasty || hasty
	k := c.g.newCall(o, kind, c)
	check(c.copies[o].Call(k.kind.name, k.serial, k.power, k.about, k.text))
	if k.kind.reliable {
		k.excused = c.g.refusable(k) // its client may leave before the next tick
		c.outbox = append(c.outbox, k)
	}
}

// refusable reports that the server would have to refuse a call that arrived now.
func (g *game) refusable(k *call) bool {
	o, c := k.object, k.client
	if !o.alive() || o.owner() != c && (!k.kind.fromAnyone || !c.wasRelevant(o, g.tick-1)) {
		return true
	}
	s := &situation{state: o.at(g.tick - 1), profile: c.profile, power: k.power}
	return !k.kind.validate.or(true, s) || g.overLimit(k)
}

// excuse notes the calls under way that may be refused now.
func (g *game) excuse() {
	for _, c := range g.clients {
		for _, k := range c.outbox {
			k.excused = k.excused || g.refusable(k) || g.mayBeOverLimit(k)
		}
	}
}

func (g *game) called(in drive.Call) {
	g.excuse()
	if in.Call.Input != nil {
		g.steered(in)
		return
	}
	c, serial := g.client(g.Server.Conn(in.Sender)), int(in.Args[0].Int())
	k := c.run(in.Object, serial, int(in.Args[1].Int()), in.Args[3].Text())
	if k.client != c || g.refusable(k) {
		c.fail(delivers, k.object, "call %d ran, and should have been refused", serial)
	}
	p := c.pace(k.kind)
	p.ran = append(p.ran, g.clock)
	if k.kind.reliable {
		at := slices.Index(c.outbox, k)
		if at < 0 {
			c.fail(delivers, k.object, "call %d ran after a later one", serial)
		}
		c.wantExcused(c.outbox[:at])
		c.outbox = c.outbox[at+1:]
	}
	if g.lively && g.chance(0.3) {
		g.act()
	}
	g.excuse()
}

func (c *client) wantExcused(skipped []*call) {
	for _, k := range skipped {
		if !k.excused {
			c.fail(delivers, k.object, "call %d never ran on the server, which had no cause to refuse it", k.serial)
		}
		c.g.refused++
	}
}

// wantDelivered runs once everything has settled.
func (g *game) wantDelivered() {
	for _, c := range g.clients {
		if !c.connected {
			continue
		}
		c.wantEmptyInbox()
		c.wantExcused(c.outbox)
	}
	missing := int64(len(g.inputs)) // each may start a batch that is refused
	for _, k := range g.calls {
		if k.kind.to == "server" && len(k.ran) == 0 {
			missing++
		}
	}
	s := g.Server.Stats()
	if counted := s.CallsGone + s.CallsNotOwner + s.CallsInvalid + s.CallsOverLimit; counted < g.refused || counted > missing {
		g.fail(delivers, "the server counts %d refused calls, want %d to %d", counted, g.refused, missing)
	}
	g.seen["refused call"] += int(g.refused)
}
