package estimate

import (
	"math"

	"github.com/repwright/repwright/internal/codec/state"
)

// This file chooses what an update holds. None of it is part of the wire: a client follows any choice.

// These are shares of a field's bound.
const (
	// roundingShare is for rounding. With more of it, noisy lines need more updates than the coarser steps save.
	roundingShare = 0.65
	// leadShare is how far from the truth an update may aim, to set the line on a better course.
	leadShare = 0.3
	// mostShare is the furthest from the truth that an update may end up. Rounding takes it all while an object is hurried.
	mostShare = 0.9
)

const (
	// levelMargin keeps a level from flipping while an object stays about one distance away.
	levelMargin = 1.15

	// A field's merit says whether carrying it on has lately been better than holding it, from -1 to 1. Each update
	// moves it by meritRate. A change of grain costs bits, so it takes a clear case either way.
	meritRate  = 0.25
	stopMerit  = -0.25
	startMerit = 0.5
)

// Draft works out the state to send, from the object's own. The courses stay as they are until Sent.
func (p *Picture) Draft(s *Situation) {
	if p.count > p.mask {
		p.grow()
	}
	fields, exact := p.class.Fields, s.History.Current()
	row, last := p.row(draftPlace), p.row(0)
	words, lastWords := row[p.class.header:], last[p.class.header:]
	copy(words, exact.Words)
	if len(exact.Blobs) > 0 {
		copy(p.rowBlobs(draftPlace), exact.Blobs)
	}
	var changed mark
	for i := range fields {
		f, c, truth, old := &fields[i], &p.courses[i], &s.Truths[i], mark(last[1+i])
		var m mark
		switch {
		case s.Due&f.guard == 0:
		case !c.held:
			m = f.firstMark(truth, s)
		case s.Exact:
			m = dueMark(state.Grain{}, old.merit())
		case (!c.moves || truth.changed != s.Tick) && f.distance(c.anchor, truth.value) <= roundingShare*f.Bound(s.Distance):
			m = old
			copy(f.wordsIn(words), f.wordsIn(lastWords)) // the same value twice is a line that stands still
		default:
			m = p.draftChange(f, c, truth, old, f.wordsIn(words), s)
		}
		row[1+i], changed = int64(m), changed|(m^old)
	}
	p.unusual, p.regrains = s.Exact, changed&markSent != 0
}

// firstMark returns the mark of a field that the client lacks. A first value goes whole, so it may as well be exact.
// What never moves then never needs refining.
func (f *Field) firstMark(truth *Truth, s *Situation) mark {
	if s.Exact {
		return dueMark(state.Grain{}, 0)
	}
	moves := f.shape != circle // headings mostly wander, where positions have momentum
	return dueMark(state.Grain{Level: f.level(f.Bound(s.Distance), false, 0, &truth.value, truth), Moves: moves}, 0)
}

// draftChange rounds a field's own words of the draft, and returns its mark. last is its mark in the state before.
func (p *Picture) draftChange(f *Field, c *course, truth *Truth, last mark, own []int64, s *Situation) mark {
	bound, hurried := f.Bound(s.Distance), p.haste.hurriedAt(s.Tick)
	moved, ticks := f.between(c.anchor, truth.value), float64(s.Tick-c.tick)
	moves, merit := last.grain().Moves, last.merit()
	switch { // a teleport is no motion
	case s.Teleported > c.tick:
		moves = false
	case s.Teleported > 0 && p.count > 1 && s.Teleported > p.tick(1):
		moves = merit > startMerit || f.shape != circle
	case c.sloped:
		merit = newMerit(merit, moved, c.velocity.times(ticks))
		moves = merit > startMerit || moves && merit > stopMerit
	}
	level := f.level(bound, hurried, last.grain().Level, &c.anchor, truth)
	m := dueMark(state.Grain{Level: level, Moves: moves}, merit)
	if moves && f.shape != sphere && !hurried {
		// A line through two true values lags in every curve. One through this aim meets the field's present course
		// after as many ticks again.
		lead := truth.velocity(f, s.Tick).times(ticks).minus(moved).times(0.5)
		aim := truth.value.plus(lead.times(min(1, leadShare*bound/lead.length())))
		if f.round(own, aim, level, truth, bound) {
			return m
		}
		copy(own, f.wordsIn(s.History.Current().Words))
	}
	if !f.round(own, truth.value, level, truth, bound) {
		copy(own, f.wordsIn(s.History.Current().Words))
	}
	return m
}

// newMerit returns a field's merit, given how far it has moved since its last update and how far its line would have.
func newMerit(merit float32, moved, carried vec) float32 {
	staying, moving := moved.length(), moved.minus(carried).length()
	gain := float32((staying - moving) / (staying + moving))
	if carried == (vec{}) || math.IsNaN(float64(gain)) {
		return merit
	}
	return merit + float32((gain-merit)*meritRate)
}

// round moves a field's own words to a target at a level, and reports whether they are then near enough to the truth.
func (f *Field) round(own []int64, target vec, level state.Level, truth *Truth, bound float64) bool {
	return f.coarse.Round(own, target.array(), level) && f.distance(f.read(own), truth.value) <= mostShare*bound
}

// level returns the coarsest level whose rounding takes no more than its share of a bound.
func (f *Field) level(bound float64, hurried bool, last state.Level, held *vec, truth *Truth) state.Level {
	allowed, margin := roundingShare*bound, 1.0
	if hurried {
		allowed = mostShare * bound
	}
	if bound > f.accuracy.Within {
		margin = levelMargin
	}
	level := last
	for level > 0 && f.roundings[level] > allowed {
		level--
	}
	for int(level)+1 < len(f.roundings) && f.roundings[level+1]*margin <= allowed {
		level++
	}
	if f.quantizing == 0 && f.steps[level] <= 1 && isWhole(held) && isWhole(&truth.value) {
		return 0 // IEEE floats that are whole numbers cost less as they are
	}
	return level
}

func isWhole(v *vec) bool { return *v == v.each(math.Trunc) }
