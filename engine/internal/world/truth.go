package world

import (
	"math"

	"github.com/repwright/repwright/engine/internal/condition"
	"github.com/repwright/repwright/engine/internal/estimate"
	"github.com/repwright/repwright/engine/internal/proximity"
	"github.com/repwright/repwright/internal/design/value"
)

// takeTruths keeps the game's own values of an object's fields with `accuracy`, once they have been quantized.
func (w *World) takeTruths(o *Object, game []value.Value) {
	fields, now := o.Class.Estimates.Fields, o.History.Current()
	if o.Truths == nil {
		o.Truths = make([]estimate.Truth, len(fields))
	}
	for i := range fields {
		o.Truths[i].Set(&fields[i], game[fields[i].Model.Index].Vec(), now.Words, w.Tick)
	}
}

// guardingExact returns the conditions of the fields in a class's changed that have no `accuracy`.
func (w *World) guardingExact(c *Class) condition.Due {
	w.exactChanges = append(w.exactChanges[:0], c.changed...)
	for _, index := range c.Estimated {
		w.exactChanges.Remove(index)
	}
	return c.Conditions.Guarding(w.exactChanges)
}

// markEstimated tells the watchers of an object with `accuracy` of a change. It is given the conditions of all the
// fields that have changed, and of those among them with no `accuracy`. A client that estimates a field may be near
// enough already, so that change only calls for a comparison.
func (o *Object) markEstimated(all, exact condition.Due) {
	for i := range o.Watchers {
		watcher := &o.Watchers[i]
		if watcher.Estimates {
			watcher.Viewer.Drifting.Add(watcher.Slot)
		}
		if watcher.Due&exact != 0 || watcher.Due&all != 0 && !watcher.Estimates {
			watcher.Viewer.Stale.Add(watcher.Slot)
		}
	}
}

// Teleport marks the object's move on this tick as a jump.
func (w *World) Teleport(o *Object) {
	o.Teleported = w.Tick
	if o.Class.HasAccuracy { // its watchers are to get it exactly
		w.mustRecheck(o)
	}
}

// ApparentDistance returns the least distance from a view to an object, each divided by that view's zoom. It is
// infinite if there is no view, or if the object has no position.
func (v *Viewer) ApparentDistance(o *Object) float64 {
	least := math.Inf(1)
	if !o.Placed() {
		return least
	}
	for _, view := range v.Views {
		distance := math.Sqrt(proximity.Squared(view.Position, o.Position)) / view.Zoom
		if distance < least {
			least = distance
		}
	}
	return least
}

// Eyes appends the views to dst.
func (v *Viewer) Eyes(dst []estimate.Eye) []estimate.Eye {
	for _, view := range v.Views {
		dst = append(dst, estimate.Eye{Position: view.Position, Scale: 1 / (view.Zoom * view.Zoom)})
	}
	return dst
}
