package quality

import (
	"slices"

	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/inspect/stage"
	"github.com/repwright/repwright/internal/unit"
)

// Object is an object on the server, with its recent states.
type Object struct {
	*stage.Object
	class     *class
	writtenAt unit.Tick
	truth     value.Value // the game's own position
	states    []pastState // oldest first; one for each tick on which a sent field changed
}

// pastState is an object's quantized values from a tick until its next change.
type pastState struct {
	from   unit.Tick
	fields []value.Value
	game   []value.Value // before quantizing; only for a class with `accuracy`
}

// State returns the object's quantized values now. The slice is valid until the next tick.
func (o *Object) State() []value.Value { return o.states[len(o.states)-1].fields }

// write takes in the object's quantized values, and forgets a state that ended more than memory ticks ago.
func (o *Object) write(now unit.Tick, fields []value.Value, memory unit.Tick) {
	o.writtenAt = now
	if len(o.Class.Position) > 0 {
		o.truth = stage.Get(o.Values, o.Class.Position)
	}
	if len(o.states) > 0 && !o.noteChanges(fields) && !o.gameChanged() {
		return
	}
	var spare pastState
	if len(o.states) > 1 && o.states[1].from < now-memory {
		spare = o.states[0]
		o.states = slices.Delete(o.states, 0, 1)
	}
	latest := pastState{from: now, fields: append(spare.fields[:0], fields...)}
	if o.class.estimated {
		latest.game = append(spare.game[:0], o.Values...)
	}
	o.states = append(o.states, latest)
}

func (o *Object) gameChanged() bool {
	return o.class.estimated && !slices.EqualFunc(o.states[len(o.states)-1].game, o.Values, value.Equal)
}

// noteChanges reports whether any value differs from the object's state, and marks those fields as exercised.
func (o *Object) noteChanges(fields []value.Value) (changed bool) {
	for i, old := range o.State() {
		if !value.Equal(old, fields[i]) {
			o.class.changed[i], changed = true, true
		}
	}
	return changed
}
