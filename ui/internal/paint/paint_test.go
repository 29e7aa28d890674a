package paint_test

import (
	"math"
	"slices"
	"testing"

	"github.com/repwright/repwright/ui/internal/paint"
)

var white = paint.Color{R: 255, G: 255, B: 255, A: 255}

// inked draws on black at two pixels a unit, and returns the area covered in square units.
func inked(draw func(*paint.Canvas)) (area float64) {
	var c paint.Canvas
	c.Reset(200, 200, 2, paint.Color{})
	draw(&c)
	for pixel := range slices.Chunk(c.Image().Pix, 4) {
		area += float64(pixel[0]) / 255 / 4
	}
	return area
}

func TestShapesCoverTheirArea(t *testing.T) {
	middle := paint.Point{X: 50, Y: 50}
	for name, s := range map[string]struct {
		draw func(*paint.Canvas)
		area float64
	}{
		"rectangle": {func(c *paint.Canvas) { c.Fill(paint.Rect{X: -10, Y: 90, W: 30, H: 30}, white) }, 200},
		"disc":      {func(c *paint.Canvas) { c.Disc(middle, 10, white) }, 100 * math.Pi},
		"ring":      {func(c *paint.Canvas) { c.Ring(middle, 30, 2, white) }, 120 * math.Pi},
		"wedge":     {func(c *paint.Canvas) { c.Wedge(middle, 40, 30, 90, white) }, 400 * math.Pi},
		"line":      {func(c *paint.Canvas) { c.Line(paint.Point{X: 10, Y: 10}, paint.Point{X: 70, Y: 90}, 2, white) }, 200 + math.Pi},
		"clipped": {func(c *paint.Canvas) {
			c.Clip(paint.Rect{W: 50, H: 50}, func() { c.Disc(middle, 20, white) })
		}, 100 * math.Pi},
	} {
		if got := inked(s.draw); math.Abs(got-s.area) > 0.04*s.area {
			t.Errorf("%s covers %.1f, want %.1f", name, got, s.area)
		}
	}
}

func TestWhatIsFarAwayOrNowhereDrawsNothing(t *testing.T) {
	for _, v := range []float64{math.NaN(), math.Inf(1), math.Inf(-1), 1e300} {
		at := paint.Point{X: v, Y: v}
		if got := inked(func(c *paint.Canvas) {
			c.Disc(at, 3, white)
			c.Speck(at, white)
			c.Cross(at, 3, white)
			c.Outline(paint.Around(at, 3), 1, white)
			c.Text(paint.Around(at, 30), "name", paint.Style{Color: white})
		}); got != 0 {
			t.Errorf("%v covers %v", v, got)
		}
	}
}

func TestTextKeepsToItsRoom(t *testing.T) {
	room := paint.Rect{X: 10, Y: 10, W: 40, H: 20}
	write := func(c *paint.Canvas) { c.Text(room, "far too long for its room", paint.Style{Color: white}) }
	all, inside := inked(write), inked(func(c *paint.Canvas) { c.Clip(room, func() { write(c) }) })
	if all == 0 || all != inside {
		t.Errorf("it covers %v, and %v of that is in its room", all, inside)
	}
	inked(func(c *paint.Canvas) {
		got := c.Wrap("one two three\nfour", paint.Plain, c.Width("one two", paint.Plain))
		if want := []string{"one two", "three", "four"}; !slices.Equal(got, want) {
			t.Errorf("wrapped as %q, want %q", got, want)
		}
	})
}
