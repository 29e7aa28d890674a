package fit

import (
	"math"

	"github.com/repwright/repwright/internal/codec/wire2"
)

// searchSamples is how many samples the search for weights looks at.
const searchSamples = 8000

type weights = [wire2.Inputs]int16

// moves are the directions that the search tries, each both ways: one weight, or one step against another.
var moves = []weights{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}, {0, 0, 0, 1}, {1, -1, 0, 0}, {0, 1, -1, 0}, {1, 0, -1, 0}}

// point is a sample as the search needs it, in 256ths.
type point struct {
	inputs [wire2.Inputs]float32
	moved  float32
}

// fitWeights returns the weights under which the errors take the fewest bits. That measure is a sum of logarithms,
// so a teleport counts for little, where it would decide a fit by least squares.
func fitWeights(samples []wire2.Sample, unused uint) weights {
	var points []point
	for _, s := range spread(samples, searchSamples) {
		p := point{moved: float32(s.Moved(unused)>>s.Coarse) * wire2.Unit}
		for i, input := range s.Inputs {
			p.inputs[i] = float32(input)
		}
		if s.Inputs != [wire2.Inputs]int64{} {
			points = append(points, p)
		}
	}
	if len(points) < minSamples {
		return weights{}
	}
	best, least := weights{}, errorBits(points, weights{})
	try := func(w weights) bool {
		// A weight has to earn its place, or it would be fitted to accidents.
		const margin = 2
		bits := errorBits(points, w)
		if bits >= least-margin {
			return false
		}
		best, least = w, bits
		return true
	}
	try(weights{wire2.Unit, 0, 0, 0})
	try(weights{86, 85, 85, 0})
	for size := int16(128); size >= 2; size /= 2 {
		for improved := true; improved; {
			improved = false
			for _, move := range moves {
				improved = try(moved(best, move, size)) || try(moved(best, move, -size)) || improved
			}
		}
	}
	return best
}

func moved(w, move weights, size int16) weights {
	for i := range w {
		w[i] = min(max(w[i]+move[i]*size, -wire2.MaxWeight), wire2.MaxWeight)
	}
	return w
}

// errorBits returns about the bits of the points' errors, less a constant.
func errorBits(points []point, w weights) float64 {
	var scaled [wire2.Inputs]float32
	for i := range w {
		scaled[i] = float32(w[i]) / wire2.Unit
	}
	// A float's bits are close to a fixed-point logarithm of it. The conversions keep the compiler from fusing
	// products with sums, so every processor fits the same weights.
	var sum uint64
	for i := range points {
		x := &points[i].inputs
		guess := float32(scaled[0]*x[0]) + float32(scaled[1]*x[1]) + float32(scaled[2]*x[2]) + float32(scaled[3]*x[3])
		miss := points[i].moved - guess
		sum += uint64(math.Float32bits(max(miss, -miss) + 2*wire2.Unit))
	}
	return float64(sum) / (1 << 23)
}
