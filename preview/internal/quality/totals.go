package quality

import (
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/inspect/insight"
	"github.com/repwright/repwright/internal/unit"
)

// Totals sums the samples of each class, by the class's index.
type Totals []Samples

// Samples holds one sample for each tick, client and object that the client has.
type Samples struct {
	Stale insight.Distribution // in ticks
	Error insight.Distribution // empty for a class with no position
}

// NewTotals returns empty totals for a design.
func NewTotals(d *model.Design) Totals { return make(Totals, len(d.Classes)) }

// Add takes in one copy on one tick, and reports which of its figures are the worst of its class so far.
func (t Totals) Add(class *model.Class, stale unit.Tick, distance float64) (stalest, furthest bool) {
	s := &t[class.Index]
	return s.Stale.Add(float64(stale)), len(class.Position) > 0 && s.Error.Add(distance)
}

// Merge takes in other samples.
func (s *Samples) Merge(o *Samples) {
	s.Stale.Merge(&o.Stale)
	s.Error.Merge(&o.Error)
}

// Summary returns the figures of the samples.
func (s *Samples) Summary(d *model.Design) insight.Fidelity {
	return insight.Fidelity{StaleMS: s.Stale.Summary(1000 / float64(d.TickRate)), Error: s.Error.Summary(1)}
}

// Of returns the figures of the classes that include accepts, taken together.
func (t Totals) Of(d *model.Design, include func(*model.Class) bool) insight.Fidelity {
	var all Samples
	for _, class := range d.Classes {
		if include(class) {
			all.Merge(&t[class.Index])
		}
	}
	return all.Summary(d)
}

// ByClass returns the figures of each class that some client had, by the class's name.
func (t Totals) ByClass(d *model.Design) map[string]insight.Fidelity {
	figures := map[string]insight.Fidelity{}
	for _, class := range d.Classes {
		if t[class.Index].Stale.Samples > 0 {
			figures[class.Name] = t[class.Index].Summary(d)
		}
	}
	return figures
}
