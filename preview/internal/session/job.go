package session

import (
	"context"
	"math"
	"sync"
	"time"

	"github.com/repwright/repwright/internal/inspect/insight"
	"github.com/repwright/repwright/internal/unit"
	"github.com/repwright/repwright/preview/internal/lookup"
	"github.com/repwright/repwright/preview/internal/tracer"
)

const (
	// firstShowing is how long a run may take before the part that is done gets shown.
	firstShowing = 8 * time.Millisecond
	unheld       = unit.Tick(math.MaxInt64)
)

// job is one recipe being played into a stored run, on a goroutine of its own.
type job struct {
	cancel context.CancelFunc
	ctx    context.Context
	wake   func()        // has the session take a turn
	nudged chan struct{} // the limit or the cursor has moved

	mu sync.Mutex
	jobState
	recipe Recipe    // only the session's goroutine changes it
	begun  unit.Tick // the first tick that can still be changed
	limit  unit.Tick // the last tick that may be played for now
	cursor unit.Tick // which must stay stored

	dueAt time.Time // of the next showing; it belongs to the job's goroutine

	// These belong to the session's goroutine.
	reader *lookup.Reader
	tickMS *insight.Summary // nil until asked for, and empty while it is being measured
	timed  bool
}

// jobState is what a job's goroutine tells the session.
type jobState struct {
	run      *tracer.Run // nil until it has started
	showings int         // counts the times that the figures were worth showing
	waiting  bool        // for a live capture to grow
	full     bool        // waiting for the cursor, because storing more would drop its tick
	done     bool
	err      error
}

func (s *Session) startJob(recipe Recipe, limit unit.Tick) *job {
	j := &job{recipe: recipe, limit: limit, cursor: s.state.Tick, wake: s.poke, nudged: make(chan struct{}, 1)}
	j.ctx, j.cancel = context.WithCancel(s.ctx)
	s.workers.Go(func() {
		err := recipe.play(j.ctx, s.limits, j)
		j.mu.Lock()
		j.done, j.err, j.waiting = true, err, false
		j.showings++
		j.mu.Unlock()
		j.wake()
		<-j.ctx.Done()
		if j.run != nil {
			j.run.Lock()
			j.run.Close()
			j.run.Unlock()
		}
	})
	return j
}

func (j *job) state() jobState {
	if j == nil {
		return jobState{}
	}
	j.mu.Lock()
	defer j.mu.Unlock()
	return j.jobState
}

// busy reports whether the job has more to store right now.
func (j *job) busy() bool {
	state := j.state()
	return j != nil && !state.done && !state.waiting && !state.full
}

func (j *job) started(run *tracer.Run) {
	j.mu.Lock()
	defer j.mu.Unlock()
	j.run, j.dueAt = run, time.Now().Add(firstShowing)
}

func (j *job) before(ctx context.Context, tick unit.Tick) []timedChange {
	for {
		j.mu.Lock()
		j.run.Lock()
		j.full = !j.run.Live && j.run.WouldDrop(j.cursor)
		j.run.Unlock()
		if ctx.Err() != nil || tick <= j.limit && !j.full {
			defer j.mu.Unlock()
			j.begun, j.waiting = tick+1, false
			return j.recipe.changes
		}
		if j.full {
			j.showings++
		}
		j.mu.Unlock()
		j.wake()
		select {
		case <-ctx.Done():
		case <-j.nudged:
		}
	}
}

func (j *job) after(waiting bool, audit func()) {
	show := waiting && !j.waiting || !waiting && time.Now().After(j.dueAt)
	if show {
		audit()
		j.dueAt = time.Now().Add(detailEvery)
	}
	j.mu.Lock()
	defer j.mu.Unlock()
	j.waiting = waiting
	if show {
		j.showings++
	}
	if show || !waiting && j.begun == j.cursor+1 {
		j.wake()
	}
}

// steer says where the cursor is, and the last tick that may be played for now.
func (j *job) steer(cursor, limit unit.Tick) {
	j.mu.Lock()
	moved := j.cursor != cursor || j.limit != limit
	j.full = j.full && !moved
	j.cursor, j.limit = cursor, limit
	j.mu.Unlock()
	if moved {
		select {
		case j.nudged <- struct{}{}:
		default:
		}
	}
}

// amend makes a change to the run in progress, on its tick or at most slack ticks later, and returns the tick. If the
// run is already past those it does nothing, so the recipe with that change will need a new job.
func (j *job) amend(c timedChange, slack unit.Tick) unit.Tick {
	j.mu.Lock()
	defer j.mu.Unlock()
	if !j.done && j.begun <= c.tick+slack {
		c.tick = max(c.tick, j.begun)
		j.recipe = j.recipe.with(c)
	}
	return c.tick
}
