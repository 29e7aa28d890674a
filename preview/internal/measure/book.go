// Package measure turns the trace of a run into figures: where the bits went, what quantizing and waiting did to
// the values, and what deserves a look. Nothing here estimates. Bits, waits, staleness and the copies' error are
// counted in full; the error of quantizing is measured on a share of the objects each tick, in turn.
package measure

import (
	"cmp"
	"maps"
	"slices"

	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/inspect/insight"
	"github.com/repwright/repwright/internal/inspect/trace"
	"github.com/repwright/repwright/internal/unit"
	"github.com/repwright/repwright/preview/internal/quality"
	"github.com/repwright/repwright/preview/internal/store"
)

const maxObjectCosts = 2000

// Book holds a Sheet for each of some clients, over one stretch of a run.
type Book struct {
	Transport model.Transport
	Sheets    []*Sheet

	design      *model.Design
	lives       *store.Lives
	ledger      *ledger
	errors      *tallies // of quantizing, over the whole run
	from, width unit.Tick
	objects     map[unit.ObjectID]*insight.ObjectCost // nil unless asked for
}

// NewBook starts on a whole run. standIns names the fields and calls whose costs are estimates.
func NewBook(d *model.Design, lives *store.Lives, standIns []string) *Book {
	tenth := unit.Tick(d.TickRate+9) / 10
	return &Book{design: d, lives: lives, ledger: newLedger(standIns), errors: &tallies{}, width: tenth}
}

// Excerpt starts an empty book on a part of the same run, whose timeline begins with a bucket for each tick.
func (b *Book) Excerpt(from unit.Tick, byObject bool) *Book {
	e := *b
	e.Sheets, e.from, e.width, e.objects = nil, from, 1, nil
	if byObject {
		e.objects = map[unit.ObjectID]*insight.ObjectCost{}
	}
	return &e
}

// AddSheet starts on one more client.
func (b *Book) AddSheet(client string) *Sheet {
	classes := len(b.design.Classes)
	s := &Sheet{
		book: b, client: client, timeline: timeline{from: b.from, width: b.width}, meter: meter{second: unit.Tick(b.design.TickRate)},
		quality: quality.NewTotals(b.design), staleAt: make([]insight.Moment, classes), driftAt: make([]insight.Moment, classes),
		waits: map[unit.ObjectID]wait{}, drops: map[drop]*dropped{},
	}
	b.Sheets = append(b.Sheets, s)
	return s
}

func (b *Book) bookObjects(spans []trace.Span) {
	var id unit.ObjectID
	var cost *insight.ObjectCost
	for i := range spans {
		span := &spans[i]
		if span.Depth > 0 || span.Object == 0 {
			continue
		}
		if span.Object != id {
			id = span.Object
			if b.objects[id] == nil {
				b.objects[id] = &insight.ObjectCost{}
			}
			cost = b.objects[id]
			cost.Updates++
		}
		cost.Bits += span.Bits
	}
}

// Survey returns the figures up to a tick, of the client with that name or of all for "".
func (b *Book) Survey(client string, to unit.Tick) *insight.Survey {
	covered := slices.DeleteFunc(slices.Clone(b.Sheets), func(s *Sheet) bool { return client != "" && s.client != client })
	v := &insight.Survey{
		Design: b.design, Transport: b.Transport, Client: client, Covered: len(covered), From: b.from, Measured: to,
		Entries: slices.Clone(b.ledger.entries), Tallies: make([]insight.Tally, len(b.ledger.entries)),
		Buckets: meanBuckets(b.design, covered, to), Waits: b.waits(covered),
	}
	b.errors.addTo(v.Tallies)
	for _, s := range covered {
		s.tallies.addTo(v.Tallies)
		v.WireBytes += s.wireBytes
	}
	for _, s := range b.Sheets {
		v.Clients = append(v.Clients, s.totalOver(v.Seconds()))
	}
	v.Classes, v.Overall = b.qualityOf(covered)
	v.Objects = b.objectCosts(v.Seconds() * float64(max(len(covered), 1)))
	return v
}

func everyClass(*model.Class) bool { return true }

func (s *Sheet) totalOver(seconds float64) insight.ClientTotal {
	t, d := s.total, s.book.design
	t.Name, t.Peak, t.Fidelity = s.client, float64(s.meter.peak)/1000, s.quality.Of(d, everyClass)
	t.Kbps, t.WireKbps = float64(t.BytesDown)*8/1000/seconds, float64(s.wireBytes)*8/1000/seconds
	for _, w := range s.waits {
		t.LongestWait = max(t.LongestWait, insight.Seconds(d, w.ticks))
	}
	return t
}

func (b *Book) qualityOf(sheets []*Sheet) (classes []insight.ClassQuality, overall insight.Fidelity) {
	totals := quality.NewTotals(b.design)
	for i, class := range b.design.Classes {
		q := insight.ClassQuality{Class: class.Name, Series: insight.Series(i)}
		for _, s := range sheets {
			if s.quality[i].Stale.Worst > totals[i].Stale.Worst {
				q.StaleAt = s.staleAt[i]
			}
			if s.quality[i].Error.Worst > totals[i].Error.Worst {
				q.DriftAt = s.driftAt[i]
			}
			totals[i].Merge(&s.quality[i])
		}
		if totals[i].Stale.Samples > 0 {
			q.Fidelity = totals[i].Summary(b.design)
			classes = append(classes, q)
		}
	}
	return classes, totals.Of(b.design, everyClass)
}

// waits returns the longest wait of each object, by name, and of those the longest.
func (b *Book) waits(sheets []*Sheet) []insight.Wait {
	longest := map[string]insight.Wait{}
	for _, s := range sheets {
		ids := s.longestWaits()
		for _, id := range ids[:min(len(ids), maxWaits)] {
			life, seconds := b.lives.Of(id), insight.Seconds(b.design, s.waits[id].ticks)
			if life != nil && seconds > longest[life.Name].Seconds {
				longest[life.Name] = insight.Wait{Moment: s.moment(id, s.waits[id].until), Class: insight.Series(life.Class.Index), Seconds: seconds}
			}
		}
	}
	waits := slices.SortedFunc(maps.Values(longest), func(a, b insight.Wait) int {
		return cmp.Or(cmp.Compare(b.Seconds, a.Seconds), cmp.Compare(a.Object, b.Object))
	})
	return slices.Clone(waits[:min(len(waits), maxWaits)])
}

// objectCosts joins the lives of each name.
func (b *Book) objectCosts(clientSeconds float64) []insight.ObjectCost {
	if b.objects == nil {
		return nil
	}
	byName := map[string]insight.ObjectCost{}
	for id, cost := range b.objects {
		life := b.lives.Of(id)
		if life == nil {
			continue
		}
		sum := byName[life.Name]
		sum.Name, sum.Class = life.Name, insight.Series(life.Class.Index)
		sum.Bits, sum.Updates = sum.Bits+cost.Bits, sum.Updates+cost.Updates
		sum.Kbps = float64(sum.Bits) / 1000 / clientSeconds
		byName[life.Name] = sum
	}
	costs := slices.SortedFunc(maps.Values(byName), func(a, b insight.ObjectCost) int {
		return cmp.Or(cmp.Compare(b.Bits, a.Bits), cmp.Compare(a.Name, b.Name))
	})
	return append([]insight.ObjectCost{}, costs[:min(len(costs), maxObjectCosts)]...)
}
