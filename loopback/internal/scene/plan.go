// Package scene acts out a scenario on a server: it spawns, moves and changes objects, runs events, and keeps
// a place for each client. It knows nothing of links or of real time, so one world serves both simulated runs
// and a hosted server.
package scene

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/repwright/repwright/internal/design/keys"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/inspect/stage"
	"github.com/repwright/repwright/internal/text/suggest"
	"github.com/repwright/repwright/internal/unit"
	"github.com/repwright/repwright/loopback/internal/script"
	"github.com/repwright/repwright/schema"
)

const (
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

	scripts  map[*model.ObjectGroup]*script.Script
	warnings []stage.Note
}

// Prepare makes a plan. Its error is schema.Problems.
func Prepare(d *model.Design, s *model.Scenario) (*Plan, error) {
	traces := script.Load(d, s)
	p := &Plan{Design: d, Scenario: s, Rate: unit.TickRate(d.TickRate), scripts: traces.Scripts}
	var problems schema.Problems
	report := func(at model.Pos, message string) {
		problems = append(problems,
			schema.Problem{File: d.File, Line: at.Line, Column: at.Column, Severity: schema.SeverityError, Message: message})
	}
	for _, fault := range traces.Errors {
		report(fault.Pos, fault.Message)
	}
	for _, who := range mentions(s) {
		trace := p.scripts[who.Objects]
		if trace == nil || who.TraceID == "" {
			continue
		}
		_, found := trace.Members[who.TraceID]
		if !found {
			report(who.Pos, fmt.Sprintf("trace %s has no id %q%s", who.Objects.Trace.File, who.TraceID, suggest.Hint(who.TraceID, trace.IDs)))
		}
	}
	for _, e := range s.Events {
		if e.Every > 0 && p.Rate.Time(1)/e.Every > maxRepeats {
			report(e.Pos, fmt.Sprintf("every: %v would run this event more than %d times a tick", e.Every, maxRepeats))
		}
	}
	p.Ticks = p.duration()
	p.checkCopies(report)
	p.checkHistory(report)
	if problems != nil {
		return nil, problems
	}

	for _, g := range s.Objects {
		trace := p.scripts[g]
		if trace != nil && p.Rate.First(g.Spawn)+trace.Lives[0][0].First >= p.Ticks {
			traces.Warn(g, "its first row plays at %v, when the scenario is over; with `start: first_row` it plays at once",
				g.Spawn+p.Rate.Time(trace.Lives[0][0].First))
		}
	}
	p.warnings = traces.Warnings
	return p, nil
}

func (p *Plan) duration() (ticks unit.Tick) {
	if p.Scenario.Duration > 0 {
		return p.Rate.First(p.Scenario.Duration)
	}
	for g, trace := range p.scripts {
		ticks = max(ticks, p.Rate.First(g.Spawn)+trace.Length)
	}
	return cmp.Or(ticks, p.Rate.First(keys.DefaultDuration))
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
