package server

import (
	"slices"
	"time"

	"github.com/repwright/repwright/engine/internal/channel"
	"github.com/repwright/repwright/engine/internal/feed"
	"github.com/repwright/repwright/engine/internal/relevance"
	"github.com/repwright/repwright/engine/internal/wire"
	"github.com/repwright/repwright/engine/internal/world"
	"github.com/repwright/repwright/internal/unit"
)

// refusalGrace is how long a refused client is still answered, in case the refusal is lost.
const refusalGrace = time.Second

// Conn is one client's connection.
type Conn struct {
	Port   channel.Port
	Viewer *world.Viewer
	Feed   *feed.Feed
	// End is why the connection ended or was refused; nil until then.
	End *wire.End
	// Joined reports that the client was accepted, though it may have gone since.
	Joined bool
	// Front is the public handle.
	Front any

	server    *Server
	relevance *relevance.Client
	started   bool // its clock is running
	silent    bool // the peer ended it, so it needs no goodbye
	answers   int  // hellos answered

	stage            stage
	closedAt         time.Duration
	callsBeforeClose int  // how many of its last tick's calls were made before it was closed
	final            bool // the server is closing, so it cannot linger

	calls  channel.Receiver
	limits limits

	mustAck  channel.Seq // its newest packet with reliable data
	ackDue   bool
	ackedAt  time.Duration
	sinceAck int // packets

	// When its link was last read to the end.
	calm   unit.Tick
	calmAt time.Duration
}

// Attach adds a connection that has yet to say hello. An adaptive one sends less while it is congested.
func (s *Server) Attach(link channel.Link, adaptive bool) *Conn {
	s.lastID++
	c := &Conn{Port: channel.Port{Link: link, Protocol: s.Protocol}, Viewer: s.World.NewViewer(s.lastID), server: s}
	c.Viewer.Conn = c
	c.calls.MaxBytes = s.config.MaxPendingBytes
	c.Feed = feed.New(s.World, c.Viewer, &c.Port, channel.NewBudget(s.World.Layout.Design.TickRate, s.config.Budget, adaptive))
	c.relevance = relevance.NewClient(c.Viewer, c.Feed)
	s.conns = append(s.conns, c)
	return c
}

// maxAnswers bounds the work that one connection's hellos can cause.
const maxAnswers = 256

func (c *Conn) control(packet []byte) {
	switch packet[0] {
	case wire.KindHello:
		if hello, ok := wire.ParseHello(packet); ok {
			c.greet(hello)
			return
		}
	case wire.KindGoodbye:
		if end := wire.ParseGoodbye(packet); end != nil {
			c.silent = true
			c.Drop(end)
			return
		}
	}
	c.refuse(errControl)
}

func (c *Conn) greet(hello wire.Hello) {
	s := c.server
	if c.answers++; c.answers > maxAnswers {
		return
	}
	first := !c.Joined && c.End == nil
	if first {
		c.Port.Heard = s.now
		if end := c.judge(hello); c.End == nil {
			c.End = end
		}
	}
	switch {
	case c.End == nil, c.Joined:
		c.Port.SendControl([]byte{wire.KindWelcome}, s.World.Tick)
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
	case hello.Version != wire.ProtocolVersion:
		return wire.Ended(wire.Version, "the server speaks version %d and the client %d", wire.ProtocolVersion, hello.Version)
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
