package modeltest_test

// pace is when a client made its calls of one kind, and when they ran, as readings of the game's clock.
type pace struct {
	made, ran []int
	hasty     bool // it has come near the limit, so the server may refuse calls from now on
}

func (c *client) pace(kind *callKind) *pace {
	if c.paces[kind] == nil {
		c.paces[kind] = &pace{}
	}
	return c.paces[kind]
}

// since counts the readings after one.
func since(readings []int, after int) (n int) {
	for n < len(readings) && readings[len(readings)-1-n] > after {
		n++
	}
	return n
}

// wouldHasten reports that one more call now would come near the limit. A client's clock is not exact, so the window
// is longer than the limit's.
func (c *client) wouldHasten(kind *callKind) bool {
	return kind.limit > 0 && since(c.pace(kind).made, c.g.clock-c.g.tickRate*3/2) >= kind.limit
}

// callPolitely makes a polite client's next call as soon as its limit is sure to allow it.
func (c *client) callPolitely() {
	if !c.polite || !c.behaves() || !c.g.lively {
		return
	}
	for _, o := range c.g.live {
		kind := o.class.calls[4]
		if c.copies[o] != nil && c.copies[o].Owned() && kind.limit > 0 {
			c.callServer(o, kind)
		}
	}
}

// mayBeOverLimit reports that the server may refuse a call for its limit now.
func (g *game) mayBeOverLimit(k *call) bool {
	const longestHoldUp = 10 // seconds. Calls that are held up for longer count as made later, and so closer together
	p := k.client.pace(k.kind)
	p.hasty = p.hasty || k.kind.limit > 0 && g.clock-k.clock > longestHoldUp*g.tickRate
	return p.hasty && since(p.ran, g.clock-g.tickRate-1) >= k.kind.limit
}

// overLimit reports that the server must refuse it. Calls that were held up count at the time when they were made.
func (g *game) overLimit(k *call) bool {
	seconds := 2
	distant := k.client.Down.Delay+k.client.Up.Delay > g.tickRate // the server takes a lag of over a second for a hold-up
	if distant || k.client.disturbed || k.client.erratic || k.client.loss > 0 {
		seconds = 12
	}
	return k.kind.limit > 0 && since(k.client.pace(k.kind).ran, g.clock-g.tickRate) >= seconds*k.kind.limit
}
