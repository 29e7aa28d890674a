package server

import (
	"errors"
	"fmt"
	"time"

	"github.com/repwright/repwright/engine/internal/channel"
	"github.com/repwright/repwright/engine/internal/wire"
	"github.com/repwright/repwright/internal/design/model"
)

const (
	// Packets with no reliable data are acknowledged only now and then, to keep headers small.
	ackEvery = 16 // packets
	ackAfter = 500 * time.Millisecond

	// mostTicksRead is how many ticks' worth of one client's packets are read at once, at most.
	mostTicksRead = 8
)

var (
	errControl   = errors.New("it is no control packet that a client sends")
	errBlock     = errors.New("it holds what only a server sends")
	errEarlyData = errors.New("it came before a hello")
)

// Receive reads every link, and runs the calls that have arrived.
func (s *Server) Receive(now time.Duration) {
	s.now = now
	s.timeline.advance(now, s.World.Tick)
	// A server that runs slowly reads more at a time, since its clients go on sending at their own pace.
	ticks := min(max(s.timeline.now-s.timeline.of(s.World.Tick-1), 1), mostTicksRead)
	most := channel.ReadLimit(s.World.Layout.Design.TickRate) * int(ticks)
	for _, c := range s.lingering {
		c.receive(most)
	}
	for _, c := range s.conns {
		c.receive(most)
	}
	s.runInputs()
	s.Reap()
}

func (c *Conn) receive(most int) {
	s := c.server
	if c.stage >= dropped {
		return
	}
	if !c.started {
		c.started, c.Port.Heard, c.calm, c.calmAt = true, s.now, s.World.Tick, s.now
	}
	c.Port.Unread = s.now - c.calmAt
	packets, end := c.Port.Poll(most)
	if len(packets) < most {
		c.calm, c.calmAt = s.World.Tick, s.now
	}
	for _, packet := range packets {
		switch {
		case c.stage >= dropped:
			return
		case wire.IsControl(packet):
			c.control(packet)
		case !c.Joined:
			c.refuse(errEarlyData)
		default:
			c.data(packet)
		}
	}
	switch quiet := s.now - c.Port.Heard; {
	case end != nil:
		c.silent = true
		c.Drop(end)
	case int(s.World.Tick-c.calm) > s.World.Layout.Design.TickRate:
		// The second is counted in ticks, since every client's packets pile up while the server pauses.
		c.Drop(wire.Ended(wire.Flood, "more than %d packets a tick for a second", most))
	case !c.Joined && c.End != nil && quiet > refusalGrace, c.stage != open && s.now-c.closedAt > s.config.Timeout:
		c.Drop(c.End)
	case quiet > s.config.Timeout:
		c.Drop(wire.Ended(wire.Timeout, "nothing from the client for %v", s.config.Timeout))
	case c.Port.Stalled(s.now, s.config.Timeout):
		c.Drop(wire.Ended(wire.Timeout, "the client has stopped acknowledging packets"))
	}
}

func (c *Conn) refuse(cause error) {
	end := c.Port.Refuse(cause)
	if end != nil {
		c.Drop(end)
	}
}

// data reads a packet whole, and only then lets it have any effect.
func (c *Conn) data(packet []byte) {
	s := c.server
	ok, end := c.Port.Admit(packet)
	if !ok {
		if end != nil {
			c.Drop(end)
		}
		return
	}
	r := &s.reader
	r.Reset(packet)
	header := c.Port.ReadHeader(r)
	c.readBlocks(header)
	if r.Err() != nil {
		c.refuse(r.Err())
		return
	}

	c.describing = nil
	if c.Feed.Receipts != nil {
		c.Feed.Receipts.Shown = header.Tick
	}
	c.Port.Accept(header, s.now, c.Feed)
	c.limits.observePacket(&s.timeline, header.Tick)
	c.sinceAck++
	c.ackDue = c.ackDue || c.sinceAck >= ackEvery || s.now-c.ackedAt >= ackAfter
	for i := range s.pieces {
		c.mustAck = header.Seq
		if err := c.calls.Add(&s.pieces[i], c.reliableCall); err != nil {
			c.Drop(wire.Ended(wire.Violation, "%v", err))
			return
		}
	}
	for i := range s.loose {
		c.take(&s.loose[i])
	}
	for _, correction := range s.corrections {
		s.config.Corrected(c, correction)
	}
}

func (c *Conn) readBlocks(header channel.Header) {
	s := c.server
	r, w := &s.reader, s.World
	clear(s.loose)
	s.loose, s.pieces, s.corrections = s.loose[:0], s.pieces[:0], s.corrections[:0]
	for kind, count := wire.ReadBlock(r, 0); count > 0; kind, count = wire.ReadBlock(r, kind+1) {
		for ; count > 0 && r.Err() == nil; count-- {
			switch kind {
			case wire.Calls:
				call := c.Port.Protocol.ReadUnreliableCall(r, w.Context, header.Tick)
				s.loose = append(s.loose, call)
				if r.Err() == nil && call.Call.To != model.ToServer {
					r.Fail(errBlock)
				}
			case wire.Fragments:
				s.pieces = channel.ReadPiece(r, s.pieces)
				if s.pieces[len(s.pieces)-1].Stream != wire.CallStream {
					r.Fail(errBlock)
				}
			case wire.Extensions:
				if c.Port.Protocol.Number == wire.First {
					r.Fail(errBlock)
				}
				correction, found := wire.ReadExtension(r)
				if found {
					s.corrections = append(s.corrections, correction)
				}
			case wire.Spawns, wire.Removals, wire.Updates, wire.Restated, wire.ChainedRestated, wire.Steady, wire.BlockCount:
				r.Fail(errBlock)
			}
		}
	}
	wire.ReadEnd(r)
}

func (c *Conn) reliableCall(message []byte) error {
	r, w := &c.server.inner, c.server.World
	r.Reset(message)
	call := c.Port.Protocol.ReadReliableCall(r, w.Context)
	if r.Err() == nil && call.Call.To != model.ToServer {
		r.Fail(errBlock)
	}
	if r.Err() != nil {
		return fmt.Errorf("a reliable call is malformed: %w", r.Err())
	}
	c.run(&call)
	return nil
}
