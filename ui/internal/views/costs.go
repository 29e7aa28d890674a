package views

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/repwright/repwright/internal/inspect/insight"
	"github.com/repwright/repwright/internal/text/figure"
	"github.com/repwright/repwright/ui/internal/chart"
	"github.com/repwright/repwright/ui/internal/paint"
	"github.com/repwright/repwright/ui/internal/surface"
)

// measure is a column of figures in the costs.
type measure struct {
	column chart.Column
	of     func(insight.Figures) (amount float64, known bool)
	text   func(*insight.Row, float64) string
}

func wholeText(_ *insight.Row, v float64) string  { return figure.Plain(v) }
func numberText(_ *insight.Row, v float64) string { return figure.Number(v) }
func errorText(r *insight.Row, v float64) string  { return r.ErrorText(figure.Number(v)) }

// The measures that are treated specially.
const (
	kbpsMeasure  = 4
	shareMeasure = 5
	errorMeasure = 6
)

var measures = []measure{
	{
		chart.Column{Title: "Least", Tip: "The fewest bits that one value took", Width: 44, Spare: 3},
		func(f insight.Figures) (float64, bool) { return float64(f.Least), f.Count > 0 }, wholeText,
	},
	{
		chart.Column{Title: "Most", Tip: "The most bits that one value took", Width: 46, Spare: 2},
		func(f insight.Figures) (float64, bool) { return float64(f.Most), f.Count > 0 }, wholeText,
	},
	{
		chart.Column{Title: "Mean bits", Tip: "The bits that a value took on average", Width: 68},
		func(f insight.Figures) (float64, bool) { return f.MeanBits(), f.Count > 0 }, numberText,
	},
	{
		chart.Column{Title: "Sent/s", Tip: "Values sent a second, of all objects together", Width: 54, Spare: 1},
		func(f insight.Figures) (float64, bool) { return f.PerSecond, f.Count > 0 }, numberText,
	},
	kbpsMeasure: {
		chart.Column{Title: "kbit/s", Tip: "Bandwidth for one client, lost packets included", Width: 60},
		func(f insight.Figures) (float64, bool) { return f.Kbps, true }, numberText,
	},
	shareMeasure: {
		chart.Column{Title: "Share", Tip: "Of all the bits in that direction", Width: 80},
		func(f insight.Figures) (float64, bool) { return f.Share, f.Bits > 0 },
		func(_ *insight.Row, v float64) string { return figure.Percent(v) },
	},
	errorMeasure: {
		chart.Column{Title: "Worst error", Tip: "The farthest that quantizing moved a value, in its own unit", Width: 76},
		func(f insight.Figures) (float64, bool) { return f.Error.Worst, f.Error.Samples > 0 }, errorText,
	},
	{
		chart.Column{Title: "Mean error", Tip: "How far quantizing moved a value on average", Width: 74, Spare: 4},
		func(f insight.Figures) (float64, bool) { return f.Error.Mean(), f.Error.Samples > 0 }, errorText,
	},
}

// costsView is the table of where the bits go.
type costsView struct {
	*Views
	table   chart.Table
	flipped map[costKey]bool // rows that the user opened or closed
	flat    bool             // fields and calls only, of all classes together
	changes bool             // every figure as its change since the baseline
	order   order
}

type costKey struct {
	up   bool
	path string
}

// order is how rows are sorted. Its zero value is costliest first.
type order struct {
	by       int // a measure, counted from kbpsMeasure; or byName
	reversed bool
}

const byName = -1 - kbpsMeasure

// costLine is a row in sight.
type costLine struct {
	*insight.Row
	depth int
}

func (v *costsView) draw(f *surface.Frame) {
	area, costs := f.Bounds(), v.now.Costs
	v.drawBar(f, f.Bar(&area), costs)
	if costs == nil {
		f.Notice(area, "Measuring…")
		return
	}
	lines := v.lines(costs)
	v.table.Draw(f, area, v.columns(costs), len(lines), func(i int) chart.Row { return v.row(f, costs, lines[i]) })
}

func (v *costsView) drawBar(f *surface.Frame, bar paint.Rect, costs *insight.Costs) {
	span := func(text, tip string, s insight.Span) surface.Chip {
		return surface.Chip{Text: text, Tip: tip, On: v.focus.Span == s, Tap: func() {
			v.refocus(func(f *insight.Focus) { f.Span = s })
		}}
	}
	f.ChipsRight(&bar, surface.Chip{Text: "Save CSV", Tip: v.actions.csv.Help, Tap: v.actions.csv.Do})
	f.Chips(&bar,
		span("Whole run", "From the scenario's start to its end, as the sim command counts", insight.WholeRun),
		span("To cursor", "From the start to the second of the time cursor", insight.UpToCursor),
		span("At cursor", "The second of the time cursor; in a long run, a few seconds", insight.AtCursor))
	switches := []surface.Chip{
		{Text: "All clients", Tip: "The mean of every client, here and in the timeline", On: v.focus.AllClients, Tap: func() {
			v.refocus(func(f *insight.Focus) { f.AllClients = !f.AllClients })
		}},
		{Text: "Fields only", Tip: "One list of the fields and calls of all classes", On: v.flat, Tap: func() { v.flat = !v.flat }},
	}
	if costs != nil && costs.Compared {
		switches = append(switches, surface.Chip{
			Text: "Changes", Tip: "Show every figure as its change since the baseline", On: v.changes,
			Tap: func() { v.changes = !v.changes },
		})
	}
	f.Chips(&bar, switches...)
	if costs != nil {
		whose := cmp.Or(v.now.Survey.Client, "mean of "+figure.Count(v.now.Survey.Covered, "client"))
		f.Word(&bar, fmt.Sprintf("%s, %.4g to %.4g s", whose, costs.From, costs.To), paint.Small, f.Muted)
	}
}

func (v *costsView) columns(costs *insight.Costs) []chart.Column {
	sortable := func(c chart.Column, by int) chart.Column {
		c.Sort = func() { v.order = order{by, v.order == order{by: by}} }
		if v.order.by == by {
			if c.Sorted = 270; v.order.reversed != (by == byName) {
				c.Sorted = 90
			}
		}
		return c
	}
	columns := []chart.Column{sortable(chart.Column{Title: "Name", Words: true, Least: 150}, byName)}
	for i, m := range measures {
		columns = append(columns, sortable(m.column, i-kbpsMeasure))
		if v.beside(costs, i) {
			columns = append(columns, chart.Column{Title: "Change", Tip: "Since the pinned baseline", Width: 66})
		}
	}
	return columns
}

// beside reports whether a measure has a column for its change next to it.
func (v *costsView) beside(costs *insight.Costs, measure int) bool {
	return costs.Compared && !v.changes && (measure == kbpsMeasure || measure == errorMeasure)
}

func (v *costsView) lines(costs *insight.Costs) (lines []costLine) {
	var add func(r *insight.Row, depth int)
	add = func(r *insight.Row, depth int) {
		lines = append(lines, costLine{r, depth})
		if v.isOpen(r) {
			for _, child := range foldFree(r, v.sorted(v.children(r))) {
				add(child, depth+1)
			}
		}
	}
	add(costs.Down, 0)
	if costs.Up.Bits > 0 {
		add(costs.Up, 0)
	}
	return lines
}

func (v *costsView) children(r *insight.Row) (rows []*insight.Row) {
	for _, child := range r.Children {
		if v.flat && child.Kind == insight.ClassEntry {
			rows = append(rows, child.Children...)
		} else if !v.flat || child.Kind != insight.OverheadEntry {
			rows = append(rows, child)
		}
	}
	return rows
}

// foldFree gathers the fields that cost nothing, now or in the baseline, under one last row.
func foldFree(parent *insight.Row, rows []*insight.Row) []*insight.Row {
	isFree := func(r *insight.Row) bool { return r.Kind == insight.FieldEntry && r.Bits+r.Before.Bits == 0 }
	free := slices.DeleteFunc(slices.Clone(rows), func(r *insight.Row) bool { return !isFree(r) })
	if len(free) < 2 || parent.Kind == insight.MemberEntry {
		return rows
	}
	name := figure.Grouped(len(free)) + " with no bits"
	entry := insight.Entry{Kind: insight.MemberEntry, Name: name, Path: parent.Path + " free", Series: insight.Overhead}
	return append(slices.DeleteFunc(rows, isFree), &insight.Row{Entry: entry, Children: free})
}

// isOpen starts out true for directions and classes.
func (v *costsView) isOpen(r *insight.Row) bool {
	return (r.Kind == insight.DirectionEntry || r.Kind == insight.ClassEntry) != v.flipped[costKey{r.Up, r.Path}]
}

func (v *costsView) sorted(rows []*insight.Row) []*insight.Row {
	slices.SortStableFunc(rows, func(a, b *insight.Row) int {
		if v.order.reversed {
			a, b = b, a
		}
		if v.order.by == byName {
			return strings.Compare(strings.ToLower(a.Path), strings.ToLower(b.Path))
		}
		of := measures[kbpsMeasure+v.order.by].of
		x, _ := of(a.Figures)
		y, _ := of(b.Figures)
		return cmp.Compare(y, x)
	})
	return rows
}

func (v *costsView) row(f *surface.Frame, costs *insight.Costs, line costLine) chart.Row {
	r := line.Row
	row := chart.Row{
		Cells:    []chart.Cell{v.nameCell(f, line)},
		Selected: r.Kind != insight.MemberEntry && r.Class != "" && r.Class == v.focus.Class && r.Member == v.focus.Member,
		Tip:      costTip(costs, r),
		Tap: func() {
			if v.selectMember(r.Class, r.Member); r.Class == "" {
				v.flip(r)
			}
		},
	}
	for i, m := range measures {
		now, known := m.of(r.Figures)
		var cell chart.Cell
		switch {
		case costs.Compared && v.changes:
			cell = changeCell(f, r, i)
		case known && now == 0:
			cell = chart.Cell{Text: "0", Color: f.Faint}
		case known:
			cell.Text = m.text(r, now)
		}
		if i == shareMeasure && r.Kind != insight.DirectionEntry {
			cell.Bar, cell.BarColor = now, f.Series(r.Series)
		}
		if row.Cells = append(row.Cells, cell); v.beside(costs, i) {
			row.Cells = append(row.Cells, changeCell(f, r, i))
		}
	}
	return row
}

// changeCell gives an error's change as an amount, since that is what a game can or cannot bear, and others in percent.
func changeCell(f *surface.Frame, r *insight.Row, measure int) chart.Cell {
	now, known := measures[measure].of(r.Figures)
	before, _ := measures[measure].of(r.Before)
	cell := chart.Cell{Text: figure.Change(now, before), Color: changeColor(f, now, before)}
	switch {
	case !known || now == 0 && before == 0:
		return chart.Cell{}
	case cell.Text == "same":
		cell.Color = f.Faint
	case measure >= errorMeasure:
		cell.Text = r.ErrorText(figure.Signed(now - before))
	}
	return cell
}

func (v *costsView) flip(r *insight.Row) {
	if v.flipped == nil {
		v.flipped = map[costKey]bool{}
	}
	key := costKey{r.Up, r.Path}
	v.flipped[key] = !v.flipped[key]
}

func (v *costsView) nameCell(f *surface.Frame, line costLine) chart.Cell {
	r := line.Row
	cell := chart.Cell{Text: r.Name, Bold: r.Kind == insight.DirectionEntry || line.depth == 1 && !v.flat}
	switch {
	case r.Kind == insight.MemberEntry || r.Bits == 0:
		cell.Color = f.Muted
	case r.Kind == insight.CallEntry:
		cell.Text += "()"
	}
	if v.flat && (r.Kind == insight.FieldEntry || r.Kind == insight.CallEntry) {
		cell.Text = r.Class + "." + cell.Text
	}
	if r.Estimate && r.Kind != insight.MemberEntry {
		cell.Text += " (estimate)"
	}
	cell.Lead = func(room *paint.Rect) {
		room.CutLeft(10*float64(line.depth) + 12*float64(min(max(line.depth-1, 0), 1)))
		if handle := room.CutLeft(14); len(r.Children) > 0 {
			heading := 0.0
			if v.isOpen(r) {
				heading = 270
			}
			f.Chevron(handle.Inset(-0.5, 0).Center(), heading, f.Muted)
			f.OnTap(handle.Inset(-4, 0), "", func() { v.flip(r) })
		}
		if line.depth == 1 {
			drawSwatch(f, room, r.Series)
		}
	}
	return cell
}

// drawSwatch puts a series' colour at the left of a cell.
func drawSwatch(f *surface.Frame, cell *paint.Rect, s insight.Series) {
	room := cell.CutLeft(13)
	f.Rounded(paint.Around(paint.Point{X: room.X + 4, Y: room.Center().Y}, 4), 2, f.Series(s))
}

// overheadHelp says what each kind of overhead is for.
var overheadHelp = map[string]string{
	"Overhead":   "The bits that belong to no field or call",
	"handshake":  "Connecting and saying goodbye",
	"header":     "Each packet's sequence number, acknowledgements and tick. Fewer packets a second cost less.",
	"framing":    "Block kinds and counts, and the numbering of what is split over packets",
	"addressing": "Which object an update or a call is for",
	"masks":      "Which fields are due, and which changed",
	"spawns":     "A new object's id and class",
	"removals":   "Telling the client that an object is gone",
	"reliable":   "Reliable calls. A recording's reader cannot name their bits until a whole message is in.",
	"skipped":    "Updates that the client could not use, after a loss",
	"unread":     "Packets that came late or twice, which the client set aside",
	"padding":    "Filling each packet's last byte",
}

func costTip(costs *insight.Costs, r *insight.Row) string {
	var lines []string
	if r.Kind == insight.OverheadEntry {
		lines = append(lines, overheadHelp[r.Name])
	}
	if costs.Compared {
		lines = append(lines, r.Path+" in the baseline, and now:")
		for _, m := range measures {
			before, known := m.of(r.Before)
			if now, _ := m.of(r.Figures); known {
				lines = append(lines, fmt.Sprintf("%s: %s, now %s", m.column.Title, m.text(r, before), m.text(r, now)))
			}
		}
	}
	return strings.Join(lines, "\n")
}
