// Package session runs a design while it is being edited.
//
// A Recipe decides a run to the byte. A job plays it once, at full speed and with every client traced, into a stored
// run. The time cursor only reads that run, so choosing a client, going back and asking why are look-ups. An edit
// starts a new job. So does a live change behind the job's progress, and the new job then stays by the cursor for a
// moment, so that the rest of a drag needs no further restart.
//
// One goroutine owns the state. The controls queue functions for it, and it publishes immutable snapshots.
package session

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/inspect/insight"
	"github.com/repwright/repwright/internal/unit"
	"github.com/repwright/repwright/loopback"
	"github.com/repwright/repwright/preview/internal/store"
	"github.com/repwright/repwright/preview/internal/tracer"
)

const (
	worldEvery  = 25 * time.Millisecond
	detailEvery = 250 * time.Millisecond
	slice       = 25 * time.Millisecond  // of scanning, before the controls get a turn
	quickSeek   = 400 * time.Millisecond // the progress of a shorter one is not worth showing
	mostBehind  = 250 * time.Millisecond // the clock gives up on a longer backlog
	// restAfterChange is how long a job stays by the cursor after a live change, and leadTicks how far it may be ahead.
	restAfterChange = 400 * time.Millisecond
	leadTicks       = 3
)

// Session is a live session. It implements insight.Controls.
type Session struct {
	notify  func()
	limits  store.Limits
	ctx     context.Context
	stop    context.CancelFunc
	workers sync.WaitGroup
	wake    chan struct{}
	latest  atomic.Pointer[insight.Snapshot]
	shown   atomic.Pointer[tracer.Run]

	mu    sync.Mutex
	queue []func()
	idle  bool

	// The rest belongs to the session's goroutine.
	state             insight.State
	focus             insight.Focus
	recipe            Recipe
	pinned            *Recipe
	current, baseline *job      // nil when there is none; they are one job while nothing differs
	stored            unit.Tick // the tick after the last that the current job has stored
	atEnd             bool      // a playing cursor keeps to the end of a live capture
	due               time.Time // of the next tick
	sought            time.Time // when the seek in progress began
	changedAt         time.Time // of the last live change
	publisher
}

// New starts a session that has nothing to run yet. It calls notify, which must not block, on its own
// goroutine after each snapshot.
func New(extensions loopback.Extensions, limits store.Limits, notify func()) *Session {
	s := &Session{notify: notify, limits: limits, wake: make(chan struct{}, 1), idle: true}
	s.ctx, s.stop = context.WithCancel(context.Background())
	s.recipe.Options.Extensions = extensions
	s.state.Playing, s.state.Speed = true, 1
	s.latest.Store(&insight.Snapshot{State: s.state})
	s.workers.Go(s.run)
	return s
}

// Close implements insight.Controls.
func (s *Session) Close() {
	s.stop()
	s.workers.Wait()
}

// do queues fn for the session's goroutine.
func (s *Session) do(fn func()) {
	s.mu.Lock()
	s.queue, s.idle = append(s.queue, fn), false
	s.mu.Unlock()
	s.poke()
}

// poke has the session's goroutine take a turn.
func (s *Session) poke() {
	select {
	case s.wake <- struct{}{}:
	default:
	}
}

func (s *Session) run() {
	for {
		var alarm <-chan time.Time
		switch {
		case s.scanning:
			alarm = time.After(0)
		case s.state.Playing && s.current != nil && !s.state.Seeking:
			alarm = time.After(time.Until(s.due))
		case s.holding():
			alarm = time.After(time.Until(s.changedAt.Add(restAfterChange)))
		}
		select {
		case <-s.ctx.Done():
			return
		case <-s.wake:
		case <-alarm:
		}
		s.turn()
	}
}

func (s *Session) turn() {
	s.mu.Lock()
	queue := s.queue
	s.queue = nil
	s.mu.Unlock()
	for _, fn := range queue {
		fn()
	}
	s.keepJobs()
	busy := s.current.busy() || s.baseline.busy() // before the run is read, so that an idle session has shown all of it
	s.advance()
	s.steerJobs()
	s.publish()
	failed := s.current.state().err != nil || s.baseline.state().err != nil
	busy = busy || failed || s.current.busy() || s.baseline.busy() || s.state.Seeking || s.scanning || s.timing()
	s.mu.Lock()
	s.idle = len(s.queue) == 0 && !busy
	s.mu.Unlock()
	s.notify()
}

// setJobs stops the jobs that are no longer wanted.
func (s *Session) setJobs(current, baseline *job) {
	for _, old := range []*job{s.current, s.baseline} {
		if old != nil && old != current && old != baseline {
			old.cancel()
		}
	}
	if current != s.current {
		s.stored, s.sought, s.state.Seeking = 0, time.Now(), current != nil
		s.shown.Store(nil)
	}
	s.current, s.baseline = current, baseline
}

// retry forgets why the last recipe could not run.
func (s *Session) retry() { s.state.Problem, s.state.Faults = "", nil }

// keepJobs keeps the jobs in step with the recipes.
func (s *Session) keepJobs() {
	if s.baseline != s.current && s.baseline.state().err != nil {
		s.pinned = nil // as when a trace that it plays is gone
		s.state.Notice = "The baseline cannot run: " + s.baseline.state().err.Error()
	}
	if s.recipe.Schema == nil || s.state.Problem != "" {
		s.setJobs(nil, nil)
		return
	}
	s.state.Design = model.Of(s.recipe.Schema)
	recipe := s.recipe
	// An exact replay and a simulation differ a little by themselves, which must not pass for the edit's effect.
	recipe.Options.NeverExact = s.pinned != nil && !s.pinned.same(recipe) && recipe.playsCapture()
	current, baseline := s.jobFor(recipe, s.limit()), (*job)(nil)
	if s.pinned != nil {
		pinned := *s.pinned
		pinned.Options.NeverExact, baseline = recipe.Options.NeverExact, current
		if !pinned.same(recipe) {
			baseline = s.jobFor(pinned, unheld)
		}
	}
	s.setJobs(current, baseline)
	err := current.state().err
	if err != nil {
		s.state.Problem, s.state.Faults = err.Error(), insight.FaultsOf(err)
		s.setJobs(nil, nil)
	}
}

func (s *Session) jobFor(recipe Recipe, limit unit.Tick) *job {
	for _, j := range []*job{s.current, s.baseline} {
		if j != nil && j.ctx.Err() == nil && j.recipe.same(recipe) {
			return j
		}
	}
	return s.startJob(recipe, limit)
}

// holding reports whether the current job is kept by the cursor, in case more live changes follow.
func (s *Session) holding() bool { return !s.changedAt.IsZero() }

func (s *Session) limit() unit.Tick {
	switch {
	case !s.holding():
		return unheld
	case s.state.Playing:
		return s.state.Tick + leadTicks
	default:
		return s.state.Tick
	}
}

func (s *Session) steerJobs() {
	if s.holding() && s.state.Seeking {
		s.changedAt = time.Now() // the rest begins once the change shows
	}
	if time.Since(s.changedAt) >= restAfterChange {
		s.changedAt = time.Time{}
	}
	if s.baseline != nil && s.baseline != s.current {
		s.baseline.steer(s.state.Tick, unheld)
	}
	if s.current != nil {
		s.current.steer(s.state.Tick, s.limit())
	}
}

// timing reports whether the server's tick is being timed.
func (s *Session) timing() bool {
	return s.current != nil && s.current.tickMS != nil && !s.current.timed
}
