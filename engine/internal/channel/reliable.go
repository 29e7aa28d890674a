package channel

import (
	"errors"
	"fmt"
	"slices"

	"github.com/repwright/repwright/engine/internal/deque"
	"github.com/repwright/repwright/engine/internal/wire"
	"github.com/repwright/repwright/internal/codec/bitio"
	"github.com/repwright/repwright/internal/inspect/trace"
	"github.com/repwright/repwright/internal/unit"
)

const maxFragment unit.Bits = 2048

const (
	lengthOrder = 6

	// A fragment is sent again only once it is known to be lost, so it arrives exactly once, and its number
	// need only tell apart those in the window.
	numberBits     = 10
	fragmentWindow = 1 << numberBits

	fragmentFraming  = 1 + numberBits + 1 + 17 // bits, at most
	fragmentOverhead = 160                     // bytes of memory, besides its data
)

type fragmentState uint8

const (
	unsent fragmentState = iota
	flying
	delivered
)

type fragment struct {
	data      bitio.Writer // empty when the message is withdrawn
	tag       wire.Slot
	hold      Hold // nil for none
	state     fragmentState
	last      bool
	withdrawn bool
}

// Sender is the sending end of a reliable, ordered stream of messages.
type Sender struct {
	Stream wire.Stream

	queue   deque.Deque[fragment] // from the oldest that is not delivered
	first   uint32                // the number of that one
	scan    int                   // none before this place is unsent
	unsent  int
	pending int  // bytes of memory
	spoiled bool // the message at the front has lost a part to Withdraw
}

// Queue adds a copy of a message, which must not be empty. The tag comes back when it is delivered.
func (s *Sender) Queue(message *bitio.Writer, tag wire.Slot) { s.QueueHeld(message, tag, nil) }

// QueueHeld is Queue for a message that is sent only while its hold allows.
func (s *Sender) QueueHeld(message *bitio.Writer, tag wire.Slot, hold Hold) {
	spans := message.Spans()
	for from := unit.Bits(0); from < message.Len(); from += maxFragment {
		n := min(maxFragment, message.Len()-from)
		f := s.queue.Push()
		f.data.Reset()
		f.data.Detail = message.Detail
		var within []trace.Span
		within, spans = splitSpans(spans, from+n)
		f.data.CopyTraced(message, from, n, within)
		f.tag, f.hold, f.state, f.last, f.withdrawn = tag, hold, unsent, from+n == message.Len(), false
		s.unsent++
		s.pending += n.Bytes() + fragmentOverhead
	}
}

// splitSpans returns the spans that start before a place, and those that may reach past it.
func splitSpans(spans []trace.Span, at unit.Bits) (before, after []trace.Span) {
	end, top := 0, 0
	for ; end < len(spans) && spans[end].Start < at; end++ {
		if spans[end].Depth == 0 {
			top = end
		}
	}
	return spans[:end], spans[top:]
}

// Withdraw keeps whatever has not left of the messages with that tag from ever being sent. Each still takes
// its turn in the stream, and is delivered whole only if all of it was already on its way.
func (s *Sender) Withdraw(tag wire.Slot) {
	for i := range s.queue.Len() {
		f := s.queue.At(i)
		if f.tag == tag {
			f.withdrawn = true
		}
	}
}

// Incomplete reports that a part of a message with that tag is unsent, or has been withheld.
func (s *Sender) Incomplete(tag wire.Slot) bool {
	for i := range s.queue.Len() {
		f := s.queue.At(i)
		if f.tag == tag && (f.state == unsent || f.data.Len() == 0 || i == 0 && s.spoiled) {
			return true
		}
	}
	return false
}

// Idle reports whether everything has been delivered.
func (s *Sender) Idle() bool { return s.queue.Len() == 0 }

// Unsent returns how many messages the peer cannot have read, since a part of them or of an earlier one is unsent.
func (s *Sender) Unsent() (messages int) {
	blocked := false
	for i := range s.queue.Len() {
		f := s.queue.At(i)
		blocked = blocked || f.state == unsent
		if blocked && f.last {
			messages++
		}
	}
	return messages
}

// Backlog returns about how much is waiting to be sent.
func (s *Sender) Backlog() unit.Bits { return unit.Bits(s.unsent) * maxFragment }

// PendingBytes returns the memory held by what is not yet delivered.
func (s *Sender) PendingBytes() int { return s.pending }

// Write packs unsent fragments, oldest first, until the packer has used limit.
func (s *Sender) Write(p *Packer, limit unit.Bits) {
	end := min(s.queue.Len(), fragmentWindow)
	for s.scan < end && s.queue.At(s.scan).state != unsent {
		s.scan++
	}
	for place := s.scan; s.unsent > 0 && place < end; place++ {
		f := s.queue.At(place)
		if f.state != unsent {
			continue
		}
		if p.Used() >= limit || p.Full() {
			return
		}
		if f.withdrawn {
			s.pending -= f.data.Len().Bytes()
			f.data.Reset()
		} else if !p.allows(f.hold, fragmentFraming+f.data.Len()) {
			continue
		}
		number := s.first + uint32(place)
		b := p.Begin(wire.Fragments, fragmentFraming+f.data.Len())
		b.Object = 0
		b.Begin(trace.Framing)
		b.Bits(uint64(s.Stream), 1)
		b.Bits(uint64(number%fragmentWindow), numberBits)
		b.Bool(f.last)
		b.Golomb(uint64(f.data.Len()), lengthOrder)
		b.End()
		b.CopyLabelled(&f.data)
		p.End(b)
		p.Note(Note{Block: wire.Fragments, Index: number, Extra: uint64(s.Stream)})
		if s.Stream == wire.CallStream {
			p.port.traceSent(true, number)
		}
		f.state = flying
		s.unsent--
	}
}

// CopyLabelled appends src. Bits that were written before tracing began count as framing.
func (b *Block) CopyLabelled(src *bitio.Writer) {
	if src.Detail != trace.Off {
		b.Append(src)
		return
	}
	b.Begin(trace.Framing)
	b.Copy(src, 0, src.Len())
	b.End()
}

// Lost queues a fragment again.
func (s *Sender) Lost(note Note) {
	place := int(note.Index - s.first)
	s.queue.At(place).state = unsent
	s.unsent++
	s.scan = min(s.scan, place)
}

// Delivered notes a fragment's arrival. Follow it with Completed.
func (s *Sender) Delivered(note Note) { s.queue.At(int(note.Index - s.first)).state = delivered }

// Completed returns the next message that the receiver has finished with, and whether it got all of it.
func (s *Sender) Completed() (tag wire.Slot, whole, ok bool) {
	for s.queue.Len() > 0 && s.queue.At(0).state == delivered {
		f := s.queue.Pop()
		s.first++
		s.scan = max(s.scan-1, 0)
		s.pending -= f.data.Len().Bytes() + fragmentOverhead
		s.spoiled = s.spoiled || f.data.Len() == 0
		if f.last && f.hold != nil {
			f.hold.Release()
		}
		f.hold = nil
		if f.last {
			whole, s.spoiled = !s.spoiled, false
			return f.tag, whole, true
		}
	}
	return 0, false, false
}

// Piece is a fragment that has been read.
type Piece struct {
	Stream wire.Stream
	number uint32
	last   bool
	data   bitio.Writer
}

var errFragment = errors.New("a fragment is too long")

// ReadPiece appends a record of a Fragments block to pieces, reusing the buffers past their end.
func ReadPiece(r *bitio.Reader, pieces []Piece) []Piece {
	pieces = slices.Grow(pieces, 1)[:len(pieces)+1]
	p := &pieces[len(pieces)-1]
	p.Stream, p.number, p.last = wire.Stream(r.Bits(1)), uint32(r.Bits(numberBits)), r.Bool()
	p.data.Reset()
	n := r.Golomb(lengthOrder)
	if n > uint64(maxFragment) {
		r.Fail(errFragment)
	} else {
		r.CopyTo(&p.data, unit.Bits(n))
	}
	return pieces
}

// Receiver is the receiving end of a stream.
type Receiver struct {
	MaxBytes int // of one message

	next    uint32
	early   map[uint32]*Piece // at most a window of them
	message bitio.Writer
	spoiled bool
	bytes   []byte
}

// Add takes a fragment, and calls deliver with each message that it completes. An error ends the connection.
func (rc *Receiver) Add(p *Piece, deliver func(message []byte) error) error {
	if p.number != rc.next {
		if rc.early == nil {
			rc.early = map[uint32]*Piece{}
		}
		kept := &Piece{last: p.last}
		kept.data.Append(&p.data)
		rc.early[p.number] = kept
		return nil
	}
	for ; p != nil; p = rc.early[rc.next] {
		delete(rc.early, rc.next)
		rc.next = (rc.next + 1) % fragmentWindow
		rc.spoiled = rc.spoiled || p.data.Len() == 0
		rc.message.Append(&p.data)
		if rc.message.Len().Bytes() > rc.MaxBytes {
			return fmt.Errorf("a reliable message is larger than %d bytes", rc.MaxBytes)
		}
		if !p.last {
			continue
		}
		whole := !rc.spoiled
		rc.bytes, rc.spoiled = rc.message.AppendBytes(rc.bytes[:0]), false
		rc.message.Reset()
		if whole {
			if err := deliver(rc.bytes); err != nil {
				return err
			}
		}
	}
	return nil
}
