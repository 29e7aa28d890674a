package preview

import (
	"io"
	"slices"
	"time"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/engine/record"
	"github.com/repwright/repwright/internal/inspect/drive"
	"github.com/repwright/repwright/internal/inspect/stage"
	"github.com/repwright/repwright/internal/unit"
	"github.com/repwright/repwright/loopback"
	"github.com/repwright/repwright/schema"
)

// recordRun writes a recording of a run to w, which may be nil, and returns what ends it.
func recordRun(run *loopback.Run, s *schema.Schema, w io.Writer) (finish func() error, err error) {
	if w == nil {
		return func() error { return nil }, nil
	}
	st := stage.Of(run)
	clients := st.Clients()
	if len(clients) == 0 {
		return nil, stage.Mistake("there is nothing to record: the scenario has no clients")
	}
	subject := clients[max(0, slices.IndexFunc(clients, func(c *stage.Client) bool { return c.Demo }))]

	now := func() time.Time { return unit.TickRate(s.TickRate()).Instant(run.NextTick()) }
	var recorder *record.Recorder
	err = st.Intercept(subject, func(link engine.Link) (engine.Link, error) {
		recorder, err = record.NewRecorder(w, subject.Schema, link, record.Options{Now: now})
		return recorder, err
	})
	if err != nil {
		return nil, err
	}
	st.Observe(stage.Observer{Event: func(c *stage.Client, e drive.Event) {
		if c == subject && e.Kind == drive.Spawned {
			recorder.SetName(e.Object, stage.NameOf(st, e.Object))
		}
	}})
	return recorder.Close, nil
}
