package measure

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/repwright/repwright/internal/design/jsonvalue"
	"github.com/repwright/repwright/internal/inspect/insight"
	"github.com/repwright/repwright/internal/inspect/stage"
	"github.com/repwright/repwright/internal/inspect/trace"
	"github.com/repwright/repwright/internal/text/figure"
	"github.com/repwright/repwright/internal/unit"
)

// What deserves a hint.
const (
	longWaitSeconds = 0.5
	budgetSeconds   = 1 // in all, so that filling up after joining passes
	flickerSeconds  = 2 // an object that is back within this long need not have left
	flickerReturns  = 3
	forgetFlickers  = 15 // times flickerSeconds, after which a return or two are forgotten
	unusedBits      = 3  // of a full value
	hintsOfAKind    = 5
)

// flicker follows an object that has left a client's set.
type flicker struct {
	seen    unit.Tick  // when it last left
	step    trace.Step // that put it out
	returns streak
}

func few(hints []insight.Hint) []insight.Hint { return hints[:min(len(hints), hintsOfAKind)] }

func unmatchedHints(p *stage.Playback) (hints []insight.Hint) {
	if p == nil {
		return nil
	}
	for _, sentence := range p.Unmatched {
		hints = append(hints, insight.Hint{Kind: insight.NoMatch, Text: sentence + "."})
	}
	return hints
}

func (a *Auditor) alteredHints(warnings []trace.Warning) (hints []insight.Hint) {
	for _, w := range warnings {
		class, rest, _ := strings.Cut(w.Name, ".")
		member, _, _ := strings.Cut(rest, ".")
		last := jsonvalue.Brief(w.Type, w.Last, jsonvalue.Names{Design: a.book.design})
		hints = append(hints, insight.Hint{
			Kind: insight.Altered, Class: class, Member: member, View: insight.CostsView,
			Text: fmt.Sprintf("%s was %s %s. The last such value was %s.", w.Name, w.Cause, figure.Count(w.Count, "time"), last),
		})
	}
	return hints
}

// flickerHints names the worst object of each class.
func (a *Auditor) flickerHints() []insight.Hint {
	var keys []flickerKey
	for key, f := range a.flickers {
		if f.returns.ticks >= flickerReturns && a.book.lives.Of(key.object) != nil {
			keys = append(keys, key)
		}
	}
	slices.SortFunc(keys, func(x, y flickerKey) int {
		return cmp.Or(cmp.Compare(a.flickers[y].returns.ticks, a.flickers[x].returns.ticks), cmp.Compare(x.client, y.client), cmp.Compare(x.object, y.object))
	})
	var hints []insight.Hint
	for _, key := range keys {
		f, class := a.flickers[key], a.book.lives.Of(key.object).Class.Name
		if slices.ContainsFunc(hints, func(h insight.Hint) bool { return h.Class == class }) {
			continue
		}
		at := a.book.Sheets[key.client].moment(key.object, f.returns.first)
		hints = append(hints, insight.Hint{
			Kind: insight.Flicker, Class: class, View: insight.WorldView, Moment: at,
			Text: fmt.Sprintf("%s loses %s to `%s` and gets it back within %d s, %d times. Each return sends it whole.%s",
				at.Client, at.Object, f.step, flickerSeconds, f.returns.ticks, lingerAdvice(f.step)),
		})
	}
	return few(hints)
}

func lingerAdvice(step trace.Step) string {
	if step == trace.StepWithin || step == trace.StepWhen {
		return " A longer `linger` would keep it."
	}
	return ""
}

// rangeHints passes over a number that takes only a few values, which says more of the scenario than of the range.
func (a *Auditor) rangeHints() (hints []insight.Hint) {
	for _, u := range a.rounding.ranges {
		e := a.book.ledger.entries[u.entry]
		var axes []string
		spare := 0.0
		for i, seen := range u.seen {
			allowed := u.allowed[i]
			bits := math.Floor(math.Log2((allowed.Hi - allowed.Lo) / (seen.Hi - seen.Lo)))
			if seen.Hi > seen.Lo && u.grown > len(u.seen)+2 && bits >= unusedBits {
				axis := ""
				if len(u.seen) > 1 {
					axis = "xyz"[i:i+1] + " "
				}
				spare += bits
				axes = append(axes, fmt.Sprintf("%s%s to %s of [%s, %s]", axis,
					figure.Plain(seen.Lo), figure.Plain(seen.Hi), figure.Plain(allowed.Lo), figure.Plain(allowed.Hi)))
			}
		}
		if len(axes) > 0 {
			hints = append(hints, insight.Hint{
				Kind: insight.UnusedRange, Class: e.Class, Member: e.Member, View: insight.CostsView,
				Text: fmt.Sprintf("%s uses only %s in this run. A range that fits would save about %.0f bits of each full value.",
					e.Path, strings.Join(axes, ", and "), spare),
			})
		}
	}
	return few(hints)
}
