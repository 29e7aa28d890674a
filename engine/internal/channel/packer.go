package channel

import (
	"time"

	"github.com/repwright/repwright/engine/internal/wire"
	"github.com/repwright/repwright/internal/codec/bitio"
	"github.com/repwright/repwright/internal/inspect/trace"
	"github.com/repwright/repwright/internal/unit"
)

const (
	// blockFraming is the most that a block's start takes.
	blockFraming = 1 + wire.BlockBits + 27
	// packetRoom leaves space for the start of one more block, and for the bit that ends the blocks.
	packetRoom = unit.MaxPacket*8 - 1 - blockFraming
	// emptyNames is the most that a steady part takes to name no slot.
	emptyNames = 7
)

// Packer sorts records into blocks and blocks into packets, and sends each packet as it fills. One serves
// many ports, one after another.
type Packer struct {
	port *Port
	now  time.Duration
	tick unit.Tick
	ack  bool

	noted   bool // a packet since Start had notes
	open    bool
	packet  bitio.Writer
	blocks  [wire.BlockCount]Block
	notes   []Note
	size    unit.Bits // no less than the open packet's
	sent    unit.Bits
	packets int
	bytes   []byte
	namer   wire.Namer
}

// Block collects the records of one kind for the open packet.
type Block struct {
	bitio.Writer
	count  int
	mark   unit.Bits // its length before the record being written
	next   wire.Slot
	LastID unit.ObjectID // of its previous spawn

	// The slots of a block in the steady part are not in its records. names is the most that they will add to it.
	steady bool
	names  unit.Bits
}

// Slot writes which slot the record is for. A block's slots must ascend.
func (b *Block) Slot(slot wire.Slot) {
	if b.steady {
		b.names += bitio.GolombLen(uint64(slot-b.next), 0)
	} else {
		b.Golomb(uint64(slot-b.next), 0)
	}
	b.next = slot + 1
}

// size returns no less than what the block's records take.
func (b *Block) size() unit.Bits { return b.Len() + b.names }

// Start begins a port's packets for one tick. The first carries an acknowledgement if ack is set.
func (p *Packer) Start(port *Port, now time.Duration, tick unit.Tick, ack bool) {
	p.port, p.now, p.tick, p.ack = port, now, tick, ack
	p.sent, p.packets, p.size, p.noted = 0, 0, 0, false
	p.packet.Detail = port.Detail()
	for i := range p.blocks {
		p.blocks[i].Detail = p.packet.Detail
	}
	p.blocks[wire.Steady].steady, p.blocks[wire.Chained].steady = true, port.WritesShort
}

// Used returns about how much has been written since Start, and exactly after Finish.
func (p *Packer) Used() unit.Bits { return p.sent + p.size }

// Packets returns how many packets have been sent since Start.
func (p *Packer) Packets() int { return p.packets }

// Full reports that the window takes no more content.
func (p *Packer) Full() bool { return p.port.Busy() }

// Begin makes room for a record of at most that size, and returns the block to write it to.
func (p *Packer) Begin(kind wire.Block, most unit.Bits) *Block {
	if !p.open || p.size+most > packetRoom {
		p.turn(most)
	}
	b := &p.blocks[kind]
	if b.count == 0 {
		p.size += blockFraming
	}
	b.count++
	b.mark = b.size()
	return b
}

// End ends the record that Begin began.
func (p *Packer) End(b *Block) { p.size += b.size() - b.mark }

// Note keeps a note with the packet that holds the last record.
func (p *Packer) Note(note Note) {
	note.named = p.blocks[note.Block].steady
	p.notes = append(p.notes, note)
}

// turn opens a packet with room for a record. A long acknowledgement may have to go in one of its own.
func (p *Packer) turn(most unit.Bits) {
	for !p.open || p.size+most > packetRoom {
		if p.open {
			p.flush()
		}
		p.packet.Begin(trace.Header)
		p.port.writeHeader(&p.packet, p.now, p.tick, p.ack)
		p.packet.End()
		p.open, p.ack, p.size = true, false, p.packet.Len()
		if p.port.WritesShort {
			p.size += emptyNames
		}
	}
}

// Finish sends the open packet. If nothing was written and always is set, it sends a bare header.
func (p *Packer) Finish(always bool) {
	if always && !p.open && p.packets == 0 {
		p.turn(0)
	}
	if p.open {
		p.flush()
	}
	if p.noted {
		p.port.retries = 0
	}
}

// writeBlocks writes all that follows the header.
func (p *Packer) writeBlocks() {
	w, hasSteady := &p.packet, p.port.WritesShort
	for kind := range wire.Steady {
		b := &p.blocks[kind]
		if b.count == 0 || b.steady {
			continue
		}
		w.Begin(trace.Framing)
		w.Bits(uint64(kind)<<1|1, 1+wire.BlockBits)
		w.Part(trace.BlockKind, int64(kind))
		w.Golomb(uint64(b.count-1), wire.CountOrder)
		w.Part(trace.BlockCount, int64(b.count))
		w.End()
		if !hasSteady || !kind.IsChained() {
			b.moveTo(w)
		}
	}
	w.Begin(trace.Framing)
	w.Bool(false)
	w.End()
	if !hasSteady {
		return
	}
	w.Begin(trace.Addressing)
	p.port.rosters.write(w, &p.namer, p.tick, p.notes)
	w.End()
	for _, kind := range [...]wire.Block{wire.Steady, wire.Chained, wire.ChainedRestated} {
		if p.blocks[kind].count > 0 {
			p.blocks[kind].moveTo(w)
		}
	}
}

// moveTo appends the block's records to a packet, and empties the block.
func (b *Block) moveTo(w *bitio.Writer) {
	w.Append(&b.Writer)
	b.Reset()
	b.count, b.next, b.LastID, b.names = 0, 0, 0, 0
}

func (p *Packer) flush() {
	w := &p.packet
	p.writeBlocks()
	w.Begin(trace.Padding)
	w.Bits(0, uint(-w.Len()&7))
	w.End()
	p.bytes = w.AppendBytes(p.bytes[:0])

	c := &p.port.Channel
	sent := c.flight.Push()
	sent.Tick, sent.Notes, sent.at, sent.bytes = p.tick, c.keep(p.notes), p.now, len(p.bytes)
	sent.retries, p.noted = c.retries, p.noted || len(p.notes) > 0
	c.sentAt = p.now
	p.port.send(trace.Packet{Tick: p.tick, Data: p.bytes, Spans: w.Spans()})

	p.sent += w.Len()
	p.packets++
	p.open, p.size, p.notes = false, 0, p.notes[:0]
	w.Reset()
}
