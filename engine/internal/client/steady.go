package client

import (
	"github.com/repwright/repwright/engine/internal/channel"
	"github.com/repwright/repwright/engine/internal/deque"
	"github.com/repwright/repwright/engine/internal/wire"
	"github.com/repwright/repwright/internal/codec/bitio"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/inspect/trace"
	"github.com/repwright/repwright/internal/unit"
)

// steady holds what it takes to read the steady part of a packet on the second wire.
type steady struct {
	settled wire.Roster             // as of the base of the last accepted packet
	later   deque.Deque[namedSlots] // of the accepted packets after that base

	// Of the packet being read.
	roster  wire.Roster
	named   []wire.Slot
	chained []wire.Slot
	namer   wire.Namer
}

// namedSlots is the slots that one packet's steady part was for.
type namedSlots struct {
	seq   channel.Seq
	tick  unit.Tick
	slots []wire.Slot
}

// readNames reads which slots a packet's steady part is for, with the roster as of an earlier packet. It changes nothing that a later packet depends on.
func (s *steady) readNames(r *bitio.Reader, asOf channel.Seq) {
	s.roster.Set(&s.settled)
	for i := 0; i < s.later.Len() && s.later.At(i).seq <= asOf; i++ {
		s.roster.Add(s.later.At(i).tick, s.later.At(i).slots)
	}
	s.named = s.namer.Read(r, &s.roster, s.named[:0])
}

// accept keeps the names of the packet that was just read.
func (s *steady) accept(h channel.Header) {
	for s.later.Len() > 0 && s.later.At(0).seq <= h.Base {
		known := s.later.Pop()
		s.settled.Add(known.tick, known.slots)
	}
	if len(s.named) > 0 {
		kept := s.later.Push()
		kept.seq, kept.tick, kept.slots = h.Seq, h.Tick, append(kept.slots[:0], s.named...)
	}
}

// readSteady reads the steady part as far as its chained updates, and returns their slots. An update is chained if
// its class has `baseline: sent`, or if the server cannot know yet that the client has the object.
func (c *Client) readSteady(r *bitio.Reader) (chained []wire.Slot) {
	p := &c.packet
	s := &p.steady
	asOf := p.header.Base
	if c.Port.Protocol.ChainsAll {
		asOf = newest
	}
	s.readNames(r, asOf)
	p.labeller.mark(r, trace.Addressing, 0)
	s.chained = s.chained[:0]
	for _, slot := range s.named {
		replica := c.slot(slot)
		if replica == nil || replica.sent.Model.Baseline == model.BaselineSent || replica.snapshots[0].seq > p.header.Base {
			s.chained = append(s.chained, slot)
		} else {
			c.readRecord(r, wire.Updates, slot)
		}
	}
	return s.chained
}
