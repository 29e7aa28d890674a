package lookup

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/repwright/repwright/internal/inspect/insight"
	"github.com/repwright/repwright/internal/inspect/trace"
	"github.com/repwright/repwright/internal/text/figure"
	"github.com/repwright/repwright/internal/unit"
	"github.com/repwright/repwright/preview/internal/measure"
	"github.com/repwright/repwright/preview/internal/store"
	"github.com/repwright/repwright/preview/internal/tracer"
)

// HistoryQuery is an object's name, a client's index, and the field to plot.
type HistoryQuery struct {
	Object        string
	Client        int
	Class, Member string
}

// History follows one object's way to one client, through a stretch of a run.
type History struct {
	scan
	Query HistoryQuery

	result  insight.History
	plot    plot
	clients *store.Clients
	side    side
	world   *store.World // of the life below alone
	gauge   *gauge       // the same
	life    *store.Life

	// As of the tick before.
	standing store.Standing
	held     unit.ObjectID // 0 if the client had no copy
	heldTick unit.Tick
}

// NewHistory starts at a tick.
func NewHistory(run *tracer.Run, from unit.Tick, q HistoryQuery) *History {
	h := &History{scan: newScan(run, from), Query: q, clients: run.Clients(), side: side{run.Standings(q.Client), run.Copies(q.Client)}}
	h.result = insight.History{Object: q.Object, Client: run.Book.Sheets[q.Client].Client()}
	h.standing.Progress = trace.NoProgress
	if from > run.First() {
		h.follow(from - 1) // for what holds already, which is no event
		h.result.Events, h.result.Relevant, h.result.Waiting, h.result.Held = nil, nil, nil, nil
	}
	return h
}

// Advance reads up to a tick or until the deadline, and reports whether it reached the tick.
func (h *History) Advance(to unit.Tick, deadline time.Time) bool {
	return h.advance(to, []int{h.Query.Client}, deadline, h.read)
}

// Result returns what has been gathered.
func (h *History) Result() *insight.History {
	r := h.result
	r.Range = insight.Range{From: h.from, To: h.next}
	r.Events, r.Relevant, r.Waiting, r.Held = slices.Clone(r.Events), slices.Clone(r.Relevant), slices.Clone(r.Waiting), slices.Clone(r.Held)
	slices.SortStableFunc(r.Events, func(a, b insight.Event) int { return cmp.Or(cmp.Compare(a.Tick, b.Tick), cmp.Compare(a.Kind, b.Kind)) })
	h.plot.addTo(&r)
	return &r
}

func (h *History) add(tick unit.Tick, kind insight.EventKind, format string, args ...any) {
	h.result.Events = append(h.result.Events, insight.Event{Tick: tick, Kind: kind, Text: fmt.Sprintf(format, args...)})
}

func (h *History) read(client int, from, to unit.Tick) {
	lives := h.run.Lives.Named(h.Query.Object)
	if len(lives) == 0 {
		return
	}
	if h.result.Class == nil {
		h.result.Class = lives[0].Class
		h.plot = newPlot(lives[0].Class, fieldInFocus(h.run.Design, lives[0].Class, insight.Focus{Class: h.Query.Class, Member: h.Query.Member}))
	}
	wanted := newSought(h.run, insight.Focus{Object: h.Query.Object})
	for p := range h.run.Packets(client, from, to) {
		if !p.Up {
			h.sent(p, wanted)
		}
	}
	for tick := from; tick < to; tick++ {
		object, held := h.follow(tick)
		h.plot.sample(int(tick-h.from), object, held)
		if h.plot.estimated() && held != nil && h.run.Judge != nil {
			h.gauge.aim(new(h.clients.One(tick, client)), h.run.First())
			h.plot.sampleEstimate(int(tick-h.from), h.gauge.measure(h.life.ID, held.Fields, h.plot.field))
		}
	}
}

func (h *History) sent(p *insight.Packet, wanted *sought) {
	var bits unit.Bits
	var parts []string
	for i := range p.Spans {
		span := &p.Spans[i]
		if !wanted.is(span) {
			continue
		}
		bits += span.Bits
		part := map[*trace.Label]string{trace.Spawns: "its creation", trace.Removals: "its removal"}[span.Label]
		part = cmp.Or(part, measure.MemberOf(span.Label))
		if span.Label.Call != nil {
			part += "()"
		}
		if part != "" && !slices.Contains(parts, part) {
			parts = append(parts, part)
		}
	}
	what := fmt.Sprintf("%s (%s)", cmp.Or(strings.Join(parts, ", "), "no field"), figure.Count(bits, "bit"))
	switch {
	case bits == 0 && len(parts) == 0:
	case p.Lost:
		h.add(p.Tick, insight.SentAndLost, "%s", what)
	default:
		h.add(p.Tick, insight.Sent, "%s", what)
	}
}

// follow takes in one tick, and returns the object on the server and on the client. Either may be nil.
func (h *History) follow(tick unit.Tick) (*store.Object, *store.Copy) {
	life := h.run.Lives.At(h.Query.Object, tick)
	if life == nil {
		return nil, nil
	}
	if life != h.life {
		h.life, h.world, h.gauge = life, h.run.WorldOf(life.ID), newGauge(h.run, h.run.WorldOf(life.ID))
		h.standing = store.Standing{Progress: trace.NoProgress}
	}
	if h.run.Judge != nil {
		h.followServer(tick)
	}
	return h.world.At(tick).Object(life.ID), h.followClient(tick)
}

func (h *History) followServer(tick unit.Tick) {
	life, was := h.life, h.standing
	now := standingOf(h.side.standings.At(tick), life.ID)
	h.standing = now
	if life.Spawned == tick {
		h.add(tick, insight.Spawned, "on the server, with the id %d", life.ID)
	}
	switch {
	case life.Gone && life.Ended == tick && life.TornOff:
		h.add(tick, insight.Ended, "torn off")
	case life.Gone && life.Ended == tick:
		h.add(tick, insight.Ended, "destroyed")
	case now.Relevant && !was.Relevant:
		h.add(tick, insight.BecameRelevant, "%s", h.reason(tick, true))
	case was.Relevant && !now.Relevant && life.AliveAt(tick):
		h.add(tick, insight.BecameIrrelevant, "%s", h.reason(tick, false))
	}
	if now.Acked > was.Acked {
		h.add(tick, insight.Acknowledged, "the state of tick %d", now.Acked)
	}
	switch {
	case now.Delivery == was.Delivery && now.SentAt == was.SentAt:
	case now.Delivery == trace.RateLimited:
		h.add(tick, insight.Queued, "held back by its rate until tick %d", now.NextTick)
	case now.Delivery == trace.Waiting && now.Outcome == trace.OverCount:
		h.add(tick, insight.Queued, "waits for its turn")
	case now.Delivery == trace.Waiting:
		h.add(tick, insight.Queued, "waits for room in the budget, or for the next packet")
	}
	if now.Relevant {
		h.result.Relevant = extend(h.result.Relevant, tick)
	}
	if now.Delivery == trace.Waiting || now.Delivery == trace.RateLimited {
		h.result.Waiting = extend(h.result.Waiting, tick)
	}
}

// reason says in a few words why the object has just become relevant, or ceased to be.
func (h *History) reason(tick unit.Tick, relevant bool) string {
	client, o := h.clients.One(tick, h.Query.Client), h.world.At(tick).Object(h.life.ID)
	switch {
	case !client.Present():
		return "the client is gone"
	case o == nil:
		return ""
	case o.Follows != 0:
		return "with " + h.run.Lives.Name(o.Follows) + ", which it follows"
	}
	e := judge(h.run, tick, &client, h.world, h.side.standings, o.ID)
	words := insight.StepWords(e.Step, relevant)
	if o.Class.Relevance.Within > 0 && (e.Step == trace.StepWithin || e.Step == trace.StepDefault) {
		words = map[bool]string{true: "near enough", false: words}[relevant]
		words += fmt.Sprintf(": %s away, and `within` is %s", figure.Number(e.Distance), figure.Plain(o.Class.Relevance.Within))
	}
	return words
}

func (h *History) followClient(tick unit.Tick) *store.Copy {
	copies := h.side.copies.At(tick)
	if h.held != 0 && copies.Of(h.held) == nil {
		h.add(tick, insight.Removed, "from the client")
		h.held = 0
	}
	c := copies.Of(h.life.ID)
	if c == nil {
		return nil
	}
	if h.held != h.life.ID {
		h.add(tick, insight.Arrived, "created on the client, with the state of tick %d", c.Updated)
	} else if c.Updated != h.heldTick {
		h.add(tick, insight.Arrived, "the state of tick %d", c.Updated)
	}
	h.held, h.heldTick, h.result.Held = h.life.ID, c.Updated, extend(h.result.Held, tick)
	return c
}

// extend adds a tick to some stretches, which are in order.
func extend(stretches []insight.Range, tick unit.Tick) []insight.Range {
	last := len(stretches) - 1
	if last >= 0 && stretches[last].To == tick {
		stretches[last].To++
		return stretches
	}
	return append(stretches, insight.Range{From: tick, To: tick + 1})
}
