package scene

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/inspect/stage"
	"github.com/repwright/repwright/internal/unit"
)

// Place is a client of the scenario: its settings, which events change whether or not it is there, and its
// connection while it is.
type Place struct {
	stage.Client
	Pos         model.Pos
	Join, Leave time.Duration // Leave is 0 for never

	member     int // in its group, from 0
	owned      []*slot
	overrides  map[*slot]override
	held       []heldCall
	viewsStale bool // it is in World.staleViews
}

// viewing is an entry of a slot's viewers.
type viewing struct {
	place *Place
	from  *slot
}

// override is a `show` or a `hide`. It lasts as long as the object that it was given for.
type override struct {
	object *stage.Object
	shown  bool
}

func (w *World) addPlaces(g *model.ClientGroup) {
	set := w.setters(g.Set, "client", g.Name)
	for i := range g.Count {
		p := w.AddPlace(stage.Client{
			Name: memberName(g.Name, g.Numbered, i), Group: g.Name,
			Demo: g.Demo, Budget: g.Budget, Rate: g.Rate, Link: g.Link, Views: w.viewsFor(g.Views, i),
		})
		p.Pos, p.Join, p.Leave, p.member = g.Pos, g.Join, g.Leave, i
		w.seats[g] = append(w.seats[g], p)
		w.initialize(p.subject(), set, func() { w.applyValues(p) })
	}
}

// AddPlace adds a place with the given settings. Values may be nil, for the defaults.
func (w *World) AddPlace(settings stage.Client) *Place {
	p := &Place{Client: settings, overrides: map[*slot]override{}}
	p.Index, p.Values = len(w.Places), defaults(w.Design.Client)
	copy(p.Values, settings.Values)
	w.Places = append(w.Places, p)
	w.SetViews(p, settings.Views)
	return p
}

func (p *Place) subject() subject { return subject{index: p.member, values: p.Values} }

// Seat gives a place to a connection, with all that the scenario has said of that client so far.
func (w *World) Seat(p *Place, conn *engine.Conn) {
	p.Conn, p.Presence, p.Err = conn, stage.Joining, nil
	conn.SetDemo(p.Demo)
	conn.SetBudget(p.Budget)
	conn.SetRate(p.Rate)
	w.applyValues(p)
	w.applyViews(p)
	for _, s := range p.owned {
		w.applyOwner(s, s.group.Pos)
	}
	byID := func(a, b override) int { return cmp.Compare(a.object.ID, b.object.ID) }
	for _, o := range slices.SortedFunc(maps.Values(p.overrides), byID) {
		w.applyOverride(p, o)
	}
}

// SetBudget changes a client's budget.
func (w *World) SetBudget(p *Place, budget unit.BitRate) {
	p.Budget = budget
	if p.Present() {
		p.Conn.SetBudget(budget)
	}
}

// SetViews replaces a client's views.
func (w *World) SetViews(p *Place, views []stage.View) {
	p.Views = slices.Clone(views)
	for _, view := range views {
		s := w.names[view.Object]
		if s != nil && !w.viewing[viewing{p, s}] {
			w.viewing[viewing{p, s}] = true
			s.viewers = append(s.viewers, p)
		}
	}
	w.applyViews(p)
}

func (w *World) viewsFor(specs []model.ViewSpec, member int) []stage.View {
	var views []stage.View
	for _, spec := range specs {
		if spec.Object == nil {
			views = append(views, stage.View{Point: spec.Point})
		} else if s := partner(w.slotsOf(spec.Object), member); s != nil {
			views = append(views, stage.View{Object: s.name})
		}
	}
	return views
}

func (w *World) applyViews(p *Place) {
	if !p.Present() {
		return
	}
	var views []engine.View
	for _, view := range p.Views {
		if view.Object == "" {
			at, along := view.Point, engine.Vec3{X: view.Direction[0], Y: view.Direction[1], Z: view.Direction[2]}
			if along == (engine.Vec3{}) {
				along.X = 1
			}
			views = append(views, engine.ViewAt(engine.Vec3{X: at[0], Y: at[1], Z: at[2]}, along))
		} else if s := w.names[view.Object]; s.alive() {
			views = append(views, engine.ViewFrom(s.object.Engine))
		}
	}
	w.timed(func() { p.Conn.SetViews(views...) })
}

func (w *World) applyValues(p *Place) {
	if !p.Present() {
		return
	}
	w.timed(func() {
		for _, field := range w.Design.Client {
			w.Side.SetClientValue(p.Conn.ID(), field, p.Values[field.Index])
		}
	})
}

// resetOverride leaves it to the relevance rules whether a client gets an object.
func (w *World) resetOverride(s *slot, p *Place) {
	delete(p.overrides, s)
	if s.alive() && p.Present() {
		w.timed(func() { s.object.Engine.ResetVisibility(p.Conn) })
	}
}

func (w *World) setOverride(s *slot, p *Place, shown bool) {
	if s.alive() {
		p.overrides[s] = override{s.object, shown}
		w.applyOverride(p, p.overrides[s])
	}
}

func (w *World) applyOverride(p *Place, o override) {
	switch {
	case o.object.Gone || !p.Present():
	case o.shown:
		w.timed(func() { o.object.Engine.Show(p.Conn) })
	default:
		w.timed(func() { o.object.Engine.Hide(p.Conn) })
	}
}
