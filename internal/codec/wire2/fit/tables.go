package fit

import (
	"math"
	"slices"

	"github.com/repwright/repwright/internal/codec/wire2"
	"github.com/repwright/repwright/internal/unit"
)

// A table is charged for being one, and for each symbol that it has seen.
const (
	tablePenalty  = 16
	symbolPenalty = 2
)

// histogram counts samples by symbol.
type histogram []float64

func (h histogram) add(other histogram) histogram {
	h = h.reach(len(other) - 1)
	for symbol, count := range other {
		h[symbol] += count
	}
	return h
}

// reach returns h with room for a symbol.
func (h histogram) reach(symbol int) histogram {
	return append(h, make(histogram, max(0, symbol+1-len(h)))...)
}

func (h histogram) total() (n float64) {
	for _, count := range h {
		n += count
	}
	return n
}

// bits returns the entropy of the samples, and the penalty of a table for them.
func (h histogram) bits() (entropy, penalty float64) {
	total := h.total()
	for _, count := range h {
		if count > 0 {
			entropy += float64(count * math.Log2(total/count))
			penalty += symbolPenalty
		}
	}
	return max(entropy, total), penalty + tablePenalty // a prefix code spends a bit at least
}

// fitTables gives rules a table for each level that the samples reach, and returns the tables' penalty.
func (f *laneFitter) fitTables(rules *wire2.Rules, samples []wire2.Sample) unit.Bits {
	levels := make([]int, len(samples))
	for i := range samples {
		levels[i] = rules.Forecast(&samples[i].Motion).Level
	}
	rules.Lowest = slices.Min(levels)
	byLevel := make([]histogram, min(slices.Max(levels)-rules.Lowest+1, wire2.MaxLevels))
	for i := range samples {
		level, symbol := min(levels[i]-rules.Lowest, len(byLevel)-1), f.symbol(rules, &samples[i])
		byLevel[level] = byLevel[level].reach(symbol)
		byLevel[level][symbol]++
	}
	var penalties float64
	starts := append(bands(byLevel), len(byLevel))
	for band, start := range starts[:len(starts)-1] {
		var h histogram
		for _, own := range byLevel[start:starts[band+1]] {
			h = h.add(own)
		}
		_, penalty := h.bits()
		penalties += penalty
		table := &wire2.Table{Code: huffman(smoothed(h, wire2.FirstLiteral+len(rules.Literals)))}
		for range starts[band+1] - start {
			rules.Tables = append(rules.Tables, table)
		}
	}
	trimLevels(rules)
	return unit.Bits(penalties)
}

// trimLevels drops the levels at either end that only repeat their neighbour's table.
func trimLevels(rules *wire2.Rules) {
	for len(rules.Tables) > 1 && rules.Tables[0] == rules.Tables[1] {
		rules.Lowest, rules.Tables = rules.Lowest+1, rules.Tables[1:]
	}
	for last := len(rules.Tables) - 1; last > 0 && rules.Tables[last] == rules.Tables[last-1]; last-- {
		rules.Tables = rules.Tables[:last]
	}
	if len(rules.Tables) == 1 {
		rules.Lowest, rules.Factors = 0, [wire2.Features]int16{}
	}
}

// bands cuts the levels into the runs that are best served by one table each, and returns where they start.
func bands(byLevel []histogram) []int {
	return cheapestCuts(len(byLevel), func(start int, offer func(end int, bits float64)) {
		if start > 0 && byLevel[start] == nil {
			return
		}
		var h histogram
		for end := start + 1; end <= len(byLevel); end++ {
			h = h.add(byLevel[end-1])
			if end == len(byLevel) || byLevel[end] != nil {
				entropy, penalty := h.bits()
				offer(end, entropy+penalty)
			}
		}
	})
}

// cheapestCuts cuts n items into the runs with the least bits in all, and returns where they start. runsFrom offers
// each run that may begin at start.
func cheapestCuts(n int, runsFrom func(start int, offer func(end int, bits float64))) (starts []int) {
	least, lastStart := slices.Repeat([]float64{math.Inf(1)}, n+1), make([]int, n+1)
	least[0] = 0
	for start := range n {
		runsFrom(start, func(end int, bits float64) {
			if least[start]+bits < least[end] {
				least[end], lastStart[end] = least[start]+bits, start
			}
		})
	}
	for end := n; end > 0; end = lastStart[end] {
		starts = append(starts, lastStart[end])
	}
	slices.Reverse(starts)
	return starts
}

// smoothed returns counts under which what the samples lack stays cheap: every symbol is possible, and each class
// of error lends a little to those near it.
func smoothed(h histogram, firstClass int) histogram {
	const reach = 4
	h = h.reach(firstClass)
	smooth := slices.Clone(h).reach(min(len(h)-1+reach, firstClass+wire2.MaxClasses-1))
	for symbol := range smooth {
		smooth[symbol] += 0.02
	}
	smooth[wire2.WholeSymbol] += 1 + h.total()/1000
	for class := firstClass; class < len(h); class++ {
		for other := max(class-reach, firstClass); other <= class+reach && other < len(smooth); other++ {
			distance := float64(max(class-other, other-class))
			smooth[other] += min(h[class], 4) / 4 / (1 + float64(distance*distance))
		}
	}
	return smooth
}
