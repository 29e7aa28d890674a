package estimate

import (
	"math"

	"github.com/repwright/repwright/internal/codec/state"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/unit"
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

// Draft works out the state to send, from the object's own.
func (p *Picture) Draft(exact state.State, s *Situation) {
	row := p.addDraft()
	p.state(row).Set(exact)
	for i := range p.fields {
		f, at := &p.fields[i], row*len(p.fields)+i
		p.due[at], p.grains[at] = s.Due.Has(f.Model.Index), state.Grain{}
		switch {
		case !p.due[at] || s.Exact:
		case p.lines[i].held:
			p.grains[at] = p.draftChange(i, row, s)
		default:
			// A first value goes whole, so it may as well be exact. What never moves then never needs refining.
			// Headings mostly wander, where positions have momentum.
			truth := &s.Truths[i]
			p.grains[at] = state.Grain{Level: p.level(f, f.Bound(s.Distance), 0, &truth.value, truth), Moves: !f.isAngle}
			p.merits[i] = 0
		}
	}
}

// draftChange rounds the i-th field of the draft, which the row before it has too.
func (p *Picture) draftChange(i, row int, s *Situation) state.Grain {
	f, line, truth := &p.fields[i], &p.lines[i], &s.Truths[i]
	last := p.grains[(row-1)*len(p.fields)+i]
	own, bound := p.fieldWords(f, row), f.Bound(s.Distance)
	rests := !line.moves || truth.changed != s.Tick
	if rests && f.distance(&line.anchor, &truth.value) <= roundingShare*bound {
		copy(own, p.fieldWords(f, row-1)) // the same value twice is a line that stands still
		return last
	}
	grain := state.Grain{Level: p.level(f, bound, last.Level, &line.anchor, truth), Moves: p.carriesOn(i, row, last.Moves, s)}
	targets := [...]value.Vec{truth.value, truth.value}
	if grain.Moves && !f.isUnit && !p.hurried {
		targets[0] = f.aim(line, truth, s.Tick, bound)
	}
	var exact [4]int64
	copy(exact[:], own)
	for t := range targets {
		if f.coarse.Round(own, targets[t], grain.Level) {
			var rounded value.Vec
			f.read(&rounded, own)
			if f.distance(&rounded, &truth.value) <= mostShare*bound {
				break
			}
		}
		copy(own, exact[:])
	}
	return grain
}

// aim returns a value near the truth, such that the line through it follows the field's present velocity better. A
// line through two true values lags in every curve.
func (f *Field) aim(line *Line, truth *Truth, tick unit.Tick, bound float64) value.Vec {
	gap := float64(tick - line.tick)
	velocity, moved := truth.velocity(f, tick), f.between(&line.anchor, &truth.value)
	var lead value.Vec
	for i := range f.axes {
		lead[i] = (float64(velocity[i]*gap) - moved[i]) / 2 // the line then meets that course one more gap ahead
	}
	aim, share := truth.value, min(1, leadShare*bound/math.Sqrt(dot(&lead, &lead)))
	for i := range f.axes {
		aim[i] += float64(lead[i] * share)
	}
	return aim
}

// level returns the coarsest level whose rounding takes no more than its share of a bound.
func (p *Picture) level(f *Field, bound float64, last state.Level, held *value.Vec, truth *Truth) state.Level {
	allowed, margin := roundingShare*bound, 1.0
	if p.hurried {
		allowed = mostShare * bound
	}
	if bound > f.Model.Accuracy.Within {
		margin = levelMargin
	}
	level := last
	for level > 0 && f.roundings[level] > allowed {
		level--
	}
	for int(level)+1 < len(f.roundings) && f.roundings[level+1]*margin <= allowed {
		level++
	}
	if f.roundings[0] == 0 && f.steps[level] <= 1 && isWhole(held) && isWhole(&truth.value) {
		return 0 // IEEE floats that are whole numbers cost less as they are
	}
	return level
}

func isWhole(v *value.Vec) bool {
	return *v == value.Vec{math.Trunc(v[0]), math.Trunc(v[1]), math.Trunc(v[2]), math.Trunc(v[3])}
}

// carriesOn chooses for the i-th field between moving along its line and staying put. It goes by which of the two
// would have been nearer to the truth at the last few updates. A teleport is no motion.
func (p *Picture) carriesOn(i, row int, last bool, s *Situation) bool {
	f, truth := &p.fields[i], &s.Truths[i].value
	switch {
	case s.Teleported > p.ticks[row-1]:
		return false
	case row >= 2 && s.Teleported > p.ticks[row-2]:
		return p.merits[i] > startMerit || !f.isAngle
	case row < 2 || !p.due[(row-2)*len(p.fields)+i]:
		return last
	}
	line := &p.lines[i]
	if !last {
		line = &Line{held: true, tick: p.ticks[row-2]}
		f.read(&line.anchor, p.fieldWords(f, row-2))
		line.start(f, rowOf(p.words, row-1, p.class.Words), state.Grain{Moves: true}, p.ticks[row-1])
	}
	carried := line.At(f, s.Tick)
	moving, staying := f.distance(&carried, truth), f.distance(&line.anchor, truth)
	gain := (staying - moving) / (staying + moving)
	if line.moves && !math.IsNaN(gain) {
		p.merits[i] += float64((gain - p.merits[i]) * meritRate)
	}
	if last {
		return p.merits[i] > stopMerit
	}
	return p.merits[i] > startMerit
}
