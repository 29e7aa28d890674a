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

	"github.com/repwright/repwright/internal/codec/state"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
)

// Field is a field with `accuracy`.
type Field struct {
	Model *model.Field

	part    *state.Part
	coarse  state.Coarse
	numbers *state.Numbers // nil if isUnit
	axes    int
	isAngle bool // its axes are degrees on a circle
	isUnit  bool // it is a direction or a rotation, of length 1
	lo, hi  value.Vec
	// By level: the most that rounding moves a value, and the step. Level 0 is quantizing itself.
	roundings, steps []float64
}

// FieldsOf returns a class's fields with `accuracy`, in the order of a state's Grains.
func FieldsOf(class *state.Class) []Field {
	var fields []Field
	for _, index := range class.Estimated {
		m, part := class.Model.Fields[index], &class.Fields[index]
		kind := m.Type.Kind
		f := Field{
			Model: m, part: part, coarse: part.Form.(state.Coarse), axes: kind.Axes(),
			isAngle: kind == model.Angle || kind == model.Rotator, isUnit: kind == model.Normal || kind == model.Quat,
		}
		f.lo, f.hi = f.coarse.Ends()
		if f.isAngle {
			f.lo, f.hi = value.Vec{}, value.Vec{359, 359, 359} // between these an angle needs no wrapping
		}
		if !f.isUnit {
			f.numbers = part.Form.(*state.Numbers)
		}
		for level := range f.coarse.MaxLevel() + 1 {
			f.roundings, f.steps = append(f.roundings, f.coarse.Rounding(level)), append(f.steps, f.coarse.Step(level))
		}
		f.roundings[0] = state.WorstError(m.Type)
		fields = append(fields, f)
	}
	return fields
}

// wordsIn returns the field's own words among those of a state of its class.
func (f *Field) wordsIn(words []int64) []int64 { return words[f.part.Word:][:f.part.Words] }

// read sets v to the value of the field's own words.
func (f *Field) read(v *value.Vec, own []int64) {
	if f.isUnit {
		*v = f.part.Dequantize(nil, state.State{Words: own}).Vec()
		return
	}
	for i, word := range own {
		v[i&3] = f.numbers.Axis(word)
	}
}

// between returns to - from, the short way round for angles and rotations.
func (f *Field) between(from, to *value.Vec) (step value.Vec) {
	sign := 1.0
	if f.Model.Type.Kind == model.Quat && dot(from, to) < 0 { // q and -q are one rotation
		sign = -1
	}
	for i := range f.axes {
		step[i] = to[i] - float64(sign*from[i])
		if f.isAngle {
			step[i] = shortWay(step[i])
		}
	}
	return step
}

// shortWay returns the turn in [-180, 180) that ends where a turn of so many degrees does.
func shortWay(degrees float64) float64 {
	if math.Abs(degrees) < 179 {
		return degrees
	}
	return degrees - float64(360*math.Floor(degrees/360+0.5))
}

// makeLegal brings v back among the field's values: onto the circle, to length 1, or into its range. It reports
// false for a direction or a rotation of no length.
func (f *Field) makeLegal(v *value.Vec) bool {
	if f.isUnit {
		length := math.Sqrt(dot(v, v))
		for i := range f.axes {
			v[i] /= length
		}
		return length > 0 && !math.IsInf(length, 0)
	}
	for i := range f.axes {
		x := &v[i&3]
		switch {
		case *x >= f.lo[i&3] && *x <= f.hi[i&3]:
		case f.isAngle:
			*x -= float64(360 * math.Floor(*x/360))
		case *x < f.lo[i&3]:
			*x = f.lo[i&3]
		case *x > f.hi[i&3]:
			*x = f.hi[i&3]
		}
	}
	return true
}

// distance is state.Distance for two legal values.
func (f *Field) distance(a, b *value.Vec) float64 {
	if f.isUnit {
		return state.Distance(f.Model.Type, value.Vector(*a), value.Vector(*b))
	}
	if !f.isAngle {
		x, y, z := a[0]-b[0], a[1]-b[1], a[2]-b[2]
		return math.Sqrt(float64(x*x) + float64(y*y) + float64(z*z))
	}
	size := 0.0
	for i := range f.axes {
		turn := math.Abs(shortWay(a[i&3] - b[i&3]))
		if turn > size {
			size = turn
		}
	}
	return size
}

func dot(a, b *value.Vec) float64 {
	return float64(a[0]*b[0]) + float64(a[1]*b[1]) + float64(a[2]*b[2]) + float64(a[3]*b[3])
}
