package server

import (
	"github.com/repwright/repwright/engine/internal/relevance"
	"github.com/repwright/repwright/engine/internal/world"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/inspect/trace"
)

// Trace observes a connection; nil stops.
func (s *Server) Trace(c *Conn, hooks *trace.Hooks) {
	c.Port.Hooks = hooks
	s.detail = trace.Off
	for _, other := range s.conns {
		s.detail = max(s.detail, other.Port.Detail())
	}
}

// State appends an object's fields as they were last quantized.
func (s *Server) State(o *world.Object, dst []value.Value) []value.Value {
	state, start := o.Class.Default, len(dst)
	if o.Quantized() {
		state = o.History.Current()
	}
	for i, f := range o.Class.Model.Fields {
		dst = append(dst, f.Type.Default)
		if f.Derive == nil {
			dst[start+i] = o.Class.Dequantize(s.World.Context, i, state)
		}
	}
	o.Class.Derive(s.World.Context, dst[start:])
	return dst
}

// Explain runs the rules for one object and client as they ran on the last tick, and changes nothing.
func (s *Server) Explain(c *Conn, o *world.Object) trace.Explanation {
	tick := s.World.Tick - 1
	verdict := s.tracker.Decide(o, c.relevance, tick)
	pair := s.World.NewPair()
	env := pair.Set(o, c.Viewer)
	env.Fields = s.State(o, nil)
	o.CopyExpressed(env.Fields)
	e := explanation(verdict, o, pair, env)
	c.Feed.Explain(o, tick, &e)
	return e
}

// explanation returns what the rules say of a pair, whose expressions see env.
func explanation(verdict relevance.Verdict, o *world.Object, pair *world.Pair, env *model.Env) trace.Explanation {
	due := o.Class.Conditions.OfPair(env, o.Due)
	e := trace.Explanation{
		Relevant: verdict.Relevant, Step: verdict.Step, Until: verdict.Until, Role: due.Role(),
		Distance: pair.Distance(), Env: env, Due: make([]bool, len(env.Fields)),
	}
	if verdict.Followed != nil {
		e.Followed = verdict.Followed.ID
	}
	if o.Owner != nil {
		e.Owner = o.Owner.ID
	}
	for i := range e.Due {
		e.Due[i] = o.Class.Conditions.Covers(due, i)
	}
	return e
}

func (s *Server) reportWrites(objects []*world.Object) {
	if s.OnWrite == nil {
		return
	}
	for _, o := range objects {
		s.OnWrite(o.ID)
	}
}

// Due reports whether changes to one field of an object go to a client.
func (s *Server) Due(c *Conn, o *world.Object, field int) bool {
	watcher := o.Watcher(c.Viewer)
	return watcher != nil && o.Class.Conditions.Covers(watcher.Due, field)
}
