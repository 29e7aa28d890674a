package lookup

import (
	"cmp"
	"slices"

	"github.com/repwright/repwright/internal/codec/state"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/inspect/insight"
	"github.com/repwright/repwright/internal/inspect/trace"
	"github.com/repwright/repwright/internal/unit"
	"github.com/repwright/repwright/preview/internal/quality"
	"github.com/repwright/repwright/preview/internal/store"
	"github.com/repwright/repwright/preview/internal/tracer"
)

// estimatesOf completes what the server knew of a client's estimates with their bounds.
func estimatesOf(s *store.Standing, o *store.Object, eyes []trace.Eye) []trace.Estimate {
	estimates := make([]trace.Estimate, len(s.Estimates))
	for i, e := range s.Estimates {
		field := o.Class.Fields[e.Field]
		bound := field.Accuracy.Bound(quality.ApparentDistance(eyes, o.Class, o.State))
		estimates[i] = trace.Estimate{Field: field, Truth: o.Game[e.Field], Error: float64(e.Error), Bound: bound, Exact: e.Exact}
	}
	return estimates
}

// gauge sets a client's estimates against the truth of the tick that they are for, which is the newest that the client
// has heard of. That is the error which `accuracy` bounds: it leaves out the link's delay.
type gauge struct {
	world   *store.World
	clients *store.Clients
	eyes    []trace.Eye
}

func newGauge(run *tracer.Run, world *store.World) *gauge {
	return &gauge{world: world, clients: run.Clients()}
}

// aim moves to the tick that a client has heard of.
func (g *gauge) aim(c *store.Client, first unit.Tick) {
	heard := max(c.Heard, first)
	g.world.At(heard)
	g.eyes = g.clients.One(heard, c.Index).Viewpoint.Eyes
}

// measure returns the zero Estimate if the server lacked the object on that tick.
func (g *gauge) measure(id unit.ObjectID, held []value.Value, f *model.Field) insight.Estimate {
	o := g.world.Object(id)
	if o == nil {
		return insight.Estimate{}
	}
	return insight.Estimate{
		Error: state.Distance(f.Type, o.Game[f.Index], held[f.Index]),
		Bound: f.Accuracy.Bound(quality.ApparentDistance(g.eyes, o.Class, o.State)),
	}
}

// estimatedPosition returns a class's position if that has `accuracy`, or nil.
func estimatedPosition(c *model.Class) *model.Field {
	if len(c.Position) == 1 && c.Position[0].Accuracy != nil {
		return c.Position[0]
	}
	return nil
}

// addEstimates gives the copies on a map the error and the bound of their positions.
func (m moment) addEstimates(copies []insight.Copy) {
	if !m.client.Present() || !slices.ContainsFunc(m.design.Classes, func(c *model.Class) bool { return estimatedPosition(c) != nil }) {
		return
	}
	if m.gauge == nil {
		m.gauge = newGauge(m.run, m.run.World())
	}
	m.gauge.aim(m.client, m.run.First())
	for id, held := range m.copies().All {
		i, found := slices.BinarySearchFunc(copies, id, func(c insight.Copy, id unit.ObjectID) int { return cmp.Compare(c.ID, id) })
		position := estimatedPosition(m.design.Classes[held.Class])
		if found && position != nil {
			copies[i].Estimate = m.gauge.measure(id, held.Fields, position)
		}
	}
}
