package session

import (
	"context"
	"errors"
	"io"
	"time"

	"github.com/repwright/repwright/internal/inspect/insight"
	"github.com/repwright/repwright/internal/unit"
	"github.com/repwright/repwright/preview/internal/page"
	"github.com/repwright/repwright/preview/internal/store"
	"github.com/repwright/repwright/preview/internal/tracer"
)

const (
	pollEvery = 50 * time.Millisecond // a capture that is still being written
	// timedSeconds is how much of a run is played again to time the server's tick.
	timedSeconds = 30
)

// conductor steers the playing of a recipe. Its methods run on the goroutine that plays.
type conductor interface {
	// started is given the run before its first tick. The run is then the conductor's to close.
	started(*tracer.Run)
	// before waits until a tick may be played, and returns the recipe's changes as they are by then.
	before(ctx context.Context, tick unit.Tick) []timedChange
	// after runs when a tick is stored, or when a live capture has no more yet. It may call audit, which brings the
	// run's hints up to date.
	after(waiting bool, audit func())
}

// play plays the recipe to its end, as fast as the conductor lets it, and stores it.
func (r Recipe) play(ctx context.Context, limits store.Limits, c conductor) error {
	if r.recording != nil {
		return r.playRecording(ctx, limits, c)
	}
	run, err := r.start()
	if err != nil {
		return err
	}
	defer run.Close()
	t := tracer.New(run.stage, run.Ticks(), limits)
	t.Moved, t.Run.Live = run.viewsMoved, run.Live()
	c.started(t.Run)
	for ctx.Err() == nil && run.Err() == nil && (run.NextTick() < run.Ticks() || run.Live()) {
		waiting := run.NextTick() >= run.Ticks()
		if waiting {
			sleep(ctx, pollEvery)
		} else if err := run.playTick(t, c.before(ctx, run.NextTick())); err != nil {
			return err
		}
		c.after(waiting, t.Audit)
	}
	if err := errors.Join(ctx.Err(), run.Err()); err != nil {
		return err
	}
	t.Stop()
	if err := run.Finish(ctx); err != nil {
		return err
	}
	converged := run.Converged()
	t.Run.Lock()
	defer t.Run.Unlock()
	t.Run.Length, t.Run.Live, t.Run.Finished, t.Run.Converged = run.Ticks(), false, true, converged
	return nil
}

func (t *scenarioRun) playTick(into *tracer.Tracer, changes []timedChange) error {
	t.prepare(changes)
	if t.Step() {
		return into.EndTick(t.Ticks(), t.Live())
	}
	if t.Err() != nil {
		return t.Err()
	}
	return errors.New("the scenario has no tick to play")
}

func (r Recipe) playRecording(ctx context.Context, limits store.Limits, c conductor) error {
	recording, err := tracer.OpenRecording(r.recording, r.Options.Extensions.Serializers, limits)
	if err != nil {
		return err
	}
	defer recording.Close()
	c.started(recording.Run)
	for !recording.Done() && ctx.Err() == nil {
		c.before(ctx, 0)
		if err := recording.Step(); err != nil {
			return err
		}
		c.after(false, func() {})
	}
	recording.Run.Lock()
	defer recording.Run.Unlock()
	recording.Run.Finished = true
	return ctx.Err()
}

func sleep(ctx context.Context, d time.Duration) {
	select {
	case <-ctx.Done():
	case <-time.After(d):
	}
}

// timeServer plays the start of the recipe with no tracing, and returns the server's work in a tick, in milliseconds.
func (r Recipe) timeServer(ctx context.Context) insight.Summary {
	r.Options.Follow = false
	run, err := r.start()
	if err != nil {
		return insight.Summary{} // the stored run reports the same error
	}
	defer run.Close()
	var work insight.Distribution
	for end := min(run.Ticks(), unit.Tick(timedSeconds*r.Schema.TickRate())); run.NextTick() < end && ctx.Err() == nil; {
		run.prepare(r.changes)
		if !run.Step() {
			break
		}
		work.Add(run.stage.ServerWork().Seconds() * 1000)
	}
	return work.Summary(1)
}

// reporter is the conductor of a report.
type reporter struct {
	changes  []timedChange
	progress func(done, total int)
	run      *tracer.Run
}

func (r *reporter) started(run *tracer.Run)                         { r.run = run }
func (r *reporter) before(context.Context, unit.Tick) []timedChange { return r.changes }

func (r *reporter) after(bool, func()) {
	done := int(r.run.Next())
	if r.progress != nil && done%r.run.Design.TickRate == 0 {
		r.progress(done, int(r.run.Length))
	}
}

// WriteReport measures the recipe for all clients, and writes the page. progress may be nil.
func (r Recipe) WriteReport(ctx context.Context, w io.Writer, progress func(done, total int)) error {
	r.Options.Follow = false
	c := &reporter{changes: r.changes, progress: progress}
	err := r.play(ctx, store.Limits{}, c) // a report needs only the totals
	if c.run != nil {
		defer c.run.Close()
	}
	if err != nil {
		return err
	}
	survey := c.run.Survey(c.run.Book, "", c.run.Next())
	return page.Write(w, survey, page.Notes{Fingerprint: r.Schema.Fingerprint(), Changes: len(r.changes)})
}
