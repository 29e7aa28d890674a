package session

import (
	"time"

	"github.com/repwright/repwright/internal/inspect/insight"
	"github.com/repwright/repwright/preview/internal/lookup"
	"github.com/repwright/repwright/preview/internal/tracer"
)

// publisher remembers what the last snapshot was made from, so that each part is made again only when due.
type publisher struct {
	urgent            bool // the user did something, and should see it at once
	worldAt, detailAt time.Time
	scanning          bool      // some stretch has not been read to its end yet
	deadline          time.Time // for this turn's scanning

	now, before    side
	overall, costs costTree
	history        historyScan
	calls          callScan
}

func (s *Session) publish() {
	old := s.latest.Load()
	s.state.Changes, s.state.Pinned, s.state.Skipped = len(s.recipe.changes), s.pinned != nil, s.recipe.Options.From
	if s.pinned == nil {
		s.state.BaselineName = ""
	}
	s.scanning = false
	next := &insight.Snapshot{State: s.state}
	if s.current == nil {
		s.publisher = publisher{}
		s.latest.Store(next)
		return
	}
	*next = *old // until a new run has something to show, the last one's figures stay
	next.State = s.state
	run := s.current.state().run
	if run != nil && !s.state.Seeking {
		s.observe(run, next)
	}
	s.deadline = time.Now().Add(slice)
	s.total(next)
	if run != nil && s.stored > 0 {
		s.investigate(run, next)
	}
	s.latest.Store(next)
}

// observe looks up the cursor's tick.
func (s *Session) observe(run *tracer.Run, next *insight.Snapshot) {
	run.Lock()
	defer run.Unlock()
	if s.current.reader == nil {
		s.current.reader, s.urgent = lookup.NewReader(run), true
	}
	reader, now := s.current.reader, time.Now()
	due := func(last time.Time, every time.Duration) bool { return !s.state.Playing || now.Sub(last) >= every }
	if s.focus.View != insight.WorldView {
		next.World = nil
	} else if s.urgent || next.World == nil || next.World.Tick != next.Tick && due(s.worldAt, worldEvery) {
		next.World, s.worldAt = reader.World(next.Tick, s.focus), now
	}
	if s.urgent || next.Detail == nil || next.Detail.Tick != next.Tick && due(s.detailAt, detailEvery) {
		next.Detail, s.detailAt = reader.Detail(next.Tick, s.focus), now
	}
	s.urgent = false
}
