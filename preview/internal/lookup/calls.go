package lookup

import (
	"slices"
	"time"

	"github.com/repwright/repwright/internal/design/jsonvalue"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/inspect/insight"
	"github.com/repwright/repwright/internal/inspect/stage"
	"github.com/repwright/repwright/internal/unit"
	"github.com/repwright/repwright/preview/internal/store"
	"github.com/repwright/repwright/preview/internal/tracer"
)

// maxDepths is the most steps in the chart of the reliable queues.
const maxDepths = 600

// CallQuery chooses the calls of a log.
type CallQuery struct {
	Client                int // or Everyone
	List                  insight.CallList
	DroppedOnly           bool
	Object, Class, Member string // each may be "" for any
	Near                  unit.Tick
}

// Calls gathers the calls that ended in a stretch of a run.
type Calls struct {
	scan
	Query CallQuery

	calls       nearest[store.Call]
	shots       nearest[stage.Rewind]
	corrections nearest[store.Correction]
	counts      insight.CallLog
	width       unit.Tick // of a depth
	depths      []insight.QueueDepth
}

// NewCalls starts at a tick.
func NewCalls(run *tracer.Run, from unit.Tick, q CallQuery) *Calls {
	return &Calls{scan: newScan(run, from), Query: q, width: 1}
}

// Advance reads up to a tick or until the deadline, and reports whether it reached the tick.
func (c *Calls) Advance(to unit.Tick, deadline time.Time) bool {
	return c.advance(to, clientsOf(c.run, c.Query.Client), deadline, c.read)
}

func (c *Calls) read(client int, from, to unit.Tick) {
	q := &c.Query
	for tick, t := range c.run.Calls(client, from, to) {
		depth := c.depthAt(tick)
		depth.Down, depth.Up = max(depth.Down, t.Down), max(depth.Up, t.Up)
		c.counts.AllShots += len(t.Rewinds)
		c.counts.AllCorrections += len(t.Corrections)
		for _, call := range t.Ended {
			if call.Fate.Dropped() {
				c.counts.Dropped++
			}
			named := q.Member == "" || call.Call.Name == q.Member && call.Class.Is(c.run.Design.Class(q.Class))
			routine := call.Call.Input != nil && call.Fate == insight.Ran && q.Member == "" && q.Object == ""
			if named && !routine && c.passes(insight.OfCalls, call.Object, call.Fate.Dropped()) {
				c.calls.add(q.Near, timed[store.Call]{call.Made, client, call})
			}
		}
		for _, r := range t.Rewinds {
			if c.passes(insight.OfShots, r.Object, r.Used > r.Claimed) {
				c.shots.add(q.Near, timed[stage.Rewind]{tick, client, r})
			}
		}
		for _, wrong := range t.Corrections {
			if c.passes(insight.OfCorrections, wrong.Object, true) {
				c.corrections.add(q.Near, timed[store.Correction]{wrong.Tick, client, wrong})
			}
		}
	}
}

func (c *Calls) passes(list insight.CallList, object unit.ObjectID, failed bool) bool {
	q := &c.Query
	return q.List == list && (failed || !q.DroppedOnly) && (q.Object == "" || c.run.Lives.Name(object) == q.Object)
}

func (c *Calls) depthAt(tick unit.Tick) *insight.QueueDepth {
	for (tick-c.from)/c.width >= maxDepths {
		joined := make([]insight.QueueDepth, (len(c.depths)+1)/2)
		for i, d := range c.depths {
			joined[i/2].Down, joined[i/2].Up = max(joined[i/2].Down, d.Down), max(joined[i/2].Up, d.Up)
		}
		c.depths, c.width = joined, 2*c.width
	}
	index := int((tick - c.from) / c.width)
	for len(c.depths) <= index {
		c.depths = append(c.depths, insight.QueueDepth{})
	}
	return &c.depths[index]
}

// Log returns what has been gathered.
func (c *Calls) Log() *insight.CallLog {
	log := new(c.counts)
	log.Range, log.Depths = insight.Range{From: c.from, To: c.next}, slices.Clone(c.depths)
	log.Listed = log.Range
	for i := range log.Depths {
		start := c.from + unit.Tick(i)*c.width
		log.Depths[i].Range = insight.Range{From: start, To: start + c.width}
	}
	for _, kept := range c.calls.list(c.Query.Near, log) {
		log.Calls = append(log.Calls, c.call(kept.client, &kept.row))
	}
	for _, kept := range c.shots.list(c.Query.Near, log) {
		r, rate := &kept.row, float64(c.run.Design.TickRate)
		log.Shots = append(log.Shots, insight.Shot{
			Target: c.target(kept.client, r.Object, kept.tick),
			Saw:    (float64(kept.tick) - float64(r.Claimed)) / rate, Rewound: (float64(kept.tick) - float64(r.Used)) / rate,
			Seen: (*insight.Place)(r.Seen), Judged: (*insight.Place)(r.Judged), Present: (*insight.Place)(r.Present),
		})
	}
	for _, kept := range c.corrections.list(c.Query.Near, log) {
		target := c.target(kept.client, kept.row.Object, kept.tick)
		log.Corrections = append(log.Corrections, insight.Correction{Target: target, Field: kept.row.Field, Distance: kept.row.Distance})
	}
	return log
}

func (c *Calls) target(client int, object unit.ObjectID, tick unit.Tick) insight.Target {
	t := insight.Target{Series: insight.Overhead}
	t.Object, t.Client, t.Tick = c.run.Lives.Name(object), c.run.Book.Sheets[client].Client(), tick
	life := c.run.Lives.Of(object)
	if life != nil {
		t.Class, t.Series = life.Class.Name, insight.Series(life.Class.Index)
	}
	return t
}

func (c *Calls) call(client int, stored *store.Call) insight.Call {
	names, declared := namesOf(c.run), stored.Call
	call := insight.Call{
		Client: c.run.Book.Sheets[client].Client(), Object: names.Object(stored.Object),
		Class: stored.Class.Name, Name: declared.Name, Series: insight.Series(stored.Class.Index),
		Up: declared.To == model.ToServer, Reliable: declared.Reliable, CallCourse: stored.CallCourse,
	}
	for i, arg := range stored.Args {
		field := declared.Args.Fields[i]
		call.Args = append(call.Args, insight.Argument{Name: field.Name, Value: jsonvalue.Brief(field.Type, arg, names)})
	}
	return call
}
