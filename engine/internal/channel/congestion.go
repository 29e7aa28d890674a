package channel

import (
	"math"
	"time"
)

const (
	minEpoch      = 250 * time.Millisecond
	baseRefresh   = 30 * time.Second       // so that a new, longer route is not taken for a queue
	queueingDelay = 100 * time.Millisecond // above the least round trip
	// Radio links lose packets with no queue at all, and sending less would not help; only heavy loss counts.
	heavyLoss  = 0.3
	lossSample = 32     // packets
	minRate    = 16_000 // bits a second
)

// congestion finds the rate that a link carries: when a queue builds or much is lost it falls below what got
// through, and otherwise it climbs by a tenth each round trip. Around the rate that last filled the link it climbs
// more slowly, since a queue shows only a round trip after it has begun to build.
type congestion struct {
	limit     float64 // bits a second
	carried   float64 // bits a second, when the link last filled
	congested bool    // in the last epoch

	epoch     time.Duration
	bytes     int64 // delivered when the epoch began
	delivered int64 // packets, when the loss sample began
	lost      int64

	least, nextLeast, leastSince time.Duration
}

func (c *congestion) update(now time.Duration, s *Stats, budget float64, tick time.Duration) {
	if !s.sampled {
		c.epoch, c.leastSince, c.least, c.nextLeast = now, now, math.MaxInt64, math.MaxInt64
		return
	}
	c.least, c.nextLeast = min(c.least, s.RoundTrip), min(c.nextLeast, s.RoundTrip)
	if now-c.leastSince > baseRefresh {
		c.least, c.nextLeast, c.leastSince = c.nextLeast, s.RoundTrip, now
	}
	span := now - c.epoch
	if span < max(minEpoch, s.RoundTrip) {
		return
	}
	congested := s.RoundTrip-c.least > queueingDelay+2*tick
	if lost, delivered := s.PacketsLost-c.lost, s.packetsDelivered-c.delivered; lost+delivered >= lossSample {
		congested = congested || float64(lost) > heavyLoss*float64(lost+delivered)
		c.lost, c.delivered = s.PacketsLost, s.packetsDelivered
	}
	if congested {
		through := float64(s.bytesDelivered-c.bytes) * 8 / span.Seconds()
		if !c.congested {
			c.carried = through
		}
		c.limit = max(minRate, min(c.limit, through)*0.85)
	} else if c.limit *= c.growth(); c.limit >= budget {
		c.limit = math.Inf(1)
	}
	c.epoch, c.bytes, c.congested = now, s.bytesDelivered, congested
}

func (c *congestion) growth() float64 {
	if c.limit > 0.85*c.carried && c.limit < 1.5*c.carried {
		return 1.015
	}
	return 1.1
}
