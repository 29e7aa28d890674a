package modeltest_test

import (
	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/internal/inspect/drive"
)

// input is one that a client made. Its serial is its index in game.inputs.
type input struct {
	client *client
	object *object
}

// steering is the inputs that have run on an object.
type steering struct {
	count  engine.Tick
	newest map[*client]int // the serial of each client's last, plus one
}

// sendInputs makes a few for each object that the client takes to be its own. That is often more than one a tick.
func (c *client) sendInputs() {
	g := c.g
	for _, o := range g.live {
		r := c.copies[o]
		if r == nil || !r.Owned() || c.Client.Err() != nil {
			continue
		}
		for range pick(g.dice, 1, 1, 3, 12) {
			check(r.Call("Steer", len(g.inputs)))
			g.inputs = append(g.inputs, input{c, o})
		}
	}
}

// steered checks that an input comes from the owner, runs at most once and in order, and gains the client no speed.
func (g *game) steered(in drive.Call) {
	c, serial := g.client(g.Server.Conn(in.Sender)), int(in.Args[0].Int())
	o := g.inputs[serial].object
	s := &o.steering
	g.seen["input"]++
	s.count++
	switch {
	case g.inputs[serial].client != c || o.id != in.Object || !o.alive() || o.owner() != c:
		c.fail(delivers, o, "input %d ran on another object, or not for its owner", serial)
	case serial < s.newest[c]:
		c.fail(delivers, o, "input %d ran twice, or after input %d", serial, s.newest[c]-1)
	case s.count > g.tick-o.born:
		c.fail(delivers, o, "%d inputs have run in %d ticks", s.count, g.tick-o.born)
	}
	if s.newest == nil {
		s.newest = map[*client]int{}
	}
	s.newest[c] = serial + 1
}
