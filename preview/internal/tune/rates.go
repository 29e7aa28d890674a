package tune

import (
	"context"
	"fmt"
	"math/bits"
	"sort"
	"strconv"

	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/inspect/insight"
	"github.com/repwright/repwright/internal/text/figure"
	"github.com/repwright/repwright/internal/text/yamledit"
	"github.com/repwright/repwright/internal/unit"
)

// leastShare is the part of the busiest client's field bits under which slowing a class is not worth the delay.
const leastShare = 0.05

// proposeRates finds the highest whole rate for the heavy classes at which the busiest client's mean fits the
// budget, once everything else is tuned.
func (t *tuner) proposeRates(ctx context.Context) {
	tuned, budget := t.applied(), t.options.Budget
	fast := t.play(ctx, tuned, unlimited, nameBits)
	if fast.rate <= budget {
		t.note("The busiest client needs %s, within the budget of %s, so no rate has to change.", kbps(fast.rate), kbps(budget))
		return
	}
	t.expect(bits.Len(uint(t.design.TickRate)) + 2)
	heavy := t.heavyClasses(fast.bits.fieldsTo[fast.busiest])
	t.adviseAccuracy(ctx, tuned, fast, heavy)
	slowed := func(rate int, d depth) *outcome {
		var edits []Edit
		for _, class := range heavy {
			edits = append(edits, rateEdits(class, rate)...)
		}
		return t.play(ctx, t.with(tuned, edits...), unlimited, d)
	}
	least := slowed(1, countBytes).rate
	if least > budget {
		t.note("No rate meets the budget of %s: at one update a second, the busiest client still needs %s. "+
			"Narrow relevance, or coarsen fields.", kbps(budget), kbps(least))
		return
	}
	rate := 1 + sort.Search(t.design.TickRate-2, func(i int) bool { return slowed(i+2, countBytes).rate > budget })

	slow := slowed(rate, nameBits)
	t.note("With these rates the busiest client needs %s, within the budget of %s; without, %s.", kbps(slow.rate), kbps(budget), kbps(fast.rate))
	for _, class := range heavy {
		p := &Proposal{
			Target: class.Name, Edits: rateEdits(class, rate),
			Saving: int64(fast.bits.byClass[class.Name]-slow.bits.byClass[class.Name]) / 8,
			Remark: priceText(fast.ofClass(class).Summary(t.design), slow.ofClass(class).Summary(t.design)),
		}
		if len(p.Edits) > 0 {
			t.Proposals = append(t.Proposals, p)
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

// heavyClasses returns the classes whose fields take most of one client's bits, and whose rate is not an expression.
func (t *tuner) heavyClasses(byClass map[string]unit.Bits) (heavy []*model.Class) {
	var total unit.Bits
	for _, n := range byClass {
		total += n
	}
	for _, class := range t.design.Classes {
		if float64(byClass[class.Name]) > leastShare*float64(total) && (class.Rate == nil || class.Rate.Reads.Constant()) {
			heavy = append(heavy, class)
		}
	}
	return heavy
}

// priceText says what a slower rate does to a class's copies.
func priceText(before, after insight.Fidelity) string {
	ms := func(n float64) string { return figure.Duration(n / 1000) }
	text := fmt.Sprintf("a copy is %s old on average, from %s, and at worst %s, from %s",
		ms(after.StaleMS.Mean), ms(before.StaleMS.Mean), ms(after.StaleMS.Max), ms(before.StaleMS.Max))
	if after.Error.Samples > 0 {
		text += fmt.Sprintf("; its mean error is %s, from %s", figure.Number(after.Error.Mean), figure.Number(before.Error.Mean))
	}
	return text
}
