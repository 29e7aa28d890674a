package bitio

import (
	"math/bits"
	"slices"

	"github.com/repwright/repwright/internal/unit"
)

// MaxCode is the most bits of a code: a word that holds a few bits, above a byte that counts them.
const MaxCode = 56

// Code returns all that has been written, which must be at most MaxCode bits.
func (w *Writer) Code() uint64 { return w.tail<<8 | uint64(w.used) }

// CodeLen returns a code's length.
func CodeLen(code uint64) unit.Bits { return unit.Bits(code & 63) }

// Codes writes those of 64 codes that are in a set, lowest first. It is Bits for each, but has no branch that
// depends on their lengths.
func (w *Writer) Codes(codes *[64]uint64, set uint64) {
	full, tail, used := len(w.words), w.tail, w.used
	words := slices.Grow(w.words, len(codes)+1)[:full+len(codes)+1]
	for ; set != 0; set &= set - 1 {
		code := codes[bits.TrailingZeros64(set)&63]
		rotated := bits.RotateLeft64(code>>8, int(used))
		spill := rotated & (1<<(used&63) - 1) // what goes past the end of the word
		tail |= rotated ^ spill
		words[full] = tail
		used += uint(code & 63)
		carry := used >> 6
		tail = tail&uint64(carry-1) | spill
		full, used = full+int(carry), used&63
	}
	w.words, w.tail, w.used = words[:full], tail, used
}
