package client

import (
	"github.com/repwright/repwright/engine/internal/wire"
	"github.com/repwright/repwright/internal/codec/state"
	"github.com/repwright/repwright/internal/codec/wire2"
	"github.com/repwright/repwright/internal/design/describe"
	"github.com/repwright/repwright/internal/design/evolve"
	"github.com/repwright/repwright/internal/design/fingerprint"
	"github.com/repwright/repwright/internal/design/model"
)

// This file settles which schema the packets are in: the client's own, one that the server describes, or a recording's.

func (c *Client) takeWelcome(welcome wire.Welcome) {
	c.welcome = welcome
	recorded := c.recorded
	switch {
	case welcome.Description > describe.MaxBytes:
		c.refuseSchema("the server's description has %d bytes, and the limit is %d", welcome.Description, describe.MaxBytes)
	case welcome.Description > 0:
		c.pages = wire.NewPages(int(welcome.Description))
	case recorded != nil && !c.hasFingerprintOf(recorded):
		c.speakOther(recorded, c.Layout.StandsIn)
	default:
		c.speak(c.Layout)
	}
}

func (c *Client) hasFingerprintOf(d *model.Design) bool {
	sum, _ := fingerprint.Of(d, c.Layout.StandsIn)
	return sum == c.hello.Fingerprint
}

func (c *Client) refuseSchema(format string, args ...any) {
	c.finish(wire.Ended(wire.Schema, format, args...), true)
}

// takePage reports whether a page of the description was well formed. One that is not wanted now counts as such.
func (c *Client) takePage(packet []byte) bool {
	if c.pages == nil {
		return true
	}
	if !c.pages.Add(packet) {
		return false
	}
	c.Port.Heard = c.now
	if !c.pages.Complete() {
		return true
	}
	described, err := describe.Read(c.pages.Description)
	c.pages = nil
	if err != nil {
		c.refuseSchema("%v", err)
		return true
	}
	c.speakOther(described.Design, described.StandsIn)
	c.Connected, c.ackDue = c.End == nil, true // the server waits for a data packet
	return true
}

// speakOther has the client decode by another schema than its own, and map what it reads.
func (c *Client) speakOther(d *model.Design, standsIn func(*model.Serializer) bool) {
	mapping := evolve.Map(d, c.Layout.Design, evolve.Options{Medium: evolve.Wire, StandsIn: standsIn})
	other := state.OtherEnd{StandsIn: standsIn}
	if c.welcome.Wire >= wire.Second && wire2.OptionsFor(c.welcome.Version).Lengths {
		other.Understands, other.Skipped = mapping.Understands, wire2.Skipped
	}
	layout, err := c.Layout.CompileOther(d, other)
	if err != nil {
		c.refuseSchema("the server's schema cannot be used: %v", err)
		return
	}
	c.classes = nil
	for i, compiled := range layout.Classes {
		c.classes = append(c.classes, newMappedClass(compiled, mapping.Classes[i], c.own))
	}
	c.Clock, c.timeline = newClock(d.TickRate, c.config.Delay), newTimeline(d.TickRate, c.config)
	c.Clock.advance(c.now)
	c.speak(layout)
}

// speak makes the coders of the welcome's wire for a layout.
func (c *Client) speak(l *state.Layout) {
	if c.welcome.Wire == wire.First {
		c.Port.Protocol = wire.FirstProtocol(l)
		return
	}
	protocol, err := wire.SecondProtocol(l, c.welcome.Version)
	if err != nil {
		c.refuseSchema("%v", err)
		return
	}
	c.Port.Protocol, c.Port.ReadsShort = protocol, true
}

// ServerVersion returns the version of the server's schema. It is 0 if that has none, and on the first wire.
func (c *Client) ServerVersion() model.Version { return c.welcome.Version }
