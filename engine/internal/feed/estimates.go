package feed

import (
	"github.com/repwright/repwright/engine/internal/condition"
	"github.com/repwright/repwright/engine/internal/estimate"
	"github.com/repwright/repwright/engine/internal/wire"
	"github.com/repwright/repwright/engine/internal/world"
	"github.com/repwright/repwright/internal/codec/wire1"
	"github.com/repwright/repwright/internal/inspect/trace"
	"github.com/repwright/repwright/internal/unit"
)

// An object with `accuracy` is stale for a client only once that client's estimate strays. Its updates are that
// client's own, and are coded against the states in its estimate.Picture. The first wire has no estimates, and sends
// such an object exactly.

// mostUrgency bounds how many times its usual priority an object gets for being far off.
const mostUrgency = 8

// pictures holds a feed's estimate.Picture of each object with `accuracy`.
type pictures struct {
	bySlot   []estimate.Picture // a slot keeps its picture's memory for its next object
	coasting estimate.Coasting
	due      []estimate.Stray // scratch
	eyes     []estimate.Eye   // scratch
	lines    []estimate.Line  // scratch
}

// startPicture readies a new replica for estimates, if its class and the wire have them.
func (f *Feed) startPicture(r *replica, slot wire.Slot) {
	class := r.object.Class
	r.estimated = class.HasAccuracy && f.Port.Protocol.Number >= wire.Second
	if !r.estimated {
		class.SentExactly = true
		return
	}
	p := &f.pictures
	for int(slot) >= len(p.bySlot) {
		p.bySlot = append(p.bySlot, estimate.Picture{})
	}
	p.bySlot[slot].Reset(&class.Estimates)
}

// situate sets s to a replica's situation on a tick, when some conditions hold.
func (f *Feed) situate(s *estimate.Situation, r *replica, due condition.Due, tick unit.Tick) {
	o := r.object
	s.Tick, s.Teleported, s.Truths, s.History, s.Due = tick, o.Teleported, o.Truths, &o.History, due
	s.Distance, s.Exact = f.Viewer.ApparentDistance(o), due&condition.Autonomous != 0 || o.Fate == world.TornOff
	// A client that lost the state of a teleport would take the jump for a speed, if the next one moved.
	s.Exact = s.Exact || f.Port.Protocol.MarksTeleport(r.acked.base.tick, o.Teleported)
}

// missedDraft takes the news that the client will never apply the state that was sent on a tick.
func (f *Feed) missedDraft(slot wire.Slot, tick unit.Tick) {
	f.unwatch(slot)
	f.pictures.bySlot[slot].Lost(tick)
	f.Viewer.Drifting.Add(slot)
}

// draft works out the state that a replica is to be sent, and returns the picture that holds it.
func (f *Feed) draft(slot wire.Slot, due condition.Due) *estimate.Picture {
	var s estimate.Situation
	r, picture := &f.replicas[slot], &f.pictures.bySlot[slot]
	if r.phase == unborn {
		f.unwatch(slot)
		picture.Reset(&r.object.Class.Estimates)
	}
	f.situate(&s, r, due, f.world.Tick)
	picture.Draft(&s)
	return picture
}

// sentDraft records that a replica's draft has left, and is counted among those in flight.
func (f *Feed) sentDraft(slot wire.Slot) {
	r, now := &f.replicas[slot], f.world.Tick
	past := unit.TickRate(f.world.Layout.Design.TickRate).First(r.object.Class.Model.History)
	f.pictures.bySlot[slot].Sent(now, int32(r.flying)+wire1.MaxDepth, now-past)
	f.watch(slot)
}

// pictureOf returns the picture of an object, or nil if the client does not estimate it.
func (f *Feed) pictureOf(o *world.Object) (*estimate.Picture, *replica) {
	if !o.Class.HasAccuracy {
		return nil, nil
	}
	watcher := o.Watcher(f.Viewer)
	if watcher == nil || !watcher.Estimates || f.replicas[watcher.Slot].phase == unborn {
		return nil, nil
	}
	return &f.pictures.bySlot[watcher.Slot], &f.replicas[watcher.Slot]
}

// urgency returns the factor by which the error that the client sees raises an object's priority.
func (f *Feed) urgency(o *world.Object) float64 {
	picture, _ := f.pictureOf(o)
	if picture == nil || !(picture.Excess > 1) {
		return 1
	}
	return float64(min(picture.Excess, mostUrgency))
}

// Estimates appends how far off the client is in each field of an object that it estimates, as of a tick that has run.
func (f *Feed) Estimates(o *world.Object, tick unit.Tick, dst []trace.Estimate) []trace.Estimate {
	picture, r := f.pictureOf(o)
	if picture == nil {
		return dst
	}
	var s estimate.Situation
	f.situate(&s, r, r.due, tick)
	for i := range o.Class.Estimates.Fields {
		field := &o.Class.Estimates.Fields[i]
		distance, held := picture.Error(i, &s)
		if held && o.Class.Conditions.Covers(r.due, field.Model.Index) {
			dst = append(dst, trace.Estimate{
				Field: field.Model, Truth: o.Truths[i].Value(field), Error: distance, Bound: field.Bound(s.Distance), Exact: s.Exact,
			})
		}
	}
	return dst
}
