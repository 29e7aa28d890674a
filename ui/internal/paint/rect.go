package paint

import "math"

// Point is a place on a canvas; y grows downward.
type Point struct{ X, Y float64 }

// Distance returns how far apart two points are.
func (p Point) Distance(q Point) float64 { return math.Hypot(p.X-q.X, p.Y-q.Y) }

// Toward returns the point at that distance along a heading: degrees from the right, anticlockwise.
func (p Point) Toward(heading, distance float64) Point {
	sin, cos := math.Sincos(heading * math.Pi / 180)
	return Point{p.X + cos*distance, p.Y - sin*distance}
}

// Rect is a rectangle from its top left corner. Views lay themselves out by cutting pieces off one.
type Rect struct{ X, Y, W, H float64 }

// Around returns the square that reaches radius from p.
func Around(p Point, radius float64) Rect {
	return Rect{p.X - radius, p.Y - radius, 2 * radius, 2 * radius}
}

// Right returns the x of the right edge.
func (r Rect) Right() float64 { return r.X + r.W }

// Bottom returns the y of the bottom edge.
func (r Rect) Bottom() float64 { return r.Y + r.H }

// Center returns the middle.
func (r Rect) Center() Point { return Point{r.X + r.W/2, r.Y + r.H/2} }

// Contains reports whether p is inside.
func (r Rect) Contains(p Point) bool {
	return p.X >= r.X && p.X < r.Right() && p.Y >= r.Y && p.Y < r.Bottom()
}

// Inset returns r with a margin taken off each side.
func (r Rect) Inset(x, y float64) Rect {
	return Rect{r.X + x, r.Y + y, max(r.W-2*x, 0), max(r.H-2*y, 0)}
}

// Intersect returns what two rectangles share.
func (r Rect) Intersect(o Rect) Rect {
	x, y := max(r.X, o.X), max(r.Y, o.Y)
	return Rect{x, y, max(min(r.Right(), o.Right())-x, 0), max(min(r.Bottom(), o.Bottom())-y, 0)}
}

// CutTop takes a strip off the top and returns it.
func (r *Rect) CutTop(height float64) Rect {
	cut := Rect{r.X, r.Y, r.W, min(height, r.H)}
	r.Y, r.H = r.Y+cut.H, r.H-cut.H
	return cut
}

// CutBottom takes a strip off the bottom and returns it.
func (r *Rect) CutBottom(height float64) Rect {
	height = min(height, r.H)
	r.H -= height
	return Rect{r.X, r.Bottom(), r.W, height}
}

// CutLeft takes a strip off the left and returns it.
func (r *Rect) CutLeft(width float64) Rect {
	cut := Rect{r.X, r.Y, min(width, r.W), r.H}
	r.X, r.W = r.X+cut.W, r.W-cut.W
	return cut
}

// CutRight takes a strip off the right and returns it.
func (r *Rect) CutRight(width float64) Rect {
	width = min(width, r.W)
	r.W -= width
	return Rect{r.Right(), r.Y, width, r.H}
}
