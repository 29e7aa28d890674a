package feed

import (
	"slices"

	"github.com/repwright/repwright/engine/internal/estimate"
	"github.com/repwright/repwright/engine/internal/wire"
	"github.com/repwright/repwright/internal/inspect/trace"
)

// A picture that has to be watched either coasts, or is in Viewer.Drifting and is reviewed in full on every tick. A slot
// is put there whenever more is new than its object's values.

// reviewEstimates makes stale the objects whose estimates have strayed, and reports whether any estimate moves.
func (f *Feed) reviewEstimates() (moves bool) {
	due, moves := f.listStrays()
	for batch := range slices.Chunk(due, warmBatch) {
		f.warmPictures(batch)
		for _, stray := range batch {
			if stray.NeedsReview() {
				moves = f.review(stray.Slot) || moves
				continue
			}
			f.pictures.bySlot[stray.Slot].Strayed(stray, f.world.Tick)
			f.Viewer.Stale.Add(stray.Slot)
			f.Viewer.Drifting.Add(stray.Slot) // until its update has left
		}
	}
	return moves
}

// listStrays sweeps the pictures that coast. It returns those that have strayed, and all that need a full review.
func (f *Feed) listStrays() (due []estimate.Stray, moves bool) {
	v, p := f.Viewer, &f.pictures
	var strays []estimate.Stray
	if !p.coasting.Empty() {
		p.eyes = v.Eyes(p.eyes[:0])
		strays, moves = p.coasting.Sweep(f.world.Tick, p.eyes)
	}
	for _, stray := range strays {
		if stray.NeedsReview() || v.Stale.Has(stray.Slot) {
			v.Drifting.Add(stray.Slot)
		}
	}
	due = p.due[:0]
	for _, stray := range strays {
		if !v.Drifting.Has(stray.Slot) {
			due = append(due, stray)
		}
	}
	for slot := range v.Drifting.All() {
		due = append(due, estimate.Stray{Slot: slot})
	}
	p.due = due
	return due, moves
}

// warmPictures is Writer.warm for objects with `accuracy`, most of which are about to be sent.
func (f *Feed) warmPictures(batch []estimate.Stray) {
	var sum int64
	for _, stray := range batch {
		r := &f.replicas[stray.Slot]
		sum += int64(r.due) + int64(r.since) + f.pictures.bySlot[stray.Slot].Touch()
	}
	for _, stray := range batch {
		o := f.replicas[stray.Slot].object
		sum += int64(o.ID) + int64(len(o.Truths)) + int64(len(o.Watchers)) + f.pictures.bySlot[stray.Slot].TouchStates()
	}
	for _, stray := range batch {
		sum += f.replicas[stray.Slot].object.History.Touch(0)
	}
	f.warmed = sum
}

// review is reviewEstimates for one object, in full.
func (f *Feed) review(slot wire.Slot) (moves bool) {
	r := &f.replicas[slot]
	if !r.relevant || r.phase == unborn || r.phase >= removing {
		f.unwatch(slot)
		return false
	}
	s := estimate.Situation{Owed: f.Viewer.Stale.Has(slot), Lossy: f.Port.Stats.Loss >= rareLoss}
	f.situate(&s, r, r.due, f.world.Tick)
	verdict := f.pictures.bySlot[slot].Review(&s)
	if verdict.Send {
		f.Viewer.Stale.Add(slot)
	}
	if verdict.Send || verdict.Watch {
		f.watch(slot)
	} else {
		f.unwatch(slot)
	}
	return verdict.Moves
}

// watch has an object's estimates compared with the truth on the next tick: by coasting, if that will do. It will not
// while the object is stale, or until its spawn has arrived, since more than its values can change then. A traced
// connection never coasts.
func (f *Feed) watch(slot wire.Slot) {
	p, r := &f.pictures, &f.replicas[slot]
	picture := &p.bySlot[slot]
	if !picture.Coasts() || r.phase != live || f.Viewer.Stale.Has(slot) || f.Port.Detail() != trace.Off {
		p.coasting.Remove(picture)
		f.Viewer.Drifting.Add(slot)
		return
	}
	p.coasting.Set(picture, estimate.Subject{Slot: slot, Truths: r.object.Truths, Position: &r.object.Position}, f.world.Tick)
	f.Viewer.Drifting.Remove(slot)
}

func (f *Feed) unwatch(slot wire.Slot) {
	f.pictures.coasting.Remove(&f.pictures.bySlot[slot])
	f.Viewer.Drifting.Remove(slot)
}
