package tune

import (
	"context"
	"fmt"
	"math/bits"
	"sort"
	"strconv"

	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/inspect/stage"
	"github.com/repwright/repwright/internal/inspect/trace"
	"github.com/repwright/repwright/internal/text/figure"
	"github.com/repwright/repwright/internal/text/yamledit"
	"github.com/repwright/repwright/internal/unit"
	"github.com/repwright/repwright/loopback"
)

// leastShare is the part of the busiest client's field bits under which slowing a class is not worth the delay.
const leastShare = 0.05

// proposeRates finds the highest whole rate for the heavy classes at which the busiest client's mean fits the
// budget, once everything else is tuned.
func (t *tuner) proposeRates(ctx context.Context, measure budgets) {
	tuned, budget := t.applied(), t.options.Budget
	demand := t.play(ctx, tuned, unlimited)
	if demand.rate <= budget {
		t.note("The busiest client needs %s, within the budget of %s, so no rate has to change.", kbps(demand.rate), kbps(budget))
		return
	}
	t.expect(bits.Len(uint(t.design.TickRate)) + 4)
	heavy, fresh := t.heavyClasses(ctx, tuned, demand.busiest)
	slowed := func(rate int) *yamledit.File {
		file := tuned
		for _, class := range heavy {
			file = t.with(file, rateEdits(class, rate)...)
		}
		return file
	}
	if least := t.play(ctx, slowed(1), unlimited).rate; least > budget {
		t.note("No rate meets the budget of %s: at one update a second, the busiest client still needs %s. "+
			"Narrow relevance, or coarsen fields.", kbps(budget), kbps(least))
		return
	}
	rate := 1 + sort.Search(t.design.TickRate-2, func(i int) bool { return t.play(ctx, slowed(i+2), unlimited).rate > budget })

	stale := newStaleness(demand.busiest)
	reached := t.watch(ctx, slowed(rate), unlimited, stale.watch).rate
	t.note("With these rates the busiest client needs %s, within the budget of %s; without, %s.", kbps(reached), kbps(budget), kbps(demand.rate))
	for _, class := range heavy {
		p := &Proposal{Target: class.Name, Edits: rateEdits(class, rate), Remark: t.stalenessText(rate, fresh.ages[class.Name], stale.ages[class.Name])}
		if len(p.Edits) > 0 && t.propose(p) {
			t.weigh(ctx, p, measure)
		}
	}
}

func kbps(rate unit.BitRate) string { return figure.Number(float64(rate)/1000) + " kbit/s" }

// rateEdits leaves alone a class that is as slow already.
func rateEdits(class *model.Class, rate int) []Edit {
	if class.Rate != nil && class.Rate.Number(&model.Env{}) <= float64(rate) {
		return nil
	}
	return []Edit{{yamledit.Path{"classes", class.Name, "rate"}, strconv.Itoa(rate)}}
}

// heavyClasses plays a version, and returns the classes whose fields take most of one client's bits and whose
// rate is not an expression, with how stale that client's objects are.
func (t *tuner) heavyClasses(ctx context.Context, file *yamledit.File, client int) (heavy []*model.Class, _ *staleness) {
	stale, byClass := newStaleness(client), make([]unit.Bits, len(t.design.Classes))
	var total unit.Bits
	t.watch(ctx, file, unlimited, func(run *loopback.Run) func() {
		st := stage.Of(run)
		st.SetDetail(st.Clients()[client], trace.Totals)
		st.Observe(stage.Observer{Packet: func(p *stage.Packet) {
			for _, span := range p.Spans {
				if !p.Up && span.Label.Field != nil {
					byClass[span.Label.Class.Index] += span.Bits
					total += span.Bits
				}
			}
		}})
		return stale.watch(run)
	})
	for i, class := range t.design.Classes {
		if float64(byClass[i]) > leastShare*float64(total) && (class.Rate == nil || class.Rate.Reads.Constant()) {
			heavy = append(heavy, class)
		}
	}
	return heavy, stale
}

func (t *tuner) stalenessText(rate int, before, after ages) string {
	ticks := func(n float64) string { return figure.Duration(n / float64(t.design.TickRate)) }
	if before.count == 0 || after.count == 0 {
		return "a change waits up to " + figure.Duration(1/float64(rate))
	}
	return fmt.Sprintf("a changing object's copy is %s old on average, from %s, and at worst %s, from %s",
		ticks(after.mean()), ticks(before.mean()), ticks(float64(after.worst)), ticks(float64(before.worst)))
}
