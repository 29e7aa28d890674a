package lookup

import (
	"cmp"
	"math"
	"slices"

	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/inspect/insight"
	"github.com/repwright/repwright/internal/inspect/stage"
	"github.com/repwright/repwright/internal/inspect/trace"
	"github.com/repwright/repwright/internal/unit"
	"github.com/repwright/repwright/preview/internal/store"
)

// maxPanes is how many clients the world shows side by side. With more, it shows the page that has the chosen one.
const maxPanes = 8

func ground(v value.Vec) insight.Point { return insight.Point{X: v[0], Y: v[1]} }

func dotOf(o *store.Object) insight.Dot {
	return insight.Dot{Name: o.Name, At: ground(stage.Get(o.Game, o.Class.Position).Vec()), Class: insight.Series(o.Class.Index)}
}

// World returns where everything is on a tick.
func (r *Reader) World(tick unit.Tick, f insight.Focus) *insight.World {
	scenario, objects := &r.run.Scenario, r.world.At(tick)
	w := &insight.World{Design: r.design, Tick: tick, Area: scenario.Area, Walls: scenario.Walls, Dots: make([]insight.Dot, 0, objects.Count())}
	for o := range objects.Objects {
		if len(o.Class.Position) > 0 {
			w.Dots = append(w.Dots, dotOf(o))
		} else {
			w.Unplaced++
		}
	}
	w.Cast = slices.DeleteFunc(slices.Clone(r.design.Classes), func(c *model.Class) bool {
		return len(c.Position) == 0 || !r.run.Lives.HasClass(c)
	})
	clients := r.clients.At(tick)
	for _, c := range withPanes(clients, f) {
		m := moment{Reader: r, tick: tick, all: clients, client: &c}
		if r.run.Judge == nil {
			m.addRecordedPane(w)
		} else {
			w.Panes = append(w.Panes, insight.Pane{Client: c.Name, Eyes: eyes(c.Viewpoint), Copies: m.mapCopies()})
		}
	}
	traced := slices.ContainsFunc(scenario.Objects, func(g *model.ObjectGroup) bool { return g.Trace != nil })
	if traced || r.run.Playback != nil || r.run.Judge == nil {
		w.Area = r.extent.cover(w)
	}
	return w
}

func withPanes(clients []store.Client, f insight.Focus) []store.Client {
	c := chosen(clients, f)
	switch {
	case c == nil:
		return nil
	case f.SideBySide:
		page := clients[c.Index/maxPanes*maxPanes:]
		return page[:min(len(page), maxPanes)]
	default:
		return clients[c.Index : c.Index+1]
	}
}

// mapCopies returns the objects with a position that the client has or is due.
func (m moment) mapCopies() []insight.Copy {
	served, byID := m.served(), map[unit.ObjectID]*insight.Copy{}
	entry := func(id unit.ObjectID) *insight.Copy {
		o := m.world.Object(id)
		if byID[id] == nil && o != nil && len(o.Class.Position) > 0 {
			byID[id] = &insight.Copy{Dot: dotOf(o), ID: id, Quality: served[id]}
		}
		return cmp.Or(byID[id], &insight.Copy{})
	}
	for id, s := range m.standings().All {
		if s.Relevant {
			c := entry(id)
			c.Relevant, c.Lingers = true, s.Until > 0
		}
	}
	for id, held := range m.copies().All {
		c := entry(id)
		c.Held, c.Shown, c.Quality = true, insight.Point{X: held.X, Y: held.Y}, m.qualityOf(held, served[id])
	}
	copies := make([]insight.Copy, 0, len(byID))
	for _, c := range byID {
		copies = append(copies, *c)
	}
	slices.SortFunc(copies, func(a, b insight.Copy) int { return cmp.Compare(a.ID, b.ID) })
	m.addEstimates(copies)
	return copies
}

// addRecordedPane takes the client's copies for the truth, since a recording has no other.
func (m moment) addRecordedPane(w *insight.World) {
	pane := insight.Pane{Client: m.client.Name}
	for id, held := range m.copies().All {
		if len(m.design.Classes[held.Class].Position) == 0 {
			w.Unplaced++
			continue
		}
		dot := insight.Dot{Name: m.Name(id), At: insight.Point{X: held.X, Y: held.Y}, Class: insight.Series(held.Class)}
		w.Dots = append(w.Dots, dot)
		pane.Copies = append(pane.Copies, insight.Copy{Dot: dot, ID: id, Shown: dot.At, Held: true, Relevant: true})
	}
	w.Panes = append(w.Panes, pane)
}

// eyes puts the owned objects with `sight` first, and the client's own views after them.
func eyes(p trace.Viewpoint) (eyes []insight.Eye) {
	for _, e := range p.Eyes {
		eye := insight.Eye{
			Index: e.Camera, At: ground(e.Position),
			Heading: math.Atan2(e.Direction[1], e.Direction[0]) * 180 / math.Pi, Faces: e.Direction != value.Vec{},
		}
		if e.Camera < 0 {
			eye.Sight = e.Sight
		}
		eyes = append(eyes, eye)
	}
	slices.SortStableFunc(eyes, func(a, b insight.Eye) int { return cmp.Compare(a.Index, b.Index) })
	return eyes
}
