package client

import (
	"errors"
	"time"

	"github.com/repwright/repwright/engine/internal/wire"
)

const (
	helloEvery = 100 * time.Millisecond

	// A server that knows only the first wire takes an offer for a malformed packet, and drops a client after 16 of
	// those. A newer server takes whichever of an offer and a hello it gets first. So a client that may have to speak
	// the first wire starts with offers alone, then adds a hello, and in the end sends only that.
	offersAlone = 3 // greetings; all but the first hold two offers
	offersEnd   = 13
)

// greet sends what is due of offers and hellos.
func (c *Client) greet() {
	round := c.greetings
	c.greetings++
	design := c.Layout.Design
	// A server that knows only the first wire cannot have loaded a schema with these keys.
	onlySecond := c.config.Wire == wire.Second || c.config.Wire == 0 && (design.Version > 0 || len(design.Fitted) > 0)
	either := c.config.Wire == 0 && !onlySecond

	offer, hello := c.hello, c.hello
	offer.Wire, offer.Offer, hello.Wire = wire.Newest, true, wire.First
	if c.pages != nil {
		offer.Page = c.pages.Lacking()
		onlySecond, either = true, false
	}
	if onlySecond || either && round < offersEnd {
		c.Port.SendControl(offer.Packet(), 0)
	}
	switch {
	case either && round > 0 && round < offersAlone:
		c.Port.SendControl(offer.Packet(), 0)
	case either && round >= offersAlone, c.config.Wire == wire.First:
		c.Port.SendControl(hello.Packet(), 0)
	}
}

// findWelcome settles the wire if a welcome is among some packets, and then puts them in that wire's order.
func (c *Client) findWelcome(packets [][]byte) {
	for _, packet := range packets {
		welcome, ok := wire.ParseWelcome(packet)
		if ok && (c.config.Wire == 0 || c.config.Wire == welcome.Wire) {
			c.takeWelcome(welcome)
			c.Port.Sort(packets)
			return
		}
	}
}

// Wire returns the wire that the connection speaks, or 0 until that is settled.
func (c *Client) Wire() wire.Number { return c.welcome.Wire }

var errControl = errors.New("it is no control packet that a server sends")

func (c *Client) control(packet []byte) {
	switch packet[0] {
	case wire.KindWelcome, wire.KindAccepted:
		welcome, ok := wire.ParseWelcome(packet)
		if ok && welcome.Wire == c.Wire() {
			c.Connected, c.Port.Heard = c.pages == nil, c.now
			return
		}
	case wire.KindPage:
		if c.takePage(packet) {
			return
		}
	case wire.KindGoodbye:
		end := wire.ParseGoodbye(packet)
		if end != nil {
			c.finish(end, false)
			return
		}
	case wire.KindMismatch:
		if !c.Connected && c.refusal.Add(packet) {
			if c.refusal.Complete() {
				c.finish(&wire.End{Reason: wire.Schema}, true)
			}
			return
		}
	}
	c.refuse(errControl)
}
