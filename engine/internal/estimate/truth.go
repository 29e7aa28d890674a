package estimate

import (
	"math"
	"unsafe"

	"github.com/repwright/repwright/internal/codec/state"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/unit"
)

// Truth is a field of one object on the server. The bound is on the game's own value, so rounding counts against it.
type Truth struct {
	changed unit.Tick // when value last did
	value   vec       // the game's; the quantized one where that was out of range. Angles may be off the circle
	before  vec       // what it was until then
}

// Set takes the game's value on a tick, and the words of the state that it was quantized into.
func (t *Truth) Set(f *Field, game value.Vec, words []int64, tick unit.Tick) {
	quantized := f.read(f.wordsIn(words))
	v := vecOf(game)
	isFinite := v.dot(v) <= math.MaxFloat64
	v, ok := f.legal(v)
	if !isFinite || !ok || !(f.distance(v, quantized) <= f.quantizing) {
		v = quantized
	}
	t.set(v, tick)
}

// Gather is Set for each field, where quantizing has just found them in range. It reads them from the same memory.
func Gather(truths []Truth, memory unsafe.Pointer, places []state.Axes, tick unit.Tick) {
	for i := range truths {
		x, y, z, present := places[i].Read(memory)
		if present {
			truths[i].set(vec{x: x, y: y, z: z}, tick)
		}
	}
}

// Touch is Picture.Touch for an object's truths.
func Touch(truths []Truth) (sum int64) {
	for i := range truths {
		sum += int64(truths[i].changed)
	}
	return sum
}

func (t *Truth) set(v vec, tick unit.Tick) {
	if v != t.value {
		t.before, t.value, t.changed = t.value, v, tick
	}
}

// Value returns what the bound is measured from.
func (t *Truth) Value(f *Field) value.Value {
	v, _ := f.legal(t.value)
	return value.Vector(v.array())
}

// velocity returns how far the value moved on a tick.
func (t *Truth) velocity(f *Field, tick unit.Tick) vec {
	if t.changed == tick {
		return f.between(t.before, t.value)
	}
	return vec{}
}
