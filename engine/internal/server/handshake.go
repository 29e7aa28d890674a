package server

import (
	"slices"

	"github.com/repwright/repwright/engine/internal/wire"
)

// maxAnswers bounds the work that one connection's hellos can cause.
const maxAnswers = 256

func (c *Conn) control(packet []byte) {
	switch packet[0] {
	case wire.KindHello, wire.KindOffer:
		hello, ok := wire.ParseHello(packet)
		if ok {
			c.greet(hello)
			return
		}
	case wire.KindGoodbye:
		end := wire.ParseGoodbye(packet)
		if end != nil {
			c.silent = true
			c.Drop(end)
			return
		}
	}
	c.refuse(errControl)
}

func (c *Conn) greet(hello wire.Hello) {
	s := c.server
	c.answers++
	if c.answers > maxAnswers {
		return
	}
	first := !c.Joined && c.End == nil
	if first {
		c.Port.Heard = s.now
		if hello.Offer { // the first hello or offer settles the wire
			c.Port.Serve(s.second)
		}
		end := c.judge(hello)
		if c.End == nil {
			c.End = end
		}
	}
	switch {
	case c.End == nil, c.Joined:
		welcome := wire.Welcome{Wire: c.Port.Protocol.Number, Version: s.World.Layout.Design.Version}
		c.Port.SendControl(welcome.Packet(), s.World.Tick)
	case c.End.Reason == wire.Schema:
		for _, page := range s.mismatch {
			c.Port.SendControl(page, s.World.Tick)
		}
	default:
		c.Port.SendControl(wire.Goodbye(c.End), s.World.Tick)
	}
	if first && c.End == nil {
		c.Joined = true
		s.World.Join(c.Viewer)
		s.config.Connected(c)
	}
}

// judge returns why a client is refused, or nil.
func (c *Conn) judge(hello wire.Hello) *wire.End {
	s := c.server
	switch {
	case hello.Offer && hello.Wire < wire.Second, !hello.Offer && hello.Wire != wire.First:
		return wire.Ended(wire.Version, "the server speaks version %d and the client %d", c.Port.Protocol.Number, hello.Wire)
	case hello.Fingerprint != s.Fingerprint:
		return wire.Ended(wire.Schema, "the server's fingerprint is %v and the client's %v", s.Fingerprint, hello.Fingerprint)
	case len(s.World.Viewers) >= s.config.MaxClients:
		return wire.Ended(wire.Full, "it takes %d clients", s.config.MaxClients)
	}
	if err := s.config.Accept(c, slices.Clone(hello.Token)); err != nil {
		return wire.Ended(wire.Refused, "%v", err)
	}
	return nil
}
