package client

import (
	"math"
	"time"

	"github.com/repwright/repwright/engine/internal/wire"
	"github.com/repwright/repwright/internal/unit"
)

// These times are in seconds. The TypeScript client's clock.ts has the same rules.
const (
	// followTime is how long the estimate takes to follow a change in when packets arrive.
	followTime = 0.33
	// blendTime spreads each correction over several frames, so that motion stays even.
	blendTime = 0.1
	// longestGap is the most that one packet counts for, however long the silence before it.
	longestGap = 0.25
	// snapError is how far out the estimate must be, beyond the usual jitter, to be replaced and not corrected.
	snapError = 0.15
	// longestSilence is how far the estimate runs past the newest tick. A silent server may have stopped.
	longestSilence = 1.0
)

const (
	// The bounds of the server's pace, as a share of its tick rate.
	slowestPace, fastestPace = 0.05, 4.0
	// jitterReach is how many times the mean error a late packet is expected to be.
	jitterReach = 3.0
	// The delay and the latency change by at most these shares of the time that passes.
	delayRise, delayFall, latencyDrift = 0.2, 0.05, 0.05
)

// Clock estimates the server's time from when its ticks arrive. It measures the server's real pace, so it follows
// one that pauses or runs slow. Its readings never go back.
type Clock struct {
	rate float64 // ticks a second, by the schema
	tick time.Duration

	newest      float64 // the newest tick that has arrived; -1 before any
	latency     float64 // one way, in ticks
	wantedDelay float64 // ticks

	// Each packet works the reading out again from the last frame's, so a frame counts once however many it brings.
	reading
	lastFrame reading
}

// reading is the clock's state at one moment. Positions and delays are in ticks, with a fraction.
type reading struct {
	at       float64 // the local time, in seconds
	heardAt  float64 // when heard arrived
	heard    float64 // the newest tick that the estimate has taken in; -1 before any
	arriving float64 // the estimate: the tick that a packet would carry if it arrived now
	unshown  float64 // the part of recent corrections to arriving that the readings do not have yet
	pace     float64 // the server's ticks a second
	jitter   float64 // the mean error of the estimate
	oneWay   float64
	delay    float64

	server  float64 // the server's present
	delayed float64 // arriving, less the delay
	shown   float64 // the same, but never past the newest tick
}

func newClock(tickRate int, delay time.Duration) Clock {
	rate := float64(tickRate)
	start := reading{heard: -1, pace: rate, delay: delay.Seconds() * rate}
	return Clock{
		rate: rate, tick: time.Second / time.Duration(tickRate), newest: -1, wantedDelay: start.delay,
		reading: start, lastFrame: start,
	}
}

// advance starts a frame.
func (c *Clock) advance(now time.Duration) {
	c.lastFrame = c.reading
	c.read(now.Seconds())
}

// observe takes the tick of a packet that has arrived in this frame.
func (c *Clock) observe(tick unit.Tick, now, roundTrip time.Duration) {
	c.newest = max(c.newest, float64(tick))
	// A round trip includes up to a tick of waiting for the server's next packet.
	c.latency = max(0, roundTrip.Seconds()*c.rate-1) / 2
	c.read(now.Seconds())
}

func (c *Clock) read(now float64) {
	c.reading = c.lastFrame
	elapsed := now - c.at
	c.at = now
	if c.newest < 0 {
		return
	}
	passed := c.pace * elapsed
	c.arriving += passed
	c.unshown *= math.Exp(-elapsed / blendTime)
	if c.newest > c.heard {
		c.correct()
	}
	c.delay += clamp(c.wantedDelay-c.delay, -delayFall*passed, delayRise*passed)
	if c.oneWay == 0 {
		c.oneWay = c.latency
	}
	c.oneWay += clamp(c.latency-c.oneWay, -latencyDrift*passed, latencyDrift*passed)

	arriving := min(c.arriving-c.unshown, c.newest+longestSilence*c.pace)
	c.server = max(c.server, arriving+c.oneWay)
	c.delayed = max(c.delayed, arriving-c.delay)
	c.shown = max(c.shown, min(arriving-c.delay, c.newest))
}

// correct moves the estimate and the pace towards the newest tick, as a critically damped loop.
func (c *Clock) correct() {
	first := c.heard < 0
	gap := clamp(c.at-c.heardAt, 1/c.rate, max(longestGap, 1/c.rate))
	c.heard, c.heardAt = c.newest, c.at
	if first {
		c.arriving = c.newest
		return
	}
	miss := c.newest - c.arriving
	limit := snapError*c.rate + jitterReach*c.jitter
	bounded := clamp(miss, -limit, limit)
	gain := 1 - math.Exp(-gap/followTime)
	c.pace = clamp(c.pace+gain*gain/4*bounded/gap, slowestPace*c.rate, fastestPace*c.rate)
	if miss != bounded {
		c.arriving, c.unshown = c.newest, 0
		return
	}
	c.jitter += (math.Abs(miss) - c.jitter) * gain / 4
	c.arriving += gain * miss
	c.unshown += gain * miss
}

func clamp(x, least, most float64) float64 { return min(max(x, least), most) }

func (c *Clock) duration(ticks float64) time.Duration {
	return time.Duration(ticks / c.rate * float64(time.Second))
}

// ServerTime returns the time on the server now.
func (c *Clock) ServerTime() time.Duration { return c.duration(c.server) }

// ShownTime returns the server's time that smoothed fields are read at.
func (c *Clock) ShownTime() time.Duration { return c.duration(c.shown) }

// Delay returns how far the shown time is kept behind the arriving ticks.
func (c *Clock) Delay() time.Duration { return c.duration(c.delay) }

// ShownTick returns the last tick at or before the shown time.
func (c *Clock) ShownTick() unit.Tick { return whole(c.shown) }

// Now returns ServerTime in ticks.
func (c *Clock) Now() unit.Moment { return unit.Moment(c.server) }

// Ticks returns a time in ticks.
func (c *Clock) Ticks(d time.Duration) unit.Moment { return unit.Moment(d.Seconds() * c.rate) }

// stamp returns the shown time as a call carries it.
func (c *Clock) stamp() wire.Stamp { return wire.Stamp((c.shown + roundingError) * wire.StepsPerTick) }

// roundingError is in ticks.
const roundingError = 1e-3

// whole rounds down, but not by a whole tick for a rounding error.
func whole(ticks float64) unit.Tick { return unit.Tick(ticks + roundingError) }
