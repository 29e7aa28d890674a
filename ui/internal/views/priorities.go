package views

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/repwright/repwright/internal/inspect/insight"
	"github.com/repwright/repwright/internal/inspect/trace"
	"github.com/repwright/repwright/internal/text/figure"
	"github.com/repwright/repwright/internal/unit"
	"github.com/repwright/repwright/ui/internal/chart"
	"github.com/repwright/repwright/ui/internal/paint"
	"github.com/repwright/repwright/ui/internal/surface"
)

const (
	noServer = "A recording holds what one client received. The server's decisions are not in it."
	spanTip  = "Over the selected range, or else the whole run"
	visitTip = "Click to go to that moment."
)

// prioritiesView is the client's queue, one object's turns in it, and who is served worst.
type prioritiesView struct {
	*Views
	queue, worst chart.Table
	byClass      bool   // staleness and error in place of the waits
	revealed     string // what the queue last scrolled to
}

func (v *prioritiesView) draw(f *surface.Frame) {
	area, d := f.Bounds(), v.now.Detail
	if !v.live() {
		f.Notice(area, noServer)
		return
	}
	if d.Queue == nil {
		return
	}
	side := area.CutRight(math.Round(area.W * 0.45))
	f.Fill(side.CutLeft(1), f.Rule)
	v.drawQueue(f, area, d)
	past := side.CutTop(math.Round(side.H * 0.5))
	if v.focus.Object == "" {
		v.drawLengths(f, past, d)
	} else {
		v.drawTurns(f, past, d)
	}
	f.Fill(side.CutTop(1), f.Rule)
	bar := f.Bar(&side)
	f.Chips(&bar,
		surface.Chip{Text: "Longest waits", Tip: spanTip, On: !v.byClass, Tap: func() { v.byClass = false }},
		surface.Chip{Text: "Staleness by class", Tip: spanTip, On: v.byClass, Tap: func() { v.byClass = true }})
	survey := v.now.Spanned
	if survey != nil && v.byClass {
		v.drawClasses(f, side, survey)
	} else if survey != nil {
		v.drawWaits(f, side, survey)
	}
}

var queueColumns = []chart.Column{
	{Title: "#", Width: 34},
	{Title: "Object", Words: true},
	{Title: "Score", Tip: "This tick's priority: the class's, times its prioritizer's", Width: 50, Spare: 1},
	{Title: "Built up", Tip: "The sum of its scores since it was last sent. The highest go first.", Width: 76},
	{Title: "Waited", Tip: "How long it has had something unsent", Width: 58},
	{Title: "Bits", Tip: "The size of its update, if it went", Width: 56},
}

func (v *prioritiesView) drawQueue(f *surface.Frame, area paint.Rect, d *insight.Detail) {
	entries, bar := d.Queue.Entries, f.Bar(&area)
	cut := slices.IndexFunc(entries, func(e insight.QueueEntry) bool { return e.Outcome == trace.OverBudget })
	waiting, highest := 0, 0.0
	for _, e := range entries {
		highest = max(highest, e.Priority)
		if e.Outcome != trace.Sent {
			waiting++
		}
	}
	f.Word(&bar, fmt.Sprintf("%s's queue at tick %d:", d.Client().Name, d.Tick), paint.Small, f.Muted)
	f.Word(&bar, fmt.Sprintf("%d sent", len(entries)-waiting), paint.Small, f.Ink)
	if waiting > 0 {
		f.OnTap(f.Word(&bar, fmt.Sprintf("%d waiting", waiting), paint.Small, f.Caution),
			"The red line is where the budget ran out. Click to scroll to it.", func() { v.queue.Reveal(max(cut, 0)) })
	}
	if len(entries) == 0 {
		f.Notice(area, "Nothing was queued for this client on this tick.")
		return
	}
	v.revealOnce(entries, cut)
	v.queue.Draw(f, area, queueColumns, len(entries), func(i int) chart.Row {
		e := entries[i]
		outcome, tint, waited := chart.Cell{Text: figure.Grouped(e.Bits)}, f.Accent, chart.Cell{}
		switch e.Outcome {
		case trace.OverBudget:
			outcome, tint = chart.Cell{Text: "waits", Color: f.Caution}, f.Caution
		case trace.OverCount:
			outcome, tint = chart.Cell{Text: "in turn", Color: f.Muted}, f.Faint
		}
		if e.Outcome != trace.Sent {
			e.Waited++ // this tick too
		}
		if e.Waited > 0 {
			waited.Text = figure.Duration(insight.Seconds(d.Design, e.Waited))
		}
		divider := ""
		if i == cut {
			divider = "budget spent"
		}
		return chart.Row{
			Cells: []chart.Cell{
				{Text: strconv.Itoa(i + 1), Color: f.Muted}, objectCell(f, e.Name, e.Class), {Text: figure.Number(e.Score)},
				{Text: figure.Number(e.Priority), Bar: e.Priority / highest, BarColor: tint}, waited, outcome,
			},
			Selected: e.Name == v.focus.Object, Divider: divider, Tap: func() { v.selectObject(e.Name) },
		}
	})
}

// revealOnce scrolls to a newly selected object, or else to where a new budget runs out. After that the scrolling is
// the user's.
func (v *prioritiesView) revealOnce(entries []insight.QueueEntry, cut int) {
	selected := cmp.Or(v.now.Detail.Why, &insight.Why{}).Object // as of these entries, which may be behind the focus
	about := fmt.Sprint(selected, v.client().Name, v.client().Budget)
	row := slices.IndexFunc(entries, func(e insight.QueueEntry) bool { return e.Name == selected })
	if row < 0 && cut >= 0 {
		row = min(cut+3, len(entries)-1)
	}
	if row >= 0 && about != v.revealed {
		v.queue.Reveal(row)
		v.revealed = about
	}
}

func objectCell(f *surface.Frame, name string, class insight.Series) chart.Cell {
	return chart.Cell{Text: name, Lead: func(cell *paint.Rect) { drawSwatch(f, cell, class) }}
}

// drawLengths charts how many objects went and how many waited, a bar for each tick.
func (v *prioritiesView) drawLengths(f *surface.Frame, area paint.Rect, d *insight.Detail) {
	bar, most, sent := f.Bar(&area), 0, paint.Fade(f.Accent, 0.5)
	f.Mark(bar, surface.Region{Tip: "Click an object to chart its own priority here."})
	f.Word(&bar, "Objects in the queue", paint.Small, f.Ink)
	f.Swatch(&bar, "sent", sent)
	f.Swatch(&bar, "waiting", f.Caution)
	for _, l := range d.Queue.Lengths {
		most = max(most, l.Sent+l.Waiting)
	}
	plot := recentPlot(area, d, float64(max(most, 4)))
	plot.Amounts(f)
	plot.Times(f)
	for _, l := range d.Queue.Lengths {
		column := tickColumn(plot, d, l.Tick)
		f.OnTap(column, fmt.Sprintf("Tick %d: %d sent, %d waiting\n%s", l.Tick, l.Sent, l.Waiting, visitTip), func() { v.goTo(l.Tick) })
		f.Fill(column.CutBottom(plot.Bottom()-plot.YOf(float64(l.Sent))), sent)
		f.Fill(column.CutBottom(plot.Bottom()-plot.YOf(float64(l.Waiting))), f.Caution)
	}
}

// drawTurns charts the selected object's built-up priority, a bar for each tick in the queue.
func (v *prioritiesView) drawTurns(f *surface.Frame, area paint.Rect, d *insight.Detail) {
	bar, turns := f.Bar(&area), d.Queue.History
	f.ChipsRight(&bar, surface.Chip{Text: "×", Tip: "Select no object, and chart the whole queue", Tap: func() { v.selectObject("") }})
	f.Word(&bar, "Priority of "+v.focus.Object, paint.Small, f.Ink)
	f.Swatch(&bar, "sent", f.Accent)
	f.Swatch(&bar, "waits", f.Caution)
	f.LineKey(&bar, "cut-off", 1.5, f.Ink)
	if len(turns) == 0 {
		f.Notice(area, "It had nothing to send this client in the last few seconds.")
		return
	}
	most := 0.0
	for _, t := range turns {
		most = max(most, t.Priority, min(t.Bar, 3*t.Priority))
	}
	plot := recentPlot(area, d, most)
	plot.Amounts(f)
	plot.Times(f)
	f.Clip(plot.Rect, func() {
		for _, t := range turns {
			column, col, fate := tickColumn(plot, d, t.Tick), f.Caution, "waits"
			if t.Outcome == trace.Sent {
				col, fate = f.Accent, "sent"
			}
			f.OnTap(column, fmt.Sprintf("Tick %d: %s with %s, number %d in the queue\n%s",
				t.Tick, fate, figure.Number(t.Priority), t.Place, visitTip), func() { v.goTo(t.Tick) })
			f.Fill(paint.Rect{X: column.X, Y: plot.YOf(t.Priority), W: barWidth(column), H: plot.Bottom() - plot.YOf(t.Priority)}, col)
			if t.Bar > 0 {
				f.Fill(paint.Rect{X: column.X, Y: plot.YOf(t.Bar), W: column.W, H: 1.5}, f.Ink)
			}
		}
	})
}

// recentPlot returns a plot of the few seconds up to the cursor. Early in a run, it starts at 0.
func recentPlot(area paint.Rect, d *insight.Detail, most float64) chart.Plot {
	from := max(d.From, 0)
	return chart.Over(area, insight.Seconds(d.Design, from), insight.Seconds(d.Design, from+d.Tick-d.From+1), most)
}

func tickColumn(plot chart.Plot, d *insight.Detail, tick unit.Tick) paint.Rect {
	x := plot.XOf(insight.Seconds(d.Design, tick))
	return paint.Rect{X: x, Y: plot.Y, W: plot.XOf(insight.Seconds(d.Design, tick+1)) - x, H: plot.H}
}

// barWidth leaves a gap between the bars of ticks, unless they are so thin that gaps would make stripes.
func barWidth(column paint.Rect) float64 {
	if column.W < 4 {
		return column.W
	}
	return column.W - 1
}

var waitColumns = []chart.Column{
	{Title: "Object", Words: true}, {Title: "Client", Words: true, Width: 76, Spare: 1},
	{Title: "Wait", Tip: "Its longest time in the queue", Width: 76}, {Title: "At", Width: 54},
}

func (v *prioritiesView) drawWaits(f *surface.Frame, area paint.Rect, s *insight.Survey) {
	if len(s.Waits) == 0 {
		f.Notice(area, "Nothing waits: every change fits in the budget. Lower it under Network to see who would.")
		return
	}
	v.worst.Draw(f, area, waitColumns, len(s.Waits), func(i int) chart.Row {
		w := s.Waits[i]
		return chart.Row{
			Cells: []chart.Cell{
				objectCell(f, w.Object, w.Class), {Text: w.Client, Color: f.Muted},
				{Text: figure.Duration(w.Seconds), Bar: w.Seconds / s.Waits[0].Seconds, BarColor: f.Caution},
				{Text: fmt.Sprintf("%.1f s", insight.Seconds(s.Design, w.Tick)), Color: f.Muted},
			},
			Selected: w.Object == v.focus.Object, Tip: visitTip, Tap: func() { v.visit(w.Moment) },
		}
	})
}

var classColumns = []chart.Column{
	{Title: "Class", Words: true},
	{Title: "Stale", Tip: staleHelp, Width: 56},
	{Title: "Worst", Tip: "The longest such time", Width: 56},
	{Title: "Error", Tip: errorHelp, Width: 52},
	{Title: "Worst", Tip: "The largest such distance", Width: 50, Spare: 1},
}

func (v *prioritiesView) drawClasses(f *surface.Frame, area paint.Rect, s *insight.Survey) {
	v.worst.Draw(f, area, classColumns, len(s.Classes), func(i int) chart.Row {
		q := s.Classes[i]
		row := chart.Row{
			Cells: []chart.Cell{
				objectCell(f, q.Class, q.Series), {Text: figure.Duration(q.StaleMS.Mean / 1000)}, {Text: figure.Duration(q.StaleMS.Max / 1000)},
			},
			Tip: v.baselineQuality(q) + "Click to go to the stalest moment.", Tap: func() { v.visit(q.StaleAt) },
		}
		if q.Error.Samples > 0 {
			row.Cells = append(row.Cells, chart.Cell{Text: figure.Number(q.Error.Mean)}, chart.Cell{Text: figure.Number(q.Error.Max)})
		}
		return row
	})
}

// baselineQuality compares a class with the baseline.
func (v *prioritiesView) baselineQuality(q insight.ClassQuality) string {
	b := v.now.SpannedBaseline
	if b != nil {
		for _, before := range b.Classes {
			if before.Class == q.Class {
				return fmt.Sprintf("Since the baseline: staleness %s, error %s\n",
					figure.Change(q.StaleMS.Mean, before.StaleMS.Mean), figure.Change(q.Error.Mean, before.Error.Mean))
			}
		}
	}
	return ""
}
