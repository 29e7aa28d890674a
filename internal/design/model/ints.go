package model

import (
	"math"
	"math/big"
	"strconv"
)

// IntRange is a closed interval of ints.
//
// A range whose upper end is above the largest int64 is Unsigned. Its ends, and the values of its type, are then the
// bits of a uint64 held in an int64: compare, print and convert them with the methods here.
type IntRange struct {
	Lo, Hi   int64
	Unsigned bool
}

// Ints returns the values that an int type can have.
func (t *Type) Ints() IntRange {
	if t.IntRange == nil {
		return IntRange{Lo: math.MinInt64, Hi: math.MaxInt64}
	}
	return *t.IntRange
}

// Unsigned reports whether t is an int whose values are the bits of a uint64.
func (t *Type) Unsigned() bool { return t.IntRange != nil && t.IntRange.Unsigned }

// Widest returns the range of every int64, or of every uint64 if r is Unsigned.
func (r IntRange) Widest() IntRange {
	if r.Unsigned {
		return IntRange{Lo: 0, Hi: -1, Unsigned: true}
	}
	return IntRange{Lo: math.MinInt64, Hi: math.MaxInt64}
}

// Clamp returns the value in the range that is nearest to n, which is signed or unsigned as the range is.
func (r IntRange) Clamp(n int64) int64 {
	if r.Unsigned {
		return int64(min(max(uint64(n), uint64(r.Lo)), uint64(r.Hi)))
	}
	return min(max(n, r.Lo), r.Hi)
}

// ClampFrom is Clamp for a value that says for itself whether it is unsigned.
func (r IntRange) ClampFrom(n int64, unsigned bool) int64 {
	switch {
	case n >= 0 || unsigned == r.Unsigned:
		return r.Clamp(n)
	case unsigned:
		return r.Hi
	}
	return r.Lo
}

// FromBig returns the value of r's Widest range that is nearest to n, and whether that is n itself.
func (r IntRange) FromBig(n *big.Int) (nearest int64, exact bool) {
	switch {
	case r.Unsigned && n.IsUint64():
		return int64(n.Uint64()), true
	case !r.Unsigned && n.IsInt64():
		return n.Int64(), true
	case n.Sign() < 0:
		return r.Widest().Lo, false
	}
	return r.Widest().Hi, false
}

// Bias returns what to xor values of the range with, so that they are in order when compared as int64s.
func (r IntRange) Bias() int64 {
	if r.Unsigned {
		return math.MinInt64
	}
	return 0
}

// Covers reports whether every value of other is in r.
func (r IntRange) Covers(other IntRange) bool {
	holds := func(n int64) bool { return (n >= 0 || r.Unsigned == other.Unsigned) && r.Clamp(n) == n }
	return holds(other.Lo) && holds(other.Hi)
}

// Nearest returns the value in the range that is nearest to f. NaN counts as 0.
func (r IntRange) Nearest(f float64) int64 {
	f = math.Round(f)
	switch {
	case math.IsNaN(f):
		return r.Clamp(0)
	case f <= r.Float(r.Lo):
		return r.Lo
	case f >= r.Float(r.Hi):
		return r.Hi
	case r.Unsigned:
		return r.Clamp(int64(uint64(f)))
	}
	return r.Clamp(int64(f))
}

// Float returns a value of the range as the nearest float.
func (r IntRange) Float(n int64) float64 {
	if r.Unsigned {
		return float64(uint64(n))
	}
	return float64(n)
}

// Floats returns the ends of the range as the nearest floats.
func (r IntRange) Floats() Range { return Range{r.Float(r.Lo), r.Float(r.Hi)} }

// Format returns a value of the range in decimal.
func (r IntRange) Format(n int64) string {
	if r.Unsigned {
		return strconv.FormatUint(uint64(n), 10)
	}
	return strconv.FormatInt(n, 10)
}

// String returns the range as a file has it.
func (r IntRange) String() string { return "[" + r.Format(r.Lo) + ", " + r.Format(r.Hi) + "]" }
