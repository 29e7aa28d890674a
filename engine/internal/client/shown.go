package client

import (
	"slices"

	"github.com/repwright/repwright/engine/internal/smooth"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/unit"
)

const (
	// maxSamples bounds the states that wait to be shown, should the shown time fall far behind.
	maxSamples = 256
	// maxSteps bounds the ticks that an object is simulated for in one go.
	maxSteps = 1 << 16
)

// sample is an object's fields as of a tick.
type sample struct {
	tick      unit.Tick
	leaves    float64 // when smoothed fields start to move towards the next sample
	simulated bool    // the object's role was simulated
	values    []value.Value
}

// history holds what an object's shown values are worked out from.
type history struct {
	samples []sample  // oldest first, from the last one that the shown time has reached
	gap     unit.Tick // between the last two
	// reached is how far `simulate` has been run, from the sample at the tick origin. It has no values until then.
	reached sample
	origin  unit.Tick
}

// forgetPast drops the samples that can no longer be shown, and keeps their memory past the end of the slice.
func (h *history) forgetPast(shown float64) {
	for len(h.samples) > maxSamples || len(h.samples) > 1 && h.samples[1].tick <= whole(shown) {
		first, last := h.samples[0], len(h.samples)-1
		copy(h.samples, h.samples[1:])
		h.samples[last] = first
		h.samples = h.samples[:last]
	}
}

// record notes an object's newest values, for showing.
func (c *Client) record(r *Replica) {
	class, h := r.class, &r.history
	if len(class.smoothed)+len(class.simulated) == 0 && c.timeline == nil {
		return
	}
	h.forgetPast(c.Clock.shown)
	count := len(h.samples)
	h.samples = slices.Grow(h.samples, 1)[:count+1]
	next := &h.samples[count]
	*next = sample{r.Tick, float64(r.Tick), r.Role == model.RoleSimulated, append(next.values[:0], r.Values...)}
	r.blend(next.values)
	if c.timeline != nil {
		for _, f := range class.referring {
			next.values[f.Index] = r.Received[f.Index] // they are resolved against the objects that are shown
		}
	}
	if count == 0 {
		return
	}

	last := &h.samples[count-1]
	c.carryOn(r, last, next)
	h.reached.values = h.reached.values[:0]
	if last.tick == next.tick {
		*last, *next = *next, *last
		h.samples = h.samples[:count]
		return
	}
	if r.Teleported == next.tick {
		last.leaves = float64(next.tick)
		return
	}
	// A value that has been shown at rest sets off from now, and does not jump to where it would have been.
	last.leaves = max(last.leaves, min(c.Clock.shown, float64(r.Tick-1)))
	if c.timeline != nil && slices.ContainsFunc(class.smoothed, func(f *model.Field) bool {
		return !same(last.values[f.Index], next.values[f.Index])
	}) {
		// One long gap may be a rest or a loss. Two in a row are the object's rate.
		c.timeline.noteInterval(min(h.gap, next.tick-last.tick))
		h.gap = next.tick - last.tick
	}
}

// carryOn gives each simulated field that the server no longer sends the value that it has reached by the next sample.
func (c *Client) carryOn(r *Replica, last, next *sample) {
	if !last.simulated || !next.simulated {
		return
	}
	var reached []value.Value
	for _, f := range r.class.simulated {
		if !f.Sent() || r.isSent(f) {
			continue
		}
		if reached == nil {
			reached = c.simulate(r, last, next.tick).values
		}
		next.values[f.Index] = reached[f.Index]
	}
}

// simulate runs an object's `simulate` fields from a sample up to a tick. The result is valid until the next call.
func (c *Client) simulate(r *Replica, from *sample, until unit.Tick) *sample {
	h := &r.history
	reached := &h.reached
	if len(reached.values) == 0 || h.origin != from.tick || reached.tick > until {
		h.origin, reached.tick, reached.values = from.tick, from.tick, append(reached.values[:0], from.values...)
	}
	for end := min(until, reached.tick+maxSteps); reached.tick < end; reached.tick++ {
		copy(reached.values, c.step(r, reached.values))
	}
	return reached
}

// step returns an object's fields a tick later. Every expression reads the values of the tick before.
func (c *Client) step(r *Replica, fields []value.Value) []value.Value {
	env := &c.env
	env.Fields, env.Self, env.Net, env.Dt = fields, r.ID, model.NetSimulated, 1/c.Clock.rate
	c.stepped = append(c.stepped[:0], fields...)
	for _, f := range r.class.simulated {
		c.stepped[f.Index] = f.Simulate.Eval(env)
	}
	if len(r.class.derived) > 0 {
		r.class.Derive(c.context, c.stepped)
		for _, f := range r.class.simulated {
			if f.Derive != nil {
				c.stepped[f.Index] = f.Simulate.Eval(env)
			}
		}
	}
	return c.stepped
}

// Shown appends an object's values as they are to be drawn.
func (c *Client) Shown(r *Replica, dst []value.Value) []value.Value {
	start := len(dst)
	dst = append(dst, r.Values...)
	fields, h := dst[start:], &r.history
	if len(h.samples) == 0 || !c.Follows(r) {
		return dst
	}
	h.forgetPast(c.Clock.shown)
	from := &h.samples[0]
	if c.timeline != nil {
		copy(fields, from.values)
	}
	for _, f := range r.class.smoothed {
		fields[f.Index] = from.values[f.Index]
		if len(h.samples) > 1 && c.Clock.shown > from.leaves {
			to := &h.samples[1]
			share := (c.Clock.shown - from.leaves) / (float64(to.tick) - from.leaves)
			fields[f.Index] = smooth.Between(f.Type, from.values[f.Index], to.values[f.Index], share, f.Snap)
		}
	}
	if c.timeline == nil {
		c.showSimulated(r, &h.samples[len(h.samples)-1], c.Clock.server, fields)
		return dst
	}
	c.showSimulated(r, from, c.Clock.delayed, fields)
	for _, f := range r.class.referring {
		fields[f.Index], _ = withKnownRefs(f.Type, fields[f.Index], c.timeline.has)
	}
	return dst
}

// showSimulated sets the `simulate` fields to what they come to at a time, which may lie between two ticks.
func (c *Client) showSimulated(r *Replica, from *sample, at float64, fields []value.Value) {
	if len(r.class.simulated) == 0 || !from.simulated {
		return
	}
	reached := c.simulate(r, from, max(whole(at), from.tick))
	next := c.step(r, reached.values)
	share := clamp(at-float64(reached.tick), 0, 1)
	for _, f := range r.class.simulated {
		fields[f.Index] = smooth.Between(f.Type, reached.values[f.Index], next[f.Index], share, 0)
	}
}

// Follows reports whether what is shown of an object comes from the server. After a tear-off it is the game's.
func (c *Client) Follows(r *Replica) bool { return r.Attached || c.timeline != nil && !r.RemovalShown }
