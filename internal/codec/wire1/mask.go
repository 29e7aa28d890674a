package wire1

import (
	"errors"

	"github.com/repwright/repwright/internal/codec/bitio"
	"github.com/repwright/repwright/internal/unit"
)

// maxPlainMask is the most entries that a change mask spends a bit each on. A longer one lists what changed.
const maxPlainMask = 16

// Mask codes which members of a struct have changed. changed has an entry for each sent member that is present in
// the baseline. Write may mark more entries, whose changes are then written too.
type Mask interface {
	Write(w *bitio.Writer, ctx *Context, changed []bool, h History)
	Read(r *bitio.Reader, ctx *Context, changed []bool, h History)
}

// plainMask is this wire's Mask.
type plainMask struct{}

func (plainMask) Write(w *bitio.Writer, _ *Context, changed []bool, _ History) { writeMask(w, changed) }
func (plainMask) Read(r *bitio.Reader, _ *Context, changed []bool, _ History)  { readMask(r, changed) }

var errMask = errors.New("a change mask names a field that does not exist")

// writeMask writes which of some values changed. A lone one takes no bit and is always written, so its flag
// is set.
func writeMask(w *bitio.Writer, changed []bool) {
	n := len(changed)
	switch {
	case n == 1:
		changed[0] = true
	case n <= maxPlainMask:
		var mask uint64
		for i, c := range changed {
			mask |= bit(c) << i
		}
		w.Bits(mask, uint(n))
	default:
		var count uint64
		for _, c := range changed {
			count += bit(c)
		}
		w.Golomb(count, 0)
		order, next := bitio.GapOrder(n, int(count)), 0
		for i, c := range changed {
			if c {
				w.Golomb(uint64(i-next), order)
				next = i + 1
			}
		}
	}
}

func readMask(r *bitio.Reader, changed []bool) {
	n := len(changed)
	switch {
	case n == 1:
		changed[0] = true
	case n <= maxPlainMask:
		mask := r.Bits(uint(n))
		for i := range changed {
			changed[i] = mask>>i&1 != 0
		}
	default:
		clear(changed)
		count := r.Golomb(0)
		if count > uint64(n) {
			r.Fail(errMask)
			return
		}
		order, rest := bitio.GapOrder(n, int(count)), changed
		for range count {
			gap := r.Golomb(order)
			if gap >= uint64(len(rest)) {
				r.Fail(errMask)
				return
			}
			rest[gap] = true
			rest = rest[gap+1:]
		}
	}
}

// maskBounds covers a mask of up to n entries.
func maskBounds(n int) Bounds {
	switch {
	case n <= 1:
		return Bounds{}
	case n <= maxPlainMask:
		return Bounds{0, unit.Bits(n)}
	}
	// A gap g in order k takes at most k + 1 + 2g/2^k bits, and at most 2g + 1 when k is 0.
	return Bounds{0, bitio.GolombLen(uint64(n), 0) + 2*unit.Bits(n)}
}
