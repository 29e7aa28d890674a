// Package chart draws the axes and tables that several views share.
package chart

import (
	"math"

	"github.com/repwright/repwright/internal/text/figure"
	"github.com/repwright/repwright/ui/internal/paint"
	"github.com/repwright/repwright/ui/internal/surface"
)

// Plot maps seconds and an amount onto a rectangle.
type Plot struct {
	paint.Rect
	From, To   float64 // seconds
	Floor, Top float64 // the amounts at the lower and the upper edge
	Cursor     float64 // where a label of the caller's covers the time axis; 0 for nowhere
}

// Gutter is the room at a plot's left for the amounts.
const Gutter = 44

// Over returns the plot that fills area, less the room for its axes, with a little headroom above most.
func Over(area paint.Rect, from, to, most float64) Plot {
	area.CutLeft(Gutter)
	area.CutRight(14)
	area.CutBottom(16)
	area.CutTop(6)
	if !(most > 0) {
		most = 1
	}
	return Plot{Rect: area, From: from, To: max(to, from+1e-3), Top: most * 1.08}
}

// Fit sets the amounts to hold some samples, which may include NaN and infinities, and 0 too if fromZero is set.
func (p *Plot) Fit(fromZero bool, series ...[]float64) {
	low, high := math.Inf(1), math.Inf(-1)
	for _, samples := range series {
		for _, sample := range samples {
			if math.Abs(sample) < largest {
				low, high = min(low, sample), max(high, sample)
			}
		}
	}
	if low > high {
		low, high = 0, 1
	}
	if fromZero {
		low = 0
	}
	margin := (high - low) * 0.06
	if margin < math.Abs(high)*1e-9 || margin == 0 {
		margin = max(math.Abs(high)*0.1, 1e-3)
	}
	p.Floor, p.Top = low-margin, high+margin
	if fromZero {
		p.Floor = 0
	}
}

// largest bounds the samples that are drawn.
const largest = 1e18

// Curve draws samples that are step seconds apart, from the time start on. It leaves a gap at each NaN.
func (p Plot) Curve(f *surface.Frame, samples []float64, start, step, width float64, col paint.Color) {
	f.Clip(p.Inset(0, -2), func() {
		var last paint.Point
		joined := false
		for i, sample := range samples {
			at, known := paint.Point{X: p.XOf(start + float64(i)*step), Y: p.YOf(sample)}, math.Abs(sample) < largest
			if known && joined {
				f.Line(last, at, width, col)
			} else if known {
				f.Disc(at, width/2+0.3, col)
			}
			last, joined = at, known
		}
	})
}

// XOf returns where a time is.
func (p Plot) XOf(seconds float64) float64 { return p.X + (seconds-p.From)/(p.To-p.From)*p.W }

// YOf returns where an amount is.
func (p Plot) YOf(amount float64) float64 { return p.Bottom() - (amount-p.Floor)/(p.Top-p.Floor)*p.H }

// TimeAt returns the time at x, kept within the plot.
func (p Plot) TimeAt(x float64) float64 {
	return p.From + min(max((x-p.X)/max(p.W, 1), 0), 1)*(p.To-p.From)
}

// Amounts draws the level grid lines and their figures.
func (p Plot) Amounts(f *surface.Frame) {
	style := paint.Style{Font: paint.Small, Color: f.Muted, Align: paint.Right}
	for _, amount := range figure.Marks(p.Floor, p.Top, max(min(p.H/15, 3+p.H/50), 2)) {
		y := p.YOf(amount)
		f.Fill(paint.Rect{X: p.X, Y: y, W: p.W, H: 1}, f.Grid)
		f.Text(paint.Rect{X: p.X - Gutter, Y: y - 7, W: Gutter - 5, H: 14}, figure.Short(amount), style)
	}
}

// Times draws the time axis under the plot.
func (p Plot) Times(f *surface.Frame) {
	style := paint.Style{Font: paint.Small, Color: f.Muted, Align: paint.Center}
	f.Fill(paint.Rect{X: p.X, Y: p.Bottom(), W: p.W, H: 1}, f.Rule)
	for _, seconds := range figure.Marks(max(p.From, 0), p.To, p.W/56) {
		x := p.XOf(seconds)
		f.Fill(paint.Rect{X: x, Y: p.Bottom(), W: 1, H: 3}, f.Faint)
		if p.Cursor == 0 || math.Abs(x-p.Cursor) > 38 {
			f.Text(paint.Rect{X: x - 28, Y: p.Bottom() + 2, W: 56, H: 14}, figure.Plain(seconds)+" s", style)
		}
	}
}
