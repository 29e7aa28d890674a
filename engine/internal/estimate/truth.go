package estimate

import (
	"math"

	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/unit"
)

// Truth is a field of one object on the server. The bound is on the game's own value, so rounding counts against it.
type Truth struct {
	value     value.Vec // the game's; the quantized one where that was out of range
	quantized value.Vec
	changed   unit.Tick // when value last did
	before    value.Vec // what it was until then
}

// Set takes the game's value on a tick, and the words of the state that it was quantized into.
func (t *Truth) Set(f *Field, game *value.Value, words []int64, tick unit.Tick) {
	const slack = 1.001 // for the rounding of the distance itself
	v := game.Vec()
	f.read(&t.quantized, f.wordsIn(words))
	isFinite := dot(&v, &v) <= math.MaxFloat64
	if !isFinite || !f.makeLegal(&v) || !(f.distance(&v, &t.quantized) <= slack*f.roundings[0]) {
		v = t.quantized
	}
	if v != t.value {
		t.before, t.value, t.changed = t.value, v, tick
	}
}

// Value returns what the bound is measured from.
func (t *Truth) Value() value.Value { return value.Vector(t.value) }

// velocity returns how far the value moved on a tick.
func (t *Truth) velocity(f *Field, tick unit.Tick) value.Vec {
	if t.changed == tick {
		return f.between(&t.before, &t.value)
	}
	return value.Vec{}
}

// Bound returns how far off a client may be, whose nearest view is at that distance once zoom has divided it. With
// no view, the distance is infinite and only `within` counts.
func (f *Field) Bound(distance float64) float64 { return f.Model.Accuracy.Bound(distance) }
