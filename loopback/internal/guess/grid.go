package guess

import (
	"cmp"
	"math"
	"slices"
)

const (
	// mostSteps is the most steps across a range that still count as a grid. Any float32 lies on a finer one.
	mostSteps = 1 << 24
	// usefulSteps is about how many steps a range is given when its values lie on no grid.
	usefulSteps = 100_000
	// enoughValues is how many different values show that a coarse grid is no chance.
	enoughValues = 12
	// float32Error is how far, as a share of itself, a number is off after it has been a float32.
	float32Error = 1.2e-7
)

// grid returns the coarsest step that all the values, which are distinct and ascending, are multiples of; or 0. It
// finds decimal steps such as 0.05, and the binary ones of game engines, such as 1/32 written with three decimals.
func grid(values []float64) float64 {
	place := lastPlace(values)
	if len(values) < enoughValues {
		return place
	}
	step := 0.0
	if place > 0 {
		var divisor int64
		for _, v := range values {
			divisor = gcd(divisor, int64(math.Round(math.Abs(v)/place)))
		}
		step = float64(divisor) * place
	}
	for binary := 0.5; binary > step && binary >= max(4*place, 1.0/1024); binary /= 2 {
		if liesOn(values, binary, place/2) {
			return binary
		}
	}
	return step
}

// lastPlace returns the last decimal place that the values use, or 0 if it is beyond the sixth.
func lastPlace(values []float64) float64 {
	largest := max(-values[0], values[len(values)-1])
	for decimals := range 7 {
		place := math.Pow10(-decimals)
		noise := largest * float32Error
		if noise > place/20 || len(values) < enoughValues { // any values would pass
			noise = 0
		}
		if largest/place < 1<<53 && liesOn(values, place, noise) {
			return place
		}
	}
	return 0
}

func liesOn(values []float64, step, tolerance float64) bool {
	return !slices.ContainsFunc(values, func(v float64) bool {
		return math.Abs(v-math.Round(v/step)*step) > tolerance+1e-13*math.Abs(v)
	})
}

func gcd(a, b int64) int64 {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}

// usefulStep returns a power of ten for values that lie on no grid.
func usefulStep(extent, largest float64) float64 {
	const finest = -9
	return math.Pow10(max(finest, int(math.Round(math.Log10(cmp.Or(extent, largest, 1)/usefulSteps)))))
}
