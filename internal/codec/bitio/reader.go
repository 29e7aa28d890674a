package bitio

import (
	"encoding/binary"
	"errors"
	"math/bits"

	"github.com/repwright/repwright/internal/unit"
)

// The errors of a stream itself.
var (
	ErrShort    = errors.New("it ends too early")
	ErrOverflow = errors.New("a number does not fit in 64 bits")
)

// Reader reads a bit stream. After the first error every read gives zero, so a decoder may check Err once
// at its end, provided that it bounds each count before it loops or allocates.
type Reader struct {
	data    []byte
	last    uint64 // the last 8 bytes of data, after zeros if it has fewer
	at, end unit.Bits
	err     error
}

// Reset starts reading data.
func (r *Reader) Reset(data []byte) {
	*r = Reader{data: data, end: unit.Bits(len(data)) * 8}
	for _, b := range data[max(len(data)-8, 0):] {
		r.last = r.last>>8 | uint64(b)<<56
	}
}

// Err returns the first error.
func (r *Reader) Err() error { return r.err }

// Fail stops the reader with err, unless it has stopped already.
func (r *Reader) Fail(err error) {
	if r.err == nil {
		r.err, r.end = err, r.at
	}
}

// Pos returns how much has been read.
func (r *Reader) Pos() unit.Bits { return r.at }

// Left returns how much is unread.
func (r *Reader) Left() unit.Bits { return r.end - r.at }

// Peek returns at least the next 57 bits, with zeros past the data.
func (r *Reader) Peek() uint64 {
	left := unit.Bits(len(r.data))*8 - r.at
	if left <= 64 {
		return r.last >> uint(64-left)
	}
	return binary.LittleEndian.Uint64(r.data[r.at>>3:]) >> uint(r.at&7)
}

// Bits reads n bits, up to 64.
func (r *Reader) Bits(n uint) uint64 {
	if unit.Bits(n) > r.Left() {
		r.Fail(ErrShort)
		return 0
	}
	if n > 56 {
		low := r.Bits(32)
		return low | r.Bits(n-32)<<32
	}
	v := r.Peek() & (1<<n - 1)
	r.at += unit.Bits(n)
	return v
}

// Bool reads one bit.
func (r *Reader) Bool() bool { return r.Bits(1) != 0 }

// Golomb reads what Writer.Golomb wrote.
func (r *Reader) Golomb(order uint) uint64 {
	next := r.Peek()
	zeros := uint(bits.TrailingZeros64(next))
	n := 2*zeros + 1 + order
	if n <= 56 && unit.Bits(n) <= r.Left() {
		r.at += unit.Bits(n)
		top := uint64(1) << (zeros + order)
		return (top | next>>(zeros+1)&(top-1)) - 1<<order
	}
	top := order
	for !r.Bool() {
		if top++; top > 64 || r.err != nil {
			r.Fail(ErrOverflow)
			return 0
		}
	}
	rest := r.Bits(top)
	if top == 64 && rest >= 1<<order {
		r.Fail(ErrOverflow)
	}
	if r.err != nil {
		return 0
	}
	return (1<<top | rest) - 1<<order
}

// Varint reads what Writer.Varint wrote.
func (r *Reader) Varint() uint64 {
	n := r.Golomb(0)
	if n > 64 {
		r.Fail(ErrOverflow)
		return 0
	}
	if n <= 1 {
		return n
	}
	if rest := r.Bits(uint(n - 1)); r.err == nil {
		return 1<<(n-1) | rest
	}
	return 0
}

// Text reads n bytes.
func (r *Reader) Text(n int) string {
	if n < 0 || unit.Bits(n) > r.Left()/8 {
		r.Fail(ErrShort)
		return ""
	}
	text := make([]byte, n)
	for i := range text {
		text[i] = byte(r.Bits(8))
	}
	return string(text)
}

// CopyTo reads n bits into w.
func (r *Reader) CopyTo(w *Writer, n unit.Bits) {
	if n < 0 || n > r.Left() {
		r.Fail(ErrShort)
		return
	}
	for n > 0 {
		step := min(n, 56)
		w.Bits(r.Bits(uint(step)), uint(step))
		n -= step
	}
}

// Skip passes over n bits.
func (r *Reader) Skip(n unit.Bits) {
	if n < 0 || n > r.Left() {
		r.Fail(ErrShort)
		return
	}
	r.at += n
}

// Limit makes the stream end after n more bits, and returns the end that it had.
func (r *Reader) Limit(n unit.Bits) (end unit.Bits) {
	end = r.end
	if n < 0 || n > r.Left() {
		r.Fail(ErrShort)
	} else {
		r.end = r.at + n
	}
	return end
}

// Unlimit restores the end that Limit returned, unless the reader has failed.
func (r *Reader) Unlimit(end unit.Bits) {
	if r.err == nil {
		r.end = end
	}
}
