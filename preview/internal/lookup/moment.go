package lookup

import (
	"errors"
	"slices"

	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/inspect/stage"
	"github.com/repwright/repwright/internal/inspect/trace"
	"github.com/repwright/repwright/internal/unit"
	"github.com/repwright/repwright/preview/internal/store"
	"github.com/repwright/repwright/preview/internal/tracer"
	"github.com/repwright/repwright/preview/internal/why"
)

// moment is one client's side of one tick. It implements why.Source.
type moment struct {
	*Reader
	tick   unit.Tick
	all    []store.Client
	client *store.Client
}

func (m moment) objects() *store.World { return m.world.At(m.tick) }

func (m moment) standings() *store.Table[store.Standing] {
	return m.side(m.client.Index).standings.At(m.tick)
}

func (m moment) copies() *store.Table[store.Copy] { return m.side(m.client.Index).copies.At(m.tick) }

func (m moment) Design() *model.Design        { return m.design }
func (m moment) Tick() unit.Tick              { return m.tick }
func (m moment) Name(id unit.ObjectID) string { return m.run.Lives.Name(id) }

func (m moment) Client() *stage.Client {
	c := m.client
	made := &stage.Client{
		Index: c.Index, Name: c.Name, Presence: c.Presence, Err: errors.New(c.Failure), Budget: c.Budget, Rate: c.Rate, Link: c.Link,
	}
	for p := range m.run.Packets(c.Index, m.tick-recentTicks(m.design), m.tick+1) {
		if p.Lost && !p.Up {
			made.Losses = append(made.Losses, p.Tick)
		}
	}
	return made
}

func (m moment) Object(id unit.ObjectID) *stage.Object {
	life := m.run.Lives.Of(id)
	if life == nil {
		return nil
	}
	o := &stage.Object{Name: life.Name, ID: id, Class: life.Class, Spawned: life.Spawned}
	living := m.objects().Object(id)
	if living == nil {
		o.Gone, o.Ended, o.TornOff = true, life.Ended, life.TornOff
	} else {
		o.Values = living.Game
	}
	return o
}

func (m moment) Owner(id unit.ObjectID) string {
	o := m.objects().Object(id)
	if o == nil || o.Owner == 0 || !m.all[o.Owner-1].Present() {
		return ""
	}
	return m.all[o.Owner-1].Name
}

func (m moment) State(id unit.ObjectID) []value.Value {
	o := m.objects().Object(id)
	if o == nil {
		return nil
	}
	return o.State
}

func (m moment) Held(o *stage.Object) why.Held {
	c := m.copies().Of(o.ID)
	if c == nil {
		return why.Held{}
	}
	return why.Held{Has: true, Fields: c.Fields, Tick: c.Updated, Stale: c.Stale(m.tick), Error: c.Error}
}

func (m moment) Explain(id unit.ObjectID) trace.Explanation {
	e := judge(m.run, m.tick, m.client, m.objects(), m.standings(), id)
	if e.Delivery != trace.Waiting {
		return e
	}
	for _, queue := range m.run.Queues(m.client.Index, m.tick, m.tick+1) {
		e.Position = slices.IndexFunc(queue, func(q trace.Queued) bool { return q.Object == id }) + 1
	}
	return e
}

// standingOf returns an object's standing. One that returns before its removal is acknowledged has two, and the
// newer counts.
func standingOf(standings *store.Table[store.Standing], object unit.ObjectID) store.Standing {
	found := store.Standing{Progress: trace.NoProgress}
	for id, s := range standings.All {
		if id == object && !found.Relevant {
			found = *s
		}
	}
	return found
}

// judge runs the server's rules on a stored tick, to which world and standings have been moved.
func judge(run *tracer.Run, tick unit.Tick, c *store.Client, world *store.World, standings *store.Table[store.Standing], id unit.ObjectID) trace.Explanation {
	s := trace.Situation{Tick: tick, Viewpoint: c.Viewpoint, LineOfSight: run.LineOfSight}
	for o := world.Object(id); o != nil && !hasSubject(s.Subjects, o.ID); o = world.Object(o.Follows) {
		s.Subjects = append(s.Subjects, trace.Subject{
			ID: o.ID, Class: o.Class, State: o.State, Game: o.Game, Owned: o.Owner == c.Index+1, Follows: o.Follows,
			Until: standingOf(standings, o.ID).Until,
		})
	}
	if len(s.Subjects) == 0 {
		return trace.Explanation{Step: trace.StepGone, Progress: trace.NoProgress}
	}
	standing := standingOf(standings, id)
	guessed, inSight := s.LineOfSight == nil, true
	if guessed {
		s.LineOfSight = func(_, _ value.Vec) bool { return inSight }
	}
	e := run.Judge(s)
	// A capture has no walls. The game's answer was the one that leads to what the server did.
	if guessed && (e.Relevant != standing.Relevant || standing.Until > 0 && e.Step != trace.StepLinger) {
		inSight = false
		e = run.Judge(s)
	}
	e.Progress, e.Estimates = standing.Progress, estimatesOf(&standing, world.Object(id), c.Viewpoint.Eyes)
	return e
}

func hasSubject(subjects []trace.Subject, id unit.ObjectID) bool {
	return slices.ContainsFunc(subjects, func(s trace.Subject) bool { return s.ID == id })
}
