package channel

import (
	"iter"
	"math/bits"

	"github.com/repwright/repwright/engine/internal/wire"
	"github.com/repwright/repwright/internal/unit"
)

// GroupSize is how many slots in a row make a group.
const GroupSize = 64

// Group is some slots of one group.
type Group struct {
	Index uint32 // its first slot, over GroupSize
	Set   uint64 // bit i stands for the group's i-th slot
}

// GroupOf returns the Group of one slot.
func GroupOf(slot wire.Slot) Group { return Group{uint32(slot / GroupSize), 1 << (slot % GroupSize)} }

// First returns the lowest slot of a group that is not empty.
func (g Group) First() wire.Slot {
	return wire.Slot(g.Index)*GroupSize + wire.Slot(bits.TrailingZeros64(g.Set))
}

// Count returns how many slots there are.
func (g Group) Count() int { return bits.OnesCount64(g.Set) }

// All visits the slots in ascending order.
func (g Group) All() iter.Seq[wire.Slot] {
	return func(yield func(wire.Slot) bool) {
		for rest := g; rest.Set != 0 && yield(rest.First()); {
			rest.Set &= rest.Set - 1
		}
	}
}

// names returns what Block.Slot would count for the slots, and the slot after the last of them.
func (g Group) names(next wire.Slot) (names unit.Bits, after wire.Slot) {
	// A gap takes one bit, and two more for each doubling. Within a run of slots the gaps are 0.
	start := wire.Slot(g.Index) * GroupSize
	doublings := 0
	for firsts, lasts := g.Set&^(g.Set<<1), g.Set&^(g.Set>>1); firsts != 0; firsts, lasts = firsts&(firsts-1), lasts&(lasts-1) {
		gap := start + wire.Slot(bits.TrailingZeros64(firsts)) - next
		doublings += bits.Len32(uint32(gap)+1) - 1
		next = start + wire.Slot(bits.TrailingZeros64(lasts)) + 1
	}
	return unit.Bits(g.Count() + 2*doublings), next
}

// PutGroup writes an untraced update for each slot of a group to the steady part, with one note. It does what Begin,
// Slot, End and NoteGroup would for each. It writes none unless all are sure to begin under limit and to fit in one
// packet, given that their codes take no more than most.
func (p *Packer) PutGroup(kind wire.Block, g Group, codes *[GroupSize]uint64, most, limit unit.Bits) bool {
	if !p.open {
		p.turn(0)
	}
	b := &p.blocks[kind]
	names, next := g.names(b.next)
	end := p.size + blockFraming + names + most
	if p.sent+end >= limit || end+wire.MaxGap > packetRoom {
		return false
	}
	p.Begin(kind, 0)
	b.Codes(codes, g.Set)
	b.names, b.next, b.count = b.names+names, next, b.count+g.Count()-1
	p.End(b)
	p.NoteGroup(kind, g)
	return true
}

// NoteGroup is Note for some updates in the steady part, each with the same fields due as the state before it.
func (p *Packer) NoteGroup(kind wire.Block, g Group) {
	last := len(p.notes) - 1
	if last >= 0 && p.notes[last].Grouped && p.notes[last].Block == kind && p.notes[last].Index == g.Index {
		p.notes[last].Extra |= g.Set
		return
	}
	p.notes = append(p.notes, Note{Block: kind, Grouped: true, named: true, Index: g.Index, Extra: g.Set})
}

// Slots returns the slots of a note that is not about a fragment.
func (n *Note) Slots() Group {
	if n.Grouped {
		return Group{n.Index, n.Extra}
	}
	return GroupOf(wire.Slot(n.Index))
}
