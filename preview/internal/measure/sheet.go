package measure

import (
	"cmp"
	"maps"
	"slices"

	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/inspect/insight"
	"github.com/repwright/repwright/internal/inspect/trace"
	"github.com/repwright/repwright/internal/unit"
	"github.com/repwright/repwright/preview/internal/onwire"
	"github.com/repwright/repwright/preview/internal/quality"
	"github.com/repwright/repwright/preview/internal/store"
)

const maxWaits = 50

// Sheet adds up one client's packets, queues, copies and calls. Each kind must come in order of tick, but the kinds
// may come one after another.
type Sheet struct {
	book   *Book
	client string

	total     insight.ClientTotal
	wireBytes int64
	tallies   tallies
	timeline  timeline
	meter     meter
	joined    unit.Tick // of its first packet

	quality          quality.Totals
	staleAt, driftAt []insight.Moment // by class
	waits            map[unit.ObjectID]wait
	starved          streak // ticks on which the budget left something waiting
	drops            map[drop]*dropped
}

type wait struct{ ticks, until unit.Tick }

// streak counts the ticks on which something held.
type streak struct{ ticks, first unit.Tick }

func (s *streak) add(tick unit.Tick) {
	if s.ticks == 0 {
		s.first = tick
	}
	s.ticks++
}

// drop is a kind of call that failed in one way.
type drop struct {
	class *model.Class
	call  *model.Call
	fate  insight.Fate
}

type dropped struct {
	count  int64
	first  insight.Moment
	worked string // of the first
}

// Packet takes in a packet, of either direction.
func (s *Sheet) Packet(p *insight.Packet) {
	s.book.ledger.book(&s.tallies, p.Up, p.Spans)
	if p.Up {
		s.total.BytesUp += int64(len(p.Data))
		return
	}
	if s.total.Packets == 0 {
		s.joined = p.Tick
	}
	s.total.BytesDown += int64(len(p.Data))
	s.total.Packets++
	s.wireBytes += onwire.Bytes(s.book.Transport, len(p.Data), s.book.design.TickRate)
	s.meter.add(p.Tick, len(p.Data))
	b := s.timeline.at(p.Tick)
	if p.Lost {
		s.total.Lost++
		b.lost++
	}
	for i := range p.Spans {
		span := &p.Spans[i]
		if span.Depth == 0 {
			b.addBits(int(SeriesOf(span.Label)-insight.Overhead), span.Bits)
		}
	}
	if s.book.objects != nil {
		s.book.bookObjects(p.Spans)
	}
}

// Client returns the client's name.
func (s *Sheet) Client() string { return s.client }

// Received returns the bits that were sent to the client in the second that ends with a tick.
func (s *Sheet) Received(tick unit.Tick) unit.BitRate { return s.meter.at(tick) }

// Budget takes in the client's budget on a tick.
func (s *Sheet) Budget(tick unit.Tick, budget unit.BitRate) {
	s.timeline.at(tick).budget, s.total.Budget = budget, float64(budget)/1000
}

// Queue takes in a tick's queue.
func (s *Sheet) Queue(tick unit.Tick, queue []trace.Queued) {
	starved := false
	for _, q := range queue {
		starved = starved || q.Outcome == trace.OverBudget
		if q.Outcome != trace.Sent && q.Waited+1 > s.waits[q.Object].ticks {
			s.waits[q.Object] = wait{q.Waited + 1, tick}
		}
	}
	if starved {
		s.starved.add(tick)
		s.timeline.at(tick).starved = true
	}
	if len(s.waits) > 2*len(queue)+20*maxWaits {
		s.forgetShortWaits()
	}
}

func (s *Sheet) forgetShortWaits() {
	for _, id := range s.longestWaits()[maxWaits:] {
		delete(s.waits, id)
	}
}

func (s *Sheet) longestWaits() []unit.ObjectID {
	return slices.SortedFunc(maps.Keys(s.waits), func(a, b unit.ObjectID) int {
		return cmp.Or(cmp.Compare(s.waits[b].ticks, s.waits[a].ticks), cmp.Compare(a, b))
	})
}

// Copy takes in one of the client's copies on a tick.
func (s *Sheet) Copy(tick unit.Tick, id unit.ObjectID, c *store.Copy) {
	if !c.Judged {
		return
	}
	stalest, furthest := s.quality.Add(s.book.design.Classes[c.Class], c.Stale(tick), c.Error)
	if stalest {
		s.staleAt[c.Class] = s.moment(id, tick)
	}
	if furthest {
		s.driftAt[c.Class] = s.moment(id, tick)
	}
}

// Call takes in a call that has ended.
func (s *Sheet) Call(c *store.Call) {
	if !c.Fate.Dropped() {
		return
	}
	s.total.DroppedCalls++
	kind := drop{c.Class, c.Call, c.Fate}
	if s.drops[kind] == nil {
		s.drops[kind] = &dropped{first: s.moment(c.Object, c.Ended), worked: c.Worked}
	}
	s.drops[kind].count++
}

func (s *Sheet) moment(id unit.ObjectID, tick unit.Tick) insight.Moment {
	return insight.Moment{Object: s.book.lives.Name(id), Client: s.client, Tick: tick}
}
