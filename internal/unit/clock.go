package unit

import (
	"time"
)

// TickRate is a number of ticks a second. It converts in integer arithmetic, so a time that falls exactly on a
// tick never slips to the next.
type TickRate int64

// First returns the first tick at or after t, which is not negative. It is also the number of ticks
// before t.
func (r TickRate) First(t time.Duration) Tick {
	seconds, rest := int64(t/time.Second), int64(t%time.Second)
	return Tick(seconds*int64(r) + (rest*int64(r)+int64(time.Second)-1)/int64(time.Second))
}

// Time returns when a tick happens, rounded down, so that First(Time(n)) is n.
func (r TickRate) Time(n Tick) time.Duration {
	seconds, rest := int64(n)/int64(r), int64(n)%int64(r)
	return time.Duration(seconds)*time.Second + time.Duration(rest*int64(time.Second)/int64(r))
}

// Seconds returns when a tick happens, for expressions and figures.
func (r TickRate) Seconds(n Tick) float64 { return float64(n) / float64(r) }

// Instant returns when a tick happens on the virtual clock, which starts at the same instant in every run.
func (r TickRate) Instant(n Tick) time.Time { return time.Unix(1e9, 0).Add(r.Time(n)) }

// Stopwatch adds up stretches of real time.
type Stopwatch struct {
	total   time.Duration
	started time.Time
}

// Start begins a stretch.
func (s *Stopwatch) Start() { s.started = time.Now() }

// Stop ends the stretch.
func (s *Stopwatch) Stop() { s.total += time.Since(s.started) }

// Take returns the time added up since it was last taken.
func (s *Stopwatch) Take() time.Duration {
	total := s.total
	s.total = 0
	return total
}

// Moment is a time on the server, in ticks with a fraction.
type Moment float64
