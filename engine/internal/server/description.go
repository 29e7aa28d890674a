package server

import (
	"time"

	"github.com/repwright/repwright/engine/internal/wire"
	"github.com/repwright/repwright/internal/unit"
)

const (
	// pageWindow is how many pages may be sent, counting from the first that the client lacks.
	pageWindow = 32
	// pagePatience is how long after a page left the client must still lack it, or one before it, for it to go again.
	pagePatience = 300 * time.Millisecond
)

// describing is the state of a connection whose client is still collecting the server's description. It gets no data
// packet, since it could not read one. Its own first data packet ends this.
//
// Only an offer makes a page go twice, and pages count against the budget. So a client that falls silent gets one
// window at most.
type describing struct {
	lacking wire.PageNumber // the first page that the client lacks
	askedAt time.Duration   // when its last offer came
	sentAt  []time.Duration // by page, for those that have been sent
}

// askForPages notes an offer from a client that is collecting the description.
func (c *Conn) askForPages(lacking wire.PageNumber) {
	d := c.describing
	d.askedAt = c.server.now
	if lacking > d.lacking && int(lacking) <= len(d.sentAt) {
		d.lacking = lacking
		c.Port.Heard, c.answers = c.server.now, 0 // it makes progress, so it may take as long as it needs
	}
}

// sendPages sends the pages that are due on this tick, as far as the budget goes.
func (c *Conn) sendPages() {
	s, d := c.server, c.describing
	allowance := c.Feed.Budget.Next(s.now, &c.Port.Stats)
	var used unit.Bits
	packets, wanting := 0, false
	end := min(int(d.lacking)+pageWindow, wire.PageCount(len(s.description)))
	for page := int(d.lacking); page < end; page++ {
		if page < len(d.sentAt) && d.askedAt-d.sentAt[page] < pagePatience {
			continue
		}
		wanting = used >= allowance
		if wanting {
			break
		}
		packet := wire.Page(s.description, wire.PageNumber(page))
		c.Port.SendControl(packet, s.World.Tick)
		used += unit.Bits(8 * len(packet))
		packets++
		if page == len(d.sentAt) {
			d.sentAt = append(d.sentAt, 0)
		}
		d.sentAt[page] = s.now
	}
	c.Feed.Budget.Spend(used, packets, wanting)
}
