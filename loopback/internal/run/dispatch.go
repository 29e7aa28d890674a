package run

import (
	"encoding/binary"
	"slices"

	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/inspect/stage"
	"github.com/repwright/repwright/internal/inspect/trace"
	"github.com/repwright/repwright/internal/unit"
	"github.com/repwright/repwright/loopback/internal/link"
	"github.com/repwright/repwright/loopback/internal/playback"
)

// keptLosses bounds stage.Client.Losses.
const keptLosses = 64

// way is one of a link's two directions.
type way int

const (
	down way = iota // from the server
	up
)

// direction is a sender's end of a link, and the path from there.
type direction struct {
	from  link.End
	leg   link.Leg // on sockets
	path  *link.Path
	route *playback.Route // a captured client's own; nil for any other

	spans    []trace.Span // of the packets in from.Sent, when traced
	spanEnds []int        // where each packet's spans end
	label    [16]byte     // scratch for the digest
}

func (d *direction) send(now unit.Tick, packet []byte, conditions model.Link, perfect bool) stage.Fate {
	if !perfect && d.route != nil && d.route.Open() {
		return d.route.Send(now, packet)
	}
	return d.path.Send(now, packet, conditions)
}

func (d *direction) deliver(now unit.Tick, to func(packet []byte)) {
	d.path.Deliver(now, to)
	if d.route != nil {
		d.route.Deliver(now, to)
	}
}

func (d *direction) keepSpans(packet trace.Packet) {
	d.spans = append(d.spans, packet.Spans...)
	d.spanEnds = append(d.spanEnds, len(d.spans))
}

func (d *direction) spansOf(packet int) []trace.Span {
	switch {
	case packet >= len(d.spanEnds):
		return nil
	case packet == 0:
		return d.spans[:d.spanEnds[0]]
	}
	return d.spans[d.spanEnds[packet-1]:d.spanEnds[packet]]
}

// dispatch puts what the engine has just sent one way onto the links.
func (r *Run) dispatch(w way, allPerfect bool) {
	if r.sockets != nil && r.err == nil {
		r.crossings = r.crossings[:0]
		for _, p := range r.peers {
			d := &p.ways[w]
			for i := range d.from.Sent.Len() {
				r.crossings = append(r.crossings, link.Crossing{Leg: d.leg, Packet: d.from.Sent.At(i)})
			}
		}
		r.err = r.sockets.Carry(r.crossings)
	}
	for _, p := range r.peers {
		d, conditions := &p.ways[w], p.Link
		perfect := allPerfect || p.warming
		switch {
		case perfect:
			conditions = model.Link{}
		case w == up:
			conditions = p.Link.Upward()
		}
		for i := range d.from.Sent.Len() {
			data := d.from.Sent.At(i)
			r.packet = stage.Packet{
				Client: &p.Client, Up: w == up, Tick: r.tick, Settling: r.Settling(), Data: data, Spans: d.spansOf(i),
				Fate: d.send(r.tick, data, conditions, perfect),
			}
			r.account(p, w, &r.packet)
		}
		d.from.Sent.Reset()
		if len(d.spans) > 0 && cap(d.spans) > 4*len(d.spans)+512 { // it grew for a burst, such as on joining
			d.spans = nil
		}
		d.spans, d.spanEnds = d.spans[:0], d.spanEnds[:0]
	}
}

func (r *Run) account(p *peer, w way, packet *stage.Packet) {
	label := p.ways[w].label[:]
	binary.LittleEndian.PutUint64(label, uint64(packet.Tick))
	binary.LittleEndian.PutUint32(label[8:], uint32(p.Index))
	binary.LittleEndian.PutUint32(label[12:], uint32(len(packet.Data)))
	r.digests[w].Write(label)
	r.digests[w].Write(packet.Data)

	if p.warming {
		return
	}
	if packet.Lost && w == down {
		p.Losses = append(slices.Delete(p.Losses, 0, max(0, len(p.Losses)+1-keptLosses)), packet.Tick)
	}
	if !packet.Settling {
		traffic := [...]*stage.Traffic{down: &p.Down, up: &p.Up}[w]
		traffic.Bytes += int64(len(packet.Data))
		traffic.Packets++
		if packet.Lost {
			traffic.Lost++
		}
		r.lastArrive = max(r.lastArrive, packet.Arrives)
	}
	for _, observer := range r.observers {
		if observer.Packet != nil {
			observer.Packet(packet)
		}
	}
}
