package state

import (
	"math/bits"

	"github.com/repwright/repwright/internal/inspect/trace"
)

// Lane is one integer of a state: an int, or one component of a quantized vector.
type Lane struct {
	Lo, Hi  int64 // Hi - Lo is taken as unsigned, so a lane may span all 64 bits
	Width   uint  // the bits that hold Hi - Lo
	Bound   Bound
	Wraps   bool  // an angle: Hi + 1 is a power of two, and is the same as Lo
	Default int64 // also what NaN becomes
	Label   *trace.Label

	least, most float64 // Lo and Hi, for lanes on a grid
}

// Bound says whether the design limits a lane, or only the size of an integer does.
type Bound uint8

// The bounds.
const (
	Ranged   Bound = iota
	Signed         // no range; its values are mostly near zero, on both sides
	Unsigned       // no range; its bits are those of a uint64
)

func rangedLane(lo, hi int64) Lane {
	return Lane{Lo: lo, Hi: hi, Width: uint(bits.Len64(uint64(hi - lo))), least: float64(lo), most: float64(hi)}
}

func unrangedLane(lo, hi int64) Lane {
	l := rangedLane(lo, hi)
	l.Bound = Signed
	return l
}

// bitsLane holds any pattern of n bits, up to 64.
func bitsLane(n int) Lane { return rangedLane(0, int64(uint64(1)<<n-1)) }

// unitLane spans [-m, m] in that many bits, so that zero and both ends are exact.
func unitLane(bits int) Lane {
	m := int64(1)<<(bits-1) - 1
	return rangedLane(-m, m)
}

// Holds reports whether v is in the lane's range.
func (l *Lane) Holds(v int64) bool { return uint64(v-l.Lo) <= uint64(l.Hi-l.Lo) }
