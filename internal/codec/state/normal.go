package state

import (
	"math"

	"github.com/repwright/repwright/internal/design/value"
)

// foldNormal projects a direction onto the octahedron |x| + |y| + |z| = m, and folds the lower half out to
// the corners of the square [-m, m]. It fails for a vector with no direction.
func foldNormal(v value.Vec, m float64) (point [2]int64, ok bool) {
	v[3] = 0
	v, ok = scaledToLargest(v)
	if !ok {
		return point, false
	}
	sum := math.Abs(v[0]) + math.Abs(v[1]) + math.Abs(v[2])
	x, y := round(float64(v[0]/sum*m)), round(float64(v[1]/sum*m))
	if v[2] < 0 {
		x, y = mirror(x, y, int64(m))
	}
	return [2]int64{x, y}, true
}

// mirror reflects a point of the square in the nearest edge of the diamond |x| + |y| = m.
func mirror(x, y, m int64) (int64, int64) {
	along := func(own, other int64) int64 {
		if own < 0 {
			return abs(other) - m
		}
		return m - abs(other)
	}
	return along(x, y), along(y, x)
}

func unfoldNormal(x, y, m int64) value.Vec {
	z := m - abs(x) - abs(y)
	if z < 0 {
		x, y = mirror(x, y, m)
	}
	length := math.Sqrt(float64(x*x + y*y + z*z))
	return value.Vec{float64(x) / length, float64(y) / length, float64(z) / length}
}

// scaledToLargest divides v by its largest magnitude, so that no later sum overflows or vanishes. It fails when
// v is zero or not finite.
func scaledToLargest(v value.Vec) (value.Vec, bool) {
	largest := max(math.Abs(v[0]), math.Abs(v[1]), math.Abs(v[2]), math.Abs(v[3]))
	if largest == 0 || !finite(largest) {
		return v, false
	}
	return value.Vec{v[0] / largest, v[1] / largest, v[2] / largest, v[3] / largest}, true
}

func abs(n int64) int64 { return (n ^ n>>63) - n>>63 }

func dot(a, b value.Vec) float64 {
	return float64(a[0]*b[0]) + float64(a[1]*b[1]) + float64(a[2]*b[2]) + float64(a[3]*b[3])
}
