package journal

import (
	"encoding/binary"
	"fmt"
	"math"
	"math/bits"
)

func varintSize(n uint64) int { return (bits.Len64(n|1) + 6) / 7 }

func appendText[T string | []byte](dst []byte, text T) []byte {
	return append(binary.AppendUvarint(dst, uint64(len(text))), text...)
}

func appendFloat(dst []byte, f float64) []byte {
	return binary.LittleEndian.AppendUint64(dst, math.Float64bits(f))
}

// reader takes bytes from the front of data. After its first failure it returns zeros.
type reader struct {
	data   []byte
	failed bool
	values int // how many it has made room for
}

// maxValues bounds the values in one record's Data, with the defaults that are filled in.
const maxValues = 1 << 24

var errTooManyValues = fmt.Errorf("a record holds more than %d values", maxValues)

func (r *reader) fail() { r.data, r.failed = nil, true }

// reserve returns n, or fails and returns 0 if that many more values would pass maxValues.
func (r *reader) reserve(n int) int {
	r.values += n
	if r.values > maxValues {
		r.fail()
		return 0
	}
	return n
}

func (r *reader) err() error {
	switch {
	case r.values > maxValues:
		return errTooManyValues
	case r.failed:
		return ErrMalformed
	}
	return nil
}

// fixed returns the next n bytes, which are at most 8.
func (r *reader) fixed(n int) []byte {
	if len(r.data) < n {
		r.fail()
		return make([]byte, n)
	}
	taken := r.data[:n]
	r.data = r.data[n:]
	return taken
}

func (r *reader) byte() byte { return r.fixed(1)[0] }

func (r *reader) float() float64 { return math.Float64frombits(binary.LittleEndian.Uint64(r.fixed(8))) }

func (r *reader) varint() uint64 {
	n, size := binary.Uvarint(r.data)
	if size <= 0 {
		r.fail()
		return 0
	}
	r.data = r.data[size:]
	return n
}

// signed reads what binary.AppendVarint wrote.
func (r *reader) signed() int64 {
	n := r.varint()
	return int64(n>>1) ^ -int64(n&1)
}

// count reads a number of things that each take a byte at least, so that no count can ask for much memory.
func (r *reader) count() int {
	n := r.varint()
	if n > uint64(len(r.data)) {
		r.fail()
		return 0
	}
	return int(n)
}

func (r *reader) text() []byte {
	n := r.count()
	text := r.data[:n:n]
	r.data = r.data[n:]
	return text
}
