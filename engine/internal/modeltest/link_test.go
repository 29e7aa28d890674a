package modeltest_test

import (
	"net"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/engine/internal/enginetest"
)

// networkLink makes the server watch a link for congestion.
type networkLink struct{ engine.Link }

func (networkLink) RemoteAddr() net.Addr { return &net.UDPAddr{} }

// conditions is what a client's link does.
type conditions struct {
	loss      float64
	blackouts [2]int // the clock's reading when each lane works again
	rerouted  int    // the clock's reading when its delay last changed
	resumes   int    // the clock's reading when a broken link is replaced
	erratic   bool   // it has had jitter, or changes of delay in quick succession
}

// weather sets the loss of each lane for this tick.
func (c *client) weather() {
	for i, lane := range []*enginetest.Lane{c.Down, c.Up} {
		lane.Loss = c.loss
		if c.g.clock < max(c.blackouts[i], c.resumes) {
			lane.Loss = 1
		}
	}
}

func (c *client) blackOut() {
	g := c.g
	for _, lane := range pick(g.dice, []int{0}, []int{1}, []int{0, 1}) {
		if g.clock > c.blackouts[lane]+g.tickRate && (c.resumes == 0 || g.clock > c.resumes+2*g.tickRate) {
			c.blackouts[lane] = g.clock + g.between(1, 2*g.tickRate)
			c.disturbed = true
		}
	}
}

// breakLink is what the engine sees of a client that resumes through package rooms: seconds in which nothing passes
// either way, and then a link with other delays.
func (c *client) breakLink() {
	g := c.g
	risky := c.loss > 0.25 || g.slowness > 0 // the silence might outlast the timeout
	if risky || !c.connected || c.resumes > 0 || g.clock < max(c.blackouts[0], c.blackouts[1])+2*g.tickRate || g.chance(0.5) {
		return
	}
	c.resumes, c.erratic, c.disturbed = g.clock+g.between(2*g.tickRate, 8*g.tickRate), true, true
	c.Down.Delay, c.Up.Delay = pick(g.dice, 0, 1, 4, 12), pick(g.dice, 0, 1, 4, 12)
	g.seen["resumed link"]++
	g.tell("  until the clock reads %d", c.resumes)
}

func (c *client) reroute() {
	g := c.g
	const apart = 6 // seconds
	c.erratic = c.erratic || g.clock < c.rerouted+apart*g.tickRate
	c.rerouted, c.disturbed = g.clock, true
	pick(g.dice, c.Down, c.Up).Delay = pick(g.dice, 0, 1, 4, 12)
	g.tell("  delays %d and %d", c.Down.Delay, c.Up.Delay)
}

// stall lets time pass for the clients while the server does not run.
func (g *game) stall(ticks int) {
	g.Stalled = true
	for range ticks {
		for _, c := range g.clients {
			c.disturbed = true
			c.callPolitely()
		}
		g.Step(1)
		g.clock++
		for _, c := range g.clients {
			if c.connected {
				c.inspect()
			}
			c.closeTick()
		}
	}
	g.Stalled = false
}

// wantFullBudget checks that the budget is not lowered on a link with no queue and hardly any loss. A change of route
// may lower it for a moment, if it comes too gradually to be told from a queue.
func (c *client) wantFullBudget() {
	stats := c.Conn.Stats()
	fewLosses := min(10, stats.PacketsSent/4+1)
	lately := c.rerouted > 0 && c.g.clock < c.rerouted+20*c.g.tickRate
	if !c.erratic && !lately && stats.PacketsLost < fewLosses && c.Conn.Budget() < c.budget {
		c.g.fail(budgets, "client %d has a budget of %d, not %d, with no congestion", c.Conn.ID(), c.Conn.Budget(), c.budget)
	}
}
