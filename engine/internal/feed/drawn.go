package feed

import (
	"slices"

	"github.com/repwright/repwright/engine/internal/estimate"
	"github.com/repwright/repwright/engine/internal/smooth"
	"github.com/repwright/repwright/engine/internal/world"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/unit"
)

// Drawn replaces an object's fields with `accuracy`, in a value for each field, by what the client drew at a moment
// within its class's `history`. It leaves them if the client had no estimate then, or has since lost the object.
func (f *Feed) Drawn(o *world.Object, at unit.Moment, values []value.Value) {
	picture, _ := f.pictureOf(o)
	if picture == nil {
		return
	}
	// While an estimate moves, the client draws lines between the ticks of its packets. At rest it waits for an update.
	p, segment := &f.pictures, f.Receipts.BetweenPackets(unit.Tick(at))
	p.lines = picture.LinesAt(segment.From, p.lines)
	updates, known := f.Receipts.BetweenUpdates(o.ID, unit.Tick(at), 0)
	moves := slices.ContainsFunc(p.lines, func(l estimate.Line) bool { return l.ChangesAfter(segment.From) })
	for i := range p.lines {
		field := &o.Class.Estimates.Fields[i]
		if p.lines[i].Held() {
			values[field.Model.Index] = value.Vector(p.lines[i].Drawn(field, segment.From))
		}
	}
	if known && !moves {
		segment = updates
	}
	jumps := updates.From < o.Teleported && o.Teleported <= updates.To && updates.To == segment.To
	p.lines = picture.LinesAt(segment.To, p.lines)
	for i := range p.lines {
		field := &o.Class.Estimates.Fields[i]
		m := field.Model
		if p.lines[i].Held() && m.Smooth && !jumps {
			to := value.Vector(p.lines[i].Drawn(field, segment.To))
			values[m.Index] = smooth.Between(m.Type, values[m.Index], to, segment.Share(at), m.Snap)
		}
	}
	o.Class.Derive(f.world.Context, values)
}
