package channel

import (
	"errors"
	"time"

	"github.com/repwright/repwright/engine/internal/wire"
	"github.com/repwright/repwright/internal/codec/bitio"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/inspect/trace"
	"github.com/repwright/repwright/internal/unit"
)

// A header is
//
//	0          a data packet
//	sequence   15 bits
//	base       how far back the newest packet of known fate is
//	tick       as a difference from one a packet since the base
//	ack        optional: the peer's newest packet, and the runs of losses before it
//
// On the second wire a server's header starts with 10 bits of the sequence and 3 of its form. Most end there: the
// form is the base, the tick is as expected, and there is no acknowledgement. The long form goes on with the other 5
// bits of the sequence, whether the sender is crowded, and then the base and the rest as above.
const (
	seqBits = 15
	seqMask = 1<<seqBits - 1

	shortSeqBits = 10
	shortSeqMask = 1<<shortSeqBits - 1
	formBits     = 3
	longForm     = 1<<formBits - 1

	baseOrder     = 2
	receivedOrder = 2
)

// Header is a header that has been read and checked, but has had no effect yet.
type Header struct {
	Seq  Seq
	Base Seq
	Tick unit.Tick
	// Unbroken reports that every packet between Base and this one was accepted.
	Unbroken bool

	crowded bool
	acked   Seq   // 0 when there is no acknowledgement
	lost    []run // newest first; valid until the next ReadHeader
}

var errHeader = errors.New("its header refers to packets that were never exchanged")

// Ahead returns how far a data packet is ahead of the newest one accepted. It is 0 for a duplicate or a late
// one, which is to be ignored.
func (c *Channel) Ahead(packet []byte) int {
	var r bitio.Reader
	r.Reset(packet)
	seq, form := c.readSeq(&r)
	ahead := int(seq - c.latest)
	if ahead > Window || form != longForm && (ahead > int(form)+1 || c.peerCrowded) {
		return 0
	}
	return ahead
}

// readSeq reads a header as far as the end of its sequence number.
func (c *Channel) readSeq(r *bitio.Reader) (seq Seq, form uint64) {
	r.Bool()
	low := Seq(r.Bits(shortSeqBits))
	form = longForm
	if c.ReadsShort {
		form = r.Bits(formBits)
	}
	if form != longForm {
		return c.latest + (low-c.latest)&shortSeqMask, form
	}
	low |= Seq(r.Bits(seqBits-shortSeqBits)) << shortSeqBits
	return c.latest + (low-c.latest)&seqMask, form
}

func (c *Channel) writeHeader(w *bitio.Writer, now time.Duration, tick unit.Tick, ack bool) {
	seq, behind := c.next(), c.flight.Len() // the packets between base and this one
	drift := int64(tick-c.baseTick) - int64(behind) - 1
	ack = ack && c.latest > 0
	base := int64(seq) - int64(behind) - 1
	w.Bool(false)
	w.Part(trace.PacketKind, 0)
	w.Bits(uint64(seq&shortSeqMask), shortSeqBits)
	w.Part(trace.Sequence, int64(seq))
	if c.WritesShort {
		c.pace.add(seq, now)
		if behind < longForm && drift == 0 && !ack && c.base >= c.pace.calmFrom {
			w.Bits(uint64(behind), formBits)
			w.Part(trace.ShortForm, base)
			return
		}
		w.Bits(longForm, formBits)
		w.Part(trace.LongForm, 0)
	}
	w.Bits(uint64(seq&seqMask)>>shortSeqBits, seqBits-shortSeqBits)
	w.Part(trace.SequenceHigh, int64(seq))
	if c.WritesShort {
		crowded := value.Bool(c.pace.calmFrom > seq)
		w.Bool(crowded.Bool())
		w.Part(trace.Crowded, crowded.Int())
	}
	w.Golomb(uint64(behind), baseOrder)
	w.Part(trace.Base, base)
	w.Golomb(bitio.Zigzag(drift), 0)
	w.Part(trace.HeaderTick, int64(tick))
	w.Bool(ack)
	if !ack {
		w.Part(trace.Acknowledges, 0)
		return
	}
	w.Bits(uint64(c.latest)&seqMask, seqBits)
	w.Part(trace.Acknowledges, int64(c.latest))
	w.Golomb(uint64(c.losses.Len()), 0)
	w.Part(trace.LossCount, int64(c.losses.Len()))
	newest := c.latest
	for i := c.losses.Len() - 1; i >= 0; i-- {
		loss := c.losses.At(i)
		w.Golomb(uint64(newest-loss.last-1), receivedOrder)
		w.Part(trace.LossEnd, int64(loss.last))
		w.Golomb(uint64(loss.last-loss.first), 0)
		w.Part(trace.LossStart, int64(loss.first))
		newest = loss.first - 1
	}
}

// ReadHeader reads the header of a packet that is Ahead. Errors go to r.
func (c *Channel) ReadHeader(r *bitio.Reader) Header {
	seq, form := c.readSeq(r)
	h, behind, long := Header{Seq: seq}, form, form == longForm
	if long {
		h.crowded = c.ReadsShort && r.Bool()
		behind = r.Golomb(baseOrder)
	}
	h.Base = h.Seq - 1 - Seq(behind)
	if behind >= Window || h.Base < c.peerBase || h.Base > c.latest || c.missed(h.Base) {
		r.Fail(errHeader)
		return h
	}
	var drift int64
	if long {
		drift = bitio.Unzigzag(r.Golomb(0))
	}
	h.Tick = wire.CheckTick(r, int64(c.peerTick(h.Base))+int64(behind)+1+drift)
	h.Unbroken = h.Seq == c.latest+1 && (c.losses.Len() == 0 || c.losses.At(c.losses.Len()-1).last < h.Base)
	if long && r.Bool() {
		c.readAck(r, &h)
	}
	return h
}

// missed reports whether a packet of the peer's, since its newest base, was lost. Such a one has no known tick.
func (c *Channel) missed(seq Seq) bool {
	for i := 0; i < c.losses.Len() && c.losses.At(i).first <= seq; i++ {
		if seq <= c.losses.At(i).last {
			return true
		}
	}
	return false
}

func (c *Channel) peerTick(seq Seq) unit.Tick {
	if seq == 0 {
		return 0
	}
	return *c.ticks.At(c.ticks.Len() - 1 - int(c.latest-seq))
}

func (c *Channel) readAck(r *bitio.Reader, h *Header) {
	h.acked = c.base + (Seq(r.Bits(seqBits))-c.base)&seqMask
	count := r.Golomb(0)
	if h.acked > c.base+Seq(c.flight.Len()) && !c.Playback || count > Window {
		r.Fail(errHeader)
		return
	}
	c.runs = c.runs[:0]
	newest := h.acked
	for range count {
		received, lost := r.Golomb(receivedOrder), r.Golomb(0)
		if received > Window || lost > Window {
			r.Fail(errHeader)
			return
		}
		last := newest - 1 - Seq(received)
		c.runs = append(c.runs, run{last - Seq(lost), last})
		newest = last - Seq(lost) - 1
	}
	h.lost = c.runs
	if c.Playback {
		h.acked = 0
	}
}
