package estimate

import (
	"github.com/repwright/repwright/internal/codec/state"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/unit"
)

const (
	// blendTicks is how many ticks a correction is spread over, in what is drawn.
	blendTicks = 4
	// blendSteps is the largest correction that is blended, in steps on each axis. What is beyond it is a real change
	// of course, such as a bounce, and hiding that would draw the object inside the wall.
	blendSteps = 4
)

// Line is how a client carries a field on from its last update. The zero Line is that of a field that it lacks.
type Line struct {
	tick     unit.Tick // of the update
	held     bool      // the field was due in it
	moves    bool      // velocity is not zero
	blends   bool      // offset is not zero
	anchor   value.Vec // the update's value
	velocity value.Vec // a tick
	offset   value.Vec // from the anchor to where the line before this one had got
}

// Take starts the line that follows an update. grain is the field's in that state.
func (l *Line) Take(f *Field, s state.State, grain state.Grain, tick unit.Tick) {
	next := Line{tick: tick, held: true, anchor: f.valueIn(s)}
	if l.held && grain.Moves {
		step, ticks := f.between(&l.anchor, &next.anchor), float64(tick-l.tick)
		for i := range f.axes {
			if step[i]-step[i] == 0 { // two huge floats may be infinitely far apart
				next.velocity[i] = step[i] / ticks
			}
		}
	}
	if l.held && (l.moves || grain != state.Grain{}) {
		reached, most := l.At(f, tick), blendSteps*f.coarse.Step(grain.Level)
		correction := f.between(&reached, &next.anchor)
		for i := range f.axes {
			next.offset[i] = -min(max(correction[i], -most), most)
		}
	}
	next.moves, next.blends = next.velocity != value.Vec{}, next.offset != value.Vec{}
	*l = next
}

// Held reports whether the client has the field.
func (l *Line) Held() bool { return l.held }

// At returns the estimate for a tick that is not before the update's.
func (l *Line) At(f *Field, tick unit.Tick) value.Vec {
	if !l.moves || tick == l.tick {
		return l.anchor
	}
	v, ticks := l.anchor, float64(tick-l.tick)
	for i := range f.axes {
		v[i] += float64(l.velocity[i] * ticks)
	}
	if !f.makeLegal(&v) {
		return l.anchor
	}
	return v
}

// Drawn is At with the last correction blended in.
func (l *Line) Drawn(f *Field, tick unit.Tick) value.Vec {
	estimate, left := l.At(f, tick), blendTicks-1-(tick-l.tick)
	if !l.blends || left <= 0 {
		return estimate
	}
	v := estimate
	for i := range f.axes {
		v[i] += float64(l.offset[i] * (float64(left) / blendTicks))
	}
	if !f.makeLegal(&v) {
		return estimate
	}
	return v
}

// ChangesAfter reports whether At or Drawn may be different on a later tick.
func (l *Line) ChangesAfter(tick unit.Tick) bool {
	return l.moves || l.blends && tick-l.tick < blendTicks-1
}
