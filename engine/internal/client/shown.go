package client

import (
	"slices"

	"github.com/repwright/repwright/engine/internal/smooth"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/unit"
)

// maxCatchUp bounds the ticks that an object is simulated for at once, after a stall.
const maxCatchUp = 256

// shown holds the values that `smooth` and `simulate` make, apart from the received ones.
type shown struct {
	tracks []smooth.Track // by the class's smoothed fields
	fields []value.Value  // what `simulate` runs on
	ticks  []unit.Tick    // by the class's simulated fields: how far each has been run
	next   []value.Value
}

// show takes the fields of an object that have changed. After a spawn or a new role it starts afresh.
func (c *Client) show(r *Replica, changed []int, afresh bool) {
	class := r.class
	if len(class.smoothed)+len(class.simulated) == 0 {
		return
	}
	if r.shown == nil {
		r.shown = &shown{tracks: make([]smooth.Track, len(class.smoothed)), ticks: make([]unit.Tick, len(class.simulated))}
	}
	s := r.shown
	for i, f := range class.smoothed {
		s.tracks[i].Add(float64(r.Tick), r.Values[f.Index], c.Clock.shown())
	}
	if len(class.simulated) == 0 {
		return
	}
	if afresh {
		s.fields = append(s.fields[:0], r.Values...)
		if delete(c.simulated, r); r.Role == model.RoleSimulated {
			c.simulated[r] = struct{}{}
		}
	}
	for _, i := range changed {
		s.fields[i] = r.Values[i]
	}
	for i, f := range class.simulated {
		if afresh || slices.Contains(changed, f.Index) {
			s.ticks[i] = r.Tick
		}
	}
}

// simulate runs every simulated proxy up to the server's present. A field that has just been received starts
// from the tick that it was sent on.
func (c *Client) simulate() {
	now := whole(c.Clock.server)
	env := &c.env
	env.Dt = 1 / c.Clock.rate
	for r := range c.simulated {
		s := r.shown
		env.Fields, env.Self, env.Net = s.fields, r.ID, model.NetSimulated
		for tick := max(slices.Min(s.ticks), now-maxCatchUp); tick < now; tick++ {
			s.next = s.next[:0]
			for _, f := range r.class.simulated {
				s.next = append(s.next, f.Simulate.Eval(env))
			}
			for i, f := range r.class.simulated {
				if s.ticks[i] <= tick {
					s.fields[f.Index], s.ticks[i] = s.next[i], tick+1
				}
			}
		}
	}
}

// Shown appends an object's values as they are to be drawn.
func (c *Client) Shown(r *Replica, dst []value.Value) []value.Value {
	start := len(dst)
	dst = append(dst, r.Values...)
	if r.shown == nil {
		return dst
	}
	fields := dst[start:]
	for i, f := range r.class.smoothed {
		fields[f.Index] = r.shown.tracks[i].At(c.Clock.shown(), f.Type, f.Snap)
	}
	if r.Role != model.RoleAutonomous {
		for _, f := range r.class.simulated {
			fields[f.Index] = r.shown.fields[f.Index]
		}
	}
	return dst
}
