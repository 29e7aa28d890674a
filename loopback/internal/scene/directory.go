package scene

import (
	"time"

	"github.com/repwright/repwright/internal/inspect/stage"
	"github.com/repwright/repwright/internal/unit"
)

const (
	// keptWhole is how long an object that is gone keeps its last values.
	keptWhole = 5 * time.Second
	// keptNames is how many older ones keep their name and class, at 16 bytes each. News of an object can reach a
	// client long after its end, as after a blackout.
	keptNames = 1 << 18
)

// directory finds objects by id, in memory that does not grow with the length of a run.
type directory struct {
	whole map[unit.ObjectID]*stage.Object
	gone  []goneObject // those in whole, oldest first
	names []oldName    // by id modulo keptNames
}

type goneObject struct {
	*stage.Object
	slot *slot
}

// oldName is what is left of an object that has long been gone.
type oldName struct {
	slot    *slot
	id      unit.ObjectID
	tornOff bool
}

// find returns an object, or nil. One that has long been gone has its class's default values.
func (d *directory) find(id unit.ObjectID) *stage.Object {
	o, at := d.whole[id], int(id%keptNames)
	if o != nil || at >= len(d.names) || d.names[at].id != id || d.names[at].slot == nil {
		return o
	}
	old := d.names[at]
	g := old.slot.group
	return &stage.Object{
		Name: old.slot.name, Group: g.Name, ID: id, Class: g.Class, Values: defaults(g.Class.Fields), Gone: true, TornOff: old.tornOff,
	}
}

// forget keeps only the names of the objects that ended before a tick.
func (d *directory) forget(before unit.Tick) {
	for len(d.gone) > 0 && d.gone[0].Ended < before {
		o, at := d.gone[0], int(d.gone[0].ID%keptNames)
		if at >= len(d.names) {
			d.names = append(d.names, make([]oldName, at+1-len(d.names))...)
		}
		d.names[at] = oldName{o.slot, o.ID, o.TornOff}
		delete(d.whole, o.ID)
		d.gone[0] = goneObject{}
		d.gone = d.gone[1:]
	}
}
