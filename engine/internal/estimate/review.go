package estimate

import (
	"github.com/repwright/repwright/internal/codec/state"
	"github.com/repwright/repwright/internal/unit"
)

const (
	// safeShare of a bound leaves room for a distance that was measured between quantized positions, and for a
	// client's 32-bit floats.
	safeShare = 0.99
	// restTicks is how long a field may lie still on the server while its estimate creeps on inside the bound.
	restTicks = 10

	// An object is hurried while nearly every tick brings an update that no finer rounding would have spared: one that
	// is owed anyway, or one for an error of so many bounds. Haste is the running share of such ticks.
	hopelessExcess = 3
	hasteRate      = 1.0 / 16
	hurriedFrom    = 0.8
	hurriedUntil   = 0.4
)

// Situation is an object as one client sees it on a tick.
type Situation struct {
	Tick       unit.Tick
	Teleported unit.Tick // the object's last, or 0
	Truths     []Truth
	Due        state.FieldSet
	// Distance is to the nearest view, divided by its zoom.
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
	Watch bool // a later tick may need an update, even if the game writes nothing
}

// Review compares the client's estimates with the truth.
func (p *Picture) Review(s *Situation) (v Verdict) {
	// A client that misses a sharp change goes on the wrong way for a round trip, and that is seen.
	v.Send = p.swerved && s.Lossy
	p.Excess = 0
	for i := range p.fields {
		f, line, truth := &p.fields[i], &p.lines[i], &s.Truths[i]
		if !line.held {
			continue
		}
		v.Moves = v.Moves || line.ChangesAfter(s.Tick-1)
		if !s.Due.Has(f.Model.Index) {
			v.Send = v.Send || line.moves
			continue
		}
		if !line.moves && line.anchor == truth.quantized {
			continue
		}
		v.Watch = true
		estimate := &line.anchor
		if line.moves {
			estimate = new(line.At(f, s.Tick))
		}
		excess := f.distance(estimate, &truth.value) / f.Bound(s.Distance)
		if excess > p.Excess {
			p.Excess = excess
		}
		v.Send = v.Send || s.Exact || excess > safeShare || line.moves && s.Tick-truth.changed >= restTicks
	}
	v.Watch = v.Watch || v.Moves
	p.noteHaste(s.Owed || p.Excess > hopelessExcess)
	return v
}

func (p *Picture) noteHaste(unavoidable bool) {
	p.haste -= float64(p.haste * hasteRate)
	if unavoidable {
		p.haste += hasteRate
	}
	p.hurried = p.haste > hurriedFrom || p.hurried && p.haste > hurriedUntil
}

// Error returns how far off the client's estimate of the i-th field is, and whether it has the field.
func (p *Picture) Error(i int, s *Situation) (distance float64, held bool) {
	estimate := p.lines[i].At(&p.fields[i], s.Tick)
	return p.fields[i].distance(&estimate, &s.Truths[i].value), p.lines[i].held
}
