package client

import (
	"slices"

	"github.com/repwright/repwright/engine/internal/channel"
	"github.com/repwright/repwright/engine/internal/estimate"
	"github.com/repwright/repwright/engine/internal/wire"
	"github.com/repwright/repwright/internal/codec/state"
	"github.com/repwright/repwright/internal/codec/wire1"
	"github.com/repwright/repwright/internal/design/evolve"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/unit"
)

// class is a class, with what a client works out about it once.
type class struct {
	*state.Class
	derived, referring, smoothed, simulated []*model.Field
	input                                   *model.Call // nil for none
	spare                                   []*snapshot
	estimates                               []estimate.Field

	// own is the class that the game sees its objects as: itself unless it has a mapping, and nil if they are hidden.
	own     *class
	mapping *evolve.Class
}

func newClass(compiled *state.Class) *class {
	c := &class{Class: compiled, input: compiled.Model.Input(), estimates: estimate.FieldsOf(compiled)}
	c.own = c
	for _, f := range compiled.Model.Fields {
		if f.Local {
			continue
		}
		if f.Derive != nil {
			c.derived = append(c.derived, f)
		}
		if holdsRefs(f.Type) {
			c.referring = append(c.referring, f)
		}
		if f.Smooth {
			c.smoothed = append(c.smoothed, f)
		}
		if f.Simulate != nil {
			c.simulated = append(c.simulated, f)
		}
	}
	return c
}

// snapshot is a state as the server sent it. The server may code a later one against it.
type snapshot struct {
	state.Held
	standing wire.Standing
	seq      channel.Seq // of the packet that brought it
	teleport unit.Tick   // that its record told of, or 0
}

func (c *class) newState() state.State {
	return state.State{Words: make([]int64, c.Words), Blobs: make([]*state.Blob, c.Blobs)}
}

func (c *class) snapshot() *snapshot {
	last := len(c.spare) - 1
	if last >= 0 {
		s := c.spare[last]
		c.spare, s.teleport = c.spare[:last], 0
		return s
	}
	return &snapshot{Held: state.Held{State: c.newState(), Fields: state.NewFieldSet(len(c.Model.Fields))}}
}

// Replica is a client's copy of an object.
type Replica struct {
	ID    unit.ObjectID
	Role  model.Role
	Owned bool
	Tick  unit.Tick // of the newest state, or of the estimates if they have moved on since
	// Teleported is the tick of the first state after the last teleport, or 0.
	Teleported unit.Tick
	// Received holds the newest value of each field. Values is the same as the game reads it, with references to
	// objects that the client lacks made null.
	Received, Values []value.Value
	// Attached reports that the server still replicates it.
	Attached bool
	// Shown reports that the shown time has reached its spawn, and not its removal. A tear-off leaves it set.
	Shown bool
	// RemovalShown reports that the shown time has reached its removal or its tear-off.
	RemovalShown bool
	// Front is the public handle.
	Front any

	class     *class       // in the client's schema; nil if it is hidden
	sent      *class       // in the server's schema
	asSent    fieldValues  // in the server's terms. Unless its class is mapped, these are Received and Values
	converted *fieldValues // asSent as of the last conversion; nil unless its class is mapped
	state     state.State  // behind asSent
	snapshots []*snapshot  // oldest first
	refers    []unit.ObjectID
	stale     bool // an object that it refers to has come or gone, and Values does not say so yet
	forgotten bool
	seen      uint64 // the last packet that named it
	estimated

	inputs                   inputLog
	history                  history   // empty unless it is shown other than as it was received
	spawnTick, lastEventTick unit.Tick // on the timeline
}

// Class returns the object's class.
func (r *Replica) Class() *model.Class { return r.class.Model }

// baselines appends to from, up to its capacity, the states that an update at now is coded against. They start with
// base, the newest snapshot that came in a packet up to seq, which is nil if there is none.
func (r *Replica) baselines(seq channel.Seq, now unit.Tick, from wire1.Baselines) (base *snapshot, _ wire1.Baselines) {
	i := len(r.snapshots) - 1
	for i >= 0 && r.snapshots[i].seq > seq {
		i--
	}
	if i < 0 {
		return nil, nil
	}
	base = r.snapshots[i]
	for ; i >= 0 && len(from) < cap(from); i-- {
		s := r.snapshots[i]
		if len(from) >= 2 && (base.Tick-s.Tick > wire.OlderReach || !s.dueLike(base) || !r.snapshots[i+1].dueLike(base)) {
			break
		}
		from = append(from, &s.Held)
	}
	return base, from.Usable(now)
}

func (s *snapshot) dueLike(o *snapshot) bool {
	return s.standing == o.standing && slices.Equal(s.Fields, o.Fields)
}

// keep adds a snapshot, and drops those that can no longer be baselines now that the server knows of base.
func (r *Replica) keep(s *snapshot, base channel.Seq) {
	drop := 0
	for drop+wire1.MaxDepth < len(r.snapshots) && r.snapshots[drop+wire1.MaxDepth].seq <= base {
		drop++
	}
	r.sent.spare = append(r.sent.spare, r.snapshots[:drop]...)
	r.snapshots = append(append(r.snapshots[:0], r.snapshots[drop:]...), s)
}

// store holds a client's objects.
type store struct {
	slots     []*Replica
	objects   map[unit.ObjectID]*Replica // torn-off ones too
	referrers map[unit.ObjectID]map[*Replica]struct{}
	stale     []*Replica // those with that mark, and some that have lost it
	// early holds reliable calls that came before their object's spawn.
	early      map[unit.ObjectID][]wire.Call
	earlyCalls int
}

func newStore() store {
	return store{
		objects: map[unit.ObjectID]*Replica{}, referrers: map[unit.ObjectID]map[*Replica]struct{}{},
		early: map[unit.ObjectID][]wire.Call{},
	}
}

// Object returns the object with that id, or nil.
func (s *store) Object(id unit.ObjectID) *Replica { return s.objects[id] }

// Objects returns every object by id. The caller must not change the map.
func (s *store) Objects() map[unit.ObjectID]*Replica { return s.objects }

func (s *store) slot(slot wire.Slot) *Replica {
	if int(slot) < len(s.slots) {
		return s.slots[slot]
	}
	return nil
}

// Attached appends the ids of the objects that the server still replicates.
func (s *store) Attached(dst []unit.ObjectID) []unit.ObjectID {
	for _, r := range s.slots {
		if r != nil && !r.hidden() {
			dst = append(dst, r.ID)
		}
	}
	return dst
}
