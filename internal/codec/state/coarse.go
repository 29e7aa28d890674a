package state

import (
	"math"

	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
)

// Level says how coarsely a field with `accuracy` was rounded. At level n its words are multiples of 2^n. An IEEE
// float at a level above 0 is instead a multiple of 2^(n - 32).
type Level uint8

// Grain is how one state holds a field with `accuracy`. The zero Grain is an exact value that stays put.
type Grain struct {
	Level Level
	Moves bool // the client carries the value on, along the line from its previous update
}

const (
	maxGridLevel  Level = 24
	maxFloatLevel Level = 63
	unitFloatStep       = 32 // the level at which an IEEE float's step is 1
)

// Coarse is a Form that can have `accuracy`.
type Coarse interface {
	MaxLevel() Level
	// Step returns the distance between neighbouring values at a level, on one axis.
	Step(Level) float64
	// Rounding returns the most that rounding to a level above 0 moves a value, as Distance measures it.
	Rounding(Level) float64
	// Round moves words, which are those of v, to a level above 0. It fails if the type cannot hold the result.
	Round(words []int64, v value.Vec, level Level) bool
	// Ends returns the least and the greatest value of each axis.
	Ends() (lo, hi value.Vec)
}

// FloatStep returns the step of an IEEE float at a level above 0.
func FloatStep(level Level) float64 { return scale(level) / (1 << unitFloatStep) }

// scale returns 2^level.
func scale(level Level) float64 { return math.Float64frombits((1023 + uint64(level)) << 52) }

func maxLevelOf(l *Lane) Level { return min(maxGridLevel, Level(max(l.Width, 1)-1)) }

// MaxLevel implements Coarse.
func (n *Numbers) MaxLevel() Level {
	if n.Scheme == IEEEScheme {
		return maxFloatLevel
	}
	if n.Scheme == GridScheme {
		return maxGridLevel
	}
	return maxLevelOf(&n.Lanes[0])
}

// Step implements Coarse.
func (n *Numbers) Step(level Level) float64 {
	if n.Scheme == IEEEScheme {
		return FloatStep(level)
	}
	if n.Scheme == NormalScheme {
		return scale(level) / n.Lanes[0].most
	}
	return n.grid.precision * scale(level)
}

// Rounding implements Coarse.
func (n *Numbers) Rounding(level Level) float64 {
	if n.Scheme == IEEEScheme {
		return FloatStep(level) / 2 * math.Sqrt(float64(len(n.Lanes)))
	}
	return WorstError(n.Type) * scale(level)
}

// Round implements Coarse.
func (n *Numbers) Round(words []int64, v value.Vec, level Level) bool {
	if n.Scheme == IEEEScheme {
		return n.roundFloats(words, &v, level)
	}
	step := n.grid.precision * scale(level)
	if n.Scheme == NormalScheme { // its words are not its axes
		v, step = value.Vec{float64(words[0]), float64(words[1])}, scale(level)
	}
	for i := range n.Lanes {
		l, steps := &n.Lanes[i], v[i&3]/step
		word := nearestIn(l, steps, level)
		if !(math.Abs(steps) < mostSteps) || !l.Holds(word) {
			return false
		}
		words[i] = word
	}
	return true
}

// mostSteps is as far as the wire counts a float's steps.
const mostSteps = 1 << 40

func (n *Numbers) roundFloats(words []int64, v *value.Vec, level Level) bool {
	step := FloatStep(level)
	for i := range n.Lanes {
		if !(math.Abs(v[i]/step) < mostSteps) {
			return false
		}
		if level > 0 {
			rounded := float64(round(v[i]/step)) * step
			words[i] = ToIEEE(rounded, n.Type.Bits)
			if n.Axis(words[i]) != rounded {
				return false
			}
		}
	}
	return true
}

// nearestIn returns the word that is nearest to so many steps of a level, or the next one if that is outside the lane.
func nearestIn(l *Lane, steps float64, level Level) int64 {
	word := round(steps) << level
	switch {
	case l.Wraps:
		return word & l.Hi
	case word < l.Lo:
		return word + 1<<level
	case word > l.Hi:
		return word - 1<<level
	}
	return word
}

// Ends implements Coarse.
func (n *Numbers) Ends() (lo, hi value.Vec) {
	for i := range n.Lanes {
		lo[i], hi[i] = -math.MaxFloat64, math.MaxFloat64
		if n.Scheme == GridScheme && n.Lanes[i].Bound == Ranged {
			lo[i], hi[i] = n.Axis(n.Lanes[i].Lo), n.Axis(n.Lanes[i].Hi)
		}
	}
	return lo, hi
}

// MaxLevel implements Coarse.
func (q *Rotation) MaxLevel() Level { return maxLevelOf(&q.Lanes[0]) }

// Step implements Coarse.
func (q *Rotation) Step(level Level) float64 { return scale(level) / float64(q.Most) }

// Rounding implements Coarse. The worst case is rare, so it counts half of it, and callers check what they get.
func (q *Rotation) Rounding(level Level) float64 { return WorstError(q.Type) * scale(level) / 2 }

// Round implements Coarse.
func (q *Rotation) Round(words []int64, _ value.Vec, level Level) bool {
	for i := range q.Lanes {
		words[i] = nearestIn(&q.Lanes[i], float64(words[i])/scale(level), level)
	}
	return true
}

// Ends implements Coarse.
func (q *Rotation) Ends() (lo, hi value.Vec) { return value.Vec{-1, -1, -1, -1}, value.Vec{1, 1, 1, 1} }

// estimatedFields returns the indexes of a class's fields with `accuracy`.
func estimatedFields(m *model.Class) (indexes []int) {
	for i, f := range m.Fields {
		if f.Accuracy != nil {
			indexes = append(indexes, i)
		}
	}
	return indexes
}
