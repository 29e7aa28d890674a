// Package fingerprint digests what a client needs in order to decode a server's packets.
//
// Everything is hashed as a run of tagged, length-prefixed items, and a struct, an enum or a type is hashed
// once and then stands as its digest, so the work is linear in the size of the design. Only what a class
// reaches counts: the names of `types` entries, and declarations that nothing uses, do not.
package fingerprint

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"math"
	"slices"
	"strings"

	"github.com/repwright/repwright/internal/design/model"
)

// Sum is a design's fingerprint.
type Sum [8]byte

// String returns the fingerprint in hexadecimal.
func (s Sum) String() string { return hex.EncodeToString(s[:]) }

// Part is the digest of one piece of a design, by which two peers can name where they differ.
type Part struct {
	Name string // "tick_rate", "class order", "class Pawn" or "fitted"
	Sum  uint32
}

// Of returns a design's fingerprint and its parts: the tick rate, the order of the classes, each class,
// and then the fitted tables if there are any.
// standIn says which custom serializers are replaced by their `like` type; nil means none.
func Of(d *model.Design, standIn func(*model.Serializer) bool) (Sum, []Part) {
	var whole, rate, order record
	parts := make([]Part, 0, 2+len(d.Classes))
	add := func(name string, sum Digest) {
		whole.digest(sum)
		parts = append(parts, Part{name, binary.BigEndian.Uint32(sum[:])})
	}
	rate.int(d.TickRate)
	add("tick_rate", rate.sum())
	for _, class := range d.Classes {
		order.text(class.Name)
	}
	add("class order", order.sum())
	hasher := NewHasher(standIn)
	for _, class := range d.Classes {
		add("class "+class.Name, hasher.Class(class))
	}
	if len(d.Fitted) > 0 {
		add("fitted", fitted(d.Fitted))
	}
	sum := whole.sum()
	return Sum(sum[:len(Sum{})]), parts
}

// fitted digests the tables by name, since their order in the file means nothing.
func fitted(tables []*model.Fitted) Digest {
	var r record
	byName := func(a, b *model.Fitted) int { return strings.Compare(a.Name, b.Name) }
	for _, table := range slices.SortedFunc(slices.Values(tables), byName) {
		r.text(table.Name)
		r.text(string(table.Data))
	}
	return r.sum()
}

// Digest stands for one piece of a design: two pieces with one digest are the same on the wire.
type Digest [sha256.Size]byte

// record is the bytes that a Digest is made from.
type record []byte

func (r *record) int(n int) { r.int64(int64(n)) }

func (r *record) int64(n int64) { *r = binary.AppendVarint(*r, n) }

// float adds f, taking -0 for 0.
func (r *record) float(f float64) {
	if f == 0 {
		f = 0
	}
	*r = binary.BigEndian.AppendUint64(*r, math.Float64bits(f))
}

func (r *record) text(s string) {
	r.int(len(s))
	*r = append(*r, s...)
}

// flag adds b and returns it, so that what is optional can follow.
func (r *record) flag(b bool) bool {
	if b {
		r.int(1)
	} else {
		r.int(0)
	}
	return b
}

func (r *record) digest(d Digest) { *r = append(*r, d[:]...) }

func (r *record) sum() Digest { return sha256.Sum256(*r) }
