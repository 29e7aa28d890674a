package views

import (
	"fmt"
	"math"

	"github.com/repwright/repwright/internal/inspect/insight"
	"github.com/repwright/repwright/internal/unit"
	"github.com/repwright/repwright/ui/internal/chart"
	"github.com/repwright/repwright/ui/internal/paint"
	"github.com/repwright/repwright/ui/internal/surface"
)

// leastZoom is the fewest ticks that the timeline can be zoomed to.
const leastZoom = 10

// visible returns the ticks that the timeline shows.
func (v *Views) visible() insight.Range {
	whole := insight.Range{To: max(v.now.Ticks, 1)}
	zoom := v.focus.Zoom.Within(whole)
	if zoom.Empty() {
		return whole
	}
	return zoom
}

// zoomAround narrows the timeline by a factor, or widens it by one under 1, and keeps a tick in its place.
func (v *Views) zoomAround(tick unit.Tick, factor float64) {
	shown := v.visible()
	length := float64(shown.To - shown.From)
	share := min(max(float64(tick-shown.From)/length, 0), 1)
	if tick < shown.From || tick > shown.To {
		share = 0.5
	}
	wanted := max(math.Floor(length/factor), leastZoom)
	if factor < 1 {
		wanted = math.Ceil(length / factor)
	}
	v.zoomTo(tick-unit.Tick(math.Round(share*wanted)), unit.Tick(wanted))
}

// zoomTo shows so many ticks, starting as near to one as the run allows.
func (v *Views) zoomTo(from, length unit.Tick) {
	from = max(min(from, v.now.Ticks-length), 0)
	zoom := insight.Range{From: from, To: from + length}
	if length >= v.now.Ticks {
		zoom = insight.Range{}
	}
	v.refocus(func(f *insight.Focus) { f.Zoom = zoom })
	v.refresh()
}

// hasRange reports whether the user has selected a range, which every view then measures.
func (v *Views) hasRange() bool { return v.focus.Span == insight.InRange }

// selectRange selects the ticks between two, which may come in either order.
func (v *Views) selectRange(a, b unit.Tick) {
	r := insight.Range{From: min(a, b), To: max(a, b, min(a, b)+1)}.Within(insight.Range{To: v.now.Ticks})
	if r.Empty() {
		r.From = max(r.To-1, 0)
	}
	v.refocus(func(f *insight.Focus) { f.Span, f.Range = insight.InRange, r })
	v.rangeChanged()
}

func (v *Views) setSpan(span insight.Span) {
	v.refocus(func(f *insight.Focus) { f.Span = span })
	v.rangeChanged()
}

func (v *Views) rangeChanged() {
	v.refresh()
	if v.options.OnMeasured != nil {
		v.options.OnMeasured()
	}
}

// markRange moves one end of the range to the cursor. With no range yet, the other end is that of the run.
func (v *Views) markRange(start bool) {
	r := insight.Range{To: v.now.Ticks}
	if v.hasRange() {
		r = v.focus.Range
	}
	if start {
		r.From, r.To = v.now.Tick, max(r.To, v.now.Tick+1)
	} else {
		r.From, r.To = min(r.From, v.now.Tick), v.now.Tick+1
	}
	v.selectRange(r.From, r.To)
}

func (v *Views) seconds(tick unit.Tick) float64 { return insight.Seconds(v.now.Design, tick) }

// tickAt returns the tick at a place on a plot over time.
func (v *Views) tickAt(plot chart.Plot, x float64) unit.Tick {
	return unit.Tick(math.Round(plot.TimeAt(x) * float64(v.now.Design.TickRate)))
}

func (v *Views) rangeText(r insight.Range) string {
	return fmt.Sprintf("%.5g to %.5g s", math.Round(v.seconds(r.From)*100)/100, math.Round(v.seconds(r.To)*100)/100)
}

// plotOver returns a plot of some ticks, or of the zoomed part of them.
func (v *Views) plotOver(area paint.Rect, ticks insight.Range, most float64) chart.Plot {
	zoomed := v.focus.Zoom.Within(ticks)
	if !zoomed.Empty() {
		ticks = zoomed
	}
	return chart.Over(area, v.seconds(ticks.From), v.seconds(ticks.To), most)
}

// markTime makes an area over time answer as the timeline does: a click or a drag moves the cursor, a drag with
// Shift selects a range, and the wheel zooms.
func (v *Views) markTime(f *surface.Frame, area paint.Rect, plot chart.Plot, tip func(at paint.Point) string) {
	anchor := unit.Tick(-1) // a drag keeps the function that it began with, and so this variable
	f.Mark(area, surface.Region{
		TipAt: tip,
		Tap:   func(at paint.Point) { v.goTo(v.tickAt(plot, at.X)) },
		Drag: func(at, by paint.Point) {
			if !f.Shifted() {
				v.goTo(v.tickAt(plot, at.X))
				return
			}
			if anchor < 0 {
				anchor = v.tickAt(plot, at.X-by.X)
			}
			v.selectRange(anchor, v.tickAt(plot, at.X))
		},
		Scroll: func(at, by paint.Point) {
			shown := v.visible()
			if by.Y != 0 {
				v.zoomAround(v.tickAt(plot, at.X), math.Exp(by.Y/60))
			} else {
				v.zoomTo(shown.From-unit.Tick(by.X/plot.W*4*float64(shown.To-shown.From)), shown.To-shown.From)
			}
		},
	})
}

// drawCursorLine marks the time cursor on a plot, if it is in sight.
func (v *Views) drawCursorLine(f *surface.Frame, plot chart.Plot, top float64) {
	x := plot.XOf(v.seconds(v.now.Tick))
	if x >= plot.X && x <= plot.Right() {
		f.Fill(paint.Rect{X: x - 0.5, Y: top, W: 1.5, H: plot.Bottom() - top + 2}, f.Ink)
	}
}

// drawRange shades the selected range, with an edge on each side to drag.
func (v *Views) drawRange(f *surface.Frame, plot chart.Plot) {
	r := v.focus.Range
	x1, x2 := plot.XOf(v.seconds(r.From)), plot.XOf(v.seconds(r.To))
	f.Fill(paint.Rect{X: x1, Y: plot.Y, W: x2 - x1, H: plot.H}.Intersect(plot.Rect), paint.Fade(f.Accent, 0.18))
	for _, edge := range []struct {
		x     float64
		other unit.Tick
	}{{x1, r.To}, {x2, r.From}} {
		if edge.x < plot.X-1 || edge.x > plot.Right()+1 {
			continue
		}
		f.Fill(paint.Rect{X: edge.x - 0.5, Y: plot.Y, W: 1, H: plot.H}, f.Accent)
		f.Rounded(paint.Rect{X: edge.x - 2.5, Y: plot.Y, W: 5, H: 14}, 2, f.Accent)
		f.Mark(paint.Rect{X: edge.x - 5, Y: plot.Y, W: 10, H: plot.H}, surface.Region{
			Tip:  "Drag to move this end of the range.",
			Drag: func(at, _ paint.Point) { v.selectRange(edge.other, v.tickAt(plot, at.X)) },
		})
	}
}

// timeChips returns the timeline's buttons.
func (v *Views) timeChips() []surface.Chip {
	a := &v.actions
	chips := []surface.Chip{{
		Text: "Range", Tip: "Select a stretch for every view to measure, and drag its ends. Or hold Shift and drag.",
		Tap: func() {
			shown := v.visible()
			reach := max((shown.To-shown.From)/10, 1)
			v.selectRange(v.now.Tick-reach, v.now.Tick+reach)
		},
	}}
	if v.hasRange() {
		chips[0] = surface.Chip{Text: v.rangeText(v.focus.Range) + "  ×", Tip: a.clearRange.Help, On: true, Tap: a.clearRange.Do}
	}
	return append(chips,
		surface.Chip{Text: "–", Tip: a.zoomOut.Help + " (" + a.zoomOut.Keys() + ")", Tap: a.zoomOut.Do},
		surface.Chip{Text: "+", Tip: a.zoomIn.Help + " (" + a.zoomIn.Keys() + ")", Tap: a.zoomIn.Do})
}
