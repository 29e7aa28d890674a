package wire2

import (
	"errors"
	"math/bits"
	"slices"

	"github.com/repwright/repwright/internal/codec/bitio"
)

// MaxCodeLength is the most bits of one symbol.
const MaxCodeLength = 15

var (
	errCodeLengths = errors.New("a code's lengths do not make a prefix code")
	errSymbol      = errors.New("some bits are no symbol of their code")
)

// Code is a canonical prefix code: shorter codes come first, and those of one length are in order of symbol.
type Code struct {
	Lengths []uint8 // by symbol; 0 for one that has no code

	words  []uint16 // by symbol, with the first bit lowest
	sorted []uint16 // the symbols in order of their codes
	counts [MaxCodeLength + 1]uint16
}

// NewCode returns the code with those lengths. Not every run of bits need be a symbol.
func NewCode(lengths []uint8) (Code, error) {
	c := Code{Lengths: lengths, words: make([]uint16, len(lengths))}
	if slices.Max(lengths) > MaxCodeLength {
		return c, errCodeLengths
	}
	next := 0
	for length := 1; length <= MaxCodeLength; length++ {
		for symbol, own := range lengths {
			if int(own) == length {
				c.words[symbol] = bits.Reverse16(uint16(next)) >> (16 - length)
				c.sorted = append(c.sorted, uint16(symbol))
				c.counts[length]++
				next++
			}
		}
		if next > 1<<length {
			return c, errCodeLengths
		}
		next *= 2
	}
	return c, nil
}

// length returns the bits of a symbol, or 0 if it has no code.
func (c *Code) length(symbol int) uint {
	if symbol >= len(c.Lengths) {
		return 0
	}
	return uint(c.Lengths[symbol])
}

func (c *Code) write(w *bitio.Writer, symbol int) {
	w.Bits(uint64(c.words[symbol]), uint(c.Lengths[symbol]))
}

// read returns the next symbol, or 0 once r has failed.
func (c *Code) read(r *bitio.Reader) int {
	next := r.Peek()
	rank, passed := 0, 0 // among the codes of this length; and the symbols with shorter codes
	for length := uint(1); length <= MaxCodeLength; length++ {
		rank = 2*rank + int(next&1)
		next >>= 1
		count := int(c.counts[length])
		if rank < count {
			r.Bits(length)
			return int(c.sorted[passed+rank])
		}
		rank, passed = rank-count, passed+count
	}
	r.Fail(errSymbol)
	return 0
}
