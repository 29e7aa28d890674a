// Package scene acts out a scenario on a server: it spawns, moves and changes objects, runs events, and keeps
// a place for each client. It knows nothing of links or of real time, so one world serves both simulated runs
// and a hosted server.
package scene

import (
	"fmt"
	"slices"
	"time"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/text/suggest"
	"github.com/repwright/repwright/internal/unit"
	"github.com/repwright/repwright/schema"
)

const (
	// DefaultDuration is that of a scenario with neither `duration` nor a trace.
	DefaultDuration = 10 * time.Second
	// SettleLimit is the longest that a run goes on after its duration.
	SettleLimit = 30 * time.Second
	// maxRepeats is how often one event may run in one tick.
	maxRepeats = 10_000
)

// Plan is a scenario with its traces read and checked. It never changes, so it can be played many times.
type Plan struct {
	Design   *model.Design
	Scenario *model.Scenario
	Rate     unit.TickRate
	Ticks    unit.Tick // the duration

	scripts map[*model.ObjectGroup]*script
}

// Prepare makes a plan. Its error is schema.Problems.
func Prepare(d *model.Design, s *model.Scenario) (*Plan, error) {
	p := &Plan{Design: d, Scenario: s, Rate: unit.TickRate(d.TickRate), scripts: map[*model.ObjectGroup]*script{}}
	var problems schema.Problems
	report := func(at model.Pos, message string) {
		problems = append(problems,
			schema.Problem{File: d.File, Line: at.Line, Column: at.Column, Severity: schema.SeverityError, Message: message})
	}
	for _, g := range s.Objects {
		if g.Trace == nil {
			continue
		}
		script, err := loadScript(d, g.Trace, p.Rate)
		if err != nil {
			report(g.Trace.Pos, fmt.Sprintf("trace %s: %v", g.Trace.File, err))
			continue
		}
		p.scripts[g] = script
		p.Ticks = max(p.Ticks, p.Rate.First(g.Spawn)+script.length)
	}
	for _, who := range mentions(s) {
		if script := p.scripts[who.Objects]; script != nil && who.TraceID != "" {
			if _, found := script.members[who.TraceID]; !found {
				report(who.Pos, fmt.Sprintf("trace %s has no id %q%s",
					who.Objects.Trace.File, who.TraceID, suggest.Hint(who.TraceID, script.ids)))
			}
		}
	}
	for _, e := range s.Events {
		if e.Every > 0 && p.Rate.Time(1)/e.Every > maxRepeats {
			report(e.Pos, fmt.Sprintf("every: %v would run this event more than %d times a tick", e.Every, maxRepeats))
		}
	}
	if problems != nil {
		return nil, problems
	}

	if s.Duration > 0 {
		p.Ticks = p.Rate.First(s.Duration)
	} else if p.Ticks == 0 {
		p.Ticks = p.Rate.First(DefaultDuration)
	}
	return p, nil
}

// mentions lists every place where a scenario names a client or an object.
func mentions(s *model.Scenario) []*model.Who {
	var list []*model.Who
	var inLiteral func(*model.Literal)
	inLiteral = func(l *model.Literal) {
		list = append(list, l.Object)
		for _, item := range l.Items {
			inLiteral(item)
		}
	}
	add := func(views []model.ViewSpec, assignments ...[]model.Assignment) {
		for _, view := range views {
			list = append(list, view.Object)
		}
		for _, a := range slices.Concat(assignments...) {
			inLiteral(a.Value)
		}
	}
	for _, g := range s.Clients {
		add(g.Views, g.Set)
	}
	for _, g := range s.Objects {
		list = append(list, g.Owner)
		add(nil, g.Set, g.Drive)
	}
	for _, e := range s.Events {
		list = append(list, e.Object, e.Owner)
		add(e.Views, e.Set, e.Args)
	}
	return slices.DeleteFunc(list, func(who *model.Who) bool { return who == nil })
}

// LineOfSight returns the server's callback for the scenario's walls, or nil when there are none. Walls are
// infinitely high, and a line that only touches one is blocked.
func (p *Plan) LineOfSight() func(from, to engine.Vec3) bool {
	walls := p.Scenario.Walls
	if len(walls) == 0 {
		return nil
	}
	return func(from, to engine.Vec3) bool {
		sight := model.Segment{X1: from.X, Y1: from.Y, X2: to.X, Y2: to.Y}
		for _, wall := range walls {
			if straddles(sight, wall) && straddles(wall, sight) {
				return false
			}
		}
		return true
	}
}

// straddles reports whether a crosses or touches the line through b without lying along it.
func straddles(a, b model.Segment) bool {
	side := func(x, y float64) float64 {
		return float64((b.X2-b.X1)*(y-b.Y1)) - float64((b.Y2-b.Y1)*(x-b.X1))
	}
	start, end := side(a.X1, a.Y1), side(a.X2, a.Y2)
	return start != end && min(start, end) <= 0 && max(start, end) >= 0
}
