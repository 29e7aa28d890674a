package scene

import (
	"fmt"
	"iter"
	"maps"
	"slices"
	"strconv"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/inspect/drive"
	"github.com/repwright/repwright/internal/inspect/stage"
	"github.com/repwright/repwright/internal/unit"
	"github.com/repwright/repwright/loopback/internal/dice"
)

// World is a plan being played.
type World struct {
	*Plan
	Server  *engine.Server
	Side    drive.Server
	Places  []*Place
	Endless bool
	// Work times the world's calls into the server, and nothing else that it does.
	Work unit.Stopwatch
	// OnObject, if set, runs after an object is spawned and after it is gone.
	OnObject func(*stage.Object)
	// Notes holds what the scenario asked for and could not have, once for each place in the file.
	Notes []stage.Note

	tick       unit.Tick
	env        model.Env
	groups     []*group
	animated   []*group // those with a trace, a `move` or a `drive`
	members    map[*model.ObjectGroup][]*slot
	seats      map[*model.ClientGroup][]*Place
	names      map[string]*slot
	objects    directory
	births     map[unit.Tick][]*slot
	deaths     map[unit.Tick][]*slot
	events     map[unit.Tick][]*event // each under the tick on which it next runs
	noted      map[model.Pos]bool
	viewing    map[viewing]bool
	staleViews []*Place // they view from an object that was spawned in this tick
	dirty      []*engine.Object
	held       int   // calls that wait for their objects, over all places
	refused    int64 // calls that never left their caller
}

// New sets a plan up on a server. Nothing is spawned before the first Step.
func New(plan *Plan, server *engine.Server) *World {
	w := &World{
		Plan: plan, Server: server, Side: drive.ServerOf(server), Notes: slices.Clone(plan.warnings),
		members: map[*model.ObjectGroup][]*slot{},
		seats:   map[*model.ClientGroup][]*Place{},
		names:   map[string]*slot{},
		objects: directory{whole: map[unit.ObjectID]*stage.Object{}},
		events:  map[unit.Tick][]*event{},
		noted:   map[model.Pos]bool{},
		viewing: map[viewing]bool{},
		births:  map[unit.Tick][]*slot{},
		deaths:  map[unit.Tick][]*slot{},
	}
	w.env.Dt = plan.Rate.Seconds(1)
	for _, g := range plan.Scenario.Objects {
		w.addGroup(g)
	}
	for _, g := range plan.Scenario.Clients {
		w.addPlaces(g)
	}
	for i, e := range plan.Scenario.Events {
		w.addEvent(e, i)
	}
	return w
}

// Step does all that the scenario does in one tick, short of replicating it.
func (w *World) Step(tick unit.Tick) {
	w.tick, w.env.Tick, w.env.Time = tick, tick, w.Rate.Seconds(tick)
	w.runAgenda()
	for _, g := range w.animated {
		w.animate(g)
	}
	w.flush()
	w.runEvents()
}

// touch notes that an object's values changed. The server hears of a whole batch at once, in flush, so that
// the stopwatch is not read for each.
func (w *World) touch(s *slot) { w.dirty = append(w.dirty, s.object.Engine) }

func (w *World) flush() {
	w.Work.Start()
	for _, object := range w.dirty {
		object.MarkDirty()
	}
	w.Work.Stop()
	w.dirty = w.dirty[:0]
}

// timed runs a call into the server.
func (w *World) timed(call func()) {
	w.Work.Start()
	call()
	w.Work.Stop()
}

// Luck returns the random stream of that name, for the scenario's seed.
func (w *World) Luck(name ...string) *dice.Stream { return dice.New(w.Scenario.Seed, name...) }

// Note adds to Notes, unless that place has one already.
func (w *World) Note(at model.Pos, format string, args ...any) {
	if !w.noted[at] {
		w.noted[at] = true
		w.Notes = append(w.Notes, stage.Note{Pos: at, Message: fmt.Sprintf(format, args...)})
	}
}

// Objects implements stage.Run.
func (w *World) Objects() iter.Seq[*stage.Object] {
	return func(yield func(*stage.Object) bool) {
		for _, g := range w.groups {
			for _, s := range g.slots {
				if s.alive() && !yield(s.object) {
					return
				}
			}
		}
	}
}

// Object implements stage.Run.
func (w *World) Object(id unit.ObjectID) *stage.Object { return w.objects.find(id) }

// Find implements stage.Run.
func (w *World) Find(name string) (object *stage.Object, known bool) {
	s := w.names[name]
	if s != nil {
		return s.object, true
	}
	return nil, false
}

// ObjectNames implements stage.Run.
func (w *World) ObjectNames() []string { return slices.Sorted(maps.Keys(w.names)) }

func memberName(group string, numbered bool, index int) string {
	if numbered {
		return group + strconv.Itoa(index+1)
	}
	return group
}

// slotsOf returns the objects that who names.
func (w *World) slotsOf(who *model.Who) []*slot {
	member := who.Member
	if who.TraceID != "" {
		member = w.scripts[who.Objects].Members[who.TraceID] + 1
	}
	return pick(w.members[who.Objects], member)
}

// placesOf returns the clients that who names.
func (w *World) placesOf(who *model.Who) []*Place { return pick(w.seats[who.Clients], who.Member) }

func pick[T any](group []T, member int) []T {
	switch {
	case member == 0:
		return group
	case member > len(group):
		return nil
	}
	return group[member-1 : member]
}

// partner returns the member of list that pairs with the one at index in another group, or nil.
func partner[T any](list []*T, index int) *T {
	if len(list) == 0 {
		return nil
	}
	return list[index%len(list)]
}
