package wire2

import (
	"math"
	"math/bits"

	"github.com/repwright/repwright/internal/codec/wire1"
)

// Regime is how a lane has been moving. Each has its own Rules.
type Regime uint8

// The regimes.
const (
	Fresh   Regime = iota // the receiver holds no state of the field, and its default is the baseline
	Unknown               // it holds one state
	Young                 // it holds two
	Still                 // it holds more, all the same
	Erratic               // the baseline would have been the better guess in those
	Steady                // carrying the motion on would have been

	Regimes = iota
)

// The features that foretell the size of a guess's error.
const (
	Speed     = iota // the size of the steps
	Roughness        // the size of the differences between them
	Age              // the ticks since the baseline
	Sibling          // how far the previous lane of the same value was from its last step
	Fraction         // how far the guess was from a whole number, before it was rounded

	Features
)

const (
	// stepCount is how many steps a full history gives.
	stepCount = wire1.MaxDepth - 1
	// Inputs is how many numbers a guess is a weighted sum of: the steps, and for a quat what keeps its length.
	Inputs = stepCount + 1
	// Unit is 1 in the fixed point of inputs and weights.
	Unit = 256
	// stepBits bounds a step, so that a guess's sum is exact in a float64, for clients that have no other numbers.
	stepBits = 28
)

// Motion is what a lane's history says of its next value.
type Motion struct {
	// Inputs begins with the lane's last three steps, newest first, each scaled to the baseline's age.
	Inputs   [Inputs]int64
	Features [Fraction]int16 // those that do not depend on the guess, as eighthBits gives them
	Regime   Regime
	// Coarse is how many low bits the steps lost to fit in stepBits. They are raw bits of the error.
	Coarse uint8
}

// eighthBits returns about 8 log2(2x + 1), for an x that is given in 256ths and is from 0 to 2^52.
func eighthBits(x int64) int16 { return int16(floatEighths(x) - floatEighths(0)) }

// floatEighths is eighthBits plus a constant: the exponent of a float64, and the top three bits of its fraction.
func floatEighths(x int64) int64 { return int64(math.Float64bits(float64(x+Unit/2)) >> 49) }

// pace is the timing of a history, which all the lanes of a value share.
type pace struct {
	scales [stepCount]int64 // by step: the baseline's age over the step's ticks, in 256ths
	age    int16
	steps  uint8 // how many there are
	fresh  bool
}

func paceOf(gaps *[wire1.MaxDepth]uint8, depth uint8) pace {
	p := pace{steps: depth - 1}
	if p.steps == 0 {
		return p
	}
	ahead := int64(gaps[0]) * Unit
	p.age = eighthBits(ahead)
	for i := range p.steps {
		p.scales[i] = ahead
		if gaps[i+1] > 1 {
			gap := int64(gaps[i+1])
			p.scales[i] = (ahead + gap/2) / gap
		}
	}
	return p
}

// series is one lane of each state of a history, newest first.
type series [wire1.MaxDepth]int64

// measure sets m to the motion of a lane. unused is the top bits that its differences drop, if it wraps.
func (p *pace) measure(m *Motion, past *series, unused uint) {
	*m = Motion{Regime: Unknown}
	if p.steps == 0 {
		if p.fresh {
			m.Regime = Fresh
		}
		return
	}
	// A missing step repeats the oldest one that there is.
	first, firstScale := difference(past[0], past[1], unused), p.scales[0]
	second, secondScale := first, firstScale
	if p.steps > 1 {
		second, secondScale = difference(past[1], past[2], unused), p.scales[1]
	}
	third, thirdScale := second, secondScale
	if p.steps > 2 {
		third, thirdScale = difference(past[2], past[3], unused), p.scales[2]
	}
	widest := uint64(wire1.Abs(first) | wire1.Abs(second) | wire1.Abs(third))
	if widest >= 1<<stepBits {
		m.Coarse = uint8(bits.Len64(widest) - stepBits)
		first, second, third = first>>m.Coarse, second>>m.Coarse, third>>m.Coarse
	}
	first, second, third = first*firstScale, second*secondScale, third*thirdScale
	m.Inputs = [Inputs]int64{first, second, third}

	recent := wire1.Abs(first) + wire1.Abs(second)
	roughness := wire1.Abs(first-second) + wire1.Abs(second-third)
	if p.steps == 2 {
		roughness *= 2
	}
	m.Features = [Fraction]int16{Speed: eighthBits(recent + wire1.Abs(third)), Roughness: eighthBits(roughness), Age: p.age}
	switch {
	case p.steps == 1:
		m.Regime = Young
	case widest == 0:
		m.Regime = Still
	case roughness < recent:
		m.Regime = Steady
	default:
		m.Regime = Erratic
	}
}

// difference returns a - b: the short way round where the top bits are unused, and modulo 2^64 otherwise.
func difference(a, b int64, unused uint) int64 { return (a - b) << (unused & 63) >> (unused & 63) }

// surprise returns the next lane's Sibling feature, once this one has moved so far.
func (m *Motion) surprise(moved int64) int16 {
	return eighthBits(wire1.Abs(min(max(moved, -1<<stepBits), 1<<stepBits)*Unit - m.Inputs[0]))
}
