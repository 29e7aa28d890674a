package client

import (
	"errors"
	"fmt"
	"math"

	"github.com/repwright/repwright/engine/internal/channel"
	"github.com/repwright/repwright/engine/internal/wire"
	"github.com/repwright/repwright/internal/codec/bitio"
	"github.com/repwright/repwright/internal/codec/state"
	"github.com/repwright/repwright/internal/codec/wire1"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/inspect/drive"
	"github.com/repwright/repwright/internal/inspect/trace"
	"github.com/repwright/repwright/internal/unit"
)

var (
	errNoObject   = errors.New("it names an object that the client lacks")
	errTwice      = errors.New("it names one object twice")
	errTaken      = errors.New("it spawns an object that the client has, or into a slot that is taken")
	errNoBaseline = errors.New("an update is coded against a state that the client lacks")
	errBackwards  = errors.New("an object's state goes back in time")
	errReason     = errors.New("a removal has an unknown reason")
	errDirection  = errors.New("it holds a call that only a client makes")
	errMessage    = errors.New("its kind is unknown")
)

// newest stands for every packet so far.
const newest channel.Seq = math.MaxInt64

// packet is a packet that has been read, and has had no effect yet.
type packet struct {
	number   uint64 // counts every attempt, to spot an object that is named twice
	reader   bitio.Reader
	inner    bitio.Reader
	header   channel.Header
	calls    []wire.Call
	pieces   []channel.Piece
	states   []incoming
	removals []removal
	spawned  map[unit.ObjectID]struct{}
	labeller labeller

	baselines [wire1.MaxDepth]*state.Held // scratch
	steady    steady

	events events
}

// incoming is a spawn or an update.
type incoming struct {
	replica  *Replica
	snapshot *snapshot
	slot     wire.Slot
	spawn    bool
}

type removal struct {
	slot   wire.Slot
	reason drive.Reason
}

// data reads a packet whole, and only then lets it have any effect.
func (c *Client) data(data []byte) {
	ok, end := c.Port.Admit(data)
	if !ok {
		if end != nil {
			c.finish(end, true)
		}
		return
	}
	p := &c.packet
	p.reset(c.Port.Hooks)
	r := &p.reader
	r.Reset(data)
	p.header = c.Port.ReadHeader(r)
	p.labeller.mark(r, trace.Header, 0)
	c.readBlocks(r)
	if r.Err() != nil {
		c.refuse(r.Err())
		return
	}

	c.Port.Accept(p.header, c.now, c)
	if c.Port.ReadsShort {
		p.steady.accept(p.header)
	}
	c.Connected, c.ackDue = true, true
	c.Clock.observe(p.header.Tick, c.now, c.Port.Stats.RoundTrip)
	if p.labeller.on {
		c.relabel(p.labeller.spans)
		c.Port.Hooks.Received(trace.Packet{Tick: p.header.Tick, Data: data, Spans: p.labeller.spans})
		p.labeller.on = false
	}
	if err := c.apply(); err != nil {
		c.finish(wire.Ended(wire.Violation, "%v", err), true)
	}
}

func (p *packet) reset(hooks *trace.Hooks) {
	p.number++
	clear(p.calls)
	clear(p.states)
	clear(p.spawned)
	p.calls, p.pieces, p.states, p.removals = p.calls[:0], p.pieces[:0], p.states[:0], p.removals[:0]
	p.labeller.reset(hooks)
}

func (c *Client) readBlocks(r *bitio.Reader) {
	p, hasSteady := &c.packet, c.Port.ReadsShort
	deferred := 0 // the chained, restated updates, which follow the steady part
	for kind, count := wire.ReadBlock(r, 0); count > 0; kind, count = wire.ReadBlock(r, kind+1) {
		p.labeller.mark(r, trace.Framing, 0)
		switch {
		case hasSteady && kind == wire.Extensions:
			for range count {
				wire.SkipExtension(r)
			}
			p.labeller.mark(r, trace.Skipped, 0)
		case hasSteady && kind == wire.ChainedRestated:
			deferred = count
		case kind.IsChained() && !p.header.Unbroken:
			p.labeller.rest(r, trace.Skipped)
			return
		default:
			c.readBlock(r, kind, count)
		}
	}
	p.labeller.mark(r, trace.Framing, 0)
	if c.Port.Protocol.ChainsAll && !p.header.Unbroken {
		p.steady.named = p.steady.named[:0]
		p.labeller.rest(r, trace.Skipped)
		return
	}
	if hasSteady {
		chained := c.readSteady(r)
		if !p.header.Unbroken && len(chained)+deferred > 0 {
			p.labeller.rest(r, trace.Skipped)
			return
		}
		for _, slot := range chained {
			c.readRecord(r, wire.Chained, slot)
		}
		c.readBlock(r, wire.ChainedRestated, deferred)
	}
	p.labeller.rest(r, trace.Padding)
	wire.ReadEnd(r)
}

func (c *Client) readBlock(r *bitio.Reader, kind wire.Block, count int) {
	p := &c.packet
	next, lastID := wire.Slot(0), unit.ObjectID(0)
	readSlot := func() wire.Slot {
		slot := wire.ReadSlot(r, next)
		next = slot + 1
		return slot
	}
	for ; count > 0 && r.Err() == nil; count-- {
		switch kind {
		case wire.Calls:
			c.takeCall(r, c.Port.Protocol.ReadUnreliableCall(r, c.context, p.header.Tick))
			p.labeller.call(r, c.Port.Protocol, c.context, p.calls)
		case wire.Fragments:
			p.pieces = channel.ReadPiece(r, p.pieces)
			p.labeller.mark(r, trace.Reliable, 0)
		case wire.Spawns:
			slot := readSlot()
			lastID += 1 + unit.ObjectID(bitio.Unzigzag(r.Varint()))
			c.readSpawn(r, slot, lastID, p.header.Tick)
		case wire.Removals:
			c.readRemoval(r, readSlot())
		case wire.Updates, wire.Restated, wire.Chained, wire.ChainedRestated:
			c.readRecord(r, kind, readSlot())
		case wire.Steady, wire.BlockCount: // these are no kinds on the wire
		}
	}
}

func (c *Client) takeCall(r *bitio.Reader, call wire.Call) {
	if r.Err() == nil && call.Call.To == model.ToServer {
		r.Fail(errDirection)
	}
	if r.Err() == nil {
		c.packet.calls = append(c.packet.calls, call)
	}
}

// claim returns the object in a slot, which one packet may name only once.
func (c *Client) claim(r *bitio.Reader, slot wire.Slot) *Replica {
	switch replica := c.slot(slot); {
	case replica == nil:
		r.Fail(errNoObject)
	case replica.seen == c.packet.number:
		r.Fail(errTwice)
	case r.Err() == nil:
		replica.seen = c.packet.number
		return replica
	}
	return nil
}

func (c *Client) readRemoval(r *bitio.Reader, slot wire.Slot) {
	p := &c.packet
	reason := drive.Reason(r.Bits(wire.ReasonBits))
	if reason > drive.TornOff {
		r.Fail(errReason)
	}
	if c.slot(slot) == nil && c.Wire() >= wire.Second { // its spawn was lost
		p.labeller.mark(r, trace.Removals, 0)
		return
	}
	replica := c.claim(r, slot)
	if replica != nil {
		p.removals = append(p.removals, removal{slot, reason})
		p.labeller.mark(r, trace.Removals, replica.ID)
	}
}

func (c *Client) readRecord(r *bitio.Reader, kind wire.Block, slot wire.Slot) {
	p := &c.packet
	replica := c.claim(r, slot)
	if replica == nil {
		return
	}
	p.labeller.mark(r, trace.Addressing, replica.ID)
	upTo := p.header.Base
	if kind.IsChained() {
		upTo = newest
	}
	c.readUpdate(r, replica, upTo, p.header.Tick, kind == wire.Restated || kind == wire.ChainedRestated)
}

func (c *Client) readSpawn(r *bitio.Reader, slot wire.Slot, id unit.ObjectID, tick unit.Tick) {
	p := &c.packet
	compiled := c.Port.Protocol.ReadClass(r)
	if _, twice := p.spawned[id]; twice || id == 0 || c.slot(slot) != nil || c.objects[id] != nil {
		r.Fail(errTaken)
	}
	if r.Err() != nil {
		return
	}
	if p.spawned == nil {
		p.spawned = map[unit.ObjectID]struct{}{}
	}
	p.spawned[id] = struct{}{}
	p.labeller.mark(r, trace.Spawns, id)
	sent := c.classes[compiled.Model.Index]
	replica := &Replica{ID: id, sent: sent, class: sent.own, seen: p.number}
	s := replica.sent.snapshot()
	s.standing = wire.ReadDue(r, compiled, s.Fields)
	c.Port.Protocol.ReadGrains(r, compiled, &s.Held)
	c.readState(r, incoming{replica, s, slot, true}, tick, nil)
}

func (c *Client) readUpdate(r *bitio.Reader, replica *Replica, upTo channel.Seq, tick unit.Tick, restated bool) {
	protocol, p := c.Port.Protocol, &c.packet
	base, from := replica.baselines(upTo, tick, p.baselines[:0:protocol.Depth])
	if base == nil {
		r.Fail(errNoBaseline)
		return
	}
	if tick <= replica.snapshots[len(replica.snapshots)-1].Tick {
		r.Fail(errBackwards)
		return
	}
	s := replica.sent.snapshot()
	if restated {
		depth, teleport := protocol.ReadDepth(r, tick)
		if depth > len(from) {
			r.Fail(errNoBaseline)
			return
		}
		from, s.teleport = from[:depth], teleport
		s.standing = wire.ReadDue(r, replica.sent.Class, s.Fields)
		protocol.ReadGrains(r, replica.sent.Class, &s.Held)
	} else {
		s.standing = base.standing
		copy(s.Fields, base.Fields)
		s.Grains = append(s.Grains[:0], base.Grains...)
	}
	c.readState(r, incoming{replica: replica, snapshot: s}, tick, from)
}

func (c *Client) readState(r *bitio.Reader, in incoming, tick unit.Tick, from wire1.Baselines) {
	p, s := &c.packet, in.snapshot
	p.labeller.mark(r, trace.Masks, in.replica.ID)
	s.Tick, s.seq = tick, p.header.Seq
	coder, ctx := c.Port.Protocol.Class(in.replica.sent.Class), wire1.ContextOf(c.context)
	coder.Read(r, ctx, &s.Held, from)
	p.states = append(p.states, in)
	p.labeller.state(r, coder, ctx, in, from)
}

func (c *Client) readCallMessage(message []byte) error {
	r := &c.packet.inner
	r.Reset(message)
	call := c.Port.Protocol.ReadReliableCall(r, c.context)
	c.takeCall(r, call)
	if r.Err() != nil {
		return fmt.Errorf("a reliable call is malformed: %w", r.Err())
	}
	return nil
}

func (c *Client) readStateMessage(message []byte) error {
	r := &c.packet.inner
	r.Reset(message)
	switch kind := wire.Message(r.Bits(wire.MessageBits)); kind {
	case wire.Synced:
		c.Synced = true
	case wire.LargeSpawn:
		tick, slot := wire.ReadTick(r), wire.ReadSlot(r, 0)
		for _, in := range c.packet.states {
			if in.spawn && in.slot == slot {
				r.Fail(errTaken)
			}
		}
		c.readSpawn(r, slot, unit.ObjectID(r.Varint()), tick)
	case wire.LargeUpdate:
		tick := wire.ReadTick(r)
		replica := c.claim(r, wire.ReadSlot(r, 0))
		if replica != nil {
			c.readUpdate(r, replica, newest, tick, true)
		}
	default:
		r.Fail(errMessage)
	}
	wire.ReadEnd(r)
	if r.Err() != nil {
		return fmt.Errorf("a reliable message is malformed: %w", r.Err())
	}
	return nil
}
