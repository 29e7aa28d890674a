package views

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/repwright/repwright/internal/inspect/insight"
	"github.com/repwright/repwright/internal/text/figure"
	"github.com/repwright/repwright/internal/unit"
	"github.com/repwright/repwright/ui/internal/chart"
	"github.com/repwright/repwright/ui/internal/paint"
	"github.com/repwright/repwright/ui/internal/surface"
)

// callsView is each call and what became of it, under the depth of the reliable queues.
type callsView struct {
	*Views
	table    chart.Table
	chosen   string // the callKey of the call that is explained
	revealed string // what the list last scrolled to
}

func callKey(c *insight.Call) string {
	return fmt.Sprint(c.Made, c.Ended, c.Client, c.Object, c.Name, c.Args)
}

var callColumns = []chart.Column{
	{Title: "Tick", Tip: "When it was made. For a captured client's call, when it reached the server.", Width: 46},
	{Title: "Way", Words: true, Width: 96},
	{Title: "Object", Words: true, Width: 88},
	{Title: "Call", Words: true, Width: 96},
	{Title: "Arguments", Words: true},
	{Title: "Delay", Tip: "From when it was made until it ran", Width: 58},
	{Title: "Resends", Tip: "How often a reliable call, or a piece of it, was sent again", Width: 56, Spare: 1},
	{Title: "Fate", Words: true, Width: 92},
}

func (v *callsView) draw(f *surface.Frame) {
	area, log := f.Bounds(), v.now.Calls
	if !v.live() {
		f.Notice(area, noServer)
		return
	}
	v.drawBar(f, f.Bar(&area), log)
	if log == nil {
		f.Notice(area, "Reading…")
		return
	}
	switch v.focus.Calls.List {
	case insight.OfCalls:
		v.drawCalls(f, area, log)
	case insight.OfShots:
		v.drawShots(f, area, log)
	case insight.OfCorrections:
		v.drawCorrections(f, area, log)
	}
}

func (v *callsView) drawCalls(f *surface.Frame, area paint.Rect, log *insight.CallLog) {
	if slices.ContainsFunc(log.Depths, func(d insight.QueueDepth) bool { return d.Down+d.Up > 0 }) {
		v.drawDepths(f, area.CutTop(min(max(area.H*0.26, 64), 150)), log)
		f.Fill(area.CutTop(1), f.Rule)
	}
	if len(log.Calls) == 0 {
		f.Notice(area, "No such call was made from "+v.rangeText(log.Range)+".")
		return
	}
	chosen := slices.IndexFunc(log.Calls, func(c insight.Call) bool { return c.Ended == v.now.Tick && callKey(&c) == v.chosen })
	if chosen < 0 {
		chosen = slices.IndexFunc(log.Calls, func(c insight.Call) bool { return c.Ended == v.now.Tick && c.Fate.Dropped() })
	}
	if chosen >= 0 {
		v.drawStory(f, area.CutBottom(2*paint.LineHeight+6), &log.Calls[chosen])
	}
	v.reveal(log, chosen)
	v.table.Draw(f, area, callColumns, len(log.Calls), func(i int) chart.Row { return v.row(f, &log.Calls[i], i == chosen) })
}

// listChips offers the shots and the corrections only in a run that has some.
func (v *callsView) listChips(log *insight.CallLog) []surface.Chip {
	chip := func(text, tip string, list insight.CallList) surface.Chip {
		return surface.Chip{Text: text, Tip: tip, On: v.focus.Calls.List == list, Tap: func() {
			v.refocus(func(f *insight.Focus) { f.Calls.List = list })
		}}
	}
	if v.focus.Calls.List == insight.OfCalls && (log == nil || log.AllShots+log.AllCorrections == 0) {
		return nil
	}
	return []surface.Chip{
		chip("Calls", "", insight.OfCalls),
		chip("Shots", "Where each shooter saw its target, and where the server put it", insight.OfShots),
		chip("Corrections", "Which fields the clients predicted wrongly, and by how much", insight.OfCorrections),
	}
}

func (v *callsView) drawBar(f *surface.Frame, bar paint.Rect, log *insight.CallLog) {
	filter, lists := v.focus.Calls, v.listChips(log)
	if lists != nil {
		f.Chips(&bar, lists...)
	}
	failed := surface.Chip{Text: "Only dropped", Tip: "The calls that were meant to run, and did not", On: filter.DroppedOnly, Tap: func() {
		v.refocus(func(f *insight.Focus) { f.Calls.DroppedOnly = !filter.DroppedOnly })
	}}
	if filter.List == insight.OfShots {
		failed.Text, failed.Tip = "Only cut short", "The shots for which the server could not go back as far as the shooter saw"
	}
	chips := []surface.Chip{v.allClientsChip(), {
		Text: "Only selected", Tip: "Only the selected call, or else the selected object. Inputs that ran are listed only here.", On: filter.SelectedOnly,
		Tap: func() { v.refocus(func(f *insight.Focus) { f.Calls.SelectedOnly = !filter.SelectedOnly }) },
	}}
	if filter.List != insight.OfCorrections {
		chips = append(chips, failed)
	}
	f.Chips(&bar, chips...)
	if log == nil {
		return
	}
	if log.Dropped > 0 && filter.List == insight.OfCalls {
		f.Word(&bar, figure.Grouped(log.Dropped)+" dropped", paint.Small, f.Bad)
	}
	text := figure.Grouped(log.Total) + " from " + v.rangeText(log.Range)
	if log.Listed != log.Range {
		text += "; those near the cursor are listed"
	}
	f.Mark(f.Word(&bar, text, paint.Small, f.Muted), surface.Region{Tip: text})
}

func (v *callsView) drawDepths(f *surface.Frame, area paint.Rect, log *insight.CallLog) {
	legend, most := area.CutTop(18).Inset(8, 0), 4
	f.Word(&legend, "Reliable calls that have not run yet", paint.Small, f.Ink)
	f.Swatch(&legend, "to the client", f.Accent)
	f.Swatch(&legend, "to the server", f.Caution)
	for _, d := range log.Depths {
		most = max(most, d.Down+d.Up)
	}
	plot := v.plotOver(area, log.Range, float64(most))
	plot.Amounts(f)
	plot.Times(f)
	f.Clip(plot.Rect, func() {
		for _, d := range log.Depths {
			x := plot.XOf(v.seconds(d.From))
			column := paint.Rect{X: x, Y: plot.Y, W: max(plot.XOf(v.seconds(d.To))-x, 1), H: plot.H}
			f.Fill(column.CutBottom(plot.Bottom()-plot.YOf(float64(d.Down))), f.Accent)
			f.Fill(column.CutBottom(plot.Bottom()-plot.YOf(float64(d.Up))), f.Caution)
		}
	})
	v.drawCursorLine(f, plot, plot.Y)
	v.markTime(f, area, plot, func(at paint.Point) string {
		tick := v.tickAt(plot, at.X)
		i := slices.IndexFunc(log.Depths, func(d insight.QueueDepth) bool { return d.From <= tick && tick < d.To })
		if i < 0 {
			return ""
		}
		return fmt.Sprintf("Tick %d: %d to the client, %d to the server", tick, log.Depths[i].Down, log.Depths[i].Up)
	})
}

// reveal scrolls to the cursor whenever that moves. In between, the scrolling is the user's.
func (v *callsView) reveal(log *insight.CallLog, chosen int) {
	row := chosen
	if row < 0 {
		passed, _ := slices.BinarySearchFunc(log.Calls, v.now.Tick+1, func(c insight.Call, tick unit.Tick) int { return cmp.Compare(c.Made, tick) })
		row = max(passed-1, 0)
	}
	v.revealRow(row)
}

func (v *callsView) revealRow(row int) {
	about := fmt.Sprint(row, v.focus.Calls, v.focus.AllClients)
	if about != v.revealed {
		v.table.Reveal(row)
		v.revealed = about
	}
}

func argumentsText(c *insight.Call) string {
	var parts []string
	for _, arg := range c.Args {
		parts = append(parts, arg.Name+": "+arg.Value)
	}
	return strings.Join(parts, ", ")
}

func (v *callsView) row(f *surface.Frame, c *insight.Call, chosen bool) chart.Row {
	way, delay, resends, fate := "to "+c.Client, "", "", chart.Cell{Text: c.Fate.String(), Color: f.Muted}
	if c.Up {
		way = "from " + c.Client
	}
	if c.Fate == insight.Ran && c.Sent != insight.NotSent {
		delay = figure.Duration(v.seconds(c.Ended - c.Made))
	}
	if c.Reliable && c.Sent != insight.NotSent {
		resends = strconv.Itoa(c.Resends)
	}
	if c.Fate.Dropped() {
		fate.Color = f.Bad
	}
	return chart.Row{
		Cells: []chart.Cell{
			{Text: strconv.Itoa(int(c.Made)), Color: f.Muted}, {Text: way}, objectCell(f, c.Object, c.Series), {Text: c.Name},
			{Text: argumentsText(c), Color: f.Muted}, {Text: delay}, {Text: resends, Color: f.Muted}, fate,
		},
		Selected: chosen, Tip: strings.Join([]string{argumentsText(c), visitTip}, "\n"),
		Tap: func() {
			v.chosen = callKey(c)
			v.selectMember(c.Class, c.Name)
			v.visit(insight.Moment{Object: c.Object, Client: c.Client, Tick: c.Ended})
		},
	}
}

// drawStory tells one call's course in a sentence or two.
func (v *callsView) drawStory(f *surface.Frame, area paint.Rect, c *insight.Call) {
	f.Fill(area, f.Panel)
	f.Fill(area.CutTop(1), f.Rule)
	text, ink := fmt.Sprintf("%s.%s(%s) ", c.Object, c.Name, argumentsText(c)), f.Ink
	switch {
	case c.Fate == insight.Ran:
		text += fmt.Sprintf("ran at tick %d.", c.Ended)
	case c.Fate.Dropped():
		text, ink = text+"was dropped: "+c.Fate.Cause()+".", f.Bad
	default:
		text += "did not run: " + c.Fate.Cause() + "."
	}
	if c.Worked != "" {
		text += " With its values: " + c.Worked + "."
	}
	if c.Sent != insight.NotSent {
		text += fmt.Sprintf(" It was made at tick %d, and first sent at tick %d.", c.Made, c.Sent)
	}
	f.Mark(area, surface.Region{Tip: text})
	f.Paragraph(new(area.Inset(8, 2)), text, paint.Style{Color: ink})
}
