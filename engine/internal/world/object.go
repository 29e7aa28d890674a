package world

import (
	"unsafe"

	"github.com/repwright/repwright/engine/internal/condition"
	"github.com/repwright/repwright/engine/internal/estimate"
	"github.com/repwright/repwright/engine/internal/history"
	"github.com/repwright/repwright/engine/internal/priority"
	"github.com/repwright/repwright/engine/internal/proximity"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/unit"
)

// Source gives an object's game values, one for each field. The slice is read at once and not kept.
type Source interface{ Values() []value.Value }

// Fate is whether an object still takes part in replication.
type Fate uint8

// The fates.
const (
	Alive Fate = iota
	Destroyed
	TornOff
)

// Object is a replicated object on the server. Each group of fields is a cache line.
type Object struct {
	// What a write needs.
	Class    *Class
	Position proximity.Point
	// Memory, if not nil, is the game's own struct, from which Class.InPlace reads what Source would give.
	Memory unsafe.Pointer
	// Teleported is the last tick on which the game moved it by a jump, or 0.
	Teleported unit.Tick
	Body       proximity.Body // its number among the objects of the same `within`; -1 until it has one
	Index      uint32         // dense; used again once the object is gone from every client
	Fate       Fate           // as the game has set it
	Gone       bool           // the tick that ended it has run
	dirty      bool
	fresh      bool // not yet quantized
	touched    bool
	recheck    bool
	// AlwaysScored exempts it from a prioritizer's throttle.
	AlwaysScored bool

	// What coding needs. The last of History, which is for blobs, is in the next line.
	Watchers []Watcher // by viewer id
	History  history.Ring

	Source      Source
	Owner       *Viewer // at the top of its chain of owners
	Priority    float64 // set by the game; 0 leaves it to the class
	Prioritizer *priority.Prioritizer

	// What the rules read.
	ID        unit.ObjectID
	Stamp     uint64 // for whoever must visit each object once
	Fields    []value.Value
	Due       condition.Due // the conditions that read it alone
	Follows   *Object
	Followers map[*Object]struct{}

	overrides int32 // how many viewers hold one for it
	// EndedBytes is about the memory that it takes once it is Gone, if a client still watches it then.
	EndedBytes int32
	parent     *Object
	children   map[*Object]struct{}
	// Front is the public handle.
	Front  any
	Truths []estimate.Truth // by field with `accuracy`
}

// Watcher is a client that has an object, or is about to get or lose it.
type Watcher struct {
	Viewer   *Viewer
	Due      condition.Due
	Slot     unit.Slot
	Relevant bool
	// Estimates reports that the client carries the fields with `accuracy` on by itself.
	Estimates bool
}

// Placed reports whether the object has a position.
func (o *Object) Placed() bool { return o.Class.position >= 0 }

// CopyExpressed sets those of a value for each field that the server's expressions read to what they see.
func (o *Object) CopyExpressed(fields []value.Value) {
	for i, v := range o.Fields {
		if o.Class.readOn.Has(i) {
			fields[i] = v
		}
	}
}

// Parent returns the object that owns this one, or nil.
func (o *Object) Parent() *Object { return o.parent }

func (o *Object) findWatcher(v *Viewer) (int, bool) {
	lo, hi := 0, len(o.Watchers)
	for lo < hi {
		mid := (lo + hi) / 2
		if o.Watchers[mid].Viewer.ID < v.ID {
			lo = mid + 1
		} else {
			hi = mid
		}
	}
	return lo, lo < len(o.Watchers) && o.Watchers[lo].Viewer == v
}

// Watcher returns the entry for a viewer, or nil. It is valid until the watchers change.
func (o *Object) Watcher(v *Viewer) *Watcher {
	i, found := o.findWatcher(v)
	if found {
		return &o.Watchers[i]
	}
	return nil
}

// RelevantTo reports whether the object was last found relevant to a viewer.
func (o *Object) RelevantTo(v *Viewer) bool {
	w := o.Watcher(v)
	return w != nil && w.Relevant
}

func join(set *map[*Object]struct{}, o *Object) {
	if *set == nil {
		*set = map[*Object]struct{}{}
	}
	(*set)[o] = struct{}{}
}
