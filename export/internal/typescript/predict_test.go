package typescript_test

import (
	"testing"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/internal/inspect/drive"
	"github.com/repwright/repwright/internal/inspect/journal"
	"github.com/repwright/repwright/internal/test/testgen"
	"github.com/repwright/repwright/internal/unit"
)

// corrections is a journal.Sink that keeps the reports of wrong predictions.
type corrections []journal.Record

func (*corrections) Checkpoint(unit.Tick, []byte) {}

func (c *corrections) Tick(records []byte) journal.Need {
	for _, r := range must(journal.Parse(records)) {
		if r.Kind == journal.Corrected {
			*c = append(*c, r)
		}
	}
	return journal.NeedTicks
}

// The behaviour cases hold the rest of prediction.
func TestOnlyAWrongPredictionIsReportedToTheServer(t *testing.T) {
	t.Parallel()
	type runner struct {
		X         float64
		LastInput int64
	}
	s := load(t, "testdata/inputs.yaml")
	m, reported := newMatch(testgen.New(0), s, engine.ServerOptions{}), &corrections{}
	drive.ServerOf(m.Server).StartJournal(reported)
	runners := must(engine.Bind[runner](m.Server, "Runner"))
	check(runners.Handle("Move", func(c engine.Call[runner], by float64) { c.Edit().X += by }))
	p := m.join(t, startNode(t), s, settings{predicts: true}, 0, 0)
	own := runners.Spawn(runner{}, engine.OwnedBy(p.conn))
	p.until("the runner arrives", func() bool { return p.Synced })
	run := func() {
		for range 30 {
			p.step(frame{Calls: []event{{ID: uint64(own.ID()), Name: "Move", Value: map[string]any{"by": 0.333}}}})
		}
	}

	run()
	if own.Get().X < 5 || len(*reported) > 0 {
		t.Fatalf("the runner is at %v, and the reports are %v", own.Get().X, *reported)
	}
	own.Edit().X += 3
	run()
	if len(*reported) != 1 || (*reported)[0].Object != own.ID() || (*reported)[0].Index != 1 || !near((*reported)[0].Number, 3, 0.02) {
		t.Errorf("the reports of a shove by 3 are %+v", *reported)
	}
}
