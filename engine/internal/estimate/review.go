package estimate

import (
	"math"
	"slices"

	"github.com/repwright/repwright/engine/internal/condition"
	"github.com/repwright/repwright/engine/internal/history"
	"github.com/repwright/repwright/internal/unit"
)

const (
	// safeShare of a bound leaves room for a distance that was measured between quantized positions, and for a
	// client's 32-bit floats. It is not a round number, so that no error is likely to equal it: Review and Coasting
	// might then disagree, by the last bits of their sums.
	safeShare = 0.990013
	// restTicks is how long a field may lie still on the server while its estimate creeps on inside the bound.
	restTicks = 10
)

// Situation is an object as one client sees it on a tick.
type Situation struct {
	Tick       unit.Tick
	Teleported unit.Tick // the object's last, or 0
	Truths     []Truth
	History    *history.Ring
	Due        condition.Due
	// Distance is to the nearest view, divided by its zoom. It is infinite where there is none.
	Distance float64
	// Exact says that the client is to have the quantized values themselves.
	Exact bool
	// Owed says that the client is to get an update for some other cause than its estimates.
	Owed bool
	// Lossy says that the link loses packets often enough to be worth repeating a change of course.
	Lossy bool
}

// Verdict is what a Review found.
type Verdict struct {
	Send  bool // the client needs an update
	Moves bool // an estimate changed on this tick, or would have, so the client must hear of the tick
	Watch bool // a later tick may need an update, even if the game writes nothing. It is true on the tick of any change
}

// Review compares the client's estimates with the truth. A needless Review changes nothing that is sent later, since
// a change to a field that the client must not see can bring one.
//
// It does not bring an estimate back into its field's range, as the client does. That can only take it nearer
// to the truth.
func (p *Picture) Review(s *Situation) (v Verdict) {
	// A client that misses a sharp change goes on the wrong way for a round trip, and that is seen.
	p.swerved = p.swerved && s.Lossy
	v.Send = p.swerved
	p.Excess, p.unusual = 0, s.Exact
	for i := range p.courses {
		f, c, truth := &p.class.Fields[i], &p.courses[i], &s.Truths[i]
		if !c.held {
			continue
		}
		v.Moves = v.Moves || c.ChangesAfter(s.Tick-1)
		if s.Due&f.guard == 0 {
			v.Send, p.unusual = v.Send || c.moves, true
			continue
		}
		estimate := c.anchor
		if c.moves {
			estimate = c.carried(s.Tick)
			v.Send = v.Send || s.Tick-truth.changed >= restTicks
		}
		distance, bound := f.distance(estimate, truth.value), f.Bound(s.Distance)
		if !c.moves && distance <= f.quantizing && p.holdsExactly(f, s) {
			continue
		}
		v.Watch = true
		if distance > safeShare*bound {
			v.Send, p.Excess = true, max(p.Excess, float32(distance/bound))
		}
	}
	v.Send = v.Send || v.Watch && s.Exact
	v.Watch = v.Watch || v.Moves || s.Owed || s.History.ChangedOn(s.Tick)
	if s.Owed || p.Excess > hopelessExcess {
		p.haste.note(s.Tick)
	}
	return v
}

// Strayed takes the place of a Review that would have called for an update.
func (p *Picture) Strayed(s Stray, tick unit.Tick) {
	p.Excess = max(p.Excess, float32(safeShare*math.Sqrt(s.squared)))
	if p.Excess > hopelessExcess && p.haste.tick != tick {
		p.haste.note(tick)
	}
}

// holdsExactly reports that the client was last sent a field's quantized value as it is now.
func (p *Picture) holdsExactly(f *Field, s *Situation) bool {
	return slices.Equal(f.wordsIn(p.state(0).Words), f.wordsIn(s.History.Current().Words))
}

// Error returns how far off the client's estimate of the i-th field is, and whether it has the field.
func (p *Picture) Error(i int, s *Situation) (distance float64, held bool) {
	f, c := &p.class.Fields[i], &p.courses[i]
	return f.distance(c.at(f, s.Tick), s.Truths[i].value), c.held
}
