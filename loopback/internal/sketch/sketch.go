// Package sketch chooses the scenario to run, and makes one up for a design that has none: three clients on
// links from good to poor, and a few objects of every class that move, change and make each of their calls.
package sketch

import (
	"math"
	"slices"
	"strings"
	"time"

	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/inspect/stage"
	"github.com/repwright/repwright/internal/text/suggest"
	"github.com/repwright/repwright/internal/unit"
)

const (
	// Name is the name of a made-up scenario.
	Name = "default"

	// A class has between these many objects: at least one for each client and one that nobody owns, and
	// never so many that the number in a name takes two digits, which could clash with another class's.
	fewest, most = 4, 8
	crowd        = 200 // the objects in all, beyond which each class has the fewest
)

// Choose returns a copy of the scenario of that name, or of the first for an empty name. A seed replaces the
// scenario's own.
func Choose(d *model.Design, name string, seed *int64) (*model.Scenario, error) {
	scenarios := d.Scenarios
	if len(scenarios) == 0 {
		scenarios = []*model.Scenario{makeUp(d)}
	}
	var names []string
	for _, s := range scenarios {
		if s.Name == name || name == "" {
			chosen := *s
			if seed != nil {
				chosen.Seed = *seed
			}
			return &chosen, nil
		}
		names = append(names, s.Name)
	}
	return nil, stage.Mistake("no scenario is named %q (the design has %s)%s",
		name, strings.Join(names, ", "), suggest.Hint(name, names))
}

func makeUp(d *model.Design) *model.Scenario {
	s := &model.Scenario{Decl: model.Decl{Name: Name}, Seed: 1, Area: area(d)}
	addClients(s, d)
	count, taken := min(max(crowd/max(len(d.Classes), 1), fewest), most), map[string]bool{}
	for _, class := range d.Classes {
		taken[class.Name] = true
	}
	for _, class := range d.Classes {
		name := strings.ToLower(class.Name)
		if taken[name] {
			name = class.Name
		}
		taken[name] = true
		if class.Role != model.RoleNone {
			s.Objects = append(s.Objects, objects(d, class, name, count, s.Area))
		}
	}
	for _, g := range s.Objects {
		addOwners(s, g)
		addReferences(s, g)
		addCalls(s, g, unit.TickRate(d.TickRate).Time(1))
	}
	addViews(s)
	return s
}

// area is wide enough for objects to leave each other's range, and within every position's own range.
func area(d *model.Design) model.Segment {
	half := 0.0
	lo, hi := [2]float64{math.Inf(-1), math.Inf(-1)}, [2]float64{math.Inf(1), math.Inf(1)}
	for _, class := range d.Classes {
		if len(class.Position) == 0 {
			continue
		}
		half = max(half, class.Relevance.Within, class.Sight)
		ranges := class.Position[len(class.Position)-1].Type.Ranges
		for axis, r := range ranges[:min(len(ranges), 2)] {
			if r.Lo < hi[axis] && r.Hi > lo[axis] {
				lo[axis], hi[axis] = max(lo[axis], r.Lo), min(hi[axis], r.Hi)
			}
		}
	}
	if half == 0 {
		half = 50
	}
	for axis := range lo {
		from := max(lo[axis], min(-half, hi[axis]-2*half))
		lo[axis], hi[axis] = from, min(hi[axis], from+2*half)
	}
	return model.Segment{X1: lo[0], Y1: lo[1], X2: hi[0], Y2: hi[1]}
}

func addClients(s *model.Scenario, d *model.Design) {
	const ms = time.Millisecond
	links := []model.Link{
		{Latency: 20 * ms},
		{Latency: 50 * ms, Jitter: 10 * ms, Loss: 0.01},
		{Latency: 100 * ms, Jitter: 20 * ms, Loss: 0.05},
	}
	for i, name := range []string{"alice", "bob", "carol"} {
		g := &model.ClientGroup{Decl: model.Decl{Name: name}, Count: 1, Budget: 1_000_000, Link: links[i]}
		for _, field := range d.Client {
			g.Set = append(g.Set, assignment(model.Path{field}, model.Literal{Value: inTurn(field.Type, int64(i))}))
		}
		s.Clients = append(s.Clients, g)
	}
}

func objects(d *model.Design, class *model.Class, name string, count int, area model.Segment) *model.ObjectGroup {
	g := &model.ObjectGroup{Decl: model.Decl{Name: name}, Class: class, Count: count, Numbered: true}
	var steered []*model.Field
	if len(class.Position) > 0 {
		g.Move = &model.Move{Kind: model.Wander, Speed: min(area.X2-area.X1, area.Y2-area.Y1) / 20, Turn: 90}
		steered = append(steered, class.Position[0])
		if len(class.Facing) > 0 {
			steered = append(steered, class.Facing[0])
		}
	}
	for _, field := range class.Fields {
		if field.Derive != nil || slices.Contains(steered, field) {
			continue
		}
		t := field.Type
		if t.Kind == model.EnumKind {
			g.Set = append(g.Set, computed(field, func(env *model.Env) value.Value { return inTurn(t, env.Index-1) }))
		}
		if field.Sent() && field.Type.Kind != model.Ref {
			g.Drive = append(g.Drive, computed(field, nowAndThen(d, field)))
		}
	}
	return g
}

func member(g *model.ObjectGroup, n int) *model.Who { return &model.Who{Objects: g, Member: n} }

func addOwners(s *model.Scenario, g *model.ObjectGroup) {
	for i, client := range s.Clients {
		s.Events = append(s.Events, &model.Event{Object: member(g, i+1), Owner: &model.Who{Clients: client}})
	}
}

// addReferences points each ref field of the group's last object at the first object that fits.
func addReferences(s *model.Scenario, g *model.ObjectGroup) {
	for _, field := range g.Class.Fields {
		if field.Type.Kind != model.Ref || field.Derive != nil {
			continue
		}
		i := slices.IndexFunc(s.Objects, func(to *model.ObjectGroup) bool { return to.Class.Is(field.Type.Base) })
		if i >= 0 {
			set := assignment(model.Path{field}, model.Literal{Object: member(s.Objects[i], 1)})
			s.Events = append(s.Events,
				&model.Event{At: 2 * time.Second, Object: member(g, g.Count), Set: []model.Assignment{set}})
		}
	}
}

// addCalls makes each call about once a second on each owned object, and an input on every tick.
func addCalls(s *model.Scenario, g *model.ObjectGroup, tickTime time.Duration) {
	for _, call := range g.Class.Calls {
		var args []model.Assignment
		for _, arg := range call.Args.Fields {
			args = append(args, computed(arg, func(env *model.Env) value.Value {
				return invent(arg.Type, env.Random)
			}))
		}
		for i, client := range s.Clients {
			e := &model.Event{
				At: time.Second + time.Duration(i)*time.Second/3, Every: time.Second,
				Object: member(g, i+1), Call: call, Args: args,
			}
			if call.To == model.ToServer {
				e.From = &model.Who{Clients: client}
			}
			if call.Input != nil {
				e.Every = tickTime
			}
			s.Events = append(s.Events, e)
		}
	}
}

// addViews has each client view from its own object of the class most like a player.
func addViews(s *model.Scenario) {
	var best *model.ObjectGroup
	for _, g := range s.Objects {
		if g.Move != nil && (best == nil || g.Class.Role == model.RoleAutonomous && best.Class.Role != g.Class.Role) {
			best = g
		}
	}
	for i, client := range s.Clients {
		if best != nil {
			client.Views = []model.ViewSpec{{Object: member(best, i+1)}}
		}
	}
}

func assignment(path model.Path, l model.Literal) model.Assignment {
	return model.Assignment{Path: path, Value: &l}
}

func computed(field *model.Field, eval func(*model.Env) value.Value) model.Assignment {
	return assignment(model.Path{field}, model.Literal{Expr: &model.Expr{Type: field.Type, Eval: eval}})
}
