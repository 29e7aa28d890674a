package session

import (
	"math"
	"slices"

	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/inspect/insight"
	"github.com/repwright/repwright/internal/inspect/stage"
	"github.com/repwright/repwright/internal/inspect/trace"
	"github.com/repwright/repwright/internal/unit"
	"github.com/repwright/repwright/preview/internal/measure"
)

func ground(v value.Vec) insight.Point { return insight.Point{X: v[0], Y: v[1]} }

func dotOf(o *stage.Object) (insight.Dot, bool) {
	at, placed := o.Position()
	return insight.Dot{Name: o.Name, At: ground(at), Class: insight.Series(o.Class.Index)}, placed
}

func (p *player) world(f insight.Focus) *insight.World {
	scenario := p.stage.Scenario()
	w := &insight.World{
		Design: p.design, Tick: p.next() - 1, Area: scenario.Area, Walls: scenario.Walls,
		Dots: make([]insight.Dot, 0, p.dots+p.dots/16),
	}
	for o := range p.stage.Objects() {
		if dot, placed := dotOf(o); placed {
			w.Dots = append(w.Dots, dot)
		} else {
			w.Unplaced++
		}
	}
	p.dots = len(w.Dots)
	w.Cast = cast(p.design, func(c *model.Class) bool {
		return slices.ContainsFunc(scenario.Objects, func(g *model.ObjectGroup) bool { return g.Class == c })
	})
	if slices.ContainsFunc(scenario.Objects, func(g *model.ObjectGroup) bool { return g.Trace != nil }) {
		w.Area = p.extent.cover(w)
	}
	for _, c := range p.shown(f) {
		pane := insight.Pane{Client: c.Name}
		if c.Present() {
			pane.Eyes, pane.Copies = p.eyes(c), p.copies(c)
		}
		w.Panes = append(w.Panes, pane)
	}
	return w
}

func cast(d *model.Design, appears func(*model.Class) bool) []*model.Class {
	return slices.DeleteFunc(slices.Clone(d.Classes), func(c *model.Class) bool { return len(c.Position) == 0 || !appears(c) })
}

// copies returns the objects with a position that a client has or is due.
func (p *player) copies(c *stage.Client) []insight.Copy {
	now, w := p.next()-1, p.watcherOf(c)
	relevant := p.server.Relevant(c.Conn.ID(), nil)
	slices.Sort(relevant)
	ids := c.Side.Objects(slices.Clone(relevant))
	slices.Sort(ids)
	ids = slices.Compact(ids)
	served := w.served(now + 1 - unit.Tick(p.design.TickRate))
	copies := make([]insight.Copy, 0, len(ids))
	for _, id := range ids {
		if o := p.stage.Object(id); o != nil && len(o.Class.Position) > 0 {
			held := p.copyOf(c, o, served[id])
			_, held.Relevant = slices.BinarySearch(relevant, id)
			held.Lingers = o.Class.Relevance.Linger > 0 && held.Relevant && p.server.Explain(c.Conn.ID(), id).Step == trace.StepLinger
			copies = append(copies, held)
		}
	}
	return copies
}

func (p *player) copyOf(c *stage.Client, o *stage.Object, served insight.Quality) insight.Copy {
	lag := &p.watcherOf(c).lag
	held := insight.Copy{Quality: served}
	held.Dot, _ = dotOf(o)
	held.Stale = insight.Seconds(p.design, lag.Stale(o, p.next()-1))
	if shown, ok := lag.Shown(c.Side, o); ok {
		held.Held, held.Shown, held.Drift = true, ground(shown), measure.Drift(o, shown)
	}
	return held
}

// standpoint is where a view is now.
type standpoint struct {
	position, direction value.Vec // the direction is zero when it faces nowhere
	sight               float64
}

func (t *take) standpoint(v stage.View) (standpoint, bool) {
	if v.Object == "" {
		if v.Direction == (value.Vec{}) {
			v.Direction[0] = 1
		}
		return standpoint{position: v.Point, direction: v.Direction}, true
	}
	if o, _ := t.stage.Find(v.Object); o != nil && !o.Gone {
		return standpointOf(o)
	}
	return standpoint{}, false
}

func standpointOf(o *stage.Object) (s standpoint, placed bool) {
	s.position, placed = o.Position()
	if path := o.Class.Facing; len(path) > 0 {
		s.direction[1], s.direction[0] = math.Sincos(stage.Heading(path[len(path)-1].Type.Kind, stage.Get(o.Values, path)))
	}
	s.sight = o.Class.Sight
	return s, placed
}

func (s standpoint) eye(index int) insight.Eye {
	return insight.Eye{
		Index: index, At: ground(s.position), Sight: s.sight,
		Heading: math.Atan2(s.direction[1], s.direction[0]) * 180 / math.Pi, Faces: s.direction != value.Vec{},
	}
}

func (p *player) eyes(c *stage.Client) (eyes []insight.Eye) {
	if slices.ContainsFunc(p.design.Classes, func(class *model.Class) bool { return class.Sight > 0 }) {
		for o := range p.stage.Objects() {
			if o.Class.Sight > 0 && p.server.Explain(c.Conn.ID(), o.ID).Owner == c.Conn.ID() {
				if at, placed := standpointOf(o); placed {
					eyes = append(eyes, at.eye(-1))
				}
			}
		}
	}
	for i, view := range c.Views {
		if at, placed := p.standpoint(view); placed {
			at.sight = 0
			eyes = append(eyes, at.eye(i))
		}
	}
	return eyes
}

// extent is the ground that a recorded match takes up, where no scenario lays out an area.
type extent struct {
	area  model.Segment
	begun bool
}

// cover grows the extent to hold a world's objects. It starts from the range of their position, unless that is far
// larger than what they cover.
func (e *extent) cover(w *insight.World) model.Segment {
	for _, dot := range w.Dots {
		x, y := dot.At.X, dot.At.Y
		if math.IsNaN(x+y) || math.IsInf(x+y, 0) {
			continue
		}
		if !e.begun {
			e.area, e.begun = firstArea(w, dot), true
		}
		e.area = model.Segment{X1: min(e.area.X1, x), Y1: min(e.area.Y1, y), X2: max(e.area.X2, x), Y2: max(e.area.Y2, y)}
	}
	if !e.begun {
		return w.Area
	}
	return e.area
}

func firstArea(w *insight.World, first insight.Dot) model.Segment {
	const tooLarge = 3
	spread := 0.0
	for _, dot := range w.Dots {
		spread = max(spread, math.Abs(dot.At.X-first.At.X), math.Abs(dot.At.Y-first.At.Y))
	}
	path := w.Design.Classes[first.Class].Position
	if r := path[len(path)-1].Type.Ranges; len(r) >= 2 && (spread == 0 || r[0].Hi-r[0].Lo < tooLarge*spread) {
		return model.Segment{X1: r[0].Lo, Y1: r[1].Lo, X2: r[0].Hi, Y2: r[1].Hi}
	}
	return model.Segment{X1: first.At.X, Y1: first.At.Y, X2: first.At.X, Y2: first.At.Y}
}
