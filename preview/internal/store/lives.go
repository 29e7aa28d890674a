package store

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/unit"
)

// Life is one object from its spawn to its end. A respawn is another life with the same name.
type Life struct {
	ID      unit.ObjectID
	Name    string
	Class   *model.Class
	Spawned unit.Tick
	Ended   unit.Tick // meaningful once Gone
	Gone    bool
	TornOff bool
	Removal string // in a recording, why the client last lost it
}

// AliveAt reports whether the object exists at the end of a tick.
func (l *Life) AliveAt(tick unit.Tick) bool {
	return l.Spawned <= tick && (!l.Gone || tick < l.Ended)
}

// Lives is the index of a run's objects.
type Lives struct {
	byID   map[unit.ObjectID]*Life
	byName map[string][]*Life // oldest first
	seen   map[*model.Class]bool
	added  int
}

// Add enters a life. An id that has had one goes on with it.
func (l *Lives) Add(life Life) *Life {
	if l.byID == nil {
		l.byID, l.byName, l.seen = map[unit.ObjectID]*Life{}, map[string][]*Life{}, map[*model.Class]bool{}
	}
	known := l.byID[life.ID]
	if known != nil {
		known.Gone = false
		return known
	}
	l.byID[life.ID], l.byName[life.Name], l.seen[life.Class] = &life, append(l.byName[life.Name], &life), true
	l.added++
	return &life
}

// Of returns the life with an id, or nil.
func (l *Lives) Of(id unit.ObjectID) *Life { return l.byID[id] }

// Name returns an object's name, or its id after a # if it is unknown.
func (l *Lives) Name(id unit.ObjectID) string {
	life := l.byID[id]
	if life == nil {
		return "#" + strconv.FormatUint(uint64(id), 10)
	}
	return life.Name
}

// Named returns every life with a name, oldest first. A # and a number names the life with that id.
func (l *Lives) Named(name string) []*Life {
	digits, numbered := strings.CutPrefix(name, "#")
	id, err := strconv.ParseUint(digits, 10, 64)
	if l.byName[name] == nil && numbered && err == nil && l.byID[unit.ObjectID(id)] != nil {
		return []*Life{l.byID[unit.ObjectID(id)]}
	}
	return l.byName[name]
}

// At returns the latest life with a name that had begun by a tick, or nil.
func (l *Lives) At(name string, tick unit.Tick) *Life {
	for _, life := range slices.Backward(l.Named(name)) {
		if life.Spawned <= tick {
			return life
		}
	}
	return nil
}

// All returns every life, in no order.
func (l *Lives) All() []*Life { return slices.Collect(maps.Values(l.byID)) }

// Added counts the lives that were ever entered.
func (l *Lives) Added() int { return l.added }

// HasClass reports whether the run has had an object of a class.
func (l *Lives) HasClass(c *model.Class) bool { return l.seen[c] }

// forget drops the lives that ended before a tick.
func (l *Lives) forget(before unit.Tick) {
	over := func(life *Life) bool { return life.Gone && life.Ended < before }
	maps.DeleteFunc(l.byID, func(_ unit.ObjectID, life *Life) bool { return over(life) })
	for name, lives := range l.byName {
		l.byName[name] = slices.DeleteFunc(lives, over)
		if len(l.byName[name]) == 0 {
			delete(l.byName, name)
		}
	}
}
