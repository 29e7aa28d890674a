package channel

import (
	"math"
	"time"
)

const (
	minEpoch      = 250 * time.Millisecond
	queueingDelay = 100 * time.Millisecond // above the route's own round trip
	// testSpan is how long a lowered rate is given to shorten the queue.
	testSpan = 750 * time.Millisecond

	// Radio links lose packets with no queue at all, and sending less would not help; only heavy loss counts.
	heavyLoss  = 0.3
	lossSample = 32 // packets
	// overflowLoss is less than a full queue loses when it has filled within one epoch.
	overflowLoss = 0.2

	minRate = 16_000 // bits a second

	// Factors of the rate.
	backOff    = 0.7
	slowGrowth = 1.035 // in each epoch
	fastGrowth = 1.4
)

// congestion finds the rate that a link carries. It judges the link once an epoch, by the quickest round trip in
// it: a queue delays every packet, while jitter and hiccups delay only some.
//
// A longer round trip may be a queue or a longer route, and only a queue depends on what is sent. So a delay that
// steps up and then stays level is taken for a route. Any other is tested: the rate falls below what gets through,
// and if the delay does not fall too, it is a route after all and the rate is restored.
type congestion struct {
	limit   float64       // bits a second; +Inf when there is none
	carried float64       // bits a second, when the link last filled
	route   time.Duration // the round trip with no queue

	epoch  tally         // the counters when the epoch began
	sample tally         // and when the sample of losses did
	lossy  int           // samples in a row with heavy loss
	delay  time.Duration // in the last epoch
	swell  swell
}

// swell is a run of epochs with too much delay.
type swell struct {
	epochs int
	sudden bool  // the delay jumped in its first
	since  tally // the link has been full since this reading, if the delay is a queue

	// The test of whether it is a queue.
	lowered   bool
	loweredAt time.Duration
	restore   float64   // the limit before that
	first     roundTrip // of a packet that was sent under the lower rate; zero until there is one
}

// tally is a reading of a connection's counters.
type tally struct {
	at                     time.Duration
	bytes, delivered, lost int64
}

func (t tally) minus(earlier tally) tally {
	return tally{t.at - earlier.at, t.bytes - earlier.bytes, t.delivered - earlier.delivered, t.lost - earlier.lost}
}

func (t tally) losesOver(share float64) bool {
	return float64(t.lost) > share*float64(t.lost+t.delivered)
}

func (t tally) rate() float64 { return float64(t.bytes) * 8 / t.at.Seconds() }

func newCongestion() *congestion { return &congestion{limit: math.Inf(1), route: math.MaxInt64} }

func (c *congestion) update(now time.Duration, s *Stats, budget float64, tick time.Duration) {
	reading := tally{now, s.bytesDelivered, s.packetsDelivered, s.PacketsLost}
	if !s.sampled {
		c.epoch, c.sample = reading, reading
		return
	}
	epoch, trip := reading.minus(c.epoch), s.quickest
	if epoch.at < minEpoch || !s.quickestKnown {
		return
	}
	c.epoch, s.quickestKnown = reading, false
	c.route = min(c.route, trip.atMost)
	delay, threshold := trip.atLeast-c.route, queueingDelay+tick
	if c.limit > c.carried && !math.IsInf(c.limit, 1) {
		threshold = tick // the rate is past what the link carried before, so the first sign of a queue is enough
	}
	rise := delay - c.delay
	c.delay = delay

	c.judgeLoss(reading)
	if delay <= threshold {
		c.swell = swell{}
		c.grow(budget, rise > tick/2)
		return
	}
	c.swell.epochs++
	level := rise.Abs() <= tick*3/2 && !epoch.losesOver(overflowLoss)
	switch {
	case c.swell.lowered:
		c.followTest(trip, reading, tick)
	case !math.IsInf(c.limit, 1): // the rate was being raised, which is the likeliest cause
		c.swell.restore, c.swell.since = c.limit, reading.minus(epoch)
		c.startTest(reading)
	case c.swell.epochs == 1:
		c.swell.sudden, c.swell.since = rise > threshold, reading
	case c.swell.sudden && level:
		c.reroute(trip)
	case c.swell.epochs == 2 && c.swell.sudden:
		// A route may have changed in one direction and then in the other.
	default:
		c.swell.restore = c.limit
		c.startTest(reading)
	}
}

// reroute takes a round trip for that of an empty link.
func (c *congestion) reroute(trip roundTrip) { c.route, c.delay, c.swell = trip.atLeast, 0, swell{} }

// judgeLoss lowers the rate while heavy loss lasts. An outage is over by the time that its losses are known, and
// they all fall in one sample, so one sample alone does not count.
func (c *congestion) judgeLoss(reading tally) {
	sample := reading.minus(c.sample)
	if sample.lost+sample.delivered < lossSample {
		return
	}
	c.sample = reading
	if !sample.losesOver(heavyLoss) {
		c.lossy = 0
		return
	}
	c.lossy++
	if c.lossy > 1 {
		c.lower(sample.rate(), backOff)
	}
}

func (c *congestion) lower(carried, factor float64) {
	c.carried = carried
	c.limit = max(minRate, min(c.limit, carried*factor))
}

// drain lowers the rate below what has got through since the link filled. It goes lower for a long queue, which would
// otherwise take many seconds to empty.
func (c *congestion) drain(since tally) {
	c.lower(since.rate(), min(backOff, max(0.4, 1-c.delay.Seconds()/2)))
}

func (c *congestion) startTest(reading tally) {
	s := &c.swell
	c.drain(reading.minus(s.since))
	s.lowered, s.loweredAt, s.since, s.first = true, reading.at, reading, roundTrip{}
}

// followTest compares the round trips of packets that left after the rate was lowered.
func (c *congestion) followTest(trip roundTrip, reading tally, tick time.Duration) {
	s := &c.swell
	span, change := trip.sent-s.first.sent, trip.atLeast-s.first.atLeast
	since := reading.minus(s.since)
	switch {
	case trip.sent < s.loweredAt:
		if since.at >= testSpan { // long enough to measure the link better than the first guess did
			c.drain(since)
		}
	case s.first == roundTrip{}:
		s.first = trip
	case span < max(testSpan, 8*tick):
	case change < -span/16: // the queue is draining
		s.first, s.since = trip, reading
	case change > span/16, since.losesOver(overflowLoss): // the link carries less than it did
		c.startTest(reading)
	default:
		c.limit, c.carried = s.restore, 0
		c.reroute(trip)
	}
}

// grow raises the limit: slowly around the rate that last filled the link, since a queue shows only some time after
// it has begun to build.
func (c *congestion) grow(budget float64, delayRises bool) {
	safe := 0.9 * c.carried
	switch {
	case c.lossy > 1:
	case c.limit < safe:
		c.limit = min(c.limit*fastGrowth, safe)
	case c.limit < 1.4*c.carried || delayRises:
		c.limit *= slowGrowth
	default:
		c.limit *= fastGrowth
	}
	if c.limit >= budget {
		c.limit = math.Inf(1)
	}
}
