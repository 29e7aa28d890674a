package feed

import (
	"slices"
	"time"

	"github.com/repwright/repwright/engine/internal/channel"
	"github.com/repwright/repwright/engine/internal/wire"
	"github.com/repwright/repwright/engine/internal/world"
	"github.com/repwright/repwright/internal/codec/bitio"
	"github.com/repwright/repwright/internal/inspect/trace"
)

// Call is an encoded call to a client.
type Call struct {
	Object   *world.Object
	Named    []*world.Object // the other objects that its arguments refer to
	Bits     *bitio.Writer
	Reliable bool
	Traced   *trace.CallEvent
}

// Call queues a copy of a call. It waits for the spawns of the relevant objects that it names. A reliable call
// also brings its own object with it, relevant or not, and keeps all of these on the client until it has arrived.
func (f *Feed) Call(call Call, now time.Duration) {
	if call.Reliable {
		f.callReliably(call)
		return
	}
	var hold channel.Hold
	if len(call.Named) > 0 || !f.spawnHasLeft(call.Object) {
		hold = f.newCallHold(call)
	}
	f.loose.QueueHeld(call.Bits, hold, f.world.Tick, now, &f.Port.Stats)
	f.Port.TraceQueued(*call.Traced, &f.calls, &f.loose)
}

func (f *Feed) callReliably(call Call) {
	watcher := call.Object.Watcher(f.Viewer)
	if watcher == nil {
		watcher = f.admit(call.Object)
		if watcher == nil {
			return
		}
		f.Viewer.Stale.Add(watcher.Slot)
		f.leaving.Add(watcher.Slot)
	}
	r := &f.replicas[watcher.Slot]
	r.called = true
	r.calls++
	// A client keeps a call for an object that it lacks until the spawn comes. So the call need wait here only if
	// it could reach the copy that is being removed, or outlast what it names.
	var hold channel.Hold
	if len(call.Named) > 0 || r.phase >= removing {
		hold = f.newCallHold(call)
	}
	f.calls.QueueHeld(call.Bits, watcher.Slot, hold)
	f.Port.TraceQueued(*call.Traced, &f.calls, &f.loose)
}

// callHold keeps a call back until the client has the objects that it needs.
type callHold struct {
	feed     *Feed
	object   *world.Object
	named    []*world.Object // those that were relevant when the call was made
	reliable bool
}

func (f *Feed) newCallHold(call Call) *callHold {
	var h *callHold
	if len(f.spareHolds) > 0 {
		last := len(f.spareHolds) - 1
		h, f.spareHolds = f.spareHolds[last], f.spareHolds[:last]
	} else {
		h = &callHold{feed: f}
	}
	h.object, h.reliable = call.Object, call.Reliable
	for _, o := range call.Named {
		if !o.RelevantTo(f.Viewer) {
			continue
		}
		h.named = append(h.named, o)
		if call.Reliable {
			r := f.replicaOf(o)
			r.called = true
			r.calls++
		}
	}
	return h
}

// Allows is for the channel.
func (h *callHold) Allows(together []channel.Note) bool {
	f := h.feed
	if f.ignoreHolds {
		return true
	}
	if h.reliable && f.awaits(h.object, together) || !h.reliable && !f.spawnHasLeft(h.object) {
		return false
	}
	return !slices.ContainsFunc(h.named, func(o *world.Object) bool { return f.awaits(o, together) })
}

// Release is for the channel.
func (h *callHold) Release() {
	if h.reliable {
		for _, o := range h.named {
			h.feed.replicaOf(o).calls--
		}
	}
	clear(h.named)
	h.object, h.named = nil, h.named[:0]
	h.feed.spareHolds = append(h.feed.spareHolds, h)
}

// replicaOf returns the client's replica of an object, or nil.
func (f *Feed) replicaOf(o *world.Object) *replica {
	watcher := o.Watcher(f.Viewer)
	if watcher == nil {
		return nil
	}
	return &f.replicas[watcher.Slot]
}

// awaits reports that an object is to be spawned, and that a packet with those notes could arrive before it.
func (f *Feed) awaits(o *world.Object, together []channel.Note) bool {
	watcher := o.Watcher(f.Viewer)
	if watcher == nil {
		return false
	}
	r := &f.replicas[watcher.Slot]
	switch r.phase {
	case unborn:
		return true
	case spawning:
		return !spawns(together, watcher.Slot)
	case removing:
		return r.relevant || r.called
	case vacant, live, tearing:
	}
	return false
}

// spawnHasLeft reports that whatever is sent from now on follows the object's spawn, if one is due.
func (f *Feed) spawnHasLeft(o *world.Object) bool {
	r := f.replicaOf(o)
	return r == nil || r.phase == spawning && !r.streamed || !f.awaits(o, nil)
}

// spawns reports whether a packet with those notes holds a slot's spawn.
func spawns(notes []channel.Note, slot wire.Slot) bool {
	return slices.ContainsFunc(notes, func(note channel.Note) bool {
		return note.Block == wire.Spawns && wire.Slot(note.Index) == slot
	})
}
