package lookup

import (
	"cmp"
	"slices"

	"github.com/repwright/repwright/internal/inspect/insight"
	"github.com/repwright/repwright/internal/unit"
)

// maxListed is the most rows that a log lists.
const maxListed = 2000

// nearest keeps, of any number of rows, those that are nearest to a tick.
type nearest[Row any] struct {
	rows  []timed[Row]
	total int
}

type timed[Row any] struct {
	tick   unit.Tick
	client int
	row    Row
}

func (n *nearest[Row]) add(near unit.Tick, row timed[Row]) {
	n.rows = append(n.rows, row)
	n.total++
	if len(n.rows) > 2*maxListed {
		n.trim(near)
	}
}

func (n *nearest[Row]) trim(near unit.Tick) {
	distance := func(r timed[Row]) unit.Tick { return max(r.tick-near, near-r.tick) }
	slices.SortStableFunc(n.rows, func(a, b timed[Row]) int { return cmp.Compare(distance(a), distance(b)) })
	n.rows = n.rows[:min(len(n.rows), maxListed)]
}

// list returns the rows in order of tick, and tells a log how many there are in all and which ticks they cover.
func (n *nearest[Row]) list(near unit.Tick, log *insight.CallLog) []timed[Row] {
	if len(n.rows) > maxListed {
		n.trim(near)
	}
	slices.SortStableFunc(n.rows, func(a, b timed[Row]) int { return cmp.Or(cmp.Compare(a.tick, b.tick), cmp.Compare(a.client, b.client)) })
	log.Total += n.total
	if n.total > len(n.rows) {
		log.Listed = insight.Range{From: n.rows[0].tick, To: n.rows[len(n.rows)-1].tick + 1}
	}
	return n.rows
}
