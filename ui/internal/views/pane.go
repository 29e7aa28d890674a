package views

import (
	"fmt"
	"math"
	"slices"

	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/inspect/insight"
	"github.com/repwright/repwright/internal/text/figure"
	"github.com/repwright/repwright/ui/internal/look"
	"github.com/repwright/repwright/ui/internal/paint"
	"github.com/repwright/repwright/ui/internal/surface"
)

// drawPane draws the map as one client has it.
func (v *worldView) drawPane(f *surface.Frame, l lens, w *insight.World, pane insight.Pane) {
	f.Mark(l.pane, surface.Region{
		Drag:   func(_, by paint.Point) { v.camera.pan(l, by) },
		Scroll: func(at, by paint.Point) { v.camera.zoom(l, at, by.Y) },
		TipAt:  func(at paint.Point) string { return dotTip(w, pane, pick(l, w, pane, at)) },
		Tap: func(at paint.Point) {
			v.selectClient(pane.Client)
			v.selectObject(pick(l, w, pane, at).Name)
		},
	})
	drawGround(f, l, w, len(w.Panes) == 1)
	for _, eye := range pane.Eyes {
		drawReach(f, l, w, eye)
	}
	// Dots shrink as they crowd, until they are single pixels.
	spacing := l.scale * math.Sqrt((w.Area.X2-w.Area.X1)*(w.Area.Y2-w.Area.Y1)/float64(len(w.Dots)+1))
	radius := min(max(spacing/5, 1.3), 4.5)
	v.drawTruth(f, l, w, radius*0.6)
	if len(pane.Copies) < 100 {
		radius = max(radius, 2)
	}
	for _, c := range pane.Copies {
		drawCopy(f, l, c, radius, v.colorOf(f, c))
		bound := c.Estimate.Bound * l.scale
		if bound > radius+2 && l.pane.Contains(l.screen(c.Shown)) { // only once the map is zoomed far in
			f.Ring(l.screen(c.Shown), bound, 1, paint.Fade(f.Ink, 0.4))
		}
	}
	v.drawNames(f, l, w, pane, radius)
	for _, eye := range pane.Eyes {
		v.drawEye(f, l, pane.Client, eye)
	}
}

func drawGrid(f *surface.Frame, l lens, numbered bool) {
	r := l.pane
	low, high := l.ground(paint.Point{X: r.X, Y: r.Bottom()}), l.ground(paint.Point{X: r.Right(), Y: r.Y})
	style := paint.Style{Font: paint.Small, Color: f.Faint}
	for _, x := range figure.Marks(low.X, high.X, r.W/56) {
		at := l.screen(insight.Point{X: x}).X
		f.Fill(paint.Rect{X: at, Y: r.Y, W: 1, H: r.H}, f.Grid)
		if numbered && at > r.X+30 && at+6+f.Width(figure.Short(x), paint.Small) < r.Right() {
			f.Text(paint.Rect{X: at + 3, Y: r.Bottom() - 17, W: 54, H: 14}, figure.Short(x), style)
		}
	}
	for _, y := range figure.Marks(low.Y, high.Y, r.H/56) {
		at := l.screen(insight.Point{Y: y}).Y
		f.Fill(paint.Rect{X: r.X, Y: at, W: r.W, H: 1}, f.Grid)
		if numbered && at > r.Y+34 && at < r.Bottom()-3 {
			f.Text(paint.Rect{X: r.X + 3, Y: at - 14, W: 54, H: 14}, figure.Short(y), style)
		}
	}
}

func drawGround(f *surface.Frame, l lens, w *insight.World, numbered bool) {
	drawGrid(f, l, numbered)
	from, to := l.screen(insight.Point{X: w.Area.X1, Y: w.Area.Y2}), l.screen(insight.Point{X: w.Area.X2, Y: w.Area.Y1})
	f.Outline(paint.Rect{X: from.X, Y: from.Y, W: to.X - from.X, H: to.Y - from.Y}, 1, f.Rule)
	for _, wall := range w.Walls {
		f.Line(l.screen(insight.Point{X: wall.X1, Y: wall.Y1}), l.screen(insight.Point{X: wall.X2, Y: wall.Y2}), 2.5, f.Muted)
	}
}

// drawReach draws how far a view reaches: its sight or each `within`, and the cone of each view prioritizer.
func drawReach(f *surface.Frame, l lens, w *insight.World, eye insight.Eye) {
	at := l.screen(eye.At)
	if eye.Sight > 0 {
		f.Ring(at, eye.Sight*l.scale, 1, paint.Fade(f.Accent, 0.3))
		return
	}
	for _, reach := range reaches(w) {
		f.Ring(at, reach*l.scale, 1, paint.Fade(reachColor(f, w, reach), 0.8))
	}
	for _, p := range w.Design.Prioritizers {
		if p.Kind == model.View && eye.Faces {
			f.Wedge(at, min(p.Outer*l.scale, 1e4), eye.Heading, p.Angle, paint.Fade(f.Accent, 0.1))
		}
	}
}

// drawTruth draws the server's objects small, in a pale shade of their class's colour. They are grey where colours
// stand for amounts.
func (v *worldView) drawTruth(f *surface.Frame, l lens, w *insight.World, radius float64) {
	shades := make([]paint.Color, len(w.Design.Classes))
	for i := range shades {
		shades[i] = f.Faint
		if colourings[v.colouring].amount == nil {
			shades[i] = look.Mix(look.Mix(f.Paper, f.Faint, 0.7), f.Series(insight.Series(i)), 0.4)
		}
	}
	for i := range w.Dots {
		at, col := l.screen(w.Dots[i].At), shades[w.Dots[i].Class]
		switch {
		case !l.pane.Contains(at):
		case radius < 1.2:
			f.Speck(at, col)
		default:
			f.Disc(at, radius, col)
		}
	}
}

// reachOwner returns the first class whose `within` is a distance.
func reachOwner(w *insight.World, reach float64) *model.Class {
	return w.Cast[slices.IndexFunc(w.Cast, func(c *model.Class) bool { return c.Relevance.Within == reach })]
}

func reachColor(f *surface.Frame, w *insight.World, reach float64) paint.Color {
	return f.Series(insight.Series(reachOwner(w, reach).Index))
}

func drawCopy(f *surface.Frame, l lens, c insight.Copy, radius float64, col paint.Color) {
	truth, shown := l.screen(c.At), l.screen(c.Shown)
	switch {
	case !c.Held:
		drawArriving(f, truth, radius, col)
	case !c.Relevant:
		f.Cross(shown, radius+1, col)
	default:
		if truth.Distance(shown) > radius+1 {
			f.Line(shown, truth, 1, paint.Fade(col, 0.6))
			f.Disc(truth, radius, f.Paper)
			f.Ring(truth, radius-0.5, 1, col)
		}
		if c.Lingers {
			drawLingering(f, shown, radius, col)
		} else {
			f.Disc(shown, radius, col)
		}
	}
}

func drawLingering(f *surface.Frame, at paint.Point, radius float64, col paint.Color) {
	f.Disc(at, radius, paint.Fade(col, 0.3))
	f.Disc(at, radius*0.45, col)
}

func drawArriving(f *surface.Frame, at paint.Point, radius float64, col paint.Color) {
	f.Outline(paint.Around(at, radius+0.5), 1, col)
}

// drawNames rings and names the selected object, and names all when they are few.
func (v *worldView) drawNames(f *surface.Frame, l lens, w *insight.World, pane insight.Pane, radius float64) {
	few := len(w.Dots) <= 16 && len(w.Panes) == 1
	var taken []paint.Rect
	for i := range w.Dots {
		dot := &w.Dots[i]
		selected := dot.Name == v.focus.Object
		if selected || few {
			at, style := l.screen(dot.At), paint.Style{Font: paint.Small, Color: f.Muted}
			tag := paint.Rect{X: at.X + radius + 6, Y: at.Y - 8, W: f.Width(dot.Name, paint.Small) + 6, H: 16}
			if !selected && slices.ContainsFunc(taken, func(r paint.Rect) bool { return r.Intersect(tag).W*r.Intersect(tag).H > 0 }) {
				continue
			}
			taken = append(taken, tag)
			if selected {
				style.Color = f.Ink
				f.Ring(at, radius+4, 1.5, f.Ink)
				f.Rounded(tag, 3, paint.Fade(f.Paper, 0.85))
				for _, eye := range pane.Eyes {
					if eye.Index >= 0 {
						f.Line(l.screen(eye.At), at, 1, paint.Fade(f.Ink, 0.35))
					}
				}
			}
			f.Label(tag.Inset(3, 0), dot.Name, style)
		}
	}
}

func (v *worldView) drawEye(f *surface.Frame, l lens, client string, eye insight.Eye) {
	if eye.Index < 0 {
		return
	}
	at := l.screen(eye.At)
	if eye.Faces {
		f.Line(at.Toward(eye.Heading, 7), at.Toward(eye.Heading, 14), 2, f.Accent)
	}
	f.Ring(at, 7, 4, f.Paper)
	f.Ring(at, 7, 2, f.Accent)
	f.Mark(paint.Around(at, 10), surface.Region{
		Tip: client + "'s view. Drag it, and watch what the client has.",
		Drag: func(to, _ paint.Point) {
			if v.camera.mode == following {
				v.camera.hold(l)
			}
			v.controls.Change(insight.Change{Kind: insight.MoveView, Client: client, View: eye.Index, Point: l.ground(to)})
		},
	})
}

func (v *worldView) drawCaption(f *surface.Frame, r paint.Rect, w *insight.World, pane insight.Pane) {
	held := 0
	for _, c := range pane.Copies {
		if c.Held {
			held++
		}
	}
	text := fmt.Sprintf("%s has %s of %s", pane.Client, figure.Grouped(held), figure.Grouped(len(w.Dots)))
	if !v.live() {
		text = figure.Count(held, "object")
	}
	drawTag(f, r, text)
	if len(w.Panes) > 1 && pane.Client == v.client().Name {
		f.Outline(r, 1.5, f.Accent)
	} else if len(w.Panes) > 1 {
		f.Outline(r.Inset(-0.5, -0.5), 1.5, f.Rule)
	}
}

// drawTag puts a title in a pane's corner.
func drawTag(f *surface.Frame, pane paint.Rect, text string) {
	tag := paint.Rect{X: pane.X + 3, Y: pane.Y + 3, W: min(f.Width(text, paint.Small)+10, pane.W-6), H: 17}
	f.Rounded(tag, 3, paint.Fade(f.Strip, 0.9))
	f.Label(tag, text, paint.Style{Font: paint.Small, Color: f.Ink, Align: paint.Center})
}

// pick returns the object near a point, or a Dot with no name. A client's copies win over the truth.
func pick(l lens, w *insight.World, pane insight.Pane, at paint.Point) (found insight.Dot) {
	nearest := 9.0
	for _, c := range pane.Copies {
		if d := l.screen(c.Shown).Distance(at); c.Held && d < nearest {
			found, nearest = c.Dot, d
		}
	}
	for _, dot := range w.Dots {
		if d := l.screen(dot.At).Distance(at) + 1; d < nearest {
			found, nearest = dot, d
		}
	}
	return found
}

func dotTip(w *insight.World, pane insight.Pane, dot insight.Dot) string {
	if dot.Name == "" {
		return ""
	}
	tip := fmt.Sprintf("%s (%s) at %s, %s\n", dot.Name, insight.SeriesName(w.Design, dot.Class),
		figure.Number(dot.At.X), figure.Number(dot.At.Y))
	i := slices.IndexFunc(pane.Copies, func(c insight.Copy) bool { return c.Name == dot.Name && c.Held })
	if i >= 0 {
		return tip + qualityText(pane.Copies[i].Quality)
	}
	return tip + pane.Client + " lacks it. Click to learn why."
}

func qualityText(q insight.Quality) string {
	text := "Up to date"
	if q.Stale > 0 {
		text = figure.Duration(q.Stale) + " behind"
	}
	if q.Drift > 0 {
		text += ", shown " + figure.Number(q.Drift) + " from the truth"
	}
	if q.Estimate.Bound > 0 {
		text += fmt.Sprintf("\nLeaving out the delay, it is off by %s, and `accuracy` allows %s", figure.Number(q.Estimate.Error), figure.Number(q.Estimate.Bound))
	}
	if q.Priority > 0 {
		text += fmt.Sprintf("\nScore %s, %d bit/s", figure.Number(q.Priority), q.Rate)
	}
	return text
}
