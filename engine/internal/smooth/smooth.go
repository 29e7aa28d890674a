// Package smooth reads a field between the values that were received for it.
package smooth

import (
	"math"

	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
)

// Between returns the value a share of the way from a to b. Angles and quats go the short way, and a type with
// nothing between its values stays at a. So does the whole value if snap is not 0, and any part jumps that far.
func Between(t *model.Type, a, b value.Value, share, snap float64) value.Value {
	if share <= 0 || value.Identical(a, b) || snap > 0 && jump(t, a, b) >= snap {
		return a
	}
	switch {
	case t.Kind == model.Int:
		return value.Int(a.Int() + int64(math.Round((float64(b.Int())-float64(a.Int()))*share)))
	case t.Kind.Axes() > 0:
		return value.Vector(vectorBetween(t.Kind, a.Vec(), b.Vec(), share))
	case !partsMatch(t, a, b):
		return a
	}
	parts := make([]value.Value, len(a.Items()))
	for i := range parts {
		parts[i] = Between(partType(t, i), a.Items()[i], b.Items()[i], share, 0)
	}
	return value.List(parts...)
}

// partsMatch reports whether two values are structs, or arrays of one length, and so move part by part.
func partsMatch(t *model.Type, a, b value.Value) bool {
	return t.Kind == model.StructKind || t.Kind == model.Array && len(a.Items()) == len(b.Items())
}

func partType(t *model.Type, i int) *model.Type {
	if t.Kind == model.Array {
		return t.Elem
	}
	return t.Struct.Fields[i].Type
}

// jump returns how far b is from a, in the type's own unit, and in degrees for directions.
func jump(t *model.Type, a, b value.Value) (size float64) {
	switch {
	case t.Kind == model.Int:
		return math.Abs(float64(b.Int()) - float64(a.Int()))
	case t.Kind == model.Normal:
		return arc(stepBetween(t.Kind, a.Vec(), b.Vec())) * 180 / math.Pi
	case t.Kind == model.Quat:
		return arc(stepBetween(t.Kind, a.Vec(), b.Vec())) * 360 / math.Pi
	case t.Kind.Axes() > 0:
		step := stepBetween(t.Kind, a.Vec(), b.Vec())
		return math.Sqrt(dot(step, step))
	case partsMatch(t, a, b):
		for i, part := range a.Items() {
			size = max(size, jump(partType(t, i), part, b.Items()[i]))
		}
	}
	return size
}

func wraps(kind model.Kind) bool { return kind == model.Angle || kind == model.Rotator }

func isUnit(kind model.Kind) bool { return kind == model.Normal || kind == model.Quat }

// stepBetween returns b - a, the short way round.
func stepBetween(kind model.Kind, a, b value.Vec) (step value.Vec) {
	if kind == model.Quat && dot(a, b) < 0 {
		b = scaled(b, -1)
	}
	for i := range step {
		step[i] = b[i] - a[i]
		if wraps(kind) {
			step[i] = math.Remainder(step[i], 360)
		}
	}
	return step
}

// arc returns the angle in radians between two unit vectors, from the chord between them.
func arc(chord value.Vec) float64 { return 2 * math.Asin(min(1, math.Sqrt(dot(chord, chord))/2)) }

func vectorBetween(kind model.Kind, a, b value.Vec, share float64) value.Vec {
	step := stepBetween(kind, a, b)
	if isUnit(kind) && math.Sin(arc(step)) > 1e-6 {
		// The point on the chord that lies under the wanted point of the arc.
		near, far := math.Sin((1-share)*arc(step)), math.Sin(share*arc(step))
		share = far / (near + far)
	}
	return moved(kind, a, step, share)
}

// moved returns a plus a share of a step, as a valid value of its kind.
func moved(kind model.Kind, a, step value.Vec, share float64) value.Vec {
	out := a
	for i := range out {
		out[i] += step[i] * share
		if wraps(kind) {
			out[i] = math.Mod(out[i]+360, 360)
		}
	}
	if !isUnit(kind) {
		return out
	}
	length := math.Sqrt(dot(out, out))
	if length <= 1e-9 {
		return a
	}
	return scaled(out, 1/length)
}

func dot(a, b value.Vec) float64 { return a[0]*b[0] + a[1]*b[1] + a[2]*b[2] + a[3]*b[3] }

func scaled(v value.Vec, by float64) value.Vec {
	return value.Vec{v[0] * by, v[1] * by, v[2] * by, v[3] * by}
}
