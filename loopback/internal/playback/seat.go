package playback

import (
	"cmp"
	"maps"
	"slices"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/inspect/stage"
	"github.com/repwright/repwright/internal/unit"
	"github.com/repwright/repwright/loopback/internal/scene"
)

// warmingBudget lets a client have its whole world in one tick.
const warmingBudget unit.BitRate = 1e12

// Arrival is how a client comes to its place.
type Arrival uint8

// The arrivals.
const (
	Joining   Arrival = iota // it says hello, as the captured client did at this tick
	Warming                  // it stands in for a client that was there already
	Listening                // it only decodes what an exact replay sends
)

// seat is what a Player knows of a captured client's place. What the user has set there outlasts the capture's.
type seat struct {
	line                         *line
	ownBudget, ownViews, ownLink bool
}

// seat gives a line its place, if it has one and that is free.
func (p *Player) seat(l *line, arrival Arrival) {
	stay := p.roster.stays[l.id]
	if l.place != nil || stay == nil || stay.place == nil {
		return
	}
	place := stay.place
	earlier := p.seats[place].line
	if earlier != nil {
		if !earlier.left {
			return
		}
		p.unseat(earlier)
	}
	place.Conn, place.Demo, place.Values = l.conn, l.demo, l.values
	l.end = p.Hooks.Join(place, arrival, cmp.Or(p.config.Wire, stay.wire))
	if l.end == nil {
		return
	}
	l.place, l.warming, p.seats[place].line = place, arrival == Warming, l
	if !p.exact {
		p.applyLimits(l)
		p.applyViews(l)
	}
	p.describe(l)
}

func (p *Player) unseat(l *line) {
	if l.place != nil {
		p.seats[l.place].line = nil
	}
	l.place, l.end = nil, nil
}

// seatAll seats the clients that are there already when a simulation begins.
func (p *Player) seatAll() {
	for _, id := range slices.Sorted(maps.Keys(p.lines)) {
		l := p.lines[id]
		if l.joined && !l.left {
			p.seat(l, Warming)
		}
	}
}

// Warm ends a client's warming.
func (p *Player) Warm(place *scene.Place) {
	l := p.seats[place].line
	if l != nil {
		l.warming = false
		p.applyLimits(l)
	}
}

func (p *Player) applyLimits(l *line) {
	p.describe(l)
	budget, rate := l.budget, l.rate
	if l.place != nil {
		budget = l.place.Budget
	}
	if l.warming {
		budget, rate = warmingBudget, 0
	}
	l.conn.SetBudget(budget)
	l.conn.SetRate(rate)
}

func (p *Player) applyViews(l *line) {
	p.describe(l)
	if l.place != nil && p.seats[l.place].ownViews {
		p.applyOwnViews(l.place)
		return
	}
	views := make([]engine.View, 0, len(l.views))
	for _, view := range l.views {
		if view.Object == 0 {
			views = append(views, engine.ViewAt(vec3(view.Position), vec3(view.Direction)).Zoomed(view.Zoom))
		} else if o := p.objects.byID[view.Object]; o != nil {
			views = append(views, engine.ViewFrom(o.Engine).Zoomed(view.Zoom))
		}
	}
	l.conn.SetViews(views...)
}

// describe shows a line's settings on its place.
func (p *Player) describe(l *line) {
	if l.place == nil {
		return
	}
	s := p.seats[l.place]
	l.place.Rate = l.rate
	if !s.ownBudget {
		l.place.Budget = l.budget
	}
	if s.ownViews {
		return
	}
	l.place.Views = nil
	for _, view := range l.views {
		if view.Object == 0 {
			at, along := view.Position, view.Direction
			l.place.Views = append(l.place.Views, stage.View{Point: value.Vec{at[0], at[1], at[2]}, Direction: value.Vec{along[0], along[1], along[2]}})
		} else if o := p.objects.byID[view.Object]; o != nil {
			l.place.Views = append(l.place.Views, stage.View{Object: o.Name})
		}
	}
}

func (p *Player) applyOwnViews(place *scene.Place) {
	var views []engine.View
	for _, view := range place.Views {
		if view.Object == "" {
			views = append(views, engine.ViewAt(vec3([3]float64(view.Point[:3])), vec3([3]float64(view.Direction[:3]))))
		} else if o, _ := p.Find(view.Object); o != nil {
			views = append(views, engine.ViewFrom(o.Engine))
		}
	}
	place.Conn.SetViews(views...)
}

// Seat gives a connection to a place that the user added.
func (p *Player) Seat(place *scene.Place, conn *engine.Conn) {
	p.World.Seat(place, conn)
	p.applyOwnViews(place)
}

// SetViews replaces a client's views for the rest of the run.
func (p *Player) SetViews(place *scene.Place, views []stage.View) {
	place.Views = slices.Clone(views)
	s := p.seats[place]
	if s != nil {
		s.ownViews = true
	}
	if place.Present() {
		p.applyOwnViews(place)
	}
}

// SetBudget replaces a client's budget for the rest of the run.
func (p *Player) SetBudget(place *scene.Place, budget unit.BitRate) {
	s := p.seats[place]
	if s == nil {
		p.World.SetBudget(place, budget)
		return
	}
	place.Budget, s.ownBudget = budget, true
	if s.line != nil {
		p.applyLimits(s.line)
	}
}

// KeepLink makes a place's Link replace the captured one for the rest of the run.
func (p *Player) KeepLink(place *scene.Place) {
	s := p.seats[place]
	if s != nil {
		s.ownLink = true
	}
}
