package store

import (
	"bytes"
	"iter"
	"slices"

	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/inspect/insight"
	"github.com/repwright/repwright/internal/inspect/trace"
	"github.com/repwright/repwright/internal/unit"
)

// WritePacket stores one of a client's packets. It ignores the packet's Tick, Index and Shares.
func (s *Store) WritePacket(client int, p *insight.Packet) {
	e := s.scratch[:0]
	e.flags(p.Up, p.Lost)
	e.tick(p.Arrives, s.tick)
	e.bytes(p.Data)
	var end unit.Bits // of the last span, which is where most spans start
	var object unit.ObjectID
	for i := range p.Spans {
		span := &p.Spans[i]
		moved, renamed := span.Start != end, span.Depth == 0 && span.Object != object
		e.uint(s.labels.number(span.Label))
		e.int(span.Depth<<2 | bit(moved)<<1 | bit(renamed))
		e.int(int(span.Bits))
		if moved {
			e.tick(unit.Tick(span.Start), unit.Tick(end))
		}
		if renamed {
			object = span.Object
			e.id(object)
		}
		end = span.Start + span.Bits
	}
	s.write(packetsPart.of(client), e)
	s.scratch = e
	s.writeValues(client, p.Spans)
}

func bit(set bool) int {
	if set {
		return 1
	}
	return 0
}

// Packets yields a client's packets, both ways, without their spans' values. Each is valid until the next.
func (s *Store) Packets(client int, from, to unit.Tick) iter.Seq[*insight.Packet] {
	return func(yield func(*insight.Packet) bool) {
		p := insight.Packet{PacketID: insight.PacketID{Tick: -1}}
		var earlier [2]int // of this tick, by direction
		for tick, d := range s.records(packetsPart.of(client), from, to) {
			if tick != p.Tick {
				earlier = [2]int{}
			}
			d.flags(&p.Up, &p.Lost)
			p.Tick, p.Index, p.Arrives, p.Data = tick, earlier[bit(p.Up)], d.tick(tick), d.bytes()
			earlier[bit(p.Up)]++
			p.Spans = s.decodeSpans(d, p.Spans[:0])
			if !yield(&p) {
				return
			}
		}
	}
}

func (s *Store) decodeSpans(d decoder, spans []trace.Span) []trace.Span {
	var end unit.Bits
	var object unit.ObjectID
	for len(d) > 0 {
		label, head := s.labels.values[d.uint()], d.int()
		span := trace.Span{Label: label, Depth: head >> 2, Bits: unit.Bits(d.int()), Start: end}
		if head&2 != 0 {
			span.Start = unit.Bits(d.tick(unit.Tick(end)))
		}
		if head&1 != 0 {
			object = d.id()
		}
		if span.Depth == 0 {
			span.Object = object
		}
		spans, end = append(spans, span), span.Start+span.Bits
	}
	return spans
}

// Open returns a copy of one packet with its spans' values, or nil. It moves world to the packet's tick.
func (s *Store) Open(client int, id insight.PacketID, world *World) *insight.Packet {
	var values []decoder
	for _, d := range s.records(valuesPart.of(client), id.Tick, id.Tick+1) {
		values = append(values, d)
	}
	for p := range s.Packets(client, id.Tick, id.Tick+1) {
		if p.PacketID != id {
			values = values[1:]
			continue
		}
		opened := *p
		opened.Data, opened.Spans = bytes.Clone(p.Data), slices.Clone(p.Spans)
		readValues(values[0], opened.Spans, world.At(id.Tick).byID)
		return &opened
	}
	return nil
}

// Nearly every span's value is the field of the server's object, or a part of the value around it. So only the
// values that differ from that guess are stored.

func (s *Store) writeValues(client int, spans []trace.Span) {
	e, guesser := s.scratch[:0], guesser{objects: s.world.byID}
	for i := range spans {
		guess := guesser.next(spans, i)
		if !value.Equal(spans[i].Value, guess) {
			e.int(i + 1)
			e.value(spans[i].Value, guess)
		}
	}
	e.int(0)
	s.write(valuesPart.of(client), e)
	s.scratch = e
}

func readValues(d decoder, spans []trace.Span, objects map[unit.ObjectID]*Object) {
	guesser, next := guesser{objects: objects}, d.int()
	for i := range spans {
		spans[i].Value = guesser.next(spans, i)
		if i+1 == next {
			spans[i].Value = d.value(spans[i].Value)
			next = d.int()
		}
	}
}

// guesser goes through a packet's spans in order.
type guesser struct {
	objects map[unit.ObjectID]*Object
	object  *Object
	around  [8]int // by depth: the latest span
}

func (g *guesser) next(spans []trace.Span, i int) value.Value {
	span := &spans[i]
	if span.Depth >= len(g.around) {
		return value.Value{}
	}
	g.around[span.Depth] = i
	switch {
	case span.Label.Type == nil:
		return value.Value{}
	case span.Depth == 0:
		return g.field(span)
	}
	parent := g.around[span.Depth-1]
	outer, member := &spans[parent].Value, span.Label.Field
	if member != nil && member.Index < len(outer.Items()) {
		return outer.Items()[member.Index]
	}
	return value.Float(outer.Axis(min(max(i-parent-1, 0), 3)))
}

func (g *guesser) field(span *trace.Span) value.Value {
	if g.object == nil || g.object.ID != span.Object {
		g.object = g.objects[span.Object]
	}
	field := span.Label.Field
	if g.object == nil || field == nil || field.Index >= len(g.object.State) {
		return value.Value{}
	}
	return g.object.State[field.Index]
}
