package tune

import (
	"slices"

	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/inspect/stage"
	"github.com/repwright/repwright/internal/unit"
	"github.com/repwright/repwright/loopback"
)

// staleness measures, on every tick, the age of each copy on one client that differs from the server's state
// in a field with no condition.
type staleness struct {
	client  int
	ages    map[string]ages             // by class
	current map[unit.ObjectID]unit.Tick // when each copy last equalled the server's

	ids         []unit.ObjectID
	held, truth []value.Value
}

type ages struct {
	count      int64
	sum, worst unit.Tick
}

func (a ages) mean() float64 { return float64(a.sum) / float64(a.count) }

func newStaleness(client int) *staleness {
	return &staleness{client: client, ages: map[string]ages{}, current: map[unit.ObjectID]unit.Tick{}}
}

func (s *staleness) watch(run *loopback.Run) func() {
	return func() { s.sample(stage.Of(run), run.NextTick()-1) }
}

func (s *staleness) sample(st stage.Run, now unit.Tick) {
	client := st.Clients()[s.client]
	if client.Presence != stage.Connected {
		return
	}
	_, server := st.Server()
	s.ids = client.Side.Objects(s.ids[:0])
	for _, id := range s.ids {
		var from unit.Tick
		s.held, from = client.Side.Fields(id, s.held[:0])
		if s.truth = server.State(id, s.truth[:0]); len(s.truth) == 0 {
			continue
		}
		class := st.Object(id).Class
		if !slices.ContainsFunc(class.Fields, s.differs) {
			s.current[id] = now
			continue
		}
		a, age := s.ages[class.Name], now-max(from, s.current[id])
		s.ages[class.Name] = ages{a.count + 1, a.sum + age, max(a.worst, age)}
	}
}

func (s *staleness) differs(f *model.Field) bool {
	return f.Sent() && f.When == nil && !value.Equal(s.held[f.Index], s.truth[f.Index])
}
