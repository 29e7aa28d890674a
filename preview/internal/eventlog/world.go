package eventlog

import (
	"maps"
	"slices"

	"github.com/repwright/repwright/internal/inspect/drive"
	"github.com/repwright/repwright/internal/unit"
)

// World holds, for each object that a client has, the spawn that would bring a reader up to date with it. It
// lets a log begin in the middle.
type World map[unit.ObjectID]*drive.Event

// Follow applies an event. Without values it tracks only which objects there are.
func (w World) Follow(e drive.Event, values bool) {
	if e.Kind == drive.Spawned {
		w[e.Object] = &drive.Event{Kind: drive.Spawned, Object: e.Object, Class: e.Class, Role: e.Role}
	}
	switch spawn := w[e.Object]; {
	case spawn == nil:
	case e.Kind == drive.Removed:
		delete(w, e.Object)
	case e.Kind == drive.RoleChanged:
		spawn.Role = e.Role
	case values && (e.Kind == drive.Spawned || e.Kind == drive.Updated || e.Kind == drive.Estimated):
		spawn.Tick, spawn.Values = e.Tick, append(spawn.Values[:0], e.Values...)
		spawn.Changed = append(spawn.Changed, e.Changed...)
		slices.Sort(spawn.Changed)
		spawn.Changed = slices.Compact(spawn.Changed)
	}
}

// Spawns returns the spawns in order of id.
func (w World) Spawns() []drive.Event {
	var spawns []drive.Event
	for _, id := range slices.Sorted(maps.Keys(w)) {
		spawns = append(spawns, *w[id])
	}
	return spawns
}
