package fit

import (
	"math"

	"github.com/repwright/repwright/internal/codec/wire2"
	"github.com/repwright/repwright/internal/unit"
)

// gridSamples is how many samples each grid is tried on.
const gridSamples = 400

// spacings returns the grids that games put floats on: binary and decimal fractions, and angles and shares that
// were once small integers.
func spacings() []float64 {
	all := []float64{1, 0.1, 0.05, 0.02, 0.01, 0.005, 0.001, 0.0001, 0.00001, 0.000001, 1.0 / 255, 1.0 / 127, 1.0 / 65535, 1.0 / 32767}
	for bits := 1; bits <= 16; bits++ {
		all = append(all, math.Ldexp(1, -bits), math.Ldexp(360, -bits), math.Ldexp(2*math.Pi, -bits))
	}
	return all
}

// floatFitter fits the two views of a lane of floats.
type floatFitter struct{ patterns, steps laneFitter }

func fitFloat(lane *wire2.FloatSamples, end unit.Tick) (fitted wire2.FittedLane) {
	samples, bits := lane.Before(end), int(lane.Lane.Width)
	if len(samples) < minSamples {
		return fitted
	}
	f := floatFitter{laneFitter{lane: lane.Lane, defaults: lane.Patterns}, laneFitter{lane: lane.Lane, defaults: lane.Steps}}
	spacing := f.bestSpacing(spread(samples, gridSamples), bits)
	if spacing != 1 {
		fitted.Spacing = spacing
	}
	patterns, steps := views(samples, wire2.NewFloatViews(bits, spacing))
	fitted.Words, fitted.Steps = f.patterns.model(patterns), f.steps.model(steps)
	return fitted
}

// bestSpacing returns the grid under which the default rules take the fewest bits.
func (f *floatFitter) bestSpacing(samples []wire2.FloatSample, bits int) float64 {
	best, least := 1.0, unit.Bits(math.MaxInt64)
	for _, spacing := range spacings() {
		patterns, steps := views(samples, wire2.NewFloatViews(bits, spacing))
		total := f.patterns.defaultBits(patterns) + f.steps.defaultBits(steps)
		if total < least-least/50-leastGain {
			best, least = spacing, total
		}
	}
	return best
}

// defaultBits returns what samples of any regime take under the default rules. A fresh value has none and would go
// whole, so it is priced as one with a single baseline.
func (f *laneFitter) defaultBits(samples []wire2.Sample) (bits unit.Bits) {
	for i := range samples {
		bits += f.bits(f.defaults[max(samples[i].Regime, wire2.Unknown)], samples[i:i+1])
	}
	return bits
}

// views returns what the coders of a float's two views see of its changes.
func views(samples []wire2.FloatSample, v wire2.FloatViews) (patterns, steps []wire2.Sample) {
	for i := range samples {
		expected, other, onGrid := samples[i].Under(&v)
		first, second := &patterns, &steps
		if onGrid {
			first, second = second, first
		}
		*first = append(*first, expected)
		if expected.Switches {
			*second = append(*second, other)
		}
	}
	return patterns, steps
}
