package wire2

import (
	"math/bits"

	"github.com/repwright/repwright/internal/codec/bitio"
	"github.com/repwright/repwright/internal/codec/wire1"
)

// maskPlaceBits sets how many masks a Flat remembers. The same few recur.
const maskPlaceBits = 6

// maskKey is all that a mask's bits depend on. Its sets are of fields, by index.
type maskKey struct {
	open, marked, last, recent uint64
	depth                      uint8 // of the baselines, counted up to 2
}

// knownMask is a mask that has been written. The zero value is right too: with nothing open, a mask has no bits.
type knownMask struct {
	key    maskKey
	marked uint64 // the fields whose values follow
	word   uint64
	bits   uint
	// lanes holds the words of those fields, if they are few, none is wide, and no other word lies between them.
	lanes []flatWord
}

// knownMask returns the one place where a mask may be remembered.
func (f *Flat) knownMask(key *maskKey) *knownMask {
	const golden = 0x9e3779b97f4a7c15
	sum := key.open + 3*key.marked + 37*key.last + 521*key.recent + uint64(key.depth)<<13
	return &f.masks[sum*golden>>(64-maskPlaceBits)]
}

func (m *knownMask) is(key *maskKey) bool {
	k := &m.key
	return k.open == key.open && k.marked == key.marked && k.last == key.last && k.recent == key.recent && k.depth == key.depth
}

// learnMask writes an update's masks by the general code, and remembers them if they fit in a word. It returns the
// fields whose values follow.
func (f *Flat) learnMask(w *bitio.Writer, ctx *wire1.Context, key *maskKey) (marked uint64) {
	sent := f.class.Layout.Sent
	flags := ctx.Marks.Push(len(sent))
	for entry, i := range sent {
		flag := func(set uint64, flag uint8) uint8 { return flag * uint8((set&key.open)>>i&1) }
		flags[entry] = flag(key.open, Open) | flag(key.marked, Marked) | flag(key.last, Last) | flag(key.recent, Recent)
	}
	start := w.Len()
	if key.depth == 0 {
		f.class.fresh.write(w, flags, false)
	} else {
		f.class.changed.write(w, flags, key.depth > 1)
	}
	for entry, i := range sent {
		if flags[entry]&Marked != 0 {
			marked |= 1 << i
		}
	}
	ctx.Marks.Pop(flags)
	length := w.Len() - start
	if length <= 64 {
		*f.knownMask(key) = knownMask{*key, marked, w.Peek(start), uint(length), f.lanesOf(marked)}
	}
	return marked
}

// mostLanes is about how many lanes' changes fit in a word.
const mostLanes = 8

// lanesOf returns knownMask.lanes for some fields.
func (f *Flat) lanesOf(fields uint64) []flatWord {
	if fields == 0 {
		return nil
	}
	start := f.class.Fields[bits.TrailingZeros64(fields)].Word
	end := start
	for ; fields != 0; fields &= fields - 1 {
		i := bits.TrailingZeros64(fields)
		field := &f.fields[i]
		if field.lanes == nil || field.wide || f.class.Fields[i].Word != end || end+len(field.lanes) > start+mostLanes {
			return nil
		}
		end += len(field.lanes)
	}
	return f.words[start:end]
}
