// Package session runs a design while it is being edited.
//
// A Recipe decides a run to the byte, and two things play it. A survey runs it to its end at full speed, on a
// goroutine of its own, for the figures that cover the whole run. The player runs it on the clock, and holds a real
// server and real clients at the time cursor, so that any question about that tick goes to the engine itself. Going
// back in time plays the recipe again from its start, and so does an edit. Nothing else of the past is kept but a
// few seconds of packets and queues, so memory stays level.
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
)

const (
	worldEvery  = 25 * time.Millisecond
	detailEvery = 250 * time.Millisecond
	slice       = 25 * time.Millisecond  // of stepping, before the controls get a turn
	quickSeek   = 400 * time.Millisecond // showing the progress of a shorter one would only slow it down
	mostBehind  = 250 * time.Millisecond // the clock gives up on a longer backlog
)

// source is what the player plays: a scenario or a recording.
type source interface {
	// next returns the tick that step plays, and length how many there are.
	next() unit.Tick
	length() unit.Tick
	// watch starts tracing what a focus needs from a tick on, and reports whether that is more than before.
	watch(f insight.Focus, from unit.Tick) bool
	step(changes []timedChange) error
	// chosen returns the client that a focus stands for.
	chosen(f insight.Focus) string
	world(f insight.Focus) *insight.World
	detail(f insight.Focus) *insight.Detail
	close()
}

// Session is a live session. It implements insight.Controls.
type Session struct {
	notify  func()
	ctx     context.Context
	stop    context.CancelFunc
	workers sync.WaitGroup
	wake    chan struct{}
	latest  atomic.Pointer[insight.Snapshot]

	mu    sync.Mutex
	queue []func()
	idle  bool

	// The rest belongs to the session's goroutine.
	state             insight.State
	focus             insight.Focus
	recipe            Recipe
	pinned            *Recipe
	source            source    // nil when it must be started, or when state.Problem says why not
	due               time.Time // of the next tick
	sought            time.Time // when the seek in progress began
	current, baseline job
	publisher
}

// New starts a session that has nothing to run yet. It calls notify, which must not block, on its own
// goroutine after each snapshot.
func New(extensions loopback.Extensions, notify func()) *Session {
	s := &Session{notify: notify, wake: make(chan struct{}, 1), idle: true}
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
	select {
	case s.wake <- struct{}{}:
	default:
	}
}

func (s *Session) run() {
	defer s.drop()
	for {
		var alarm <-chan time.Time
		if s.state.Seeking {
			alarm = time.After(0)
		} else if s.state.Playing && s.source != nil {
			alarm = time.After(time.Until(s.due))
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
	s.open()
	s.measure()
	s.advance()
	s.publish()
	s.mu.Lock()
	s.idle = len(s.queue) == 0 && !s.state.Seeking && s.current.cancel == nil && s.baseline.cancel == nil
	s.mu.Unlock()
	s.notify()
}

// drop ends the player's run, so that the next turn plays it again up to the cursor.
func (s *Session) drop() {
	if s.source != nil {
		s.source.close()
	}
	s.source, s.state.Problem, s.state.Faults, s.state.Seeking = nil, "", nil, false
}

func (s *Session) fail(err error) {
	s.drop()
	s.state.Problem, s.state.Faults = err.Error(), insight.FaultsOf(err)
}

// open starts the player's run if there is none.
func (s *Session) open() {
	if s.source != nil || s.recipe.Schema == nil || s.state.Problem != "" {
		return
	}
	s.state.Design = model.Of(s.recipe.Schema)
	if s.recipe.recording != nil {
		tape, err := newTape(s.recipe)
		if err != nil {
			s.fail(err)
			return
		}
		s.source, s.state.Scenario = tape, ""
	} else {
		take, err := s.recipe.start()
		if err != nil {
			s.fail(err)
			return
		}
		s.source, s.state.Scenario = newPlayer(take), take.stage.Scenario().Name
	}
	s.state.Ticks = s.source.length()
	s.seek(s.state.Tick)
}

// measure keeps the surveys in step with the recipe and the focus.
func (s *Session) measure() {
	if s.current.err != nil && s.current.recipe.same(s.recipe) {
		s.fail(s.current.err)
	}
	if s.baseline.err != nil {
		s.pinned = nil // as when a trace that it plays is gone
	}
	if s.source == nil {
		s.current.stop()
		s.baseline.stop()
		return
	}
	client := ""
	if !s.focus.AllClients {
		client = s.surveyed()
	}
	s.survey(&s.current, s.recipe, client)
	switch {
	case s.pinned == nil:
		s.baseline.stop()
	case s.pinned.same(s.recipe) && s.current.cancel == nil:
		s.baseline.stop()
		s.baseline = s.current
	default:
		s.survey(&s.baseline, *s.pinned, client)
	}
}

// surveyed returns the chosen client, even while the cursor is before the change that adds it.
func (s *Session) surveyed() string {
	for _, c := range s.recipe.changes {
		if c.added != "" && c.added == s.focus.Client {
			return c.added
		}
	}
	return s.source.chosen(s.focus)
}

func (s *Session) seek(tick unit.Tick) {
	turnsBack := s.state.Seeking && tick < s.state.Tick
	s.state.Tick = max(min(tick, s.state.Ticks-1), 0)
	if s.source == nil {
		return
	}
	// A seek traces only what leads up to its own goal, so it may have passed untraced what an earlier one needs.
	from := s.state.Tick - historyTicks(s.state.Design)
	if next := s.source.next(); next > s.state.Tick+1 || turnsBack && next > max(from, 0) {
		s.drop()
		return
	}
	s.state.Seeking, s.state.Progress, s.sought = true, 0, time.Now()
	s.source.watch(s.focus, from)
}

// advance plays for a moment: towards the cursor, or as far as the clock has got.
func (s *Session) advance() {
	end := time.Now().Add(slice)
	for s.state.Seeking && s.source.next() <= s.state.Tick && time.Now().Before(end) {
		s.step()
	}
	if s.source == nil {
		return
	}
	interval := time.Duration(float64(time.Second) / float64(s.state.Design.TickRate) / s.state.Speed)
	if s.state.Seeking {
		if time.Since(s.sought) > quickSeek {
			s.state.Progress = float64(s.source.next()) / float64(s.state.Tick+1)
		}
		s.state.Seeking, s.urgent, s.due = s.source.next() <= s.state.Tick, true, time.Now().Add(interval)
		return
	}
	for now := time.Now(); s.state.Playing && s.source != nil && now.Before(end) && !now.Before(s.due); now = time.Now() {
		if s.source.next() >= s.state.Ticks {
			s.startOver()
			return
		}
		s.state.Tick = s.source.next()
		s.step()
		s.due = s.due.Add(interval)
		if behind := now.Sub(s.due); behind > mostBehind {
			s.due, s.state.Lagging = now.Add(-mostBehind), true
		} else if behind < 0 {
			s.state.Lagging = false
		}
	}
}

func (s *Session) step() {
	if err := s.source.step(s.recipe.changes); err != nil {
		s.fail(err)
	}
}

// startOver keeps what the user changed on the way, and has it hold for the whole of the next round.
func (s *Session) startOver() {
	if s.pinned != nil {
		*s.pinned = s.pinned.fromTheStart()
	}
	s.recipe, s.state.Tick = s.recipe.fromTheStart(), 0
	s.drop()
	s.open()
}
