// Package figure writes measured numbers for people, so that the window and the report round them alike.
package figure

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// Number writes three significant digits, or a whole number where that has more.
func Number(v float64) string {
	size := math.Abs(v)
	switch {
	case size == 0:
		return "0"
	case size < 1e-5 || !(size < 1e9):
		return strconv.FormatFloat(v, 'g', 2, 64)
	case size < 0.01:
		return strconv.FormatFloat(v, 'f', 1-int(math.Floor(math.Log10(size))), 64)
	case size < 0.9995:
		return strconv.FormatFloat(v, 'f', 3, 64)
	case size < 9.995:
		return strconv.FormatFloat(v, 'f', 2, 64)
	case size < 99.95:
		return strconv.FormatFloat(v, 'f', 1, 64)
	default:
		return strconv.FormatFloat(v, 'f', 0, 64)
	}
}

// Plain writes a round number with no trailing zeros.
func Plain(v float64) string { return strconv.FormatFloat(v, 'g', 8, 64) }

// Short is Plain for an axis, with thousands as k.
func Short(v float64) string {
	if math.Abs(v) >= 10000 {
		return Plain(v/1000) + "k"
	}
	return Plain(v)
}

// Signed is Number with a sign either way.
func Signed(v float64) string {
	if v > 0 {
		return "+" + Number(v)
	}
	return Number(v)
}

// Percent writes a share of 1.
func Percent(share float64) string { return strconv.FormatFloat(100*share, 'f', 1, 64) + "%" }

// Change writes how far now is from before, in percent.
func Change(now, before float64) string {
	switch {
	case math.Abs(now-before) <= 0.0005*before:
		return "same"
	case before == 0:
		return "new"
	case now > before:
		return "+" + Percent(now/before-1)
	default:
		return Percent(now/before - 1)
	}
}

// Duration writes seconds with the unit that suits them.
func Duration(seconds float64) string {
	if seconds < 0.9995 {
		return fmt.Sprintf("%.0f ms", 1000*seconds)
	}
	return Number(seconds) + " s"
}

// Count writes a number of things, given the noun for one.
func Count[N ~int | ~int64](n N, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return Grouped(n) + " " + noun
}

// Grouped writes a whole number with commas between its thousands.
func Grouped[N ~int | ~int64](n N) string {
	digits := strconv.FormatInt(int64(n), 10)
	first := 1 + strings.Count(digits, "-")
	for at := len(digits) - 3; at >= first; at -= 3 {
		digits = digits[:at] + "," + digits[at:]
	}
	return digits
}

// Round returns the smallest of 1, 2 and 5 times a power of ten that is at least v, which is above 0.
func Round(v float64) float64 {
	power := math.Pow(10, math.Floor(math.Log10(v)))
	for _, m := range []float64{1, 2, 5} {
		if m*power >= v {
			return m * power
		}
	}
	return 10 * power
}

// Marks returns evenly spaced round numbers from lo to hi, with at most about that many gaps between them.
func Marks(lo, hi, gaps float64) []float64 {
	if !(hi > lo) || !(gaps >= 1) || math.IsInf(hi-lo, 0) {
		return nil
	}
	step := Round((hi - lo) / gaps)
	first := math.Ceil(lo / step)
	var marks []float64
	for i := 0.0; i <= gaps+1 && (first+i)*step <= hi+step/1e6; i++ {
		marks = append(marks, (first+i)*step)
	}
	return marks
}
