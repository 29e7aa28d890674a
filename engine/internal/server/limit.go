package server

import (
	"math"
	"time"

	"github.com/repwright/repwright/engine/internal/deque"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/unit"
)

// A `limit` judges calls by when they were made. Calls that were held up by an outage, a queue or a pause of the
// server arrive together, and are no flood.
//
// A call carries the tick that its client was showing. That tick ran before the call was made, by at least the
// client's usual lag, which gives the earliest moment at which the call can have been made. The latest is now. A call
// runs if it fits the limit at some moment between the two, and it is counted at the first such moment. A client that
// lies about its tick can therefore save up calls, for maxBackdating at most, but never makes more in the long run.

// maxBackdating is in seconds.
const maxBackdating = 10

// instant is a time in whole ticks. Unlike a tick's number, it goes on while the server pauses.
type instant int64

// timeline remembers when the last ticks ran.
type timeline struct {
	rate  unit.Tick
	now   instant
	next  unit.Tick
	ticks deque.Deque[instant] // of the ticks before next
}

// advance sets the present. It also keeps up with a game that ticks faster than its clock.
func (t *timeline) advance(now time.Duration, next unit.Tick) {
	t.now = max(instant(next), instant(math.Round(now.Seconds()*float64(t.rate))))
}

// ticked notes that a tick has just run.
func (t *timeline) ticked() {
	if t.ticks.Len() > maxBackdating*int(t.rate) {
		t.ticks.Pop()
	}
	*t.ticks.Push() = t.now
	t.next++
}

// of returns when a tick ran. A client's clock may run on while the server pauses, so a tick that has not run gets
// the moment at which it was due.
func (t *timeline) of(tick unit.Tick) instant {
	if t.ticks.Len() == 0 {
		return t.now
	}
	oldest := t.next - unit.Tick(t.ticks.Len())
	known := min(max(tick, oldest), t.next-1)
	return min(*t.ticks.At(int(known - oldest))+instant(tick-known), t.now)
}

// limits is what the server keeps to judge one client's calls.
type limits struct {
	counted map[*model.Call]*deque.Deque[instant] // the last calls that ran, as many as the limit allows at once

	// The least lag of the client's packets and calls, in the current period and in the one before.
	lags          [2]instant
	periodStart   instant
	measured      bool
	firstMeasured unit.Tick

	// The clock of a client from the first release runs ahead of a server that pauses. Its ticks then say nothing, and
	// a call may have been made at any time since that began.
	aheadSince, aheadUntil instant
}

// observePacket takes the tick that a client was showing when it sent a packet. A call in it may have been made a
// frame before.
func (l *limits) observePacket(t *timeline, shown unit.Tick) { l.observe(t, shown-1) }

func (l *limits) observe(t *timeline, shown unit.Tick) {
	if shown <= 0 {
		return // the client's clock has not started, or has not reached the first tick
	}
	if shown >= t.next {
		if t.now >= l.aheadUntil {
			l.aheadSince = t.of(t.next - 1)
		}
		l.aheadUntil = t.now + instant(maxBackdating*t.rate)
	}
	lag := t.now - t.of(shown)
	if !l.measured {
		l.lags, l.periodStart, l.measured, l.firstMeasured = [2]instant{lag, lag}, t.now, true, t.next
	}
	if t.now-l.periodStart > instant(maxBackdating*t.rate) {
		l.lags, l.periodStart = [2]instant{lag, l.lags[0]}, t.now
	}
	l.lags[0] = min(l.lags[0], lag)
}

// earliest returns the first moment at which a call that carries that tick can have been made.
func (l *limits) earliest(t *timeline, shown unit.Tick) instant {
	// A lag that is over a second, or that has been measured for under a second of ticks, may come from packets
	// that were all held up.
	made := t.of(shown)
	if l.measured && t.next-l.firstMeasured >= t.rate {
		made += min(l.lags[0], l.lags[1], instant(t.rate))
	}
	if t.now < l.aheadUntil {
		made = min(made, l.aheadSince)
	}
	return min(max(made, t.now-instant(maxBackdating*t.rate)), t.now)
}

// admit counts a call if it keeps to its limit: no more than that in any second, or for a fraction, no more than the
// next whole number in as much longer.
func (l *limits) admit(t *timeline, call *model.Call, shown unit.Tick) bool {
	if call.Limit == 0 {
		return true
	}
	if l.counted == nil {
		l.counted = map[*model.Call]*deque.Deque[instant]{}
	}
	counted := l.counted[call]
	if counted == nil {
		counted = &deque.Deque[instant]{}
		l.counted[call] = counted
	}
	most := math.Ceil(call.Limit)
	window := instant(min(math.Ceil(most/call.Limit*float64(t.rate)), 1<<60))

	l.observe(t, shown)
	made := l.earliest(t, shown)
	if counted.Len() > 0 {
		made = max(made, *counted.At(counted.Len() - 1))
	}
	for counted.Len() > 0 && *counted.At(0)+window <= made {
		counted.Pop()
	}
	if float64(counted.Len()) >= most {
		made = *counted.At(0) + window
		if made > t.now {
			return false
		}
		counted.Pop()
	}
	*counted.Push() = made
	return true
}
