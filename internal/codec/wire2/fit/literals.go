package fit

import (
	"cmp"
	"maps"
	"math"
	"math/bits"
	"slices"

	"github.com/repwright/repwright/internal/codec/wire1"
	"github.com/repwright/repwright/internal/codec/wire2"
)

const (
	// literalPenalty is the bits that a literal must save.
	literalPenalty = 48
	// A value must recur in this many of the quarters of the samples, or it is an accident of one moment.
	leastQuarters = 3
)

// literalUse counts the samples that one literal stands for.
type literalUse struct {
	count    float64
	bits     float64 // that they take without it
	quarters uint8   // the set of quarters that they are in
}

// literals returns the values and the steps that are common enough to have symbols, the best first.
func (f *laneFitter) literals(rules *wire2.Rules, samples []wire2.Sample) (chosen []wire2.Literal) {
	samples = spread(samples, 4*searchSamples)
	costs := f.classBits(rules, samples)
	uses := map[wire2.Literal]*literalUse{}
	count := func(i int, sign float64) {
		s := &samples[i]
		for _, literal := range [...]wire2.Literal{{Value: s.Value}, {Value: s.Moved(f.unused), Relative: true}} {
			if uses[literal] == nil {
				uses[literal] = &literalUse{}
			}
			use := uses[literal]
			use.count += sign
			use.bits += float64(sign * costs[i])
			use.quarters |= 1 << (4 * i / len(samples))
		}
	}
	for i := range samples {
		count(i, 1)
	}
	candidates := slices.SortedFunc(maps.Keys(uses), compareLiterals)
	candidates = slices.DeleteFunc(candidates, func(l wire2.Literal) bool { return bits.OnesCount8(uses[l].quarters) < leastQuarters })

	taken := make([]bool, len(samples))
	for len(chosen) < wire2.MaxLiterals && len(candidates) > 0 {
		gain := func(l wire2.Literal) float64 { return uses[l].gain(float64(len(samples))) }
		best := slices.MaxFunc(candidates, func(a, b wire2.Literal) int { return cmp.Compare(gain(a), gain(b)) })
		if gain(best) < literalPenalty {
			break
		}
		chosen = append(chosen, best)
		for i := range samples {
			if !taken[i] && best.Matches(samples[i].Value, samples[i].Moved(f.unused)) {
				taken[i] = true
				count(i, -1)
			}
		}
	}
	return chosen
}

// gain returns the bits that the literal saves, among so many samples.
func (u *literalUse) gain(samples float64) float64 {
	if u.count < 1 {
		return 0
	}
	return u.bits - float64(u.count*math.Log2(samples/u.count))
}

func compareLiterals(a, b wire2.Literal) int {
	if a.Relative == b.Relative {
		return cmp.Compare(a.Value, b.Value)
	}
	if a.Relative {
		return -1
	}
	return 1
}

// classBits returns about what each sample takes with no literals.
func (f *laneFitter) classBits(rules *wire2.Rules, samples []wire2.Sample) []float64 {
	var counts [wire2.FirstLiteral + wire2.MaxClasses]float64
	for i := range samples {
		counts[f.symbol(rules, &samples[i])]++
	}
	costs := make([]float64, len(samples))
	for i := range samples {
		s := &samples[i]
		symbol := f.symbol(rules, s)
		costs[i] = math.Log2(float64(len(samples)) / counts[symbol])
		if symbol == wire2.WholeSymbol {
			costs[i] += float64(wire1.LaneBits(f.lane, s.Value))
		} else if symbol >= wire2.FirstLiteral {
			_, rawBits := f.class(rules, s)
			costs[i] += float64(rawBits)
		}
	}
	return costs
}
