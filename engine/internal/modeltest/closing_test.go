package modeltest_test

import (
	"math"
	"slices"

	"github.com/repwright/repwright/engine"
)

// leave ends a connection in one of the ways that connections end, and notes the reasons that fit.
func (c *client) leave() {
	switch c.g.IntN(5) {
	case 0, 1:
		if o := pickWhere(c.g.dice, c.g.live, (*object).alive); o != nil {
			c.g.serverCall(o)
		}
		c.closing()
		c.Conn.Close("enough")
	case 2: // The goodbye may be lost.
		c.doom = []engine.DisconnectReason{engine.ReasonClosed, engine.ReasonTimeout}
		c.flawless = c.loss == 0 && !c.disturbed && !c.erratic && c.connected
		check(c.Client.Close())
	case 3:
		c.doom = []engine.DisconnectReason{engine.ReasonTimeout}
		c.Paused = true
	case 4:
		c.doom = []engine.DisconnectReason{engine.ReasonProtocol, engine.ReasonFlood}
		for range 500 {
			c.Up.Inject([]byte{0})
		}
	}
	c.g.tell("  it is to end as one of %v", c.doom)
}

// closing notes that the server is about to close the connection.
func (c *client) closing() {
	c.doom = []engine.DisconnectReason{engine.ReasonClosed}
	c.closedBefore, c.closedAt = len(c.g.calls), c.g.clock
}

func (c *client) closedByServer() bool { return c.closedBefore < math.MaxInt }

// wantLastCalls checks a connection that has just finished. Unless the server gave up, or the link lost what a client
// sent only once, every reliable call that was made before the close has run.
func (c *client) wantLastCalls() {
	gaveUp := c.g.clock-c.closedAt >= int(timeout.Seconds())*c.g.tickRate-1
	// An overflow on the closing tick ends the connection at once, and its reason still reads as closed.
	gaveUp = gaveUp || c.g.maxPendingBytes == littleMemory && c.g.clock == c.closedAt
	if c.closedByServer() && !gaveUp {
		c.wantEmptyInbox()
		c.g.seen["close that waited for its calls"]++
	}
	if c.flawless {
		c.wantExcused(c.outbox)
	}
}

func (c *client) wantEmptyInbox() {
	if len(c.inbox) > 0 {
		c.fail(delivers, c.inbox[0].object, "call %d never ran", c.inbox[0].serial)
	}
}

// shutDown ends a game that has settled with some last actions and Server.Close, over links that lose nothing.
func (g *game) shutDown() {
	if !slices.ContainsFunc(g.clients, (*client).present) {
		return
	}
	for _, c := range g.clients {
		c.loss, c.blackouts, c.resumes, c.erratic, c.disturbed = 0, [2]int{}, 0, true, true
		c.Impair(max(c.Down.Delay, c.Up.Delay)+c.Down.Jitter, 0, 0)
	}
	g.chooseActions(actions)
	g.bustle = 12
	g.step(g.actSome)
	g.Server.Receive(g.Now())
	g.actSome()
	for _, c := range g.clients {
		if c.behaves() {
			c.closing()
		}
	}
	g.decide()
	g.address()
	check(g.Server.Close())
	g.Stalled = true
	g.Step(30)
	for _, c := range g.clients {
		if !c.buried {
			c.wantEmptyInbox()
		}
	}
	g.seen["shutdown"]++
}
