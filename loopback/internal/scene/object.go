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
	"github.com/repwright/repwright/loopback/internal/script"
)

// group is an entry of `objects` being played.
type group struct {
	*model.ObjectGroup
	slots      []*slot
	set, drive []setter
	scatter    *dice.Stream // nil when the scenario says where its objects start
	moveLuck   *dice.Stream
	trace      *script.Script // nil without one
	playback   *playback      // nil without a trace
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
	viewers []*Place       // all that have ever viewed from it
	awaited []func()       // completes references that were set before it spawned
	waiters map[waiter]int // the index in awaited of each
}

// waiter is a reference of one member of a group, known by the place in the file that sets it.
type waiter struct {
	path   **model.Field // the first step of that place's path
	member int
}

// await runs complete when the slot's next object spawns. It replaces what the same reference asked for before, so
// that a member that respawns for hours adds nothing.
func (s *slot) await(path model.Path, member int, complete func()) {
	key := waiter{&path[0], member}
	i, waits := s.waiters[key]
	if waits {
		s.awaited[i] = complete
		return
	}
	if s.waiters == nil {
		s.waiters = map[waiter]int{}
	}
	s.waiters[key], s.awaited = len(s.awaited), append(s.awaited, complete)
}

func (s *slot) alive() bool { return s != nil && s.object != nil && !s.object.Gone }

func (w *World) addGroup(entry *model.ObjectGroup) {
	g := &group{
		ObjectGroup: entry,
		set:         w.setters(entry.Set, "set", entry.Name),
		drive:       w.setters(entry.Drive, "drive", entry.Name),
		moveLuck:    w.Luck("move", entry.Name),
	}
	g.trace = w.scripts[entry]
	if len(entry.Class.Position) > 0 && !g.gives(entry.Class.Position) {
		g.scatter = w.Luck("scatter", entry.Name)
	}
	add := func(name string) *slot {
		s := &slot{group: g, index: len(g.slots), name: name}
		g.slots, w.names[name] = append(g.slots, s), s
		return s
	}
	if g.trace != nil {
		for _, id := range g.trace.IDs {
			add(entry.Name + ":" + id)
		}
		w.startPlayback(g, w.Rate.First(entry.Spawn))
	} else {
		for i := range entry.Count {
			w.planBirth(add(memberName(entry.Name, entry.Numbered, i)), entry.Spawn, 0)
		}
	}
	w.groups, w.members[entry] = append(w.groups, g), g.slots
	if g.trace != nil || g.Move != nil || len(g.drive) > 0 {
		w.animated = append(w.animated, g)
	}
}

// gives reports whether the group's `set` or trace gives a value to path, or to a struct that holds it.
func (g *group) gives(path model.Path) bool {
	return slices.ContainsFunc(g.Set, func(a model.Assignment) bool { return holds(a.Path, path) }) ||
		g.trace != nil && slices.ContainsFunc(g.trace.Columns, func(c *model.TraceColumn) bool { return holds(c.Path, path) })
}

// holds reports whether outer is inner, or a struct around it.
func holds(outer, inner model.Path) bool {
	return len(outer) <= len(inner) && slices.Equal(outer, inner[:len(outer)])
}

func (w *World) planBirth(s *slot, at time.Duration, earliest unit.Tick) {
	tick := w.Rate.First(at)
	s.born = at
	if tick < earliest {
		tick, s.born = earliest, w.Rate.Time(earliest)
	}
	w.births[tick] = append(w.births[tick], s)
}

func (w *World) planDeath(s *slot, tick unit.Tick) {
	s.dies, w.deaths[tick] = tick, append(w.deaths[tick], s)
}

// runAgenda ends the lives that are over, and then begins those that are due.
func (w *World) runAgenda() {
	for _, g := range w.animated {
		if g.playback != nil && w.Endless && w.tick >= g.playback.start+g.playback.Length {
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
	for _, p := range w.staleViews {
		p.viewsStale = false
		w.applyViews(p)
	}
	w.staleViews = w.staleViews[:0]
	w.objects.forget(w.tick - w.Rate.First(keptWhole))
}

func (w *World) planRespawn(s *slot, ended time.Duration, earliest unit.Tick) {
	g := s.group
	if g.Respawn != nil && g.playback == nil {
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
	s.object, s.dies, w.objects.whole[o.ID] = o, 0, o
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
		if !viewer.viewsStale {
			viewer.viewsStale, w.staleViews = true, append(w.staleViews, viewer)
		}
	}
	for _, complete := range s.awaited {
		complete()
	}
	s.awaited, s.waiters = nil, nil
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
	if g.playback == nil {
		return
	}
	life := g.playback.lifeFrom(s.index, w.tick)
	end := g.playback.start + life.Last + 1
	if !life.Stays && (s.dies == 0 || end < s.dies) {
		w.planDeath(s, end)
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
	w.objects.gone = append(w.objects.gone, goneObject{o, s})
	if w.OnObject != nil {
		w.OnObject(o)
	}
}

func kindAt(path model.Path) model.Kind { return path[len(path)-1].Type.Kind }
