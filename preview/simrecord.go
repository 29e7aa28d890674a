package preview

import (
	"io"
	"slices"
	"time"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/engine/record"
	"github.com/repwright/repwright/internal/clock"
	"github.com/repwright/repwright/internal/drive"
	"github.com/repwright/repwright/internal/stage"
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

	rate, tap := clock.Rate(s.TickRate()), new(tap)
	now := func() time.Time { return rate.Instant(run.NextTick()) }
	recorder, err := record.NewRecorder(w, s, tap, record.Options{Now: now})
	if err != nil {
		return nil, err
	}
	st.Observe(stage.Observer{
		Delivered: func(c *stage.Client, packet []byte) {
			if c == subject {
				tap.packet = packet
				_, _ = recorder.Receive() // Close reports a write that failed
			}
		},
		Event: func(c *stage.Client, e drive.Event) {
			if c == subject && e.Kind == drive.Spawned {
				recorder.Name(e.Object, stage.NameOf(st, e.Object))
			}
		},
	})
	return recorder.Close, nil
}

// tap is the link through which a recorder is shown each packet that a client gets.
type tap struct {
	engine.Link // nil: a recorder only receives and closes
	packet      []byte
}

func (t *tap) Receive() ([]byte, error) { return t.packet, nil }
func (t *tap) Close() error             { return nil }
