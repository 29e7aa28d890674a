package proximity

import "github.com/repwright/repwright/internal/design/value"

// Point is a place or a direction.
type Point struct{ X, Y, Z float64 }

// Minus returns the vector from q to p.
func (p Point) Minus(q Point) Point { return Point{p.X - q.X, p.Y - q.Y, p.Z - q.Z} }

// Dot returns the dot product. The conversions forbid fused multiply-adds, so that every machine puts an
// object on the same side of a boundary.
func (p Point) Dot(q Point) float64 { return float64(p.X*q.X) + float64(p.Y*q.Y) + float64(p.Z*q.Z) }

// Squared returns the square of the distance between two points.
func Squared(p, q Point) float64 {
	d := p.Minus(q)
	return d.Dot(d)
}

// Vec returns the point as a value's components.
func (p Point) Vec() value.Vec { return value.Vec{p.X, p.Y, p.Z} }
