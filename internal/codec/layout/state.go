package layout

import (
	"slices"

	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/unit"
)

// State is a quantized value, or all the fields of an object. Copying both slices copies it.
type State struct {
	Words []int64
	Blobs []*Blob // empty for numbers; a nil Blob is empty text, an empty list or a null oneof
}

// Clone returns a copy that shares only the blobs, which never change.
func (s State) Clone() State { return State{slices.Clone(s.Words), slices.Clone(s.Blobs)} }

func (s State) set(src State) {
	copy(s.Words, src.Words)
	copy(s.Blobs, src.Blobs)
}

// update is set that reports whether anything changed.
func (s State) update(src State) bool {
	if s.equal(src) {
		return false
	}
	s.set(src)
	return true
}

func (s State) equal(o State) bool {
	return slices.Equal(s.Words, o.Words) && slices.EqualFunc(s.Blobs, o.Blobs, (*Blob).equal)
}

// Blob is the part of a State that varies in size. It never changes once made.
type Blob struct {
	count  int         // a list's items, a oneof's tag, or a custom value's bits
	items  State       // a list's items end to end, or a oneof's struct
	text   value.Value // text, or a custom value as written
	native any         // a custom value as read
}

var emptyBlob Blob

func (b *Blob) orEmpty() *Blob {
	if b == nil {
		return &emptyBlob
	}
	return b
}

func (b *Blob) equal(o *Blob) bool {
	return b == o || b != nil && o != nil &&
		b.count == o.count && b.text.Text() == o.text.Text() && b.items.equal(o.items)
}

// FieldSet is a set of a class's fields, by index.
type FieldSet []uint64

// NewFieldSet returns an empty set for a class of n fields.
func NewFieldSet(n int) FieldSet { return make(FieldSet, (n+63)/64) }

// Has reports whether field i is in the set.
func (s FieldSet) Has(i int) bool { return s[i>>6]>>(i&63)&1 != 0 }

// Add puts field i in the set.
func (s FieldSet) Add(i int) { s[i>>6] |= 1 << (i & 63) }

// Held is a state, which of its fields a client has, and when it was sent.
type Held struct {
	State  State
	Fields FieldSet
	Tick   unit.Tick
}

// history is what a change is coded against. prior is valid only when the pace is known.
type history struct {
	base, prior State
	pace        pace
}

// maxPace is the most ticks over which motion is extrapolated.
const maxPace = 32

// pace holds the ticks from the baseline to now, and from the state before it to the baseline. Its zero value
// means that there is no such state.
type pace struct{ ahead, behind int64 }

func paceOf(now, base, prior *Held) pace {
	if base == nil || prior == nil {
		return pace{}
	}
	p := pace{ahead: int64(now.Tick - base.Tick), behind: int64(base.Tick - prior.Tick)}
	if p.ahead < 1 || p.ahead > maxPace || p.behind < 1 || p.behind > maxPace {
		return pace{}
	}
	return p
}

func (p pace) known() bool { return p.behind != 0 }

// extend scales a motion over behind ticks to one over ahead ticks, rounding halves away from zero.
func (p pace) extend(moved int64) int64 {
	switch p.behind {
	case 1:
		return moved * p.ahead
	case p.ahead:
		return moved
	}
	return divideRounded(moved*p.ahead, p.behind)
}

// divideRounded returns n / d for d above 0, rounding halves away from zero.
func divideRounded(n, d int64) int64 {
	if n < 0 {
		return -((d/2 - n) / d)
	}
	return (n + d/2) / d
}
