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

// costsView is the table of where the bits go.
type costsView struct {
	*Views
	table, objects chart.Table
	flipped        map[costKey]bool // rows that the user opened or closed
	flat           bool             // fields and calls only, of all classes together
	changes        bool             // every figure as its change since the baseline
	order          order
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
	v.drawTotals(f, area.CutBottom(20), costs)
	if v.focus.ByObject {
		v.drawObjects(f, area, v.now.Spanned, costs.Down)
		return
	}
	lines := v.lines(costs)
	v.table.Draw(f, area, v.columns(costs), len(lines), func(i int) chart.Row { return v.row(f, costs, lines[i]) })
}

func (v *costsView) drawBar(f *surface.Frame, bar paint.Rect, costs *insight.Costs) {
	span := func(text, tip string, s insight.Span) surface.Chip {
		return surface.Chip{Text: text, Tip: tip, On: v.focus.Span == s, Tap: func() { v.setSpan(s) }}
	}
	f.ChipsRight(&bar, surface.Chip{Text: "Save CSV", Tip: v.actions.csv.Help, Tap: v.actions.csv.Do})
	f.Chips(&bar,
		span("Whole run", "From the scenario's start to its end, as the sim command counts", insight.WholeRun),
		span("To cursor", "From the start to the second of the time cursor", insight.UpToCursor),
		span("At cursor", "The second of the time cursor", insight.AtCursor))
	switches := []surface.Chip{
		v.allClientsChip(),
		{Text: "Fields only", Tip: "One list of the fields and calls of all classes", On: v.flat && !v.focus.ByObject, Tap: func() {
			v.flat = !v.flat || v.focus.ByObject
			v.refocus(func(f *insight.Focus) { f.ByObject = false })
		}},
		{Text: "By object", Tip: "The objects that cost the most", On: v.focus.ByObject, Tap: func() {
			v.refocus(func(f *insight.Focus) { f.ByObject = !f.ByObject })
		}},
	}
	if costs != nil && costs.Compared {
		switches = append(switches, surface.Chip{
			Text: "Changes", Tip: "Show every figure as its change since the baseline", On: v.changes,
			Tap: func() { v.changes = !v.changes },
		})
	}
	f.Chips(&bar, switches...)
}

func (v *Views) allClientsChip() surface.Chip {
	return surface.Chip{Text: "All clients", Tip: "Every client, in Costs, in Calls and in the timeline", On: v.focus.AllClients, Tap: func() {
		v.refocus(func(f *insight.Focus) { f.AllClients = !f.AllClients })
	}}
}

// drawTotals says what the figures cover, and what they come to on a network.
func (v *costsView) drawTotals(f *surface.Frame, line paint.Rect, costs *insight.Costs) {
	s := v.now.Spanned
	f.Fill(line, f.Panel)
	f.Fill(line.CutTop(1), f.Rule)
	line = line.Inset(8, 0)
	whose := cmp.Or(s.Client, "Mean of "+figure.Count(s.Covered, "client"))
	f.Word(&line, whose+", "+v.rangeText(insight.Range{From: s.From, To: s.Measured})+".", paint.Small, f.Muted)
	text := fmt.Sprintf("On the wire over %s: %s kbit/s", s.Transport, figure.Number(costs.WireKbps))
	if costs.Compared {
		text += " (" + figure.Change(costs.WireKbps, costs.WireKbpsBefore) + ")"
	}
	f.OnTap(f.Word(&line, text, paint.Small, f.Ink), "With the IP, UDP or TCP, and transport headers. Click for every client, and the server's total.",
		func() { v.showTab(insight.ClientsView) })
}

func (v *costsView) columns(costs *insight.Costs) []chart.Column {
	sortable := func(c chart.Column, by int) chart.Column {
		c.Sort = func() { v.order = order{by, v.order == order{by: by}} }
		if v.order.by == by {
			c.Sorted = 270
			if v.order.reversed != (by == byName) {
				c.Sorted = 90
			}
		}
		return c
	}
	columns := []chart.Column{sortable(chart.Column{Title: "Name", Words: true, Least: 150}, byName)}
	for i, m := range measures {
		columns = append(columns, sortable(m.column, i-kbpsMeasure))
		if v.beside(costs, i) {
			columns = append(columns, chart.Column{Title: "Change", Tip: "Since the pinned baseline", Width: 62})
		}
	}
	return columns
}

// beside reports whether a measure has a column for its change next to it.
func (v *costsView) beside(costs *insight.Costs, measure int) bool {
	return costs.Compared && !v.changes && slices.Contains([]int{kbpsMeasure, staleMeasure, errorMeasure, roundingMeasure}, measure)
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
	entry.Unexercised = !slices.ContainsFunc(free, func(r *insight.Row) bool { return !r.Unexercised })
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
			v.selectMember(r.Class, r.Member)
			if r.Class == "" {
				v.flip(r)
			}
		},
	}
	for i, m := range measures {
		now, known := m.of(r.Figures)
		var cell chart.Cell
		switch {
		case unused(r) && i == kbpsMeasure:
			cell = chart.Cell{Text: "unused", Color: f.Muted}
		case v.undecoded(r):
		case v.hasNoArguments(r) && i == kbpsMeasure:
			cell = chart.Cell{Text: "no args", Color: f.Muted}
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
		row.Cells = append(row.Cells, cell)
		if v.beside(costs, i) {
			row.Cells = append(row.Cells, changeCell(f, r, i))
		}
	}
	return row
}

// changeCell gives the change of rounding as an amount, since that is what a game can or cannot bear, and others in percent.
func changeCell(f *surface.Frame, r *insight.Row, measure int) chart.Cell {
	now, known := measures[measure].of(r.Figures)
	before, _ := measures[measure].of(r.Before)
	cell := chart.Cell{Text: figure.Change(now, before), Color: changeColor(f, now, before)}
	switch {
	case !known || now == 0 && before == 0:
		return chart.Cell{}
	case cell.Text == "same":
		cell.Color = f.Faint
	case measure >= roundingMeasure:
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
	if r.Kind == insight.MemberEntry || r.Bits == 0 {
		cell.Color = f.Muted
	}
	if r.Kind == insight.CallEntry {
		cell.Text += "()"
	}
	if r.Unexercised && r.Bits > 0 {
		cell.Text += " (static)"
	}
	if v.flat && (r.Kind == insight.FieldEntry || r.Kind == insight.CallEntry) {
		cell.Text = r.Class + "." + cell.Text
	}
	if r.Estimate && r.Kind != insight.MemberEntry {
		cell.Text += " (estimate)"
	}
	cell.Lead = func(room *paint.Rect) {
		room.CutLeft(10*float64(line.depth) + 12*float64(min(max(line.depth-1, 0), 1)))
		handle := room.CutLeft(14)
		if len(r.Children) > 0 {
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
