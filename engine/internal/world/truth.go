package world

import (
	"math"

	"github.com/repwright/repwright/engine/internal/estimate"
	"github.com/repwright/repwright/engine/internal/proximity"
	"github.com/repwright/repwright/internal/design/value"
)

// takeTruths keeps the game's own values of an object's fields with `accuracy`, once they have been quantized.
func (w *World) takeTruths(o *Object, game []value.Value) {
	fields, now := o.Class.Estimates, o.History.Current()
	if o.Truths == nil {
		o.Truths = make([]estimate.Truth, len(fields))
	}
	for i := range fields {
		o.Truths[i].Set(&fields[i], &game[fields[i].Model.Index], now.Words, w.Tick)
	}
}

// markEstimated tells the watchers of an object with `accuracy` that the fields in its class's changed have changed.
// A client that estimates a field may be near enough already, so that change only calls for a comparison.
func (w *World) markEstimated(o *Object) {
	c := o.Class
	all := c.Conditions.Guarding(c.changed)
	w.exactChanges = append(w.exactChanges[:0], c.changed...)
	for _, index := range c.Estimated {
		w.exactChanges.Remove(index)
	}
	exact := c.Conditions.Guarding(w.exactChanges)
	for i := range o.Watchers {
		watcher := &o.Watchers[i]
		switch {
		case watcher.Due&all == 0:
		case watcher.Estimates && watcher.Due&exact == 0:
			watcher.Viewer.Drifting.Add(watcher.Slot)
		default:
			watcher.Viewer.Stale.Add(watcher.Slot)
		}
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
