package modeltest_test

import (
	"math"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/internal/inspect/drive"
)

const (
	mostObjects = 14
	mostClients = 4
)

// action is something that a game may do, to the engine and to the model alike. It is given a live object and a
// client that has not left, which may still be in its handshake.
type action struct {
	name   string
	weight int
	do     func(g *game, o *object, c *client)
}

var actions = []action{
	{"write", 60, func(g *game, o *object, _ *client) { g.editAny(o) }},
	{"steer", 5, func(g *game, o *object, _ *client) {
		speed := pick(g.dice, 0, 0.005, 0.3, 3)
		o.velocity = engine.Vec2{X: g.around(speed), Y: g.around(speed)}
	}},
	{"spawn", 8, func(g *game, _ *object, c *client) { g.spawn(c) }},
	{"end", 5, func(g *game, o *object, _ *client) { g.finish(o) }},
	{"transfer", 8, (*game).transfer},
	{"override", 6, (*game).override},
	{"prioritize", 2, func(g *game, o *object, _ *client) {
		o.entity.SetPriority(pick(g.dice, 0, 0.5, 8))
		check(o.entity.SetPrioritizer(pick(g.dice, "", pick(g.dice, prioritizers...))))
		o.entity.SetAlwaysScored(g.chance(0.3))
	}},
	{"server call", 16, func(g *game, o *object, _ *client) { g.serverCall(o) }},
	{"client call", 16, func(g *game, _ *object, c *client) {
		owned := g.chance(0.8)
		if o := pickWhere(g.dice, g.objects, func(o *object) bool { return c.copies[o] != nil && c.copies[o].Owned() == owned }); o != nil {
			c.callServer(o, pick(g.dice, o.class.calls[4:]...))
		}
	}},
	{"input", 10, func(_ *game, _ *object, c *client) { c.sendInputs() }},
	{"teleport", 3, func(g *game, o *object, _ *client) {
		g.edit(o, placeField)
		o.entity.Teleport()
	}},
	{"look", 6, func(_ *game, _ *object, c *client) { c.look() }},
	{"change profile", 4, func(_ *game, _ *object, c *client) { c.changeProfile() }},
	{"change budget", 1, func(_ *game, _ *object, c *client) { c.changeBudget() }},
	{"toggle wall", 1, func(g *game, _ *object, _ *client) { g.wall = !g.wall }},
}

// disturbances are the actions that lose packets or change who is connected.
var disturbances = []action{
	{"blackout", 2, func(_ *game, _ *object, c *client) { c.blackOut() }},
	{"resume", 1, func(_ *game, _ *object, c *client) { c.breakLink() }},
	{"reroute", 1, func(_ *game, _ *object, c *client) { c.reroute() }},
	{"pause", 1, func(g *game, _ *object, _ *client) {
		if g.chance(0.3) {
			g.pause = g.between(1, 3*g.tickRate)
		}
	}},
	{"join", 2, func(g *game, _ *object, _ *client) { g.join() }},
	{"leave", 1, func(g *game, _ *object, c *client) {
		if g.chance(0.5) {
			c.leave()
		}
	}},
}

// chooseActions weights the actions afresh, so that each game dwells on a few and lacks some others.
func (g *game) chooseActions(from []action) {
	g.repertoire = []action{from[0]}
	for _, a := range from {
		for range a.weight * pick(g.dice, 0, 1, 1, 1, 4) {
			g.repertoire = append(g.repertoire, a)
		}
	}
}

func (g *game) actSome() {
	for range g.IntN(g.bustle + 1) {
		g.act()
	}
}

func (g *game) act() {
	o := pickWhere(g.dice, g.live, (*object).alive)
	c := pickWhere(g.dice, g.clients, (*client).behaves)
	switch {
	case c == nil:
		g.join()
	case o == nil:
		g.spawn(c)
	default:
		a := pick(g.dice, g.repertoire...)
		g.tell("%s, with object %d and client %d", a.name, o.id, c.Conn.ID())
		a.do(g, o, c)
	}
}

func count[T any](all []*T, counts func(*T) bool) (n int) {
	for _, one := range all {
		if counts(one) {
			n++
		}
	}
	return n
}

func (g *game) edit(o *object, f fieldIndex) {
	g.write(o, f)
	if *story && f < fieldCount {
		g.tell("  %s = %s", fields[f].name, fields[f].text(&o.state))
	}
	o.entity.MarkDirty()
}

func (g *game) editAny(o *object) { g.edit(o, fieldIndex(g.IntN(int(o.class.fieldCount())))) }

// move carries each object along, and turns it back at the edge of the area.
func (g *game) move() {
	for _, o := range g.live {
		if at, v := &o.state.Place, &o.velocity; o.alive() && *v != (engine.Vec2{}) {
			if math.Hypot(at.X, at.Y) > 70 && at.X*v.X+at.Y*v.Y > 0 {
				v.X, v.Y = -v.X, -v.Y
			}
			at.X, at.Y = at.X+v.X, at.Y+v.Y
			o.store(placeField)
			o.entity.MarkDirty()
		}
	}
}

// create spawns an object, with random values in some of its fields.
func (g *game) create(written func(fieldIndex) bool) *object {
	o := &object{index: len(g.objects), class: pick(g.dice, g.classes...), born: g.tick, ended: never, overrides: map[*client]bool{}}
	o.values, o.state = o.class.defaultValues(), defaults
	for f := range o.class.fieldCount() {
		if written(f) {
			g.write(o, f)
		}
	}
	o.id = drive.ServerOf(g.Server).Spawn(o.class.Model, o.values)
	o.entity = g.Server.Object(o.id)
	g.objects, g.live = append(g.objects, o), append(g.live, o)
	g.tell("  object %d is a %s", o.id, o.class.name)
	return o
}

func (g *game) spawn(c *client) {
	if count(g.live, (*object).alive) >= mostObjects {
		return
	}
	o := g.create(func(f fieldIndex) bool { return f == placeField || g.chance(0.6) })
	g.transfer(o, c)
	switch {
	case g.chance(0.2):
		g.serverCall(o)
	case g.chance(0.05):
		g.finish(o)
	}
}

// finish destroys or tears off an object, often with a last write and a last call.
func (g *game) finish(o *object) {
	if g.chance(0.5) {
		g.editAny(o)
	}
	if g.chance(0.3) {
		g.serverCall(o)
	}
	g.endObject(o, g.chance(0.4))
	if g.chance(0.1) {
		g.serverCall(o)
	}
}

func (g *game) endObject(o *object, tornOff bool) {
	g.end(o, tornOff)
	if tornOff {
		o.entity.TearOff()
	} else {
		o.entity.Destroy()
	}
	g.tell("  object %d ends; torn off: %v", o.id, tornOff)
}

func (g *game) transfer(o *object, c *client) {
	switch g.IntN(4) {
	case 0:
		check(o.entity.SetOwner(nil))
		o.parent, o.holder = nil, nil
		g.tell("  to nobody")
	case 1:
		parent, cycle := pickWhere(g.dice, g.live, (*object).alive), false
		for above := parent; above != nil; above = above.parent {
			cycle = cycle || above == o
		}
		if err := o.entity.SetOwner(parent.entity); (err != nil) != cycle {
			g.fail(converges, "giving object %d to %d: %v; it makes a cycle: %v", o.id, parent.id, err, cycle)
		}
		if !cycle {
			o.parent, o.holder = parent, nil
			g.tell("  to object %d", parent.id)
		}
	default:
		check(o.entity.SetOwner(c.Conn))
		o.parent, o.holder = nil, c
		g.tell("  to client %d", c.Conn.ID())
	}
}

func (g *game) override(o *object, c *client) {
	_, overridden := o.overrides[c]
	switch {
	case overridden && g.chance(0.7):
		o.entity.ResetVisibility(c.Conn)
		delete(o.overrides, c)
	case g.chance(0.5):
		o.entity.Show(c.Conn)
		o.overrides[c] = true
	default:
		o.entity.Hide(c.Conn)
		o.overrides[c] = false
	}
}

func (g *game) join() {
	if count(g.clients, (*client).behaves) >= mostClients {
		return
	}
	options := engine.ClientOptions{Timeout: timeout, Wire: pick[engine.Wire](g.dice, 0, 0, 0, 1), Timeline: g.chance(0.3)}
	c := &client{
		Peer: g.Dial(g.Schema, options), g: g, closedBefore: math.MaxInt, polite: g.chance(0.4),
		conditions: conditions{loss: pick(g.dice, 0, 0, 0.05, 0.25, 0.5)},
		copies:     map[*object]*replica{}, newest: map[*object]engine.Tick{},
		mailbox: mailbox{paces: map[*callKind]*pace{}}, meter: meter{traffic: []traffic{{}}},
	}
	c.Impair(pick(g.dice, 0, 1, 4, 12), pick(g.dice, 0, 0, 2, 6), c.loss)
	c.erratic = c.Down.Jitter > 0
	c.Down.Duplicate, c.Up.Duplicate = pick(g.dice, 0, 0.3), pick(g.dice, 0, 0.3)
	c.Down.Drop = c.sent
	for _, class := range g.classes {
		if class.parent == nil {
			c.watch(class)
		}
	}
	g.clients = append(g.clients, c)
	g.tell("client %d dials: wire %d, delay %d, jitter %d, loss %v", c.Conn.ID(), options.Wire, c.Down.Delay, c.Down.Jitter, c.loss)
	c.look()
	c.changeProfile()
	c.changeBudget()
}

func (c *client) behaves() bool { return c.doom == nil }

func (c *client) present() bool { return c.behaves() && c.Conn.Err() == nil }

func (c *client) look() {
	g := c.g
	c.views = nil
	var views []engine.View
	for range pick(g.dice, 0, 1, 1, 1, 2, 3) {
		if o := pickWhere(g.dice, g.live, (*object).alive); o != nil && g.chance(0.6) {
			c.views, views = append(c.views, view{object: o}), append(views, engine.ViewFrom(o.entity))
			g.tell("  from object %d", o.id)
			continue
		}
		v := view{place: g.somewhere(), yaw: 360 * g.Float64()}
		sin, cos := math.Sincos(v.yaw * math.Pi / 180)
		c.views = append(c.views, v)
		views = append(views, engine.ViewAt(engine.Vec3{X: v.place.X, Y: v.place.Y}, engine.Vec3{X: 3 * cos, Y: 3 * sin}))
		g.tell("  from %v", v.place)
	}
	c.Conn.SetViews(views...)
}

func (c *client) changeProfile() {
	c.profile = profile{c.g.IntN(2), c.g.IntN(101), c.g.chance(0.15)}
	check(c.Conn.Set("side", c.side))
	check(c.Conn.Set("clearance", c.clearance))
	c.Conn.SetDemo(c.demo)
	c.g.tell("  %+v", c.profile)
}

func (c *client) changeBudget() {
	c.setBudget(pick[engine.BitRate](c.g.dice, 4000, 8000, 32_000, 1_000_000), pick(c.g.dice, 0, 0, 0, 5, 13))
}

func (c *client) setBudget(budget engine.BitRate, rate int) {
	c.budget, c.rate = budget, rate
	c.Conn.SetBudget(c.budget)
	c.Conn.SetRate(float64(c.rate))
	c.g.tell("  budget %d, rate %d", c.budget, c.rate)
}
