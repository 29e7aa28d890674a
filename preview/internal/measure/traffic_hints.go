package measure

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/inspect/insight"
	"github.com/repwright/repwright/internal/inspect/stage"
	"github.com/repwright/repwright/internal/text/figure"
	"github.com/repwright/repwright/internal/unit"
)

// A burst is a bucket of the timeline that holds this many times the client's usual bits, and this many in all.
const (
	burstFactor           = 4
	burstBits   unit.Bits = 8000
)

// dropHints names each kind of call that was refused or found no room. A link's losses are no fault of the design.
func (a *Auditor) dropHints(counted stage.Drops) (hints []insight.Hint) {
	all := map[drop]dropped{}
	for _, s := range a.book.Sheets {
		for kind, d := range s.drops {
			sum, known := all[kind]
			if !known || d.first.Tick < sum.first.Tick {
				sum.first, sum.worked = d.first, d.worked
			}
			sum.count += d.count
			all[kind] = sum
		}
	}
	kinds := slices.SortedFunc(maps.Keys(all), func(a, b drop) int {
		return cmp.Or(cmp.Compare(all[b].count, all[a].count), cmp.Compare(a.class.Name+a.call.Name, b.class.Name+b.call.Name), cmp.Compare(a.fate, b.fate))
	})
	for _, kind := range kinds {
		if kind.fate == insight.Lost || kind.fate == insight.Ignored || kind.fate == insight.Disconnected {
			continue
		}
		d := all[kind]
		text := fmt.Sprintf("%s.%s was dropped %s: %s.", kind.class.Name, kind.call.Name, figure.Count(d.count, "time"), kind.fate.Cause())
		if d.worked != "" {
			text += " The first time: " + d.worked + "."
		}
		hints = append(hints, insight.Hint{
			Kind: insight.DroppedCalls, Text: text, Class: kind.class.Name, Member: kind.call.Name, Moment: d.first, View: insight.CallsView,
		})
	}
	hints = few(hints)
	if counted["unsent"] > 0 {
		hints = append(hints, insight.Hint{
			Kind: insight.DroppedCalls, View: insight.CallsView,
			Text: figure.Count(counted["unsent"], "call") + " could not be made, since the caller lacked the object or had no room to queue the call.",
		})
	}
	return hints
}

// neverSentHints names the fields that change while clients have objects of their class, and are sent to none.
func (a *Auditor) neverSentHints(unexercised []string) (hints []insight.Hint) {
	b := a.book
	sums := make([]insight.Tally, len(b.ledger.entries))
	for _, s := range b.Sheets {
		s.tallies.addTo(sums)
	}
	for i, e := range b.ledger.entries {
		if e.Kind != insight.FieldEntry || e.Up || sums[i].Bits > 0 || slices.Contains(unexercised, e.Path) {
			continue
		}
		class := b.design.Class(e.Class)
		when := class.Field(e.Member).When
		holder := slices.IndexFunc(b.Sheets, func(s *Sheet) bool { return s.quality[class.Index].Stale.Samples > 0 })
		if when == nil || holder < 0 || when.Reads.Constant() || when.Reads.Inputs&model.NetInitial != 0 {
			continue
		}
		hints = append(hints, insight.Hint{
			Kind: insight.NeverSent, Class: e.Class, Member: e.Member, View: insight.HistoryView,
			Moment: b.Sheets[holder].driftAt[class.Index],
			Text:   fmt.Sprintf("%s changes on the server, and no client ever gets it. Its condition is `%s`.", e.Path, cmp.Or(when.Preset, when.Source)),
		})
	}
	return few(hints)
}

func (a *Auditor) budgetHints() (hints []insight.Hint) {
	sheets := slices.Clone(a.book.Sheets)
	slices.SortStableFunc(sheets, func(a, b *Sheet) int { return cmp.Compare(b.starved.ticks, a.starved.ticks) })
	for _, s := range sheets {
		seconds := insight.Seconds(a.book.design, s.starved.ticks)
		if seconds >= budgetSeconds {
			hints = append(hints, insight.Hint{
				Kind: insight.OverBudget, Moment: insight.Moment{Client: s.client, Tick: s.starved.first}, View: insight.PrioritiesView,
				Text: fmt.Sprintf("%s has more to receive than its budget allows for %s of the run.", s.client, figure.Duration(seconds)),
			})
		}
	}
	return few(hints)
}

// waitHints names the longest wait of each class.
func (a *Auditor) waitHints() (hints []insight.Hint) {
	for _, w := range a.book.waits(a.book.Sheets) {
		class := a.book.design.Classes[w.Class].Name
		if w.Seconds >= longWaitSeconds && !slices.ContainsFunc(hints, func(h insight.Hint) bool { return h.Class == class }) {
			hints = append(hints, insight.Hint{
				Kind: insight.LongWait, Class: class, Moment: w.Moment, View: insight.PrioritiesView,
				Text: fmt.Sprintf("%s waits %s in %s's queue, the longest of any %s.",
					w.Object, figure.Duration(w.Seconds), w.Client, class),
			})
		}
	}
	return few(hints)
}

// burstHints names the greatest burst to any client, leaving out the two seconds after it joins.
func (a *Auditor) burstHints(to unit.Tick) (hints []insight.Hint) {
	d, greatest := a.book.design, float64(burstFactor)
	for _, s := range a.book.Sheets {
		t := &s.timeline
		first := int((s.joined+2*unit.Tick(d.TickRate))/t.width) + 1
		var totals []unit.Bits
		for i := first; i < min(len(t.buckets), int(to/t.width)); i++ {
			totals = append(totals, t.buckets[i].total())
		}
		if len(totals) == 0 {
			continue
		}
		most := slices.Max(totals)
		peak := first + slices.Index(totals, most)
		slices.Sort(totals)
		factor := float64(most) / float64(max(totals[len(totals)/2], 1))
		if most < burstBits || factor < greatest {
			continue
		}
		bits, tick := t.buckets[peak].bits, unit.Tick(peak)*t.width
		series := insight.SeriesName(d, insight.Overhead+insight.Series(slices.Index(bits, slices.Max(bits))))
		greatest, hints = factor, []insight.Hint{{
			Kind: insight.Burst, Moment: insight.Moment{Client: s.client, Tick: tick}, View: insight.CostsView,
			Range: insight.Range{From: tick, To: tick + t.width},
			Text: fmt.Sprintf("%s is sent %s in %s at %.1f s, %.0f times the usual. The largest part is %s.", s.client,
				figure.Count(most.Bytes(), "byte"), figure.Duration(insight.Seconds(d, t.width)), insight.Seconds(d, tick), factor, series),
		}}
	}
	return hints
}

func (b *bucket) total() (total unit.Bits) {
	for _, bits := range b.bits {
		total += bits
	}
	return total
}
