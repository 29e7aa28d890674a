package measure

import (
	"fmt"
	"slices"

	"github.com/repwright/repwright/internal/inspect/insight"
	"github.com/repwright/repwright/internal/text/figure"
	"github.com/repwright/repwright/internal/unit"
	"github.com/repwright/repwright/preview/internal/store"
)

// misses counts one kind of miss for each class or field, in the order in which they first happened.
type misses []miss

type miss struct {
	class, member string
	count         int64
	worst         float64
	at            insight.Moment // of the worst
}

func (m *misses) add(class, member string, size float64, at insight.Moment) {
	i := slices.IndexFunc(*m, func(known miss) bool { return known.class == class && known.member == member })
	if i < 0 {
		i, *m = len(*m), append(*m, miss{class: class, member: member, worst: -1})
	}
	entry := &(*m)[i]
	entry.count++
	if size > entry.worst {
		entry.worst, entry.at = size, at
	}
}

// Missed takes in the shots and the corrections of one client's tick.
func (a *Auditor) Missed(tick unit.Tick, s *Sheet, t *store.CallTick) {
	for _, r := range t.Rewinds {
		life := a.book.lives.Of(r.Object)
		if life != nil && r.Used > r.Claimed {
			a.shortHistories.add(life.Class.Name, "", (float64(tick)-float64(r.Claimed))/float64(a.book.design.TickRate), s.moment(r.Object, tick))
		}
	}
	for _, c := range t.Corrections {
		life := a.book.lives.Of(c.Object)
		if life != nil {
			a.corrections.add(life.Class.Name, c.Field, c.Distance, s.moment(c.Object, c.Tick))
		}
	}
}

func (a *Auditor) missHints() (hints []insight.Hint) {
	for _, m := range a.shortHistories {
		hints = append(hints, insight.Hint{
			Kind: insight.ShortHistory, Class: m.class, Moment: m.at, View: insight.CallsView,
			Text: fmt.Sprintf("%s was judged %s at a later moment than the shooter saw. %s looked %s back, further than its `history` reaches.",
				m.class, figure.Count(m.count, "time"), m.at.Client, figure.Duration(m.worst)),
		})
	}
	for _, m := range a.corrections {
		hints = append(hints, insight.Hint{
			Kind: insight.Mispredicted, Class: m.class, Member: m.member, Moment: m.at, View: insight.CallsView,
			Text: fmt.Sprintf("%s.%s was predicted wrongly %s, by up to %s.", m.class, m.member, figure.Count(m.count, "time"), figure.Number(m.worst)),
		})
	}
	return few(hints)
}
