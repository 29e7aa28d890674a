package lookup

import (
	"cmp"
	"slices"
	"time"

	"github.com/repwright/repwright/internal/design/jsonvalue"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/inspect/insight"
	"github.com/repwright/repwright/internal/unit"
	"github.com/repwright/repwright/preview/internal/store"
	"github.com/repwright/repwright/preview/internal/tracer"
)

// The most calls that a log lists, and the most steps in its chart of the queues.
const (
	maxCalls  = 2000
	maxDepths = 600
)

// CallQuery chooses the calls of a log.
type CallQuery struct {
	Client                int // or Everyone
	DroppedOnly           bool
	Object, Class, Member string // each may be "" for any
	Near                  unit.Tick
}

// Calls gathers the calls that ended in a stretch of a run.
type Calls struct {
	scan
	Query CallQuery

	kept           []clientCall
	total, dropped int
	width          unit.Tick // of a depth
	depths         []insight.QueueDepth
}

type clientCall struct {
	store.Call
	client int
}

// NewCalls starts at a tick.
func NewCalls(run *tracer.Run, from unit.Tick, q CallQuery) *Calls {
	return &Calls{scan: newScan(run, from), Query: q, width: 1}
}

// Advance reads up to a tick or until the deadline, and reports whether it reached the tick.
func (c *Calls) Advance(to unit.Tick, deadline time.Time) bool {
	return c.advance(to, clientsOf(c.run, c.Query.Client), deadline, c.read)
}

// Cut reports whether some calls were left out for being too far from Query.Near.
func (c *Calls) Cut() bool { return c.total > maxCalls }

func (c *Calls) read(client int, from, to unit.Tick) {
	for tick, t := range c.run.Calls(client, from, to) {
		depth := c.depthAt(tick)
		depth.Down, depth.Up = max(depth.Down, t.Down), max(depth.Up, t.Up)
		for _, call := range t.Ended {
			if call.Fate.Dropped() {
				c.dropped++
			}
			if c.passes(&call) {
				c.total++
				c.kept = append(c.kept, clientCall{call, client})
			}
		}
		if len(c.kept) > 2*maxCalls {
			c.keepNearest()
		}
	}
}

func (c *Calls) passes(call *store.Call) bool {
	q := &c.Query
	switch {
	case q.DroppedOnly && !call.Fate.Dropped():
		return false
	case q.Member != "" && (call.Call.Name != q.Member || !call.Class.Is(c.run.Design.Class(q.Class))):
		return false
	default:
		return q.Object == "" || c.run.Lives.Name(call.Object) == q.Object
	}
}

func (c *Calls) keepNearest() {
	distance := func(call clientCall) unit.Tick { return max(call.Made-c.Query.Near, c.Query.Near-call.Made) }
	slices.SortStableFunc(c.kept, func(a, b clientCall) int { return cmp.Compare(distance(a), distance(b)) })
	c.kept = c.kept[:min(len(c.kept), maxCalls)]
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
	c.keepNearest()
	slices.SortStableFunc(c.kept, func(a, b clientCall) int { return cmp.Or(cmp.Compare(a.Made, b.Made), cmp.Compare(a.client, b.client)) })
	log := &insight.CallLog{Range: insight.Range{From: c.from, To: c.next}, Total: c.total, Dropped: c.dropped, Depths: slices.Clone(c.depths)}
	for i := range log.Depths {
		start := c.from + unit.Tick(i)*c.width
		log.Depths[i].Range = insight.Range{From: start, To: start + c.width}
	}
	names := namesOf(c.run)
	for _, kept := range c.kept {
		call := insight.Call{
			Client: c.run.Book.Sheets[kept.client].Client(), Object: names.Object(kept.Object),
			Class: kept.Class.Name, Name: kept.Call.Call.Name, Series: insight.Series(kept.Class.Index),
			Up: kept.Call.Call.To == model.ToServer, Reliable: kept.Call.Call.Reliable, CallCourse: kept.CallCourse,
		}
		for i, arg := range kept.Args {
			field := kept.Call.Call.Args.Fields[i]
			call.Args = append(call.Args, insight.Argument{Name: field.Name, Value: jsonvalue.Brief(field.Type, arg, names)})
		}
		log.Calls = append(log.Calls, call)
	}
	return log
}
