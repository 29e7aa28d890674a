package scene

import (
	"slices"
	"time"

	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/inspect/stage"
	"github.com/repwright/repwright/internal/unit"
	"github.com/repwright/repwright/loopback/internal/dice"
	"github.com/repwright/repwright/loopback/internal/motion"
)

// remembered is how long an endless run keeps the name of an object that is gone.
const remembered = 2 * time.Minute

// group is an entry of `objects` being played.
type group struct {
	*model.ObjectGroup
	slots      []*slot
	set, drive []setter
	scatter    *dice.Stream // nil when the scenario says where its objects start
	moveLuck   *dice.Stream
	playback   *playback // nil without a trace
}

// slot is one name of the scenario, which one object after another may bear.
type slot struct {
	group  *group
	index  int // in the group, from 0
	name   string
	object *stage.Object // the latest; nil before the first
	mover  motion.Mover

	born time.Duration // exactly, so that respawns do not drift by rounding to ticks
	dies unit.Tick     // an entry of World.deaths on another tick is stale

	owner   owner
	ownedAt int // its place in its owner's list
	owned   []*slot
	viewers []*Place
	awaited []func() // completes references that were set before it spawned
}

func (s *slot) alive() bool { return s != nil && s.object != nil && !s.object.Gone }

func (w *World) addGroup(entry *model.ObjectGroup) {
	g := &group{
		ObjectGroup: entry,
		set:         w.setters(entry.Set, "set", entry.Name),
		drive:       w.setters(entry.Drive, "drive", entry.Name),
		moveLuck:    w.Luck("move", entry.Name),
	}
	if position := entry.Class.Position; len(position) > 0 && !g.gives(position) {
		g.scatter = w.Luck("scatter", entry.Name)
	}
	add := func(name string) *slot {
		s := &slot{group: g, index: len(g.slots), name: name}
		g.slots, w.names[name] = append(g.slots, s), s
		return s
	}
	if script := w.scripts[entry]; script != nil {
		for _, id := range script.ids {
			add(entry.Name + ":" + id)
		}
		w.startPlayback(g, w.Rate.First(entry.Spawn))
	} else {
		for i := range entry.Count {
			w.planBirth(add(memberName(entry.Name, entry.Numbered, i)), entry.Spawn, 0)
		}
	}
	w.groups, w.members[entry] = append(w.groups, g), g.slots
}

// gives reports whether the group's `set` or trace gives a value to path, or to a struct that holds it.
func (g *group) gives(path model.Path) bool {
	holds := func(outer model.Path) bool { return len(outer) <= len(path) && slices.Equal(outer, path[:len(outer)]) }
	return slices.ContainsFunc(g.Set, func(a model.Assignment) bool { return holds(a.Path) }) ||
		g.Trace != nil && slices.ContainsFunc(g.Trace.Columns, func(c model.TraceColumn) bool { return holds(c.Path) })
}

func (w *World) planBirth(s *slot, at time.Duration, earliest unit.Tick) {
	tick := w.Rate.First(at)
	if s.born = at; tick < earliest {
		tick, s.born = earliest, w.Rate.Time(earliest)
	}
	w.births[tick] = append(w.births[tick], s)
}

func (w *World) planDeath(s *slot, tick unit.Tick) {
	s.dies, w.deaths[tick] = tick, append(w.deaths[tick], s)
}

// runAgenda ends the lives that are over, and then begins those that are due.
func (w *World) runAgenda() {
	for _, g := range w.groups {
		if g.playback != nil && w.Endless && w.tick >= g.playback.start+g.playback.length {
			w.rewind(g)
		}
	}
	for _, s := range w.deaths[w.tick] {
		if s.alive() && s.dies == w.tick {
			w.end(s, false)
			w.planRespawn(s, s.born+s.group.Lifetime, w.tick)
		}
	}
	for _, s := range w.births[w.tick] {
		w.spawn(s)
	}
	delete(w.deaths, w.tick)
	delete(w.births, w.tick)

	for len(w.buried) > 0 && w.Rate.Time(w.tick-w.buried[0].Ended) > remembered {
		delete(w.objects, w.buried[0].ID)
		w.buried = w.buried[1:]
	}
}

func (w *World) planRespawn(s *slot, ended time.Duration, earliest unit.Tick) {
	if g := s.group; g.Respawn != nil && g.playback == nil {
		w.planBirth(s, ended+*g.Respawn, earliest)
	}
}

func (w *World) spawn(s *slot) {
	g, class := s.group, s.group.Class
	o := &stage.Object{Name: s.name, Group: g.Name, Class: class, Values: defaults(class.Fields), Spawned: w.tick}
	if g.scatter != nil {
		at, _ := o.Position()
		put(o.Values, class.Position, value.Vector(motion.Scatter(at, w.Scenario.Area, g.scatter)))
	}
	w.timed(func() {
		o.ID = w.Side.Spawn(class, o.Values)
		o.Engine = w.Server.Object(o.ID)
	})
	s.object, s.dies, w.objects[o.ID] = o, 0, o
	w.initialize(objectSubject(s), g.set, func() {
		if !o.Gone {
			w.touch(s)
		}
	})
	if g.Move != nil && len(class.Position) > 0 {
		s.mover = w.newMover(s)
	}
	w.planLife(s)

	w.setOwner(s, w.ownerFor(g.Owner, s), g.Pos)
	for _, owned := range s.owned {
		w.applyOwner(owned, owned.group.Pos)
	}
	for _, viewer := range s.viewers {
		w.applyViews(viewer)
	}
	for _, complete := range s.awaited {
		complete()
	}
	s.awaited = nil
	if w.OnObject != nil {
		w.OnObject(o)
	}
}

// planLife plans the end of a new object: after its lifetime or its trace's last row, whichever is first.
func (w *World) planLife(s *slot) {
	g := s.group
	if g.Lifetime > 0 {
		w.planDeath(s, max(w.Rate.First(s.born+g.Lifetime), w.tick+1))
	}
	if p := g.playback; p != nil && !p.lives[s.index].stays {
		if end := p.start + p.lives[s.index].last + 1; s.dies == 0 || end < s.dies {
			w.planDeath(s, end)
		}
	}
}

func (w *World) end(s *slot, tearOff bool) {
	o := s.object
	if tearOff {
		w.timed(o.Engine.TearOff)
	} else {
		w.timed(o.Engine.Destroy)
	}
	o.Gone, o.TornOff, o.Ended = true, tearOff, w.tick
	if w.Endless {
		w.buried = append(w.buried, o)
	}
	if w.OnObject != nil {
		w.OnObject(o)
	}
}

func kindAt(path model.Path) model.Kind { return path[len(path)-1].Type.Kind }
