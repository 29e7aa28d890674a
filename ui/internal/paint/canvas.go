// Package paint draws shapes and text into a reused image.
//
// The dense views use it in place of Fyne's canvas objects, which cost too much by the thousand and keep a
// texture for every text that they have shown. All coordinates are in Fyne's units; a Canvas scales them to
// pixels.
package paint

import (
	"image"
	"image/color"
	"math"
)

// Color is a colour with straight alpha.
type Color = color.NRGBA

// Canvas is an opaque image and a clip rectangle. Its zero value is ready for Reset.
type Canvas struct {
	img   *image.RGBA
	scale float64 // pixels a unit
	clip  image.Rectangle
}

// Reset starts a picture of that many pixels, filled with background.
func (c *Canvas) Reset(width, height int, scale float64, background Color) {
	bounds := image.Rect(0, 0, width, height)
	if c.img == nil || c.img.Rect != bounds {
		c.img = image.NewRGBA(bounds)
	}
	c.scale, c.clip = scale, bounds
	background.A = math.MaxUint8
	c.fill(bounds, background)
}

// Image returns the picture, which the next Reset draws over.
func (c *Canvas) Image() *image.RGBA { return c.img }

// Bounds returns the whole picture.
func (c *Canvas) Bounds() Rect { return c.units(c.img.Rect) }

// Visible returns the part of the picture that drawing can change now.
func (c *Canvas) Visible() Rect { return c.units(c.clip) }

// Clip runs draw with everything outside r protected.
func (c *Canvas) Clip(r Rect, draw func()) {
	outer := c.clip
	c.clip = outer.Intersect(c.pixels(r))
	draw()
	c.clip = outer
}

// Fill paints a rectangle. One that has any area is at least a pixel each way.
func (c *Canvas) Fill(r Rect, col Color) {
	if r.W <= 0 || r.H <= 0 {
		return
	}
	p := c.pixels(r)
	p.Max.X, p.Max.Y = max(p.Max.X, p.Min.X+1), max(p.Max.Y, p.Min.Y+1)
	c.fill(p.Intersect(c.clip), col)
}

// Outline draws a line of that width just inside r.
func (c *Canvas) Outline(r Rect, width float64, col Color) {
	c.Fill(Rect{r.X, r.Y, r.W, width}, col)
	c.Fill(Rect{r.X, r.Bottom() - width, r.W, width}, col)
	c.Fill(Rect{r.X, r.Y + width, width, r.H - 2*width}, col)
	c.Fill(Rect{r.Right() - width, r.Y + width, width, r.H - 2*width}, col)
}

// Dashes draws a dashed level line. The dashes keep to one grid, so lines that meet read as one.
func (c *Canvas) Dashes(x1, x2, y float64, col Color) {
	const period, dash = 7, 4
	for x := math.Floor(x1/period) * period; x < x2; x += period {
		from := max(x, x1)
		c.Fill(Rect{from, y, min(x+dash, x2) - from, 1}, col)
	}
}

func (c *Canvas) fill(p image.Rectangle, col Color) {
	if p.Empty() {
		return
	}
	if col.A < math.MaxUint8 {
		for y := p.Min.Y; y < p.Max.Y; y++ {
			for x := p.Min.X; x < p.Max.X; x++ {
				c.blend(x, y, col, uint32(col.A))
			}
		}
		return
	}
	first := c.img.Pix[c.img.PixOffset(p.Min.X, p.Min.Y):][:4*p.Dx()]
	copy(first, []byte{col.R, col.G, col.B, col.A})
	for n := 4; n < len(first); n *= 2 {
		copy(first[n:], first[:n])
	}
	for y := p.Min.Y + 1; y < p.Max.Y; y++ {
		copy(c.img.Pix[c.img.PixOffset(p.Min.X, y):], first)
	}
}

// blend lays col over one pixel inside the clip, with an alpha of up to 255.
func (c *Canvas) blend(x, y int, col Color, alpha uint32) {
	px := c.img.Pix[y*c.img.Stride+4*x:][:3]
	rest := math.MaxUint8 - alpha
	px[0] = uint8((uint32(col.R)*alpha + uint32(px[0])*rest) / math.MaxUint8)
	px[1] = uint8((uint32(col.G)*alpha + uint32(px[1])*rest) / math.MaxUint8)
	px[2] = uint8((uint32(col.B)*alpha + uint32(px[2])*rest) / math.MaxUint8)
}

// cover is blend for a pixel that a shape covers by that share.
func (c *Canvas) cover(x, y int, col Color, share float64) {
	if share > 0 {
		c.blend(x, y, col, uint32(min(share, 1)*float64(col.A)))
	}
}

func (c *Canvas) pixels(r Rect) image.Rectangle {
	return image.Rectangle{
		Min: image.Pt(whole(r.X*c.scale+0.5), whole(r.Y*c.scale+0.5)),
		Max: image.Pt(whole(r.Right()*c.scale+0.5), whole(r.Bottom()*c.scale+0.5)),
	}
}

func (c *Canvas) units(p image.Rectangle) Rect {
	return Rect{
		float64(p.Min.X) / c.scale, float64(p.Min.Y) / c.scale, float64(p.Dx()) / c.scale, float64(p.Dy()) / c.scale,
	}
}

// whole rounds a pixel coordinate down, and turns whatever is far off the picture, or NaN, into an int that
// is too.
func whole(v float64) int {
	const far = 1 << 24
	switch {
	case v > far:
		return far
	case v > -far:
		return int(math.Floor(v))
	default:
		return -far
	}
}

// Fade returns col with that opacity.
func Fade(col Color, opacity float64) Color {
	col.A = uint8(opacity * math.MaxUint8)
	return col
}
