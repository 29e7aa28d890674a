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

	part     *state.Part
	coarse   state.Coarse
	axes     int
	isAngle  bool // its axes are degrees on a circle
	isUnit   bool // it is a direction or a rotation, of length 1
	lo, hi   value.Vec
	rounding float64 // the most that quantizing moves it
}

// FieldsOf returns a class's fields with `accuracy`, in the order of a state's Grains.
func FieldsOf(class *state.Class) []Field {
	var fields []Field
	for _, index := range class.Estimated {
		m, part := class.Model.Fields[index], &class.Fields[index]
		kind := m.Type.Kind
		f := Field{
			Model: m, part: part, coarse: part.Form.(state.Coarse), axes: kind.Axes(), rounding: state.WorstError(m.Type),
			isAngle: kind == model.Angle || kind == model.Rotator, isUnit: kind == model.Normal || kind == model.Quat,
		}
		f.lo, f.hi = f.coarse.Ends()
		fields = append(fields, f)
	}
	return fields
}

// valueIn returns the field's value in a state of its class.
func (f *Field) valueIn(s state.State) value.Vec { return f.part.Dequantize(nil, f.part.Of(s)).Vec() }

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
func shortWay(degrees float64) float64 { return degrees - float64(360*math.Floor(degrees/360+0.5)) }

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
		if f.isAngle {
			v[i] -= float64(360 * math.Floor(v[i]/360))
		} else if v[i] < f.lo[i] {
			v[i] = f.lo[i]
		} else if v[i] > f.hi[i] {
			v[i] = f.hi[i]
		}
	}
	return true
}

// distance is state.Distance for two legal values.
func (f *Field) distance(a, b *value.Vec) float64 {
	if f.isUnit {
		return state.Distance(f.Model.Type, value.Vector(*a), value.Vector(*b))
	}
	size := 0.0
	for i := range f.axes {
		step := a[i] - b[i]
		if f.isAngle {
			size = max(size, math.Abs(shortWay(step)))
		} else {
			size += float64(step * step)
		}
	}
	if f.isAngle {
		return size
	}
	return math.Sqrt(size)
}

func dot(a, b *value.Vec) float64 {
	return float64(a[0]*b[0]) + float64(a[1]*b[1]) + float64(a[2]*b[2]) + float64(a[3]*b[3])
}
