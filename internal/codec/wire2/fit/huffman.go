package fit

import (
	"cmp"
	"slices"

	"github.com/repwright/repwright/internal/codec/wire2"
)

// huffman returns the best prefix code for some counts, with no code longer than wire2.MaxCodeLength. Every symbol
// gets one.
func huffman(counts histogram) wire2.Code {
	for floor := counts.total() / (1 << wire2.MaxCodeLength); ; floor *= 2 {
		code, err := wire2.NewCode(codeLengths(counts, floor))
		if err == nil {
			return code
		}
	}
}

// codeLengths is Huffman's algorithm, on counts that are raised to at least floor.
func codeLengths(counts histogram, floor float64) []uint8 {
	type tree struct {
		count   float64
		symbols []int
	}
	byCount := func(a, b tree) int { return cmp.Compare(a.count, b.count) }
	var trees []tree
	for symbol, count := range counts {
		trees = append(trees, tree{max(count, floor), []int{symbol}})
	}
	slices.SortStableFunc(trees, byCount)
	lengths := make([]uint8, len(counts))
	for len(trees) > 1 {
		joined := tree{trees[0].count + trees[1].count, slices.Concat(trees[0].symbols, trees[1].symbols)}
		for _, symbol := range joined.symbols {
			lengths[symbol]++
		}
		place, _ := slices.BinarySearchFunc(trees[2:], joined, byCount)
		trees = slices.Insert(trees[2:], place, joined)
	}
	lengths[0] = max(lengths[0], 1) // a lone symbol still takes a bit
	return lengths
}
