// Package wire holds what server and client must agree on above the values: control packets, the kinds of
// block, and the records inside them. Each writer here stands beside its reader. docs/wire.md and
// docs/wire-1.md are the specification.
//
// A data packet is
//
//	header                   see package channel
//	{1 kind count records}   a block for each kind that it holds, in the order of the kinds
//	0
//	the steady part          only from a server on the second wire: see Roster
//	padding
package wire

import (
	"errors"

	"github.com/repwright/repwright/internal/codec/bitio"
	"github.com/repwright/repwright/internal/unit"
)

// Block is a kind of record.
type Block uint8

// The blocks. A client sends only the first two.
const (
	Calls     Block = iota // unreliable calls
	Fragments              // pieces of reliable messages
	Spawns
	Removals
	Updates  // against the acknowledged baselines, with their fields and role
	Restated // the same, but naming the fields, the role and how many baselines are used
	// The last two are coded against the newest states sent. They come last so that a client that misses a
	// packet can stop reading where they begin.
	Chained
	ChainedRestated

	// Steady is no kind on the wire. On the second wire, its updates and the Chained ones make up the steady part.
	Steady

	BlockCount
)

// Extensions is the kind of block that the second wire has in the place of Chained. Its records say how long they
// are, so a reader skips those that it does not know.
const Extensions = Chained

// IsChained reports whether the block's updates are coded against the newest states sent.
func (b Block) IsChained() bool { return b == Chained || b == ChainedRestated }

// Restated returns the block for an update like those of b, but that names its fields and its baselines.
func (b Block) Restated() Block {
	if b.IsChained() {
		return ChainedRestated
	}
	return Restated
}

// BlockBits is the width of a block's kind.
const BlockBits = 3

// CountOrder is the Golomb order of a block's count.
const CountOrder = 2

// MaxRecord is the largest record that goes straight into a packet. It leaves room for a header, and for the
// budget to be overrun by no more than a packet.
const MaxRecord unit.Bits = 8000

// MaxMessage is the largest reliable message, in bytes, that a client accepts.
const MaxMessage = 16 << 20

// Slot is a client's small number for an object.
type Slot = unit.Slot

// MaxSlots is the most objects that one client may have.
const MaxSlots = 1 << 20

// MaxGap is the most that naming a slot takes.
const MaxGap unit.Bits = 41

// Stream is one of a connection's ordered, reliable streams of messages.
type Stream uint8

// The streams. They are apart so that neither waits for the other.
const (
	CallStream  Stream = iota
	StateStream        // records too large for a packet; from the server only
)

// Message is the kind of a message on the StateStream.
type Message uint8

// The messages.
const (
	LargeSpawn Message = iota
	LargeUpdate
	Synced // the client has every object that was relevant when it joined
)

// MessageBits is the width of a Message.
const MessageBits = 2

// ReasonBits is the width of a removal's reason.
const ReasonBits = 2

var errSlot = errors.New("an object's slot is out of range")

// ReadSlot reads a slot as its distance past next, which is one more than the block's previous slot.
func ReadSlot(r *bitio.Reader, next Slot) Slot {
	gap := r.Golomb(0)
	if gap >= MaxSlots || uint64(next)+gap >= MaxSlots {
		r.Fail(errSlot)
		return 0
	}
	return next + Slot(gap)
}

var errTrailing = errors.New("it goes on past its end")

// ReadEnd checks that only zero padding is left.
func ReadEnd(r *bitio.Reader) {
	if r.Left() >= 8 || r.Bits(uint(r.Left())) != 0 {
		r.Fail(errTrailing)
	}
}

var errBlocks = errors.New("its blocks are out of order")

// ReadBlock reads the start of the next block, which must be of the kind least or a later one. The count is
// 0 after the last block.
func ReadBlock(r *bitio.Reader, least Block) (kind Block, count int) {
	if !r.Bool() {
		return 0, 0
	}
	kind = Block(r.Bits(BlockBits))
	more := r.Golomb(CountOrder)
	switch {
	case kind < least:
		r.Fail(errBlocks)
	case more >= uint64(r.Left()): // every record takes a bit at least
		r.Fail(bitio.ErrShort)
	}
	if r.Err() != nil {
		return 0, 0
	}
	return kind, int(more) + 1
}
