// Package estimate is the arithmetic of fields with `accuracy`. docs/accuracy.md says what it promises.
//
// A client carries such a field on along the [Line] through its last two updates. The server keeps a [Picture] of
// each client's copy, with the same lines, and sends an update when a line strays too far from the [Truth].
//
// Clients in other languages must get the same estimates, so a Line uses only +, -, *, /, floor and square roots.
// Each product that feeds a sum is wrapped in float64(), which forbids the compiler to fuse the two.
package estimate

import (
	"math"

	"github.com/repwright/repwright/engine/internal/condition"
	"github.com/repwright/repwright/internal/codec/state"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
)

// shape is the space that a field's values lie in.
type shape uint8

const (
	straight shape = iota // a float or a vector
	circle                // each axis is degrees on a circle
	sphere                // a direction or a rotation, of length 1
)

// Field is a field with `accuracy`.
type Field struct {
	Model *model.Field

	shape    shape
	onGrid   bool // each axis is a word's steps on grid
	grid     state.Grid
	guard    condition.Due // its condition; set only in a Class
	accuracy model.Accuracy
	// These are the squares of the keys of accuracy, each times safeShare.
	safeWithin, safePerDistance float64
	// quantizing is the most that it moves a value, with a little to spare for the rounding of that distance itself.
	quantizing  float64
	word, words int // its place in a state
	lo, hi      vec

	part   *state.Part
	coarse state.Coarse
	// By level: the most that rounding moves a value, and the step. Level 0 is quantizing itself.
	roundings, steps []float64
}

// FieldsOf returns a class's fields with `accuracy`, in the order of a state's Grains.
func FieldsOf(class *state.Class) []Field {
	var fields []Field
	for _, index := range class.Estimated {
		fields = append(fields, newField(class.Model.Fields[index], &class.Fields[index]))
	}
	return fields
}

func newField(m *model.Field, part *state.Part) Field {
	const slack = 1.001
	f := Field{
		Model: m, part: part, coarse: part.Form.(state.Coarse), word: part.Word, words: part.Words,
		accuracy: *m.Accuracy, quantizing: slack * state.WorstError(m.Type),
	}
	within, perDistance := safeShare*m.Accuracy.Within, safeShare*m.Accuracy.PerDistance
	f.safeWithin, f.safePerDistance = within*within, perDistance*perDistance
	lo, hi := f.coarse.Ends()
	f.lo, f.hi = vecOf(lo), vecOf(hi)
	kind := m.Type.Kind
	if kind == model.Normal || kind == model.Quat {
		f.shape = sphere
	} else {
		f.grid, f.onGrid = part.Form.(*state.Numbers).Grid()
	}
	if kind == model.Angle || kind == model.Rotator {
		last := math.Nextafter(360, 0)
		f.shape, f.lo, f.hi = circle, vec{}, vec{x: last, y: last, z: last}
	}
	for level := range f.coarse.MaxLevel() + 1 {
		f.roundings, f.steps = append(f.roundings, f.coarse.Rounding(level)), append(f.steps, f.coarse.Step(level))
	}
	f.roundings[0] = state.WorstError(m.Type)
	return f
}

// wordsIn returns the field's own words among those of a state of its class.
func (f *Field) wordsIn(words []int64) []int64 { return words[f.word:][:f.words] }

// read returns the value of the field's own words.
func (f *Field) read(own []int64) (v vec) {
	if !f.onGrid {
		return vecOf(f.part.Dequantize(nil, state.State{Words: own}).Vec())
	}
	v.x = f.grid.Value(own[0])
	if len(own) > 1 {
		v.y = f.grid.Value(own[1])
	}
	if len(own) > 2 {
		v.z = f.grid.Value(own[2])
	}
	return v
}

// between returns to - from, the short way round for angles and rotations.
func (f *Field) between(from, to vec) vec {
	if f.shape == sphere && f.Model.Type.Kind == model.Quat && from.dot(to) < 0 { // q and -q are one rotation
		return to.plus(from)
	}
	step := to.minus(from)
	if f.shape == circle {
		return vec{x: shortWay(step.x), y: shortWay(step.y), z: shortWay(step.z)}
	}
	return step
}

// shortWay returns the turn in [-180, 180) that ends where a turn of so many degrees does.
func shortWay(degrees float64) float64 {
	if degrees*degrees < 179*179 {
		return degrees
	}
	return degrees - float64(360*math.Floor(degrees/360+0.5))
}

// legal brings v back among the field's values: onto the circle, to length 1, or into its range. It fails for a
// direction or a rotation of no length.
func (f *Field) legal(v vec) (_ vec, ok bool) {
	switch {
	case f.shape == sphere:
		length := v.length()
		return v.over(length), length > 0 && !math.IsInf(length, 0)
	case v.within(&f.lo, &f.hi):
		return v, true
	case f.shape == circle:
		return v.each(func(x float64) float64 { return x - float64(360*math.Floor(x/360)) }), true
	}
	return vec{x: clamp(v.x, f.lo.x, f.hi.x), y: clamp(v.y, f.lo.y, f.hi.y), z: clamp(v.z, f.lo.z, f.hi.z)}, true
}

// clamp keeps the sign of a zero, which min and max would not.
func clamp(x, lo, hi float64) float64 {
	if x < lo {
		return lo
	}
	if x > hi {
		return hi
	}
	return x
}

// distance is state.Distance. Neither value has to be legal.
func (f *Field) distance(a, b vec) float64 {
	x, y, z := a.x-b.x, a.y-b.y, a.z-b.z
	switch {
	case f.shape == straight:
		return math.Sqrt(float64(x*x) + float64(y*y) + float64(z*z))
	case f.shape == sphere:
		return state.Distance(f.Model.Type, value.Vector(a.array()), value.Vector(b.array()))
	case f.words == 1:
		return math.Abs(shortWay(x))
	}
	return max(math.Abs(shortWay(x)), math.Abs(shortWay(y)), math.Abs(shortWay(z)))
}

// Bound returns how far off a client may be, given Situation.Distance.
func (f *Field) Bound(distance float64) float64 { return f.accuracy.Bound(distance) }
