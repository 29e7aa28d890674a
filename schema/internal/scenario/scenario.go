// Package scenario reads a design's scenarios, once its declarations are known.
package scenario

import (
	"time"

	"github.com/repwright/repwright/internal/design/keys"
	"github.com/repwright/repwright/internal/design/keys/limit"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/text/yamldoc"
	"github.com/repwright/repwright/internal/unit"
	"github.com/repwright/repwright/schema/internal/literal"
	"github.com/repwright/repwright/schema/internal/read"
)

// loader reads one scenario.
type loader struct {
	*read.Reader
	design   *model.Design
	values   *literal.Parser
	scenario *model.Scenario
	groups   map[string]model.Who
	partial  bool // some group could not be entered, so an unknown name may be its
}

// Read adds the scenarios under n to d.
func Read(r *read.Reader, d *model.Design, n *read.Node) {
	values := &literal.Parser{Reader: r, Design: d}
	for _, pair := range r.Pairs(n, "scenarios", limit.Declarations) {
		l := &loader{Reader: r, design: d, values: values, groups: map[string]model.Who{}}
		values.Object = l.target
		l.read(pair)
		d.Scenarios = append(d.Scenarios, l.scenario)
	}
}

func (l *loader) read(pair yamldoc.Pair) {
	l.Label(pair.Key, "a scenario")
	s := l.Settings(pair.Value, keys.Scenario)
	l.scenario = &model.Scenario{
		Decl:     s.Decl(pair.Key),
		Seed:     read.Get(s, "seed", read.Int64),
		Duration: s.Duration("duration"),
		Area:     l.area(s.Value("area")),
		Capture:  l.capture(s),
	}
	if l.scenario.Capture != nil && s.Value("area") == nil {
		l.scenario.Area = model.Segment{} // the player widens it to hold the capture's objects
	}
	transport, _ := s.Choice("transport")
	l.scenario.Transport = model.Transport(transport)
	for _, wall := range l.List(s.Raw("walls"), "walls", limit.Walls) {
		v, ok := read.Tuple(l.Reader, wall, "a wall", "[x1, y1, x2, y2]", read.Coordinate, 4)
		if ok {
			l.scenario.Walls = append(l.scenario.Walls, model.Segment{X1: v[0], Y1: v[1], X2: v[2], Y2: v[3]})
		}
	}

	// Groups name each other, so all are entered before any is read.
	clients, objects := l.enterClients(s.Raw("clients")), l.enterObjects(s.Raw("objects"))
	l.refuseAmbiguousNames()
	for i, group := range l.scenario.Clients {
		l.readClient(group, clients[i])
	}
	for i, group := range l.scenario.Objects {
		l.readObject(group, objects[i])
	}
	l.refuseOwnerCycles()

	for _, n := range l.List(s.Raw("events"), "events", limit.Events) {
		l.scenario.Events = append(l.scenario.Events, l.event(n))
	}
	for _, n := range l.OneOrMore(s.Raw("expect"), "expect", limit.Events) {
		l.expectation(n)
	}
	l.refuseOversizedWorld()
	l.warnTooLate()
}

func (l *loader) area(n *read.Node) model.Segment {
	v := []float64{keys.DefaultSide, keys.DefaultSide}
	if n != nil {
		given, ok := read.Tuple(l.Reader, n, "area", "[width, height] or [x1, y1, x2, y2]", read.Coordinate, 2, 4)
		if ok {
			v = given
		}
	}
	if len(v) == 4 {
		return model.Segment{X1: min(v[0], v[2]), Y1: min(v[1], v[3]), X2: max(v[0], v[2]), Y2: max(v[1], v[3])}
	}
	if v[0] < 0 || v[1] < 0 {
		l.Errorf(n, "area: a width or a height cannot be negative")
	}
	return model.Segment{X1: -v[0] / 2, Y1: -v[1] / 2, X2: v[0] / 2, Y2: v[1] / 2}
}

// point reads [x, y] or [x, y, z]. It returns nil if n is nil or wrong.
func (l *loader) point(n *read.Node, what string) *value.Vec {
	if n == nil {
		return nil
	}
	axes, ok := read.Tuple(l.Reader, n, what, "[x, y] or [x, y, z]", read.Coordinate, 2, 3)
	if !ok {
		return nil
	}
	var p value.Vec
	copy(p[:], axes)
	return &p
}

// warnTooLate notes what is set for a time when the scenario no longer acts.
func (l *loader) warnTooLate() {
	end := l.scenario.Duration
	if end == 0 {
		end = keys.DefaultDuration
		for _, group := range l.scenario.Objects {
			if group.Trace != nil {
				return // only the trace knows
			}
		}
	}
	rate := unit.TickRate(l.design.TickRate)
	late := func(at model.Pos, when time.Duration, what string) {
		if when >= end {
			l.WarnAt(at, "%s at %v, but the scenario ends at %v", what, when, end)
		} else if rate.First(when) >= rate.First(end) {
			l.WarnAt(at, "%s at %v, but the scenario's last tick comes before that", what, when)
		}
	}
	for _, group := range l.scenario.Clients {
		late(group.Pos, group.Join, group.Name+" would join")
	}
	for _, group := range l.scenario.Objects {
		late(group.Pos, group.Spawn, group.Name+" would spawn")
	}
	for _, event := range l.scenario.Events {
		late(event.Pos, event.At, "this event would run")
	}
}
