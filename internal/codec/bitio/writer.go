// Package bitio reads and writes bit streams. Bits fill each byte from its lowest, and a number goes lowest
// bit first.
package bitio

import (
	"encoding/binary"
	"math/bits"
	"slices"

	"github.com/repwright/repwright/internal/inspect/trace"
	"github.com/repwright/repwright/internal/unit"
)

// Writer is a growing bit stream. Its zero value is empty and records no spans.
type Writer struct {
	words []uint64 // the full words
	tail  uint64   // the bits after them, zero above used
	used  uint     // under 64

	// Detail says which spans are recorded. Change it only while no span is open.
	Detail trace.Detail
	// Object is put on the spans that begin at depth 0.
	Object unit.ObjectID
	spans  []trace.Span
	open   []int // indexes of the spans that have not ended; -1 for one too deep to record
}

// Reset empties the writer and keeps its memory.
func (w *Writer) Reset() {
	w.words, w.tail, w.used = w.words[:0], 0, 0
	w.spans, w.open, w.Object = w.spans[:0], w.open[:0], 0
}

// Len returns how much has been written.
func (w *Writer) Len() unit.Bits { return unit.Bits(len(w.words))*64 + unit.Bits(w.used) }

// Bits writes v in n bits, up to 64. v must fit.
func (w *Writer) Bits(v uint64, n uint) {
	w.tail |= v << (w.used & 63)
	w.used += n
	if w.used >= 64 {
		w.words = append(w.words, w.tail)
		w.used -= 64
		w.tail = v >> (n - w.used)
	}
}

// Bool writes one bit.
func (w *Writer) Bool(b bool) {
	var v uint64
	if b {
		v = 1
	}
	w.Bits(v, 1)
}

// Golomb writes v in the Exp-Golomb code of that order, up to 32: with m = v + 2^order and t the place of
// m's top bit, t - order zeros, a one, and m's t lower bits.
func (w *Writer) Golomb(v uint64, order uint) {
	m, carry := bits.Add64(v, 1<<order, 0)
	top := uint(bits.Len64(m)) - 1
	if carry != 0 {
		top = 64
	}
	zeros, rest := top-order, m&^(1<<top)
	if zeros+top < 64 {
		w.Bits((rest<<1|1)<<(zeros&63), zeros+1+top)
		return
	}
	w.Bits(0, zeros)
	w.Bits(1, 1)
	w.Bits(rest, top)
}

// GolombLen returns the bits that Golomb writes.
func GolombLen(v uint64, order uint) unit.Bits {
	m, carry := bits.Add64(v, 1<<order, 0)
	top := bits.Len64(m) - 1
	if carry != 0 {
		top = 64
	}
	return unit.Bits(2*top+1) - unit.Bits(order)
}

// Varint writes a number of any size: its length in bits as Golomb of order 0, then the bits under its top one.
func (w *Writer) Varint(v uint64) {
	n := uint(bits.Len64(v))
	w.Golomb(uint64(n), 0)
	if n > 1 {
		w.Bits(v&^(1<<(n-1)), n-1)
	}
}

// VarintLen returns the bits that Varint writes.
func VarintLen(v uint64) unit.Bits {
	n := bits.Len64(v)
	return GolombLen(uint64(n), 0) + unit.Bits(max(n-1, 0))
}

// Text writes the bytes of s, with no length.
func (w *Writer) Text(s string) {
	for i := range len(s) {
		w.Bits(uint64(s[i]), 8)
	}
}

// Copy writes the n bits of src that start at from, without their spans.
func (w *Writer) Copy(src *Writer, from, n unit.Bits) {
	if from == 0 && n >= 64 {
		w.appendWords(src.words[:n>>6])
		from, n = n&^63, n&63
	}
	for ; n >= 64; from, n = from+64, n-64 {
		w.Bits(src.Peek(from), 64)
	}
	w.Bits(src.Peek(from)&(1<<uint(n)-1), uint(n))
}

func (w *Writer) appendWords(src []uint64) {
	full, tail, used := len(w.words), w.tail, w.used&63
	w.words = slices.Grow(w.words, len(src))[:full+len(src)]
	dst, low := w.words[full:][:len(src)], uint64(1)<<used-1
	for i, word := range src {
		rotated := bits.RotateLeft64(word, int(used))
		dst[i], tail = tail|rotated&^low, rotated&low
	}
	w.tail = tail
}

// Peek returns the 64 bits that start at from, with zeros past the end.
func (w *Writer) Peek(from unit.Bits) uint64 {
	i, shift := int(from>>6), uint(from&63)
	return w.word(i)>>shift | w.word(i+1)<<(64-shift)
}

func (w *Writer) word(i int) uint64 {
	switch {
	case i < len(w.words):
		return w.words[i]
	case i == len(w.words):
		return w.tail
	}
	return 0
}

// AppendBytes appends the stream to dst, padded with zeros to a whole byte.
func (w *Writer) AppendBytes(dst []byte) []byte {
	end := len(dst) + w.Len().Bytes()
	for _, word := range w.words {
		dst = binary.LittleEndian.AppendUint64(dst, word)
	}
	return binary.LittleEndian.AppendUint64(dst, w.tail)[:end]
}

// Zigzag folds a signed number so that small ones stay small: 0, -1, 1, -2 become 0, 1, 2, 3.
func Zigzag(v int64) uint64 { return uint64(v<<1) ^ uint64(v>>63) }

// Unzigzag undoes Zigzag.
func Unzigzag(u uint64) int64 { return int64(u>>1) ^ -int64(u&1) }

// Width returns the bits that hold any number from 0 to most.
func Width(most uint64) uint { return uint(bits.Len64(most)) }

// GapOrder returns the Golomb order that suits the gaps between count things that are spread over n places.
func GapOrder(n, count int) uint { return uint(bits.Len(uint(n/max(count, 1)) >> 1)) }
