package server

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/repwright/repwright/engine/internal/wire"
	"github.com/repwright/repwright/internal/design/evolve"
	"github.com/repwright/repwright/internal/design/model"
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
		c.Version = hello.Version
		admission := evolve.Admit(s.World.Layout.Design, hello.Version, hello.Fingerprint == s.Fingerprint)
		end := c.judge(hello, admission)
		if c.End == nil {
			c.End = end
		}
		c.welcome = wire.Welcome{Wire: c.Port.Protocol.Number, Version: s.World.Layout.Design.Version}
		if c.End == nil && admission == evolve.Mapped {
			c.welcome.Description, c.describing = uint32(len(s.description)), &describing{}
		}
	}
	if c.describing != nil && hello.Offer {
		c.askForPages(hello.Page)
	}
	switch {
	case c.End == nil, c.Joined:
		c.Port.SendControl(c.welcome.Packet(), s.World.Tick)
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
func (c *Conn) judge(hello wire.Hello, admission evolve.Admission) *wire.End {
	s := c.server
	switch {
	case hello.Offer && hello.Wire < wire.Second, !hello.Offer && hello.Wire != wire.First:
		return wire.Ended(wire.Version, "the server speaks version %d and the client %d", c.Port.Protocol.Number, hello.Wire)
	case admission == evolve.TooOld:
		return outdated(s.World.Layout.Design, hello)
	case admission == evolve.Mismatch:
		return wire.Ended(wire.Schema, "the server's fingerprint is %v and the client's %v", s.Fingerprint, hello.Fingerprint)
	case len(s.World.Viewers) >= s.config.MaxClients:
		return wire.Ended(wire.Full, "it takes %d clients", s.config.MaxClients)
	}
	if err := s.config.Accept(c, slices.Clone(hello.Token)); err != nil {
		return wire.Ended(wire.Refused, "%v", err)
	}
	return nil
}

// outdated returns the refusal of a client that must update. A hello names no version, so a client on the first wire
// is too old whenever its fingerprint differs. It gets a reason that every release knows.
func outdated(d *model.Design, hello wire.Hello) *wire.End {
	end := &wire.End{Reason: wire.Outdated}
	if !hello.Offer {
		end.Reason = wire.Version
	}
	has := fmt.Sprintf("has version %d", hello.Version)
	if hello.Version == 0 {
		has = "names no version"
	}
	usual := fmt.Sprintf("update the game: this client %s, and the server needs version %d or later", has, d.OldestVersion)
	end.Detail = cmp.Or(d.UpdateMessage, usual)
	return end
}
