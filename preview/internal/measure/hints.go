package measure

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/repwright/repwright/internal/design/jsonvalue"
	"github.com/repwright/repwright/internal/inspect/insight"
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
	unusedBits      = 3 // of a full value
	hintsOfAKind    = 5
)

// flicker follows an object that has left a client's set.
type flicker struct {
	class   string
	life    unit.ObjectID // that left; a respawn under the same name is no return
	left    unit.Tick
	step    trace.Step // that put it out
	returns streak
}

func (f *flicker) enter(life unit.ObjectID, tick, soon unit.Tick) {
	if f.left >= 0 && life == f.life && tick-f.left <= soon {
		f.returns.add(tick)
	}
	f.left = -1
}

func few(hints []insight.Hint) []insight.Hint { return hints[:min(len(hints), hintsOfAKind)] }

func (s *Surveyor) alteredHints() (hints []insight.Hint) {
	for _, w := range s.server.Warnings() {
		class, rest, _ := strings.Cut(w.Name, ".")
		member, _, _ := strings.Cut(rest, ".")
		last := jsonvalue.Brief(w.Type, w.Last, jsonvalue.Names{Design: s.design})
		hints = append(hints, insight.Hint{
			Kind: insight.Altered, Class: class, Member: member, View: insight.CostsView,
			Text: fmt.Sprintf("%s was %s %s. The last such value was %s.", w.Name, w.Cause, figure.Count(w.Count, "time"), last),
		})
	}
	return hints
}

func (s *Surveyor) budgetHints() (hints []insight.Hint) {
	for _, c := range s.clients {
		held, text := c.full, "%s uses all of its budget for %s of the run."
		if c.covered {
			held, text = c.starved, "%s has more to receive than its budget allows for %s of the run."
		}
		if seconds := insight.Seconds(s.design, held.ticks); seconds >= budgetSeconds {
			hints = append(hints, insight.Hint{
				Kind: insight.OverBudget, Text: fmt.Sprintf(text, c.Name, figure.Duration(seconds)),
				Moment: insight.Moment{Client: c.Name, Tick: held.first}, View: insight.PrioritiesView,
			})
		}
	}
	return few(hints)
}

// waitHints names the longest wait of each class.
func (s *Surveyor) waitHints(waits []insight.Wait) (hints []insight.Hint) {
	for _, w := range waits {
		class := s.design.Classes[w.Class].Name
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

// flickerHints names the worst object of each class.
func (s *Surveyor) flickerHints() []insight.Hint {
	worst, most := map[string]insight.Hint{}, map[string]unit.Tick{}
	for _, c := range s.clients {
		for _, name := range slices.Sorted(maps.Keys(c.flickers)) {
			if f := c.flickers[name]; f.returns.ticks >= flickerReturns && f.returns.ticks > most[f.class] {
				most[f.class] = f.returns.ticks
				worst[f.class] = insight.Hint{
					Kind: insight.Flicker, Class: f.class, View: insight.WorldView,
					Moment: insight.Moment{Object: name, Client: c.Name, Tick: f.returns.first},
					Text: fmt.Sprintf("%s loses %s to `%s` and gets it back within %d s, %d times. Each return sends it whole.%s",
						c.Name, name, f.step, flickerSeconds, f.returns.ticks, lingerAdvice(f.step)),
				}
			}
		}
	}
	return few(slices.SortedFunc(maps.Values(worst), func(a, b insight.Hint) int { return cmp.Compare(a.Class, b.Class) }))
}

func lingerAdvice(step trace.Step) string {
	if step == trace.StepWithin || step == trace.StepWhen {
		return " A longer `linger` would keep it."
	}
	return ""
}

// rangeHints passes over a number that takes only a few values, which says more of the scenario than of the range.
func (s *Surveyor) rangeHints() (hints []insight.Hint) {
	for _, u := range s.rounding.ranges {
		e := s.traffic.ledger.entries[u.entry]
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
				axes = append(axes, fmt.Sprintf("%s%.5g to %.5g of [%s, %s]", axis,
					seen.Lo, seen.Hi, figure.Plain(allowed.Lo), figure.Plain(allowed.Hi)))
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
