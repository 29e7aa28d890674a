package state

import (
	"math"

	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
)

const degreesPerRadian = 180 / math.Pi

// Distance returns how far apart two values of a type are, which for a game value and its dequantized one is
// the error of quantizing. It is a length for numbers and vectors; degrees for angles, normals and quats; the
// worst axis of a rotator; and the worst sent member or shared item of anything composite. Discrete values, and
// what is not finite, count as 0.
func Distance(t *model.Type, a, b value.Value) float64 {
	d := distance(t, a, b)
	if finite(d) {
		return d
	}
	return 0
}

func distance(t *model.Type, a, b value.Value) (worst float64) {
	switch t.Kind {
	case model.Int:
		return math.Abs(t.Ints().Float(a.Int()) - t.Ints().Float(b.Int()))
	case model.Float, model.Vec2, model.Vec3:
		return between(a.Vec(), b.Vec(), 1)
	case model.Angle, model.Rotator:
		for i := range t.Kind.Axes() {
			worst = max(worst, math.Abs(math.Remainder(a.Axis(i)-b.Axis(i), 360)))
		}
	case model.Normal:
		return arc(between(normalized(a.Vec()), normalized(b.Vec()), 1))
	case model.Quat:
		p, q := normalized(a.Vec()), normalized(b.Vec())
		return 2 * arc(min(between(p, q, 1), between(p, q, -1)))
	case model.Array:
		for i := range min(len(a.Items()), len(b.Items())) {
			worst = max(worst, Distance(t.Elem, a.Items()[i], b.Items()[i]))
		}
	case model.Map:
		return mapDistance(t.Elem, a.Items(), b.Items())
	case model.StructKind:
		return memberDistance(t.Struct, a.Items(), b.Items())
	case model.OneOf:
		tag := a.Int()
		if tag > 0 && tag == b.Int() {
			return memberDistance(t.Options[tag-1], a.Items(), b.Items())
		}
	case model.Custom:
		if t.Serializer.Like != nil {
			return distance(t.Serializer.Like, a, b)
		}
	case model.Bool, model.EnumKind, model.Flags, model.String, model.Bytes, model.Ref, model.ClassKind:
	}
	return worst
}

// memberDistance leaves out a member whose `if` is false: it was not meant to arrive.
func memberDistance(s *model.Struct, a, b []value.Value) (worst float64) {
	if len(a) < len(s.Fields) || len(b) < len(s.Fields) {
		return 0
	}
	for i, f := range s.Fields {
		if f.Sent() && (f.If == nil || f.If.Bool(&model.Env{Fields: b, Args: b})) {
			worst = max(worst, Distance(f.Type, a[i], b[i]))
		}
	}
	return worst
}

func mapDistance(elem *model.Type, a, b []value.Value) (worst float64) {
	items := itemsByKey(a)
	for _, pair := range b {
		k, item := pairOf(pair)
		other, ok := items[keyOf(k)]
		if ok {
			worst = max(worst, Distance(elem, other, item))
		}
	}
	return worst
}

// between returns the length of a - sign * b.
func between(a, b value.Vec, sign float64) float64 {
	for i := range a {
		a[i] -= float64(sign * b[i])
	}
	return math.Sqrt(dot(a, a))
}

func normalized(v value.Vec) value.Vec {
	length := math.Sqrt(dot(v, v))
	return value.Vec{v[0] / length, v[1] / length, v[2] / length, v[3] / length}
}

// arc returns the degrees that a chord of the unit sphere spans.
func arc(chord float64) float64 { return 2 * math.Asin(min(chord/2, 1)) * degreesPerRadian }

// WorstError returns the most that quantizing moves an in-range value of a type, as Distance measures it. It is
// 0 for what is exact, and for IEEE floats, whose error is relative.
func WorstError(t *model.Type) (worst float64) {
	switch t.Kind {
	case model.Float, model.Vec2, model.Vec3:
		return t.Precision / 2 * math.Sqrt(float64(t.Kind.Axes()))
	case model.Angle, model.Rotator:
		return math.Ldexp(180, -t.Bits)
	case model.Normal:
		// Half a step on both axes moves the point sqrt(6)/2 steps, where the octahedron is m/sqrt(3) away.
		return arc(math.Sqrt(18) / 2 / unitLane(t.Bits).most)
	case model.Quat:
		// Half a step on three axes, and the fourth moves up to three times as far; 5% covers the curvature.
		return min(2*arc(1.05*math.Sqrt(1.5)/unitLane(t.Bits).most), 180)
	case model.Array, model.Map:
		return WorstError(t.Elem)
	case model.StructKind:
		return worstMember(t.Struct)
	case model.OneOf:
		for _, s := range t.Options {
			worst = max(worst, worstMember(s))
		}
	case model.Custom:
		if t.Serializer.Like != nil {
			return WorstError(t.Serializer.Like)
		}
	case model.Bool, model.Int, model.EnumKind, model.Flags, model.String, model.Bytes, model.Ref, model.ClassKind:
	}
	return worst
}

func worstMember(s *model.Struct) (worst float64) {
	for _, f := range s.Fields {
		if f.Sent() {
			worst = max(worst, WorstError(f.Type))
		}
	}
	return worst
}
