package client

import (
	"math"
	"slices"
	"time"

	"github.com/repwright/repwright/internal/inspect/drive"
	"github.com/repwright/repwright/internal/unit"
)

const (
	// intervalMemory is the least time for which the delay allows for a slow object, once its updates have stopped.
	intervalMemory = 3 * time.Second
	// spareTicks of delay cover the wait for a frame, and one lost packet.
	spareTicks = 2
	// maxWaitingEvents bounds the events that wait for the shown time. Beyond it, the oldest are shown early.
	maxWaitingEvents = 1 << 16
)

// timeline holds back spawns, removals and calls until the shown time reaches their ticks, and chooses the delay.
type timeline struct {
	waiting []waitingEvent // by tick, and then in order of arrival
	shown   map[unit.ObjectID]*Replica

	leastDelay, mostDelay float64 // ticks
	// intervals holds the longest time between updates of a smoothed object: since periodStart, and the period before.
	intervals   [2]unit.Tick
	periodStart time.Duration
}

type waitingEvent struct {
	tick    unit.Tick
	replica *Replica
	event   drive.Event
}

func newTimeline(tickRate int, config Config) *timeline {
	if !config.Timeline {
		return nil
	}
	rate := float64(tickRate)
	return &timeline{
		shown: map[unit.ObjectID]*Replica{}, leastDelay: config.Delay.Seconds() * rate, mostDelay: config.MaxDelay.Seconds() * rate,
	}
}

func (t *timeline) has(id unit.ObjectID) bool { return t.shown[id] != nil }

func (t *timeline) noteInterval(ticks unit.Tick) {
	if float64(ticks) <= t.mostDelay { // no delay within the cap would smooth a slower object
		t.intervals[0] = max(t.intervals[0], ticks)
	}
}

// wantedDelay returns the delay, in ticks, at which every smoothed object has a later state to move towards.
func (t *timeline) wantedDelay(now time.Duration, jitter float64) float64 {
	if now-t.periodStart >= intervalMemory {
		t.intervals, t.periodStart = [2]unit.Tick{0, t.intervals[0]}, now
	}
	interval := max(1, t.intervals[0], t.intervals[1])
	return clamp(float64(interval+spareTicks)+jitterReach*jitter, t.leastDelay, t.mostDelay)
}

// showAt has a spawn, a call or a removal shown when the shown time reaches a tick. With no timeline, that is now.
func (c *Client) showAt(tick unit.Tick, r *Replica, e drive.Event) {
	t := c.timeline
	if t == nil {
		c.showEvent(r, e)
		return
	}
	if e.Kind == drive.Spawned {
		r.spawnTick = tick
	}
	// Nothing is shown before its object's spawn, and a removal comes after all else of that object.
	tick = max(tick, r.spawnTick)
	if e.Kind == drive.Removed {
		tick = max(tick, r.lastEventTick)
	}
	r.lastEventTick = max(r.lastEventTick, tick)
	place := len(t.waiting)
	for place > 0 && t.waiting[place-1].tick > tick {
		place--
	}
	t.waiting = slices.Insert(t.waiting, place, waitingEvent{tick, r, e})
}

// advanceTimeline shows the events that have fallen due. When the server has ended the connection, all have.
func (c *Client) advanceTimeline() {
	t := c.timeline
	if t == nil {
		return
	}
	c.Clock.wantedDelay = t.wantedDelay(c.now, c.Clock.jitter)
	until := c.Clock.ShownTick()
	if c.End != nil {
		until = math.MaxInt64
		c.Clock.shown = max(c.Clock.shown, c.Clock.newest)
	}
	for len(t.waiting) > maxWaitingEvents || len(t.waiting) > 0 && t.waiting[0].tick <= until {
		next := t.waiting[0]
		t.waiting[0] = waitingEvent{}
		t.waiting = t.waiting[1:]
		c.showEvent(next.replica, next.event)
	}
}

func (c *Client) showEvent(r *Replica, e drive.Event) {
	if e.Kind == drive.Spawned {
		c.setShown(r, true)
	}
	if e.Kind == drive.Removed {
		r.RemovalShown = true
		c.setShown(r, e.Reason == drive.TornOff && !r.forgotten)
	}
	c.config.Game.Show(r, e)
}

func (c *Client) setShown(r *Replica, shown bool) {
	r.Shown = shown
	switch t := c.timeline; {
	case t == nil:
	case shown:
		t.shown[r.ID] = r
	case t.shown[r.ID] == r:
		delete(t.shown, r.ID)
	}
}
