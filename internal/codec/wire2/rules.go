package wire2

import (
	"errors"
	"math/bits"

	"github.com/repwright/repwright/internal/codec/bitio"
	"github.com/repwright/repwright/internal/codec/wire1"
)

// The first symbols of a Table. The rules' literals follow, and then the classes of error.
const (
	WholeSymbol  = iota // the lane's full value follows
	SwitchSymbol        // a float goes on or off its grid, or a quat has another largest component than expected
	SameSymbol          // the baseline's value

	FirstLiteral
)

// exactClasses is how many of the smallest errors have a class each. Above them, each doubling has two classes.
const exactClasses = 8

// MaxClasses is how many classes a 64-bit error can have.
const MaxClasses = exactClasses + 2*(64-3)

// Model is the rules of a lane, by Regime. With nil rules, the lane goes whole and has no symbol.
type Model [Regimes]*Rules

// Rules is how a lane is coded in one regime.
type Rules struct {
	Weights  [Inputs]int16   // of a Motion's inputs in the guess, in 256ths
	Factors  [Features]int16 // of its features in the level, in 64ths
	Literals []Literal
	// Tables has one entry for each level from Lowest on, and its ends serve the levels beyond. With a nil table,
	// the lane goes whole and has no symbol.
	Lowest int
	Tables []*Table
}

// Literal is a value that is common enough to have a symbol.
type Literal struct {
	Value    int64
	Relative bool // Value is a difference from the baseline
}

// Table codes the error of a guess. The error's lowest Shift bits are raw, and the rest choose its class.
type Table struct {
	Code
	Shift uint8
}

// Forecast is what some rules make of a Motion.
type Forecast struct {
	Moved int64 // how far the lane is expected to be from its baseline
	// Sign is 1 or -1. An error is multiplied by it, so that its likelier side is the negative one, which
	// zigzagging puts first.
	Sign     int64
	Fraction int16 // the feature: from 0 to 32, in 64ths
	// Level is the expected size of the error, on a scale of the rules' own.
	Level int
}

// Forecast returns the guess for a lane, and the size of error to expect.
func (r *Rules) Forecast(m *Motion) Forecast {
	w, x := &r.Weights, &m.Inputs
	sum := int64(w[0])*x[0] + int64(w[1])*x[1] + int64(w[2])*x[2] + int64(w[3])*x[3]
	moved := (sum + Unit*Unit/2) >> 16
	lean := sum - moved<<16
	fraction := wire1.Abs(lean) >> 10
	if lean == 0 {
		lean = x[0]
	}
	f, y := &r.Factors, &m.Features
	level := int(f[0])*int(y[0]) + int(f[1])*int(y[1]) + int(f[2])*int(y[2]) + int(f[3])*int(y[3]) + int(f[Fraction])*int(fraction)
	return Forecast{moved << (m.Coarse & 63), -lean>>63 | 1, int16(fraction), level >> 7}
}

// Error returns the zigzagged error of the guess, for a lane that moved so far from its baseline.
func (f Forecast) Error(moved int64, unused uint) uint64 {
	return bitio.Zigzag(difference(moved, f.Moved, unused) * f.Sign)
}

func (r *Rules) tableAt(level int) *Table {
	return r.Tables[min(max(level-r.Lowest, 0), len(r.Tables)-1)]
}

// table returns the table for a motion, or nil if the lane goes whole. r may be nil.
func (r *Rules) table(m *Motion) *Table {
	if r == nil {
		return nil
	}
	return r.tableAt(r.Forecast(m).Level)
}

// RawBits returns how many of an error's lowest bits are raw, whatever its class.
func (t *Table) RawBits(m *Motion) uint { return min(uint(t.Shift)+uint(m.Coarse), 63) }

// Classify returns the class of an error whose lowest shift bits are raw, and how many raw bits there are in all.
func Classify(err uint64, shift uint) (class int, rawBits uint) {
	high := err >> (shift & 63)
	extra := uint(bits.Len64(high|exactClasses)) - 2
	class = exactClasses + 2*int(extra-2) + int(high>>(extra&63)&1)
	if high < exactClasses { // an early return would be a branch that cannot be predicted
		class, extra = int(high), 0
	}
	return class, shift + extra
}

var errClass = errors.New("a change does not fit in 64 bits")

// readError reads the raw bits of an error of a class.
func readError(r *bitio.Reader, class int, shift uint) uint64 {
	high, rawBits := uint64(class), shift
	if class >= exactClasses {
		high, rawBits = uint64(2+class&1), shift+uint(class-exactClasses)/2+2
	}
	if uint(bits.Len64(high))+rawBits > 64 {
		r.Fail(errClass)
		return 0
	}
	return high<<rawBits | r.Bits(rawBits)
}

// Matches reports whether the literal stands for v, which is so far from its baseline.
func (l Literal) Matches(v, moved int64) bool {
	if l.Relative {
		return l.Value == moved
	}
	return l.Value == v
}
