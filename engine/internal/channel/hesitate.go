package channel

// A loss is found when a later packet arrives, so what is sent again always leaves the same time after a packet
// that got through. A link that loses in a rhythm, such as every other packet, can then lose it every time. So
// once the same content may have been lost several times running, bare headers go first: one more each time.

const (
	// chanceLosses is how many in a row are put down to chance.
	chanceLosses = 2
	// longestRhythm is the count of bare headers at which it starts again from none.
	longestRhythm = 8
)

// retry takes the news that a packet with content was lost.
func (c *Channel) retry(lost *Sent) {
	if lost.retries >= c.retries {
		c.retries = lost.retries + 1
		c.resumeAt = c.next() + Seq(max(c.retries-chanceLosses, 0)%longestRhythm)
	}
}

// Hesitates reports that the next packet should be a bare header.
func (c *Channel) Hesitates() bool { return c.next() < c.resumeAt }

func (c *Channel) next() Seq { return c.base + Seq(c.flight.Len()) + 1 }
