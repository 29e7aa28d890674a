package world

import (
	"math/bits"
	"slices"

	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/unit"
)

// Watch adds a viewer to an object's watchers.
func (w *World) Watch(o *Object, v *Viewer, slot unit.Slot) *Watcher {
	old := o.Watchers
	if len(old) == cap(old) {
		size := len(old) + 1
		if o.Class.Model.Relevance == (model.Relevance{}) {
			size = max(size, len(w.Viewers))
		}
		o.Watchers = append(w.lists.take(size), old...)
		w.lists.give(old)
	}
	i, _ := o.findWatcher(v)
	o.Watchers = slices.Insert(o.Watchers, i, Watcher{Viewer: v, Slot: slot})
	return &o.Watchers[i]
}

// Unwatch undoes Watch.
func (w *World) Unwatch(o *Object, v *Viewer) {
	i, _ := o.findWatcher(v)
	o.Watchers = slices.Delete(o.Watchers, i, i+1)
	if len(o.Watchers) > 0 {
		return
	}
	w.lists.give(o.Watchers)
	o.Watchers = nil
	if o.Gone {
		w.spare = append(w.spare, o.Index)
	}
}

// listPool keeps empty lists of watchers by the logarithm of their capacity, so that an object that comes into
// view takes the list of one that has left it, and allocates nothing.
type listPool [bits.UintSize][][]Watcher

// poolBatch is how many watchers' room the pool allocates at once.
const poolBatch = 1024

func (p *listPool) take(size int) []Watcher {
	class := bits.Len(uint(size-1) | 1)
	if len(p[class]) == 0 {
		for list := range slices.Chunk(make([]Watcher, max(poolBatch, 1<<class)), 1<<class) {
			p[class] = append(p[class], list[:0])
		}
		slices.Reverse(p[class]) // to be taken in the order of their addresses
	}
	last := len(p[class]) - 1
	list := p[class][last]
	p[class] = p[class][:last]
	return list
}

func (p *listPool) give(list []Watcher) {
	if cap(list) > 0 {
		clear(list)
		class := bits.Len(uint(cap(list) - 1))
		p[class] = append(p[class], list[:0])
	}
}
