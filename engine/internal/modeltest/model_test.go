package modeltest_test

import (
	"math"
	"slices"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/internal/design/value"
)

// never is the tick of something that has not happened.
const never engine.Tick = math.MaxInt64

// world is the game's world as the manual describes it. It never asks the engine anything.
type world struct {
	tick      engine.Tick
	objects   []*object // every one that there has been
	live      []*object // those whose last tick has not been decided
	clients   []*client
	wall      bool // whether the line x = 0 blocks sight
	mostAlive int
}

type object struct {
	index  int // among the model's
	id     engine.ObjectID
	class  *class
	entity *engine.Object
	values []value.Value // what the server reads

	state     state // as the game wrote it
	velocity  engine.Vec2
	parent    *object
	holder    *client // its direct owner; once it has ended, the client that was at the top of its chain
	overrides map[*client]bool

	steering steering

	born, ended engine.Tick
	tornOff     bool
	states      []*state // quantized, for each tick from born to ended
}

func (o *object) alive() bool { return o != nil && o.ended == never }

// at returns the state that a client is to get for a tick. An object that has ended keeps its last.
func (o *object) at(tick engine.Tick) *state { return o.states[min(tick, o.ended)-o.born] }

func (o *object) owner() *client {
	for o.alive() && o.parent != nil {
		o = o.parent
	}
	return o.holder
}

// verdict is what one client may know of one object on one tick.
type verdict struct {
	relevant bool
	owned    bool
	role     engine.Role
	due      fieldSet // once the client has the object
	dueFirst fieldSet // in its creation
}

// pair is the history of one object and one client.
type pair struct {
	verdicts      []verdict   // for each tick of the object's life
	relevantSince engine.Tick // without a break, or never
	finished      bool        // the client has been told that it was torn off
	refused       engine.Tick // when `within` or `when` began to say no
}

func (c *client) pair(o *object) *pair {
	for o.index >= len(c.pairs) {
		c.pairs = append(c.pairs, &pair{refused: never, relevantSince: never})
	}
	return c.pairs[o.index]
}

// outlook is what the rules read of a client on one tick.
type outlook struct {
	profile
	eyes []view
	wall bool
}

// outlookAt returns nil for a tick on which the client was not connected.
func (c *client) outlookAt(tick engine.Tick) *outlook {
	age := int(tick - c.joined)
	if age < 0 || age >= len(c.outlooks) {
		return nil
	}
	return &c.outlooks[age]
}

// wasRelevant gives the answer for a tick that has been decided. That of an object's last tick stands.
func (c *client) wasRelevant(o *object, tick engine.Tick) bool {
	verdicts, age := c.pair(o).verdicts, int(min(tick, o.ended)-o.born)
	return age >= 0 && age < len(verdicts) && verdicts[age].relevant && c.outlookAt(tick) != nil
}

func (c *client) verdict(o *object, tick engine.Tick) verdict {
	switch {
	case !c.wasRelevant(o, tick):
		return verdict{}
	case tick > o.ended:
		return c.judge(o, tick)
	}
	return c.pair(o).verdicts[tick-o.born]
}

// view is a camera on an object, or at a point.
type view struct {
	object *object
	place  engine.Vec2
	yaw    float64
	sight  float64
}

func (m *world) find(id engine.ObjectID) *object {
	if id == 0 {
		return nil
	}
	return m.objects[id-1]
}

// end destroys or tears off an object. It keeps its owner for its last tick, and what it owned has none.
func (m *world) end(o *object, tornOff bool) {
	o.holder, o.ended, o.tornOff = o.owner(), m.tick, tornOff
	for _, other := range m.live {
		if other.alive() && other.parent == o {
			other.parent = nil
		}
	}
}

// decide closes a tick.
func (m *world) decide() {
	m.mostAlive = max(m.mostAlive, len(m.live))
	for _, o := range m.live {
		if o.state.cargo == nil && o.class.fieldCount() > fieldCount {
			o.state.cargo = o.class.quantizeCargo(o.values)
		}
		quantized := o.state.quantized()
		o.states = append(o.states, &quantized)
	}
	for _, c := range m.clients {
		if c.connected {
			c.outlooks = append(c.outlooks, outlook{c.profile, m.eyes(c), m.wall})
			for _, o := range m.live {
				m.decidePair(o, c)
			}
		}
	}
	m.live = slices.DeleteFunc(m.live, func(o *object) bool { return !o.alive() })
}

func (m *world) decidePair(o *object, c *client) {
	p := c.pair(o)
	if !m.relevant(o, c) {
		p.relevantSince = never
		return
	}
	p.relevantSince = min(p.relevantSince, m.tick)
	p.verdicts = append(p.verdicts, make([]verdict, int(m.tick-o.born)-len(p.verdicts))...)
	p.verdicts = append(p.verdicts, c.judge(o, m.tick))
	if o.tornOff {
		c.owed = append(c.owed, o)
	}
}

// eyes returns the places that a client looks from.
func (m *world) eyes(c *client) (eyes []view) {
	from := func(o *object) {
		if o.alive() && o.class.placed {
			eyes = append(eyes, view{o, o.at(m.tick).Place, o.at(m.tick).Yaw, o.class.sight})
		}
	}
	for _, v := range c.views {
		if v.object == nil {
			eyes = append(eyes, v)
		}
		from(v.object)
	}
	for _, o := range m.live {
		if o.class.sight > 0 && o.owner() == c {
			from(o)
		}
	}
	return eyes
}

func blocked(wall bool, x1, x2 float64) bool { return wall && (x1 < 0) != (x2 < 0) }

// situation is valid until the next call. It also returns the distance to the nearest view whose sight reaches the object.
func (c *client) situation(o *object, tick engine.Tick) (s *situation, reached float64) {
	at := c.outlookAt(tick)
	s = &c.scratch
	*s = situation{state: o.at(tick), profile: at.profile, owner: o.owner() == c, tearOff: o.tornOff, distance: math.Inf(1)}
	s.autonomous = s.owner && o.class.role == "autonomous" && !at.demo
	reached = math.Inf(1)
	if !o.class.placed {
		return s, reached
	}
	for _, eye := range at.eyes {
		x, y := s.Place.X-eye.place.X, s.Place.Y-eye.place.Y
		distance := math.Sqrt(x*x + y*y)
		if distance < s.distance {
			sin, cos := math.Sincos(eye.yaw * math.Pi / 180)
			s.distance, s.facing = distance, (x*cos+y*sin)/distance
		}
		if eye.sight == 0 || distance <= eye.sight {
			reached = min(reached, distance)
			s.lineOfSight = s.lineOfSight || !blocked(at.wall, eye.place.X, s.Place.X)
		}
	}
	return s, reached
}

// judge returns the verdict on an object that is relevant.
func (c *client) judge(o *object, tick engine.Tick) verdict {
	s, _ := c.situation(o, tick)
	v := verdict{relevant: true, owned: s.owner, role: engine.RoleSimulated}
	if s.autonomous {
		v.role = engine.RoleAutonomous
	}
	for f, when := range o.class.members.when {
		s.initial = false
		if when.or(true, s) {
			v.due |= 1 << f
		}
		s.initial = true
		if when.or(true, s) {
			v.dueFirst |= 1 << f
		}
	}
	return v
}

// relevant decides an object's relevance on this tick.
func (m *world) relevant(o *object, c *client) bool {
	relevant, refused := m.answer(o, c, nil)
	if refused != o {
		c.pair(o).refused = never
	}
	if refused == nil || !c.wasRelevant(refused, m.tick-1) {
		return relevant
	}
	p := c.pair(refused)
	p.refused = min(p.refused, m.tick)
	return int(m.tick-p.refused) < refused.class.linger
}

// answer walks the relevance table. followers holds the objects that are waiting for this one's answer. A no
// from `within` or `when` comes with the object that it was said of, which may linger.
func (m *world) answer(o *object, c *client, followers []*object) (relevant bool, refused *object) {
	r := &o.class.relevance
	s, reached := c.situation(o, m.tick)
	shown, overridden := o.overrides[c]
	var leader *object
	if r.follow == "owner" {
		leader = o.parent
	} else if target := m.find(s.Target); r.follow == "target" && target.alive() {
		leader = target
	}
	switch {
	case o.class.role == "none":
		return false, nil
	case overridden:
		return shown, nil
	case r.always.or(false, s), s.owner, slices.ContainsFunc(c.views, func(v view) bool { return v.object == o }):
		return true, nil
	case r.ownerOnly:
		return false, nil
	case leader != nil && !slices.Contains(followers, o):
		return m.answer(leader, c, append(followers, o))
	case r.never.or(false, s):
		return false, nil
	case r.within > 0 && reached > r.within, !r.when.or(true, s):
		return false, o
	}
	return true, nil
}
