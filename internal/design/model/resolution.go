package model

import (
	"fmt"
	"math"
	"math/bits"
	"strconv"
)

// Steps returns the ends of a range as whole numbers of steps from zero, widened outward. An end that misses the
// grid only by rounding, as 20.47 / 0.01 does, counts as on it.
func Steps(r Range, precision float64) (lo, hi float64) {
	snap := func(end float64, outward func(float64) float64) float64 {
		steps := end / precision
		nearest := math.Round(steps)
		if math.Abs(steps-nearest) <= math.Abs(steps)*1e-14 {
			return nearest
		}
		return outward(steps)
	}
	return snap(r.Lo, math.Floor), snap(r.Hi, math.Ceil)
}

// RangeBits returns what the widest of the ranges takes at a precision.
func RangeBits(ranges []Range, precision float64) int {
	most := 0
	for _, r := range ranges {
		lo, hi := Steps(r, precision)
		most = max(most, bits.Len64(uint64(min(hi-lo, 1<<62))))
	}
	return most
}

// FinestPrecision returns the finest precision of two significant digits at which every range fits in n bits.
func FinestPrecision(ranges []Range, n int) (float64, bool) {
	widest := 0.0
	for _, r := range ranges {
		widest = max(widest, r.Hi-r.Lo)
	}
	if widest <= 0 || math.IsInf(widest, 0) {
		return 0, false
	}
	first := int(math.Floor(math.Log10(widest/math.Exp2(float64(n))))) - 1
	for exponent := first; exponent < first+3; exponent++ {
		for digits := 10; digits < 100; digits++ {
			precision, err := strconv.ParseFloat(fmt.Sprintf("%de%d", digits, exponent), 64) // exactly as a file has it
			if err == nil && precision > 0 && RangeBits(ranges, precision) <= n {
				return precision, true
			}
		}
	}
	return 0, false
}

// WidestIntRange returns the widest range of n bits that starts where r does, or is centred on 0 if r spans it.
func WidestIntRange(r Range, n int) IntRange {
	lo := int64(r.Lo)
	if r.Lo < 0 && r.Hi > 0 {
		lo = -1 << (n - 1)
	}
	return IntRange{Lo: lo, Hi: lo + 1<<n - 1}
}
