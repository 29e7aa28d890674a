package preview

import (
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/inspect/drive"
	"github.com/repwright/repwright/internal/inspect/stage"
	"github.com/repwright/repwright/internal/unit"
	"github.com/repwright/repwright/loopback"
	"github.com/repwright/repwright/preview/internal/eventlog"
	"github.com/repwright/repwright/preview/internal/tally"
	"github.com/repwright/repwright/schema"
)

// SimOptions configures Simulate.
type SimOptions struct {
	loopback.Options
	// Log, if set, gets a line of JSON for each thing that a peer's code would see, settling included.
	Log io.Writer
	// Record, if set, gets a recording of what the first `demo` client receives, or else the first client.
	Record io.Writer
	// Progress, if set, is called after each tick.
	Progress func(done, total int)
}

// Simulate runs a scenario until it has settled, and measures it. A failed expectation is part of the result,
// not an error.
//
// The scenario is played twice. The first pass is traced, to name every bit. The second feeds an untraced
// server the same packets, and is the one that is timed.
func Simulate(ctx context.Context, s *schema.Schema, o SimOptions) (*SimResult, error) {
	run, err := loopback.Start(s, o.Options)
	if err != nil {
		return nil, err
	}
	defer run.Close()
	st, ticks := stage.Of(run), run.Ticks()
	progress := func(done unit.Tick) {
		if o.Progress != nil {
			o.Progress(int(done), 2*int(ticks))
		}
	}

	totals := tally.Watch(st, ticks)
	st.KeepInput()
	finishLog := logRun(run, o.Log)
	finishRecording, err := recordRun(run, s, o.Record)
	if err != nil {
		return nil, err
	}
	var traced []time.Duration
	for ctx.Err() == nil && run.Step() {
		if run.NextTick() <= ticks {
			totals.EndTick(run.NextTick() - 1)
			traced = append(traced, st.ServerWork())
			progress(run.NextTick())
		}
	}
	if err := errors.Join(ctx.Err(), run.Err(), finishLog(), finishRecording()); err != nil {
		return nil, err
	}
	totals.Finish()
	result := summarize(run, totals)

	work, err := st.Retime(ctx, func(tick unit.Tick) { progress(ticks + tick) })
	if ctx.Err() != nil {
		return nil, ctx.Err()
	} else if err != nil {
		work = traced
		result.warn(st, st.Scenario().Pos, fmt.Sprintf("tick_ms includes the cost of tracing, because %v", err))
	}
	result.Server.TickMS = timingOf(work)
	return result, nil
}

// logRun writes a run's log to w, which may be nil, and returns what ends it.
func logRun(run *loopback.Run, w io.Writer) (finish func() error) {
	if w == nil {
		return func() error { return nil }
	}
	st := stage.Of(run)
	log := eventlog.New(w, st.Design(), func(id unit.ObjectID) string { return stage.NameOf(st, id) })
	st.Observe(stage.Observer{
		Seen: func(c *stage.Client, e drive.Event) { log.EventUnder(model.Of(c.Schema), run.NextTick(), c.Name, e) },
		Call: func(from *stage.Client, c drive.Call) { log.Call(run.NextTick(), from.Name, c) },
	})
	return log.Flush
}
