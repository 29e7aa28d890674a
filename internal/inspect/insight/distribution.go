package insight

import (
	"math"
	"slices"
)

// A Distribution cuts each doubling into binsPerOctave bins, so a percentile is at most 0.8% too low, and exact for
// whole numbers up to 256. Samples under 2^lowestOctave count as 0.
const (
	binBits       = 7
	binsPerOctave = 1 << binBits
	lowestOctave  = -24

	binShift = 52 - binBits // of a float64's bits, to leave its exponent and the top of its fraction
	firstBin = (1023 + lowestOctave) * binsPerOctave
)

// Distribution sums finite samples that are not negative, and gives their percentiles. Its zero value is empty.
type Distribution struct {
	Spread
	octaves []*[binsPerOctave]int64 // nil where no sample fell
}

// Add takes in a sample, and reports whether it is the worst so far.
func (d *Distribution) Add(v float64) bool {
	bin := int(math.Float64bits(v)>>binShift) - firstBin
	if bin >= 0 {
		d.octave(bin / binsPerOctave)[bin%binsPerOctave]++
	}
	return d.Spread.Add(v)
}

func (d *Distribution) octave(i int) *[binsPerOctave]int64 {
	for len(d.octaves) <= i {
		d.octaves = append(d.octaves, nil)
	}
	if d.octaves[i] == nil {
		d.octaves[i] = new([binsPerOctave]int64)
	}
	return d.octaves[i]
}

// Merge takes in the samples of another distribution.
func (d *Distribution) Merge(o *Distribution) {
	d.Spread.Merge(o.Spread)
	for i, bins := range o.octaves {
		if bins == nil {
			continue
		}
		own := d.octave(i)
		for bin, count := range bins {
			own[bin] += count
		}
	}
}

// Percentile returns the least value that the given share of the samples do not exceed.
func (d *Distribution) Percentile(share float64) float64 {
	allowedAbove := d.Samples - int64(math.Ceil(share*float64(d.Samples)))
	for i := len(d.octaves) - 1; i >= 0; i-- {
		for bin := binsPerOctave - 1; d.octaves[i] != nil && bin >= 0; bin-- {
			allowedAbove -= d.octaves[i][bin]
			if allowedAbove < 0 {
				return math.Float64frombits(uint64(firstBin+i*binsPerOctave+bin) << binShift)
			}
		}
	}
	return 0
}

// Summary returns the distribution's figures, each multiplied by scale.
func (d *Distribution) Summary(scale float64) Summary {
	return Summary{Mean: d.Mean() * scale, P99: d.Percentile(0.99) * scale, Max: d.Worst * scale, Samples: d.Samples}
}

// Summary sums up a Distribution. With no samples, every figure is 0.
type Summary struct {
	Mean, P99, Max float64
	Samples        int64
}

// Fidelity is how closely clients follow some objects, over the ticks and clients that have them.
type Fidelity struct {
	StaleMS Summary // how long ago the server last had the state that the client holds
	Error   Summary // the distance from the client's position to the truth
}

// Percentiles says how a few values, such as one for each client, are spread.
type Percentiles struct{ P50, P90, P99, Max float64 }

// PercentilesOf sorts values, and returns their exact percentiles, or zeros if there are none.
func PercentilesOf(values []float64) Percentiles {
	if len(values) == 0 {
		return Percentiles{}
	}
	slices.Sort(values)
	at := func(share float64) float64 { return values[int(math.Ceil(share*float64(len(values))))-1] }
	return Percentiles{at(0.5), at(0.9), at(0.99), at(1)}
}
