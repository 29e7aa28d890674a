package state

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

// Set copies src into s.
func (s State) Set(src State) {
	copy(s.Words, src.Words)
	copy(s.Blobs, src.Blobs)
}

// Equal reports whether two states of one type stand for the same value.
func (s State) Equal(o State) bool {
	return slices.Equal(s.Words, o.Words) && slices.EqualFunc(s.Blobs, o.Blobs, (*Blob).equal)
}

// Integers returns the numbers in a state: those of its fixed part, then those of each blob in turn.
func (s State) Integers() []int64 {
	all := slices.Clone(s.Words)
	for _, b := range s.Blobs {
		all = append(all, b.OrEmpty().Items.Integers()...)
	}
	return all
}

// Blob is the part of a State that varies in size. It never changes once it is made.
type Blob struct {
	Count  int         // a list's items, a oneof's tag, or a custom value's bits
	Items  State       // a list's items end to end, or a oneof's struct
	Text   value.Value // text, or a custom value as it was written
	Native any         // a custom value as its serializer read it
}

var emptyBlob Blob

// OrEmpty returns b, or an empty blob if b is nil.
func (b *Blob) OrEmpty() *Blob {
	if b == nil {
		return &emptyBlob
	}
	return b
}

func (b *Blob) equal(o *Blob) bool {
	return b == o || b != nil && o != nil &&
		b.Count == o.Count && b.Text.Text() == o.Text.Text() && b.Items.Equal(o.Items)
}

// FieldSet is a set of a class's fields, by index.
type FieldSet []uint64

// NewFieldSet returns an empty set for a class of n fields.
func NewFieldSet(n int) FieldSet { return make(FieldSet, (n+63)/64) }

// Has reports whether field i is in the set.
func (s FieldSet) Has(i int) bool { return s[i>>6]>>(i&63)&1 != 0 }

// Add puts field i in the set.
func (s FieldSet) Add(i int) { s[i>>6] |= 1 << (i & 63) }

// Remove takes field i out of the set.
func (s FieldSet) Remove(i int) { s[i>>6] &^= 1 << (i & 63) }

// Held is a state, which of its fields a client has, and when it was sent.
type Held struct {
	State  State
	Fields FieldSet
	Tick   unit.Tick
	Grains []Grain // in the order of Class.Estimated; empty if all are zero
}

// Grain returns that of the i-th field with `accuracy`.
func (h *Held) Grain(i int) Grain {
	if len(h.Grains) == 0 {
		return Grain{}
	}
	return h.Grains[i]
}

// Holds reports whether a client has a field in h, which may be nil.
func (h *Held) Holds(field int) bool { return h != nil && h.Fields.Has(field) }

// blobBytes is about the memory of an empty Blob.
const blobBytes = 128

// Bytes returns about the memory that the blob takes. It may be nil.
func (b *Blob) Bytes() int {
	if b == nil {
		return 0
	}
	bytes := blobBytes + len(b.Text.Text()) + 8*(len(b.Items.Words)+len(b.Items.Blobs))
	for _, inner := range b.Items.Blobs {
		bytes += inner.Bytes()
	}
	return bytes
}
