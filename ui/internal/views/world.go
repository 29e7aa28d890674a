package views

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/inspect/insight"
	"github.com/repwright/repwright/internal/text/figure"
	"github.com/repwright/repwright/ui/internal/chart"
	"github.com/repwright/repwright/ui/internal/look"
	"github.com/repwright/repwright/ui/internal/paint"
	"github.com/repwright/repwright/ui/internal/surface"
)

// colouring is a way to colour a client's copies.
type colouring struct {
	name, help, unit string
	amount           func(insight.Quality) float64 // nil colours by class
}

var colourings = []colouring{
	{"Relevance", "What the client has, by class; the rest is small and pale", "", nil},
	{
		"Priority", "Each object's latest score, or 0 if it had nothing to send in the last second", "score",
		func(q insight.Quality) float64 { return q.Priority },
	},
	{
		"Staleness", "How long ago the server had the state that the client has now", "ms behind",
		func(q insight.Quality) float64 { return q.Stale * 1000 },
	},
	{
		"Error", "The distance from the client's copy to the truth", "units from the truth",
		func(q insight.Quality) float64 { return q.Drift },
	},
	{
		"Cost", "What each object's updates took in the last second", "bit/s",
		func(q insight.Quality) float64 { return float64(q.Rate) },
	},
	boundColouring: {
		"Bound", "How far off `accuracy` lets each position be", "units allowed",
		func(q insight.Quality) float64 { return q.Estimate.Bound },
	},
	boundUsedColouring: {
		"Error ÷ bound", "How much of its bound each position really uses, leaving out the link's delay", "% of the bound",
		func(q insight.Quality) float64 { return 100 * q.Estimate.Error / cmp.Or(q.Estimate.Bound, 1) },
	},
}

// The colourings that only a design with `accuracy` offers.
const (
	boundColouring = iota + 5
	boundUsedColouring
)

func estimatesPositions(d *model.Design) bool {
	return slices.ContainsFunc(d.Classes, func(c *model.Class) bool { return len(c.Position) > 0 && c.Position[0].Accuracy != nil })
}

// worldView is the map, with a legend and the clients beside it.
type worldView struct {
	*Views
	camera    camera
	colouring int
	most      float64 // the amount at the hot end of the colours
	clients   chart.Table
}

func (v *worldView) draw(f *surface.Frame) {
	area, w := f.Bounds(), v.now.World
	v.drawBar(f, f.Bar(&area))
	if w == nil || len(w.Panes) == 0 {
		return
	}
	v.log.world(w, v.now.Ticks)
	v.rescale(w)
	side := area.CutRight(168)
	f.Fill(side.CutLeft(1), f.Rule)
	v.drawLegend(f, &side, w)
	v.drawClients(f, side)
	if len(w.Dots) == 0 && w.Unplaced > 0 {
		f.Notice(area, "No object has a position, so there is nothing to map. The other views show them all.")
		return
	}
	near, ok := v.closeUp(&area, w)
	if ok {
		f.Clip(near.pane, func() {
			v.drawPane(f, near, w, w.Panes[0])
			f.Fill(paint.Rect{X: near.pane.X, Y: near.pane.Y, W: 1, H: near.pane.H}, f.Rule)
			drawTag(f, near.pane, "Around its view")
		})
	}
	across := paneColumns(area, len(w.Panes))
	down := (len(w.Panes) + across - 1) / across
	width, height := area.W/float64(across), area.H/float64(down)
	for i, pane := range w.Panes {
		r := paint.Rect{X: area.X + float64(i%across)*width, Y: area.Y + float64(i/across)*height, W: width, H: height}
		f.Clip(r, func() {
			v.drawPane(f, v.camera.lens(r, w, pane.Eyes), w, pane)
			v.drawCaption(f, r, w, pane)
		})
	}
}

// closeUp takes half of area for the surroundings of the client's view, if they would be a speck on the whole map.
func (v *worldView) closeUp(area *paint.Rect, w *insight.World) (lens, bool) {
	const speck = 3 // times smaller
	pane, rest := w.Panes[0], *area
	if v.camera.mode != fitting || len(w.Panes) > 1 || !hasView(pane) || len(reaches(w)) == 0 {
		return lens{}, false
	}
	near := camera{mode: following}.lens(rest.CutRight(math.Round(rest.W/2)), w, pane.Eyes)
	if near.scale < speck*v.camera.lens(*area, w, pane.Eyes).scale {
		return lens{}, false
	}
	*area = rest
	return near, true
}

// paneColumns returns how many panes side by side give each the largest square.
func paneColumns(area paint.Rect, panes int) (best int) {
	most := -1.0
	for across := 1; across <= panes; across++ {
		side := min(area.W/float64(across), area.H/float64((panes+across-1)/across))
		if side > most {
			best, most = across, side
		}
	}
	return best
}

func (v *worldView) drawBar(f *surface.Frame, bar paint.Rect) {
	right := []surface.Chip{
		{Text: "Whole map", Tip: "Fit everything in. Drag to pan, and scroll to zoom.", On: v.camera.mode == fitting, Tap: func() {
			v.camera = camera{}
		}},
	}
	if v.live() {
		right = append(right,
			surface.Chip{Text: "Follow", Tip: "Keep the client's view in the middle", On: v.camera.mode == following, Tap: func() {
				v.camera = camera{mode: following}
			}},
			surface.Chip{Text: "Side by side", Tip: "A map for each client, eight at a time", On: v.focus.SideBySide, Tap: func() {
				v.refocus(func(f *insight.Focus) { f.SideBySide = !f.SideBySide })
			}})
	}
	f.ChipsRight(&bar, right...)
	if !v.live() {
		v.colouring = 0
		f.Word(&bar, "What the recorded client shows", paint.Small, f.Muted)
		return
	}
	f.Word(&bar, "Colour by", paint.Small, f.Muted)
	var chips []surface.Chip
	offered := colourings
	if !estimatesPositions(v.now.Design) {
		offered = colourings[:boundColouring]
	}
	if v.colouring >= len(offered) {
		v.colouring = 0
	}
	for i, c := range offered {
		chips = append(chips, surface.Chip{Text: c.name, Tip: c.help, On: i == v.colouring, Tap: func() { v.colouring, v.most = i, 0 }})
	}
	f.Chips(&bar, chips...)
	v.drawViewChip(f, bar)
}

// drawViewChip offers to undo a drag, or to give a view to a client that needs one.
func (v *worldView) drawViewChip(f *surface.Frame, bar paint.Rect) {
	client, w := v.client(), v.now.World
	if client.Moved {
		f.Chips(&bar, surface.Chip{Text: "Put view back", Tip: "Give the client the views that the scenario has for it", Tap: func() {
			v.controls.Change(insight.Change{Kind: insight.RestoreViews, Client: client.Name})
		}})
	} else if w != nil && len(w.Panes) == 1 && client.Present && !hasView(w.Panes[0]) && len(reaches(w)) > 0 {
		f.Chips(&bar, surface.Chip{Text: "Add a view", Tip: "Give this client a view that you can drag", Tap: func() {
			v.controls.Change(insight.Change{Kind: insight.MoveView, Client: client.Name, View: -1, Point: middle(w.Area)})
		}})
	}
}

func hasView(p insight.Pane) bool {
	return slices.ContainsFunc(p.Eyes, func(e insight.Eye) bool { return e.Index >= 0 })
}

// rescale keeps the hot end at a round number that holds nearly every amount. It comes down only when they have
// fallen far, so that the colours do not pump.
func (v *worldView) rescale(w *insight.World) {
	amount := colourings[v.colouring].amount
	if v.colouring == boundUsedColouring {
		v.most = 100
	}
	if amount == nil || v.colouring == boundUsedColouring {
		return
	}
	var amounts []float64
	for _, pane := range w.Panes {
		for _, c := range pane.Copies {
			a := amount(c.Quality)
			if a > 0 && !math.IsInf(a, 1) {
				amounts = append(amounts, a)
			}
		}
	}
	slices.Sort(amounts)
	if len(amounts) > 0 {
		high := amounts[len(amounts)*95/100]
		if high > v.most || high < v.most/5 {
			v.most = figure.Round(high)
		}
	}
}

func (v *worldView) colorOf(f *surface.Frame, c insight.Copy) paint.Color {
	amount := colourings[v.colouring].amount
	if amount == nil {
		return f.Series(c.Class)
	}
	if v.colouring == boundUsedColouring && c.Estimate.Error > c.Estimate.Bound {
		return f.Ink
	}
	return look.Ramp(amount(c.Quality) / v.most)
}

func (v *worldView) drawLegend(f *surface.Frame, side *paint.Rect, w *insight.World) {
	side.CutTop(3)
	line := func() *paint.Rect { return new(side.CutTop(15).Inset(8, 0)) }
	if c := colourings[v.colouring]; c.amount == nil {
		v.drawClassKeys(f, line, w)
	} else {
		f.Word(line(), c.unit, paint.Small, f.Muted)
		ramp := side.CutTop(8).Inset(8, 0)
		for x := 0.0; x < ramp.W; x += 2 {
			f.Fill(paint.Rect{X: ramp.X + x, Y: ramp.Y, W: 2, H: ramp.H}, look.Ramp(x/ramp.W))
		}
		ends := *line()
		f.Label(ends, "0", paint.Style{Font: paint.Small, Color: f.Muted})
		f.Label(ends, figure.Plain(v.most), paint.Style{Font: paint.Small, Color: f.Muted, Align: paint.Right})
	}
	if v.colouring == boundUsedColouring {
		f.Swatch(line(), "past its bound", f.Ink)
	}
	if v.live() {
		f.Key(line(), "the client's copy", func(at paint.Point) { f.Disc(at, 3, f.Ink) })
		f.Key(line(), "the truth, where it differs", func(at paint.Point) { f.Ring(at, 3, 1, f.Ink) })
		f.Key(line(), "on the server only", func(at paint.Point) { f.Disc(at, 1.8, f.Faint) })
		pair := line()
		f.Key(pair, "arriving", func(at paint.Point) { drawArriving(f, at, 3, f.Ink) })
		f.Key(pair, "leaving", func(at paint.Point) { f.Cross(at, 4, f.Ink) })
		if slices.ContainsFunc(w.Cast, func(c *model.Class) bool { return c.Relevance.Linger > 0 }) {
			f.Key(line(), "ruled out, but lingers", func(at paint.Point) { drawLingering(f, at, 4.5, f.Ink) })
		}
		if slices.ContainsFunc(w.Panes, hasView) {
			f.Key(line(), "its view: drag it", func(at paint.Point) { f.Ring(at, 4.5, 2, f.Accent) })
		}
	}
	for _, reach := range reaches(w)[:min(len(reaches(w)), 4)] {
		text := reachOwner(w, reach).Name + " within " + figure.Plain(reach)
		f.Key(line(), text, func(at paint.Point) { f.Ring(at, 5, 1, reachColor(f, w, reach)) })
	}
	if w.Unplaced > 0 {
		r := f.Word(line(), figure.Grouped(w.Unplaced)+" without a position", paint.Small, f.Accent)
		f.OnTap(r, "The Relevance view lists every object", func() { v.showTab(insight.RelevanceView) })
	}
	side.CutTop(3)
}

// drawClassKeys names the classes on the map, on a few lines at most.
func (v *worldView) drawClassKeys(f *surface.Frame, line func() *paint.Rect, w *insight.World) {
	room, lines := &paint.Rect{}, 0
	for _, class := range w.Cast {
		if room.W < f.Width(class.Name, paint.Small)+14 {
			lines++
			if lines > 4 {
				return
			}
			room = line()
		}
		f.OnTap(f.Swatch(room, class.Name, f.Series(insight.Series(class.Index))), "", func() { v.selectMember(class.Name, "") })
	}
}

func (v *worldView) drawClients(f *surface.Frame, side paint.Rect) {
	f.Fill(side.CutTop(1), f.Rule)
	d := v.now.Detail
	columns := []chart.Column{
		{Title: "Client", Words: true},
		{Title: "kbit/s", Tip: "In the last second. The bar is the share of its budget.", Width: 70},
	}
	v.clients.Draw(f, side, columns, len(d.Clients), func(i int) chart.Row {
		c := d.Clients[i]
		rate := chart.Cell{Text: c.Presence, Color: f.Muted}
		if c.Present {
			rate = chart.Cell{Text: figure.Number(float64(c.Rate) / 1000), Lead: func(cell *paint.Rect) {
				drawUsage(f, cell.CutLeft(26).Inset(0, 7), c)
			}}
		}
		return chart.Row{
			Cells: []chart.Cell{{Text: c.Name}, rate}, Selected: i == d.Chosen, Tap: func() { v.selectClient(c.Name) },
			Tip: fmt.Sprintf("%s: %s", c.Name, usageText(c)),
		}
	})
}
