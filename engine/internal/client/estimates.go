package client

import (
	"slices"

	"github.com/repwright/repwright/engine/internal/estimate"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/inspect/drive"
	"github.com/repwright/repwright/internal/unit"
)

// A field with `accuracy` reads as its estimate for the newest tick that the client has heard of. Each packet moves
// the estimates on, without hooks, as if the server had sent them.

// estimates is a client's books for such fields.
type estimates struct {
	moving     []*Replica // their estimates may change on a later tick
	unreported []*Replica // theirs may have changed since the tools were last told
	tick       unit.Tick  // of the newest packet
	changed    []int      // scratch
}

// estimated is an object's part of those books.
type estimated struct {
	lines              []estimate.Line // by field with `accuracy`, in the server's terms
	reported           []value.Value   // likewise
	moving, unreported bool
}

// NewestTick returns the tick of the newest packet.
func (c *Client) NewestTick() unit.Tick { return c.estimates.tick }

// takeLines starts the lines that follow a state. A field that is no longer due stays where it had got to.
func (c *Client) takeLines(r *Replica, s *snapshot) {
	fields := r.sent.estimates
	if r.lines == nil {
		r.lines = make([]estimate.Line, len(fields))
	}
	for i := range fields {
		if s.Fields.Has(fields[i].Model.Index) {
			r.lines[i].Take(&fields[i], s.State, s.Grain(i), s.Tick)
		} else {
			r.lines[i] = estimate.Line{}
		}
	}
	if !r.moving {
		r.moving, c.estimates.moving = true, append(c.estimates.moving, r)
	}
	c.estimate(r)
}

// estimate sets an object's fields with `accuracy` as of the packet's tick.
func (c *Client) estimate(r *Replica) {
	r.Tick = max(r.Tick, c.packet.header.Tick)
	for i := range r.lines {
		if r.lines[i].Held() {
			field := &r.sent.estimates[i]
			v := value.Vector(r.lines[i].At(field, r.Tick))
			r.asSent.received[field.Model.Index], r.asSent.values[field.Model.Index] = v, v
		}
	}
	if !r.unreported {
		r.unreported, c.estimates.unreported = true, append(c.estimates.unreported, r)
	}
}

// moveEstimates brings up to the packet's tick the objects that it did not update.
func (c *Client) moveEstimates() {
	e := &c.packet.events
	c.estimates.tick = c.packet.header.Tick
	c.estimates.moving = slices.DeleteFunc(c.estimates.moving, func(r *Replica) bool {
		r.moving = r.Attached && r.changesLater()
		if r.moving && r.Tick < c.packet.header.Tick {
			e.before, e.fresh = append(e.before[:0], r.Values...), e.fresh[:0]
			c.estimate(r)
			c.settle(change{replica: r, quiet: true})
		}
		return !r.moving
	})
}

func (r *Replica) changesLater() bool {
	for i := range r.lines {
		if r.lines[i].ChangesAfter(r.Tick) {
			return true
		}
	}
	return false
}

// blend replaces the estimates among an object's values by what is to be drawn of them.
func (r *Replica) blend(values []value.Value) {
	for i := range r.lines {
		field := &r.sent.estimates[i]
		own := r.ownField(field.Model)
		if own == nil || !r.lines[i].Held() {
			continue
		}
		values[own.Index] = value.Vector(r.lines[i].Drawn(field, r.Tick))
		if r.sent.mapping != nil {
			values[own.Index] = r.sent.mapping.Fields.Links[field.Model.Index].Convert(values[own.Index])
		}
	}
}

// ownField returns the client's field for one of the server's, or nil.
func (r *Replica) ownField(sent *model.Field) *model.Field {
	if r.sent.mapping == nil {
		return sent
	}
	return r.sent.mapping.Fields.Links[sent.Index].Reader
}

// reportEstimates tells the tools which estimates have changed. It waits for the last packet of a tick, since an
// earlier one may carry an object past its bound that a later one corrects.
func (c *Client) reportEstimates() {
	books := &c.estimates
	for _, r := range books.unreported {
		r.unreported, books.changed = false, books.changed[:0]
		first := r.reported == nil
		if first {
			r.reported = make([]value.Value, len(r.lines))
		}
		for i := range r.lines {
			own := r.ownField(r.sent.estimates[i].Model)
			if own != nil && r.lines[i].Held() && (first || !same(r.reported[i], r.Values[own.Index])) {
				r.reported[i], books.changed = r.Values[own.Index], append(books.changed, own.Index)
			}
		}
		if r.Attached && len(books.changed) > 0 {
			c.emit(r, drive.Event{Kind: drive.Estimated, Changed: books.changed})
		}
	}
	clear(books.unreported)
	books.unreported = books.unreported[:0]
}
