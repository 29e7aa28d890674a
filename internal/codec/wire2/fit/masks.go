package fit

import (
	"cmp"
	"maps"
	"slices"

	"github.com/repwright/repwright/internal/codec/wire2"
	"github.com/repwright/repwright/internal/unit"
)

const (
	// maskSamples is how many samples the search for groups looks at.
	maskSamples = 12000
	// patternPenalty is the bits that each listed pattern is charged.
	patternPenalty = 6
)

// groupWidths are the sizes of group that the search tries.
var groupWidths = []int{1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 16, 20, wire2.MaxGroup}

// fitMask returns the groups of a mask, or none if they do not beat the default. An entry that was never marked is
// left out of them, so that it costs no more than by default if the game does change it.
func fitMask(mask *wire2.MaskSamples, end unit.Tick) (groups []wire2.Group) {
	samples := mask.Before(end)
	if len(samples) < minSamples {
		return nil
	}
	// Entries that change together are marked about equally often, so they are neighbours in this order.
	entries := byUse(samples)
	some := spread(samples, maskSamples)
	starts := append(cheapestCuts(len(entries), func(start int, offer func(int, float64)) {
		uses := make([]patternUse, len(some))
		for i, entry := range entries[start:min(start+wire2.MaxGroup, len(entries))] {
			addEntry(uses, some, entry, i)
			if slices.Contains(groupWidths, i+1) || start+i+1 == len(entries) {
				_, bits, penalty := fitGroup(uses, i+1)
				offer(start+i+1, bits+penalty)
			}
		}
	}), len(entries))

	var penalties float64
	for i, start := range starts[:len(starts)-1] {
		own, uses := entries[start:starts[i+1]], make([]patternUse, len(samples))
		for place, entry := range own {
			addEntry(uses, samples, entry, place)
		}
		group, _, penalty := fitGroup(uses, len(own))
		group.Entries = own
		groups, penalties = append(groups, group), penalties+penalty
	}
	fitted := &wire2.FittedMask{Groups: groups}
	if mask.Bits(samples, fitted)+unit.Bits(penalties)+leastGain >= mask.Bits(samples, nil) {
		return nil
	}
	return groups
}

// byUse returns the entries that were ever marked, the most often first.
func byUse(samples [][]uint8) (entries []int) {
	marks := make([]int, len(samples[0]))
	for _, flags := range samples {
		for entry, f := range flags {
			if f&wire2.Marked != 0 {
				marks[entry]++
			}
		}
	}
	for entry, count := range marks {
		if count > 0 {
			entries = append(entries, entry)
		}
	}
	slices.SortStableFunc(entries, func(a, b int) int { return marks[b] - marks[a] })
	return entries
}

// patternUse is one sample of a group.
type patternUse struct{ open, last, marked wire2.Pattern }

// addEntry makes an entry the group's next, at that place.
func addEntry(uses []patternUse, samples [][]uint8, entry, place int) {
	one := []int{entry}
	for i, flags := range samples {
		uses[i].open |= wire2.PatternOf(flags, one, wire2.Open) << place
		uses[i].last |= wire2.PatternOf(flags, one, wire2.Last) << place
		uses[i].marked |= wire2.PatternOf(flags, one, wire2.Marked) << place
	}
}

// patternCounts counts samples by their marks.
type patternCounts map[wire2.Pattern]float64

// fitGroup returns the codes of a group, and what the samples take with them.
func fitGroup(uses []patternUse, width int) (g wire2.Group, bits, penalty float64) {
	usual, byLast := patternCounts{}, map[wire2.Pattern]patternCounts{}
	for _, use := range uses {
		if use.open == 0 {
			continue
		}
		if byLast[use.last] == nil {
			byLast[use.last] = patternCounts{}
		}
		usual[use.marked]++
		byLast[use.last][use.marked]++
	}
	pooled := fitPatterns(usual)
	g.After = map[wire2.Pattern]*wire2.Patterns{}
	for _, last := range slices.Sorted(maps.Keys(byLast)) {
		counts := byLast[last]
		own := fitPatterns(counts)
		ownBits, ownPenalty := counts.bits(own, width), patternsPenalty(own)
		if ownBits+ownPenalty >= counts.bits(pooled, width) || len(g.After) == wire2.MaxListed {
			continue
		}
		g.After[last], bits, penalty = own, bits+ownBits, penalty+ownPenalty
		for marked, count := range counts {
			usual[marked] -= count
		}
	}
	// What is left may be a small part of the samples, and it has to serve whatever they lack.
	for _, marked := range pooled.Listed {
		usual[marked] += leastUses
	}
	g.Usual = *fitPatterns(usual)
	return g, bits + usual.bits(&g.Usual, width), penalty + patternsPenalty(&g.Usual)
}

func patternsPenalty(p *wire2.Patterns) float64 {
	return float64(tablePenalty + patternPenalty*len(p.Listed))
}

// leastUses is how often a pattern must occur to be listed.
const leastUses = 2

// fitPatterns lists the patterns that recur. The others take symbol 0.
func fitPatterns(counts patternCounts) *wire2.Patterns {
	byCount := slices.SortedFunc(maps.Keys(counts), func(a, b wire2.Pattern) int {
		return cmp.Or(cmp.Compare(counts[b], counts[a]), cmp.Compare(a, b))
	})
	p, h := &wire2.Patterns{}, histogram{1}
	for _, marked := range byCount {
		if counts[marked] >= leastUses && len(p.Listed) < wire2.MaxListed {
			p.Listed = append(p.Listed, marked)
		} else {
			h[0] += counts[marked]
		}
	}
	slices.Sort(p.Listed)
	for _, marked := range p.Listed {
		h = append(h, counts[marked])
	}
	p.Code = huffman(h)
	return p
}

// bits returns what the samples take in a code. The counts are whole, so the order of the sum does not matter.
func (c patternCounts) bits(p *wire2.Patterns, width int) (bits float64) {
	for marked, count := range c {
		i, listed := slices.BinarySearch(p.Listed, marked)
		if listed {
			bits += count * float64(p.Lengths[i+1])
		} else {
			bits += count * float64(int(p.Lengths[0])+width)
		}
	}
	return bits
}
