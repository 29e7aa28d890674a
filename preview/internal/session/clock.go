package session

import (
	"time"

	"github.com/repwright/repwright/internal/unit"
	"github.com/repwright/repwright/preview/internal/tracer"
)

// seek moves the cursor. Until the run's length is known, it may stand past the end.
func (s *Session) seek(tick unit.Tick) {
	s.state.Tick, s.state.Progress, s.sought = max(tick, 0), 0, time.Now()
	s.due = time.Time{}
}

// advance reads how far the run has got, and moves a playing cursor as far as the clock has.
func (s *Session) advance() {
	job := s.current.state()
	if job.run == nil {
		return
	}
	s.readProgress(job.run)
	state := &s.state
	state.Full = job.full
	if state.Live && state.Playing && s.atEnd && s.stored-state.Tick > unit.Tick(state.Design.TickRate) {
		state.Tick = s.stored - 1
	}
	if state.Tick < state.First && state.Live {
		state.Tick = state.First
	}
	if state.Tick < state.First {
		s.current.cancel() // its start is dropped, so it is played again
		s.keepJobs()
		return
	}
	wasSeeking := state.Seeking
	state.Seeking = state.Tick >= s.stored && (state.Ticks > 0 || state.Live)
	if state.Seeking && time.Since(s.sought) > quickSeek {
		state.Progress = float64(s.stored) / float64(state.Tick+1)
	}
	if wasSeeking && !state.Seeking {
		s.urgent, s.due, state.Progress = true, time.Time{}, 0
	}
	if state.Playing && !state.Seeking {
		s.playOn(job.run)
	}
}

func (s *Session) readProgress(run *tracer.Run) {
	run.Lock()
	defer run.Unlock()
	s.shown.Store(run)
	state := &s.state
	s.stored, state.First, state.Ticks, state.Live = run.Next(), run.First(), run.Length, run.Live
	state.Scenario, state.Playback, state.Exact = run.Scenario.Name, "", false
	if run.Playback != nil {
		state.Playback, state.Exact = run.Playback.Summary(), run.Playback.Exact
	}
	state.Tick = max(min(state.Tick, state.Ticks-1), 0)
}

func (s *Session) playOn(run *tracer.Run) {
	state, now := &s.state, time.Now()
	interval := time.Duration(float64(time.Second) / float64(run.Design.TickRate) / state.Speed)
	if s.due.IsZero() {
		s.due = now.Add(interval)
	}
	if now.Sub(s.due) > mostBehind {
		s.due = now.Add(-mostBehind)
	}
	for !now.Before(s.due) {
		switch {
		case state.Tick+1 < s.stored:
			state.Tick++
			s.due = s.due.Add(interval)
			state.Lagging = state.Lagging && s.stored-state.Tick < unit.Tick(run.Design.TickRate) && s.stored < state.Ticks
		case state.Live || state.Tick+1 < state.Ticks:
			state.Lagging = !s.holding() && state.Tick+1 < state.Ticks
			s.due = now.Add(interval)
		case s.atEnd:
			state.Playing, s.atEnd = false, false // what was followed is over
			return
		default:
			s.startOver()
			return
		}
	}
}

// startOver keeps what the user changed on the way, and has it hold for the whole of the next round.
func (s *Session) startOver() {
	if s.pinned != nil {
		*s.pinned = s.pinned.fromTheStart()
	}
	s.recipe = s.recipe.fromTheStart()
	s.seek(0)
	s.keepJobs()
	s.poke()
}
