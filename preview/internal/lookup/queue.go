package lookup

import (
	"slices"

	"github.com/repwright/repwright/internal/inspect/insight"
	"github.com/repwright/repwright/internal/inspect/trace"
	"github.com/repwright/repwright/internal/unit"
	"github.com/repwright/repwright/preview/internal/store"
)

// queue returns the client's queue and its recent past. selected may be nil.
func (m moment) queue(selected *store.Life) *insight.Queue {
	q := &insight.Queue{}
	for tick, queue := range m.run.Queues(m.client.Index, m.tick-recentTicks(m.design), m.tick+1) {
		length := insight.QueueLength{Tick: tick}
		for place, queued := range queue {
			if queued.Outcome == trace.Sent {
				length.Sent++
			} else {
				length.Waiting++
			}
			if selected != nil && queued.Object == selected.ID {
				q.History = append(q.History, insight.Turn{Queued: queued, Tick: tick, Place: place + 1, Bar: lowestSent(queue)})
			}
			if tick == m.tick {
				life := m.run.Lives.Of(queued.Object)
				q.Entries = append(q.Entries, insight.QueueEntry{Queued: queued, Name: life.Name, Class: insight.Series(life.Class.Index)})
			}
		}
		q.Lengths = append(q.Lengths, length)
	}
	return q
}

// lowestSent returns the lowest priority that was sent while others were over budget, or 0.
func lowestSent(queue []trace.Queued) float64 {
	cut := slices.IndexFunc(queue, func(q trace.Queued) bool { return q.Outcome == trace.OverBudget })
	if cut < 1 {
		return 0
	}
	return queue[cut-1].Priority
}

// served returns each object's latest score and its bits, in the last second.
func (m moment) served() map[unit.ObjectID]insight.Quality {
	served := map[unit.ObjectID]insight.Quality{}
	for _, queue := range m.run.Queues(m.client.Index, m.tick+1-unit.Tick(m.design.TickRate), m.tick+1) {
		for _, q := range queue {
			served[q.Object] = insight.Quality{Priority: q.Score, Rate: served[q.Object].Rate + unit.BitRate(q.Bits)}
		}
	}
	return served
}

func (m moment) qualityOf(c *store.Copy, served insight.Quality) insight.Quality {
	served.Stale, served.Drift = insight.Seconds(m.design, c.Stale(m.tick)), c.Error
	return served
}

// matrix runs the rules only for the rows in sight.
func (m moment) matrix(rows insight.Rows) *insight.Matrix {
	relevant := map[unit.ObjectID]bool{}
	for id, s := range m.standings().All {
		relevant[id] = relevant[id] || s.Relevant
	}
	matrix := &insight.Matrix{First: rows.First}
	for o := range m.objects().Objects {
		if rows.RelevantOnly && !relevant[o.ID] || rows.Class != "" && rows.Class != o.Class.Name {
			continue
		}
		if matrix.Total >= rows.First && len(matrix.Rows) < rows.Count {
			matrix.Rows = append(matrix.Rows, insight.MatrixRow{Name: o.Name, Class: insight.Series(o.Class.Index), Answers: m.answers(o.ID)})
		}
		matrix.Total++
	}
	return matrix
}

func (m moment) answers(id unit.ObjectID) []insight.Answer {
	answers := make([]insight.Answer, len(m.all))
	for i := range m.all {
		m.client = &m.all[i]
		if m.client.Present() {
			e := judge(m.run, m.tick, m.client, m.world, m.standings(), id)
			answers[i] = insight.Answer{Present: true, Relevant: e.Relevant, Step: e.Step}
		}
	}
	return answers
}
