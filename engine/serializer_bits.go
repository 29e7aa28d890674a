package engine

import (
	"errors"

	"github.com/repwright/repwright/internal/codec/bitio"
	"github.com/repwright/repwright/internal/codec/wire1"
)

// A Writer takes a custom serializer's bits. It is valid only during the step that it is given to.
type Writer struct {
	bits *bitio.Writer
	ctx  *wire1.Context
}

// Bits writes the lowest n bits of v, for n from 0 to 64.
func (w Writer) Bits(v uint64, n int) { w.bits.Bits(v&(1<<bitCount(n)-1), bitCount(n)) }

// Bool writes one bit.
func (w Writer) Bool(b bool) { w.bits.Bool(b) }

// Uint writes a number of any size, small ones in fewer bits.
func (w Writer) Uint(v uint64) { w.bits.Varint(v) }

// Int writes a signed number of any size, those near zero in fewer bits.
func (w Writer) Int(v int64) { w.bits.Varint(bitio.Zigzag(v)) }

// Text writes the length of s, then its bytes.
func (w Writer) Text(s string) {
	w.bits.Varint(uint64(len(s)))
	w.bits.Text(s)
}

// Ref writes a reference to an object, or 0 for none.
func (w Writer) Ref(id ObjectID) { w.bits.Varint(uint64(id)) }

// A Reader gives a custom serializer its bits. It is valid only during the step that it is given to. After the
// first error every read gives zero, and the engine throws the result away.
type Reader struct {
	bits *bitio.Reader
	ctx  *wire1.Context
}

// Bits reads n bits, for n from 0 to 64.
func (r Reader) Bits(n int) uint64 { return r.bits.Bits(bitCount(n)) }

// Bool reads one bit.
func (r Reader) Bool() bool { return r.bits.Bool() }

// Uint reads what Writer.Uint wrote.
func (r Reader) Uint() uint64 { return r.bits.Varint() }

// Int reads what Writer.Int wrote.
func (r Reader) Int() int64 { return bitio.Unzigzag(r.bits.Varint()) }

// Count reads what Writer.Uint wrote, as a length or a count. One above most fails the Reader and gives 0.
func (r Reader) Count(most int) int {
	n := r.bits.Varint()
	if n > uint64(max(most, 0)) {
		r.Fail(errors.New("a custom value's count is over its limit"))
		return 0
	}
	return int(n)
}

// Text reads what Writer.Text wrote, up to most bytes. They need not be UTF-8.
func (r Reader) Text(most int) string { return r.bits.Text(r.Count(most)) }

// Ref reads what Writer.Ref wrote. On a client, the object may not have arrived yet.
func (r Reader) Ref() ObjectID { return ObjectID(r.bits.Varint()) }

// Fail refuses the packet, unless the Reader has failed already.
func (r Reader) Fail(err error) { r.bits.Fail(err) }

// Err returns the first error.
func (r Reader) Err() error { return r.bits.Err() }

func bitCount(n int) uint {
	if n < 0 || n > 64 {
		panic("engine: a count of bits must be from 0 to 64")
	}
	return uint(n)
}
