package session

import (
	"math"
	"time"

	"github.com/repwright/repwright/internal/inspect/insight"
)

// publisher remembers what the last snapshot was made from, so that each part is made again only when due.
type publisher struct {
	urgent            bool // the user did something, and should see it at once
	worldAt, detailAt time.Time
	from, to          float64 // the stretch that was asked of Snapshot.Costs
}

func (s *Session) publish() {
	old := s.latest.Load()
	s.state.Changes, s.state.Pinned = len(s.recipe.changes), s.pinned != nil
	next := &insight.Snapshot{State: s.state, Survey: s.current.result, Baseline: s.baseline.result}
	if s.source != nil {
		next.World, next.Detail = old.World, old.Detail
		if !s.state.Seeking {
			s.observe(next)
		}
	}
	if next.Survey != nil {
		s.total(next, old)
	}
	s.latest.Store(next)
}

func (s *Session) observe(next *insight.Snapshot) {
	now := time.Now()
	if s.focus.View != insight.WorldView {
		next.World = nil
	} else if s.urgent || next.World == nil || next.World.Tick != next.Tick && now.Sub(s.worldAt) >= worldEvery {
		next.World, s.worldAt = s.source.world(s.focus), now
	}
	if s.urgent || next.Detail == nil || next.Detail.Tick != next.Tick && now.Sub(s.detailAt) >= detailEvery {
		next.Detail, s.detailAt = s.source.detail(s.focus), now
	}
	s.urgent = false
}

func (s *Session) total(next, old *insight.Snapshot) {
	fresh := next.Survey != old.Survey || next.Baseline != old.Baseline
	if next.Overall = old.Overall; fresh {
		next.Overall = next.Survey.Costs(0, math.Inf(1), next.Baseline)
	}
	from, to := 0.0, math.Inf(1)
	if s.focus.Span != insight.WholeRun {
		from = math.Floor(insight.Seconds(next.Survey.Design, next.Tick))
		if to = from + 1; s.focus.Span == insight.UpToCursor {
			from = 0
		}
	}
	switch {
	case s.focus.Span == insight.WholeRun:
		next.Costs = next.Overall
	case fresh || from != s.from || to != s.to:
		next.Costs = next.Survey.Costs(from, to, next.Baseline)
	default:
		next.Costs = old.Costs
	}
	s.from, s.to = from, to
}
