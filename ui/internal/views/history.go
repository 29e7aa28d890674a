package views

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/repwright/repwright/internal/inspect/insight"
	"github.com/repwright/repwright/internal/text/figure"
	"github.com/repwright/repwright/internal/unit"
	"github.com/repwright/repwright/ui/internal/chart"
	"github.com/repwright/repwright/ui/internal/look"
	"github.com/repwright/repwright/ui/internal/paint"
	"github.com/repwright/repwright/ui/internal/surface"
)

const (
	laneHeight = 12
	laneNames  = 26 // the room that the lanes' names need beyond a plot's gutter
	errorCurve = "error"
	boundCurve = "accuracy"
)

// historyView is one object's way to the chosen client: its events, and one of its fields on both sides.
type historyView struct {
	*Views
	table    chart.Table
	curve    string // the name of the one that is plotted
	quiet    bool   // the list leaves out routine updates
	revealed string // what the list last scrolled to
}

func (v *historyView) draw(f *surface.Frame) {
	area, h := f.Bounds(), v.now.History
	switch {
	case v.focus.Object == "":
		f.Notice(area, "Select an object to see its history for "+v.client().Name+". Click one in any view, or press Ctrl+F and type its name.")
		return
	case h == nil:
		f.Notice(area, "Reading…")
		return
	case h.Class == nil:
		f.Notice(area, "This run has no object named "+h.Object+".")
		return
	}
	list := area.CutRight(math.Round(min(area.W*0.44, 420)))
	f.Fill(list.CutLeft(1), f.Rule)
	v.drawEvents(f, list, h)
	v.drawFieldChips(f, f.Bar(&area), h)
	area.CutLeft(laneNames)
	area.CutTop(4)
	lanes, legend := area.CutTop(5*laneHeight), area.CutTop(surface.BarHeight)
	plot := v.drawCurve(f, area, legend, h)
	v.drawLanes(f, lanes, plot, h)
	v.drawCursorLine(f, plot, plot.Y)
	v.markTime(f, area, plot, func(at paint.Point) string { return v.valuesTip(h, v.tickAt(plot, at.X)) })
}

// drawFieldChips offers as many fields as fit, starting where the plotted one is among them.
func (v *historyView) drawFieldChips(f *surface.Frame, bar paint.Rect, h *insight.History) {
	f.Word(&bar, "Plot", paint.Small, f.Muted)
	chip := func(text, field, tip string) surface.Chip {
		return surface.Chip{Text: text, Tip: tip, On: text == h.Field, Tap: func() { v.selectMember(h.Class.Name, field) }}
	}
	var page []surface.Chip
	room := bar.W - 44
	for _, name := range h.Plottable {
		width := f.Width(name, paint.Small) + 14
		if room < width && slices.ContainsFunc(page, func(c surface.Chip) bool { return c.On }) {
			page = append(page, chip("More", name, "The next fields"))
			break
		}
		if room < width {
			page, room = []surface.Chip{chip("First", h.Plottable[0], "The first fields")}, bar.W-88
		}
		page, room = append(page, chip(name, name, "")), room-width
	}
	f.Chips(&bar, page...)
}

func (v *historyView) drawLanes(f *surface.Frame, area paint.Rect, plot chart.Plot, h *insight.History) {
	top := area.Y
	lane := func(name string) paint.Rect {
		line := area.CutTop(laneHeight)
		f.Label(paint.Rect{X: 0, Y: line.Y - 1, W: plot.X - 5, H: 14}, name, paint.Style{Font: paint.Small, Color: f.Muted, Align: paint.Right})
		line.X, line.W = plot.X, plot.W
		f.Fill(line.Inset(0, 2), f.Grid)
		return line.Inset(0, 2)
	}
	stretch := func(line paint.Rect, r insight.Range, col paint.Color) {
		x := plot.XOf(v.seconds(r.From))
		f.Fill(paint.Rect{X: x, Y: line.Y, W: max(plot.XOf(v.seconds(r.To))-x, 1), H: line.H}.Intersect(line), col)
	}
	stretches := func(name string, all []insight.Range, col paint.Color) {
		line := lane(name)
		for _, r := range all {
			stretch(line, r, col)
		}
	}
	events := func(line paint.Rect, kind insight.EventKind, col paint.Color) {
		for _, e := range h.Events {
			if e.Kind == kind {
				stretch(line, insight.Range{From: e.Tick, To: e.Tick + 1}, col)
			}
		}
	}
	soft := look.Mix(f.Paper, f.Accent, 0.55)
	stretches("relevant", h.Relevant, soft)
	stretches("waits", h.Waiting, f.Caution)
	sent := lane("sent, lost")
	events(sent, insight.Sent, f.Accent)
	events(sent, insight.SentAndLost, f.Bad)
	events(lane("acked"), insight.Acknowledged, f.Good)
	stretches("on client", h.Held, soft)
	plot.Y, plot.H = top, 5*laneHeight-2
	v.drawCursorLine(f, plot, top)
	v.markTime(f, plot.Rect, plot, nil)
}

// plotted returns the curve that the user chose, or the first. The error is a curve with only the client's side, and
// the curve of `accuracy` has the bound on the server's side.
func (v *historyView) plotted(h *insight.History) insight.Curve {
	i := slices.IndexFunc(h.Curves, func(c insight.Curve) bool { return c.Name == v.curve })
	switch {
	case v.curve == errorCurve && len(h.Errors) > 0:
		return insight.Curve{Name: errorCurve, Client: h.Errors}
	case v.curve == boundCurve && len(h.Estimates.Bounds) > 0:
		return insight.Curve{Name: boundCurve, Server: h.Estimates.Bounds, Client: h.Estimates.Errors}
	case len(h.Curves) == 0:
		return insight.Curve{}
	default:
		return h.Curves[max(i, 0)]
	}
}

func (v *historyView) drawCurve(f *surface.Frame, area, legend paint.Rect, h *insight.History) chart.Plot {
	curve, plot := v.plotted(h), v.plotOver(area, h.Range, 1)
	first, end := int(v.tickAt(plot, plot.X)-h.From), int(v.tickAt(plot, plot.Right())-h.From)+1
	inSight := func(samples []float64) []float64 {
		return samples[min(max(first, 0), len(samples)):min(max(end, 0), len(samples))]
	}
	plot.Fit(curve.Name == errorCurve || curve.Name == boundCurve, inSight(curve.Server), inSight(curve.Client))
	plot.Amounts(f)
	plot.Times(f)
	start, step := v.seconds(h.From+unit.Tick(max(first, 0))), v.seconds(1)
	plot.Curve(f, inSight(curve.Server), start, step, 3, f.Faint)
	plot.Curve(f, inSight(curve.Client), start, step, 1.3, f.Accent)

	legend.CutLeft(chart.Gutter - 1)
	var chips []surface.Chip
	offer := func(name, text, tip string) {
		chips = append(chips, surface.Chip{Text: text, Tip: tip, On: name == curve.Name, Tap: func() { v.curve = name }})
	}
	for _, c := range h.Curves {
		offer(c.Name, cmp.Or(c.Name, "value"), "")
	}
	if len(h.Errors) > 0 {
		offer(errorCurve, errorCurve, "The distance from the client's value to the server's")
	}
	if len(h.Estimates.Bounds) > 0 {
		offer(boundCurve, boundCurve, "The error of the client's estimate against its bound, leaving out the link's delay")
	}
	if len(chips) > 1 {
		f.Chips(&legend, chips...)
	}
	server, client := sideNames(h, curve)
	if curve.Server != nil && v.live() {
		f.LineKey(&legend, server, 3, f.Faint)
	}
	f.LineKey(&legend, client, 1.5, f.Accent)
	return plot
}

func sideNames(h *insight.History, c insight.Curve) (server, client string) {
	if c.Name == boundCurve {
		return "bound", "error"
	}
	return "server", h.Client
}

func (v *historyView) valuesTip(h *insight.History, tick unit.Tick) string {
	curve, tip := v.plotted(h), fmt.Sprint("Tick ", tick)
	server, client := sideNames(h, curve)
	for _, side := range []struct {
		name    string
		samples []float64
	}{{server, curve.Server}, {client, curve.Client}} {
		i := int(tick - h.From)
		if i >= 0 && i < len(side.samples) && !math.IsNaN(side.samples[i]) {
			tip += "\n" + side.name + ": " + figure.Plain(side.samples[i])
		}
	}
	return tip
}

var eventColumns = []chart.Column{{Title: "Tick", Width: 48}, {Title: "Event", Words: true, Width: 92}, {Title: "Detail", Words: true}}

func routine(e insight.Event) bool {
	return e.Kind == insight.Sent || e.Kind == insight.Acknowledged || e.Kind == insight.Arrived
}

func (v *historyView) drawEvents(f *surface.Frame, area paint.Rect, h *insight.History) {
	bar, events := f.Bar(&area), h.Events
	f.ChipsRight(&bar, surface.Chip{Text: "Hide routine", Tip: "Leave out what was sent, arrived and was acknowledged", On: v.quiet, Tap: func() {
		v.quiet = !v.quiet
	}})
	f.Word(&bar, h.Object+" for "+h.Client, paint.Small, f.Ink)
	if v.quiet {
		events = slices.DeleteFunc(slices.Clone(events), routine)
	}
	if len(events) == 0 {
		f.Notice(area, "Nothing happens to it from "+v.rangeText(h.Range)+".")
		return
	}
	passed, _ := slices.BinarySearchFunc(events, v.now.Tick+1, func(e insight.Event, tick unit.Tick) int { return cmp.Compare(e.Tick, tick) })
	about := fmt.Sprint(h.Object, h.Client, passed, v.quiet)
	if about != v.revealed {
		v.table.Reveal(max(passed-1, 0))
		v.revealed = about
	}
	colors := map[insight.EventKind]paint.Color{
		insight.SentAndLost: f.Bad, insight.Queued: f.Caution, insight.Acknowledged: f.Muted, insight.Arrived: f.Muted,
	}
	v.table.Draw(f, area, eventColumns, len(events), func(i int) chart.Row {
		e := events[i]
		return chart.Row{
			Cells: []chart.Cell{
				{Text: strconv.Itoa(int(e.Tick)), Color: f.Muted}, {Text: e.Kind.String(), Color: colors[e.Kind]}, {Text: e.Text, Color: f.Muted},
			},
			Selected: e.Tick == v.now.Tick, Tip: e.Text + "\n" + visitTip, Tap: func() { v.goTo(e.Tick) },
		}
	})
}
