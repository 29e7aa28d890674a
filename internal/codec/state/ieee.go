package state

import (
	"math"

	"github.com/x448/float16"
)

const maxFloat16 = 65504

// ieeeBits returns the pattern of a finite x in that many bits. Negative zero becomes zero, so that each value
// has one state.
func ieeeBits(x float64, bits int, found *faults) int64 {
	limit := func(most float64) float32 {
		if math.Abs(x) > most {
			*found |= clamped
			return float32(math.Copysign(most, x))
		}
		return float32(x)
	}
	var pattern uint64
	switch bits {
	case 16:
		pattern = uint64(float16.Fromfloat32(limit(maxFloat16)).Bits())
	case 32:
		pattern = uint64(math.Float32bits(limit(math.MaxFloat32)))
	default:
		pattern = math.Float64bits(x)
	}
	if pattern == 1<<(bits-1) {
		return 0
	}
	return int64(pattern)
}

// ToIEEE returns the pattern of the float of that many bits that is nearest to a finite x.
func ToIEEE(x float64, bits int) int64 { return ieeeBits(x, bits, new(faults)) }

// FromIEEE returns the float of that many bits that has the pattern.
func FromIEEE(word int64, bits int) float64 {
	switch bits {
	case 16:
		return float64(float16.Frombits(uint16(word)).Float32())
	case 32:
		return float64(math.Float32frombits(uint32(word)))
	}
	return math.Float64frombits(uint64(word))
}
