// Package chart draws the axes and tables that several views share.
package chart

import (
	"math"

	"github.com/repwright/repwright/internal/text/figure"
	"github.com/repwright/repwright/ui/internal/paint"
	"github.com/repwright/repwright/ui/internal/surface"
)

// Plot maps seconds and an amount from zero onto a rectangle.
type Plot struct {
	paint.Rect
	From, To float64 // seconds
	Top      float64 // the amount at the upper edge
	Cursor   float64 // where a label of the caller's covers the time axis; 0 for nowhere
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

// XOf returns where a time is.
func (p Plot) XOf(seconds float64) float64 { return p.X + (seconds-p.From)/(p.To-p.From)*p.W }

// YOf returns where an amount is.
func (p Plot) YOf(amount float64) float64 { return p.Bottom() - amount/p.Top*p.H }

// TimeAt returns the time at x, kept within the plot.
func (p Plot) TimeAt(x float64) float64 {
	return p.From + min(max((x-p.X)/max(p.W, 1), 0), 1)*(p.To-p.From)
}

// Amounts draws the level grid lines and their figures.
func (p Plot) Amounts(f *surface.Frame) {
	style := paint.Style{Font: paint.Small, Color: f.Muted, Align: paint.Right}
	for _, amount := range figure.Marks(0, p.Top, max(p.H/15, 2)) {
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
