package client

import (
	"math"
	"time"

	"github.com/repwright/repwright/internal/unit"
)

const (
	// Each packet pulls the estimate this share of the way, so that jitter does not show.
	clockGain = 0.05
	// An estimate further out than this, in seconds, is replaced instead.
	clockSnap = 0.5
)

// Clock estimates the server's time from when its ticks arrive. Its readings are in ticks, with a fraction,
// and never go back.
type Clock struct {
	rate  float64 // ticks a second
	tick  time.Duration
	delay float64 // ticks

	set      bool
	offset   float64 // the tick that is arriving, less the local time in ticks
	local    float64
	oneWay   float64
	arriving float64
	server   float64
}

func newClock(tickRate int, delay time.Duration) Clock {
	rate := float64(tickRate)
	return Clock{rate: rate, tick: time.Second / time.Duration(tickRate), delay: delay.Seconds() * rate}
}

func (c *Clock) advance(now time.Duration) {
	if c.local = now.Seconds() * c.rate; c.set {
		c.arriving = max(c.arriving, c.local+c.offset)
		c.server = max(c.server, c.arriving+c.oneWay)
	}
}

func (c *Clock) observe(tick unit.Tick, now, roundTrip time.Duration) {
	sample := float64(tick) - now.Seconds()*c.rate
	if !c.set || math.Abs(sample-c.offset) > clockSnap*c.rate {
		c.offset, c.set = sample, true
	}
	c.offset += (sample - c.offset) * clockGain
	// A round trip includes up to a tick of waiting for the server's next packet.
	c.oneWay = max(0, roundTrip.Seconds()*c.rate-1) / 2
	c.advance(now)
}

// ServerTime returns the time on the server now.
func (c *Clock) ServerTime() time.Duration {
	return time.Duration(c.server / c.rate * float64(time.Second))
}

// shown returns the time that smoothed fields are read at.
func (c *Clock) shown() float64 { return max(0, c.arriving-c.delay) }

// ShownTick returns the last tick at or before the shown time.
func (c *Clock) ShownTick() unit.Tick { return whole(c.shown()) }

// whole rounds down, but not by a whole tick for a rounding error.
func whole(ticks float64) unit.Tick { return unit.Tick(ticks + 1e-3) }
