// Package tracer watches a run with every client traced, and writes each tick into a store and a book.
//
// While the engine plays a tick, a tracer only gathers what it reports. After the tick it takes the run's lock and
// writes everything at once, so a reader never waits for the engine and never sees half a tick.
package tracer

import (
	"sync"

	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/inspect/insight"
	"github.com/repwright/repwright/internal/inspect/stage"
	"github.com/repwright/repwright/internal/inspect/trace"
	"github.com/repwright/repwright/internal/unit"
	"github.com/repwright/repwright/preview/internal/measure"
	"github.com/repwright/repwright/preview/internal/store"
)

// Run is a run as far as it has been played. Hold its lock to use any of it.
type Run struct {
	sync.Mutex
	*store.Store
	Book     *measure.Book
	Findings measure.Findings

	Scenario    model.Scenario
	Playback    *stage.Playback // nil unless it plays a capture
	Judge       trace.Judge     // nil for a recording, which has no server
	LineOfSight func(from, to value.Vec) bool

	Length    unit.Tick // of the whole run, stored or not
	Live      bool      // Length may still grow
	Finished  bool
	Converged bool
}

func newRun(d *model.Design, limits store.Limits, standIns []string) *Run {
	r := &Run{Store: store.New(d, limits)}
	r.Book = measure.NewBook(d, &r.Lives, standIns)
	return r
}

// Survey returns the figures of a book of this run, up to a tick, for the client with that name or for all with "".
func (r *Run) Survey(b *measure.Book, client string, to unit.Tick) *insight.Survey {
	s := b.Survey(client, to)
	s.Scenario, s.Seed = r.Scenario.Name, r.Scenario.Seed
	s.Ticks, s.Finished, s.Converged = r.Length, r.Finished, r.Converged
	r.Findings.AddTo(s)
	return s
}
