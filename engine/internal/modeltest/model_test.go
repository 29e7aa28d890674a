package modeltest_test

import (
	"math"
	"slices"

	"github.com/repwright/repwright/engine"
)

// never is the tick of something that has not happened.
const never engine.Tick = math.MaxInt64

// model is the game's world as the manual describes it. It never asks the engine anything.
type model struct {
	tick    engine.Tick
	objects []*object // every one that there has been
	clients []*client
	wall    bool // whether the line x = 0 blocks sight
}

type object struct {
	index  int // among the model's
	id     engine.ObjectID
	class  *class
	entity *engine.Entity[state]

	state     state // as the game wrote it
	velocity  engine.Vec2
	parent    *object
	holder    *client // its direct owner; once it has ended, the client that was at the top of its chain
	overrides map[*client]bool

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
	due      [fieldCount]bool // once the client has the object
	dueFirst [fieldCount]bool // in its creation
}

// pair is the history of one object and one client.
type pair struct {
	verdicts []verdict   // for each tick since the object was born
	refused  engine.Tick // when `within` or `when` began to say no
}

func (c *client) pair(o *object) *pair {
	for o.index >= len(c.pairs) {
		c.pairs = append(c.pairs, &pair{refused: never})
	}
	return c.pairs[o.index]
}

func (c *client) verdict(o *object, tick engine.Tick) verdict {
	if verdicts, age := c.pair(o).verdicts, int(tick-o.born); age >= 0 && age < len(verdicts) {
		return verdicts[age]
	}
	return verdict{}
}

// view is a camera on an object, or at a point.
type view struct {
	object *object
	place  engine.Vec2
	yaw    float64
	sight  float64
}

func (m *model) find(id engine.ObjectID) *object {
	if i := slices.IndexFunc(m.objects, func(o *object) bool { return o.id == id }); i >= 0 {
		return m.objects[i]
	}
	return nil
}

// end destroys or tears off an object. It keeps its owner for its last tick, and what it owned has none.
func (m *model) end(o *object, tornOff bool) {
	o.holder, o.ended, o.tornOff = o.owner(), m.tick, tornOff
	for _, other := range m.objects {
		if other.alive() && other.parent == o {
			other.parent = nil
		}
	}
}

// decide closes a tick.
func (m *model) decide() {
	for _, o := range m.objects {
		if m.tick <= o.ended {
			quantized := o.state.quantized()
			o.states = append(o.states, &quantized)
		}
	}
	for _, c := range m.clients {
		if c.connected {
			c.eyes = m.eyes(c)
			for _, o := range m.objects {
				if v := m.judge(o, c); v.relevant {
					p := c.pair(o)
					p.verdicts = append(p.verdicts, make([]verdict, int(m.tick-o.born)-len(p.verdicts))...)
					p.verdicts = append(p.verdicts, v)
				}
			}
		}
	}
}

// eyes returns the places that a client looks from.
func (m *model) eyes(c *client) (eyes []view) {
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
	for _, o := range m.objects {
		if o.class.sight > 0 && o.owner() == c {
			from(o)
		}
	}
	return eyes
}

func (m *model) blocked(x1, x2 float64) bool { return m.wall && (x1 < 0) != (x2 < 0) }

// situation also returns the distance to the nearest view whose sight reaches the object.
func (m *model) situation(o *object, c *client) (s *situation, reached float64) {
	s = &situation{state: o.at(m.tick), profile: c.profile, owner: o.owner() == c, tearOff: o.tornOff, distance: math.Inf(1)}
	s.autonomous = s.owner && o.class.role == "autonomous" && !c.demo
	reached = math.Inf(1)
	if !o.class.placed {
		return s, reached
	}
	for _, eye := range c.eyes {
		x, y := s.Place.X-eye.place.X, s.Place.Y-eye.place.Y
		distance := math.Sqrt(x*x + y*y)
		if distance < s.distance {
			sin, cos := math.Sincos(eye.yaw * math.Pi / 180)
			s.distance, s.facing = distance, (x*cos+y*sin)/distance
		}
		if eye.sight == 0 || distance <= eye.sight {
			reached = min(reached, distance)
			s.lineOfSight = s.lineOfSight || !m.blocked(eye.place.X, s.Place.X)
		}
	}
	return s, reached
}

func (m *model) judge(o *object, c *client) verdict {
	if !m.relevant(o, c) {
		return verdict{}
	}
	s, _ := m.situation(o, c)
	v := verdict{relevant: true, owned: s.owner, role: engine.RoleSimulated}
	if s.autonomous {
		v.role = engine.RoleAutonomous
	}
	for f, when := range o.class.members.when {
		s.initial = false
		v.due[f] = when.or(true, s)
		s.initial = true
		v.dueFirst[f] = when.or(true, s)
	}
	return v
}

// relevant decides an object's relevance up to its last tick. That answer then stands.
func (m *model) relevant(o *object, c *client) bool {
	if m.tick > o.ended {
		return c.verdict(o, o.ended).relevant
	}
	relevant, refused := m.answer(o, c, nil)
	if refused != o {
		c.pair(o).refused = never
	}
	if refused == nil || !c.verdict(refused, m.tick-1).relevant {
		return relevant
	}
	p := c.pair(refused)
	p.refused = min(p.refused, m.tick)
	return int(m.tick-p.refused) < refused.class.linger
}

// answer walks the relevance table. followers holds the objects that are waiting for this one's answer. A no
// from `within` or `when` comes with the object that it was said of, which may linger.
func (m *model) answer(o *object, c *client, followers []*object) (relevant bool, refused *object) {
	r := &o.class.relevance
	s, reached := m.situation(o, c)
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
