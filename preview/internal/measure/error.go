package measure

import (
	"math"

	"github.com/repwright/repwright/internal/model"
	"github.com/repwright/repwright/internal/value"
)

// Error returns how far quantizing moved a number or a vector: the distance, or the angle in degrees where
// InDegrees says so. A rotator's is that of its worst axis. It reports false for other types, and for values
// that have no such distance, as a NaN.
func Error(t *model.Type, game, quantized value.Value) (float64, bool) {
	a, b := game.Vec(), quantized.Vec()
	var e float64
	switch t.Kind {
	case model.Int:
		e = math.Abs(float64(game.Int()) - float64(quantized.Int()))
	case model.Float, model.Vec2, model.Vec3:
		e = Distance(a, b)
	case model.Angle, model.Rotator:
		for axis := range t.Kind.Axes() {
			e = max(e, math.Abs(math.Remainder(a[axis]-b[axis], 360)))
		}
	case model.Normal:
		e = angleBetween(a, b)
	case model.Quat:
		e = angleBetween(a, b)
		e = 2 * min(e, 180-e) // q and -q are one rotation, by twice their angle
	default:
		return 0, false
	}
	return e, e <= math.MaxFloat64
}

// InDegrees reports whether a type's Error is an angle.
func InDegrees(t *model.Type) bool {
	return t.Kind == model.Angle || t.Kind == model.Rotator || t.Kind == model.Normal || t.Kind == model.Quat
}

// Distance returns how far apart two vectors are.
func Distance(a, b value.Vec) float64 {
	sum := 0.0
	for i := range a {
		sum += (a[i] - b[i]) * (a[i] - b[i])
	}
	return math.Sqrt(sum)
}

// angleBetween goes by the chord, which keeps its precision for tiny angles as a dot product would not.
func angleBetween(a, b value.Vec) float64 {
	lengthA, lengthB := Distance(a, value.Vec{}), Distance(b, value.Vec{})
	for i := range a {
		a[i], b[i] = a[i]/lengthA, b[i]/lengthB
	}
	return 2 * math.Asin(min(Distance(a, b)/2, 1)) * 180 / math.Pi
}
