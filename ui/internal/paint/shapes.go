package paint

import (
	"image"
	"math"
)

// Disc paints a filled circle.
func (c *Canvas) Disc(at Point, radius float64, col Color) { c.annulus(at, -1, radius, col) }

// Ring draws a circle with a line of that width.
func (c *Canvas) Ring(at Point, radius, width float64, col Color) {
	c.annulus(at, radius-width/2, radius+width/2, col)
}

func (c *Canvas) annulus(at Point, inner, outer float64, col Color) {
	box := c.pixels(Around(at, outer+1)).Intersect(c.clip)
	cx, cy := at.X*c.scale-0.5, at.Y*c.scale-0.5
	inner, outer = inner*c.scale-0.5, outer*c.scale+0.5
	for y := box.Min.Y; y < box.Max.Y; y++ {
		dy := float64(y) - cy
		for x := box.Min.X; x < box.Max.X; x++ {
			dx := float64(x) - cx
			square := dx*dx + dy*dy
			if inner > 0 && square < inner*inner && dx < -1 {
				x = max(x, whole(cx-dx)-1) // across the hole
			} else if square < outer*outer {
				d := math.Sqrt(square)
				c.cover(x, y, col, min(outer-d, d-inner))
			}
		}
	}
}

// Line draws a segment with round ends.
func (c *Canvas) Line(from, to Point, width float64, col Color) {
	span := Rect{min(from.X, to.X), min(from.Y, to.Y), math.Abs(to.X - from.X), math.Abs(to.Y - from.Y)}
	box := c.pixels(span.Inset(-width-1, -width-1)).Intersect(c.clip)
	ax, ay := from.X*c.scale-0.5, from.Y*c.scale-0.5
	dx, dy := (to.X-from.X)*c.scale, (to.Y-from.Y)*c.scale
	square, reach := max(dx*dx+dy*dy, 1e-9), width*c.scale/2+0.5
	for y := box.Min.Y; y < box.Max.Y; y++ {
		py := float64(y) - ay
		left, right := box.Min.X, box.Max.X
		if math.Abs(dy) > 1 {
			middle, half := ax+py*dx/dy, reach*math.Sqrt(square)/math.Abs(dy)
			left, right = max(left, whole(middle-half)), min(right, whole(middle+half)+2)
		}
		for x := left; x < right; x++ {
			px := float64(x) - ax
			along := min(max((px*dx+py*dy)/square, 0), 1)
			ex, ey := px-along*dx, py-along*dy
			c.cover(x, y, col, reach-math.Sqrt(ex*ex+ey*ey))
		}
	}
}

// Cross draws a small x.
func (c *Canvas) Cross(at Point, radius float64, col Color) {
	c.Line(at.Toward(45, radius), at.Toward(225, radius), 1.5, col)
	c.Line(at.Toward(135, radius), at.Toward(315, radius), 1.5, col)
}

// Chevron draws an arrowhead that points along a heading, as Point.Toward counts it.
func (c *Canvas) Chevron(at Point, heading float64, col Color) {
	tip := at.Toward(heading, 2)
	c.Line(tip, tip.Toward(heading+135, 4.5), 1.3, col)
	c.Line(tip, tip.Toward(heading-135, 4.5), 1.3, col)
}

// Wedge paints a sector of a circle, that many degrees wide about a heading.
func (c *Canvas) Wedge(at Point, radius, heading, width float64, col Color) {
	box := c.pixels(Around(at, radius)).Intersect(c.clip)
	ahead, edge := Point{}.Toward(heading, 1), math.Cos(width/2*math.Pi/180)
	radius *= c.scale
	for y := box.Min.Y; y < box.Max.Y; y++ {
		dy := float64(y) + 0.5 - at.Y*c.scale
		for x := box.Min.X; x < box.Max.X; x++ {
			dx := float64(x) + 0.5 - at.X*c.scale
			d := math.Sqrt(dx*dx + dy*dy)
			if d < radius {
				c.cover(x, y, col, dx*ahead.X+dy*ahead.Y-d*edge)
			}
		}
	}
}

// Rounded paints a rectangle with rounded corners.
func (c *Canvas) Rounded(r Rect, radius float64, col Color) {
	p := c.pixels(r)
	n := min(whole(radius*c.scale), p.Dx()/2, p.Dy()/2)
	core := p.Inset(n)
	c.fill(image.Rect(p.Min.X, core.Min.Y, p.Max.X, core.Max.Y).Intersect(c.clip), col)
	for _, band := range []image.Rectangle{
		image.Rect(p.Min.X, p.Min.Y, p.Max.X, core.Min.Y), image.Rect(p.Min.X, core.Max.Y, p.Max.X, p.Max.Y),
	} {
		band = band.Intersect(c.clip)
		for y := band.Min.Y; y < band.Max.Y; y++ {
			dy := max(core.Min.Y-y, y+1-core.Max.Y)
			for x := band.Min.X; x < band.Max.X; x++ {
				dx := max(core.Min.X-x, x+1-core.Max.X, 0)
				c.cover(x, y, col, float64(n+1)-math.Sqrt(float64(dx*dx+dy*dy)))
			}
		}
	}
}

// Speck paints the one pixel under a point. It is the cheapest mark, for crowds.
func (c *Canvas) Speck(at Point, col Color) {
	p := image.Pt(whole(at.X*c.scale), whole(at.Y*c.scale))
	if p.In(c.clip) {
		c.blend(p.X, p.Y, col, uint32(col.A))
	}
}
