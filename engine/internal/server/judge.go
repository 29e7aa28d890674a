package server

import (
	"github.com/repwright/repwright/engine/internal/proximity"
	"github.com/repwright/repwright/engine/internal/relevance"
	"github.com/repwright/repwright/engine/internal/world"
	"github.com/repwright/repwright/internal/inspect/trace"
	"github.com/repwright/repwright/internal/unit"
)

// NewJudge returns the server's rules without its state, so that a tool can ask about a tick that it has stored.
func (s *Server) NewJudge() trace.Judge {
	w := world.New(s.World.Layout)
	tracker := relevance.NewTracker(w)
	return func(situation trace.Situation) trace.Explanation {
		w.LineOfSight = func(_ unit.ConnID, _ unit.ObjectID, from, to proximity.Point) bool {
			return situation.LineOfSight(from.Vec(), to.Vec())
		}
		viewer, objects := w.Suppose(situation)
		client := relevance.NewClient(viewer, nil)
		for i, subject := range situation.Subjects {
			if subject.Until > 0 {
				client.SupposeLingering(objects[i], subject.Until)
			}
		}
		o := objects[0]
		verdict := tracker.Decide(o, client, situation.Tick)
		pair := w.NewPair()
		return explanation(verdict, o, pair, pair.Set(o, viewer))
	}
}

// Progress yields how far each object that a client has or is due has got, as of the last tick.
func (s *Server) Progress(c *Conn, yield func(trace.Standing) bool) {
	c.Feed.Standings(s.World.Tick-1, func(o *world.Object, standing trace.Standing) bool {
		standing.Until = c.relevance.LingersUntil(o)
		return yield(standing)
	})
}
