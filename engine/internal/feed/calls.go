package feed

import (
	"time"

	"github.com/repwright/repwright/engine/internal/wire"
	"github.com/repwright/repwright/engine/internal/world"
	"github.com/repwright/repwright/internal/codec/bitio"
)

// parkedOverhead is the memory, in bytes, that a parked call takes besides its bits.
const parkedOverhead = 160

// Call queues a copy of an encoded call on an object. A reliable one brings the object with it, relevant or not.
func (f *Feed) Call(o *world.Object, call *bitio.Writer, reliable bool, now time.Duration) {
	if !reliable {
		f.loose.Queue(call, f.world.Tick, now, &f.Port.Stats)
		return
	}
	watcher := o.Watcher(f.Viewer)
	if watcher == nil {
		if watcher = f.admit(o); watcher == nil {
			return
		}
		f.Viewer.Stale.Add(watcher.Slot)
		f.leaving.Add(watcher.Slot)
	}
	slot, r := watcher.Slot, &f.replicas[watcher.Slot]
	r.called = true
	if r.phase < removing {
		f.queueCall(slot, call)
		return
	}
	// The client may or may not still have the object, so the call waits until that is known.
	parked := &bitio.Writer{Detail: call.Detail}
	parked.Append(call)
	if f.parked == nil {
		f.parked = map[wire.Slot][]*bitio.Writer{}
	}
	f.parked[slot] = append(f.parked[slot], parked)
	f.parkedBytes += parked.Len().Bytes() + parkedOverhead
}

func (f *Feed) queueCall(slot wire.Slot, call *bitio.Writer) {
	f.replicas[slot].calls++
	f.calls.Queue(call, slot)
}

func (f *Feed) unpark(slot wire.Slot) {
	for _, call := range f.parked[slot] {
		f.parkedBytes -= call.Len().Bytes() + parkedOverhead
		f.queueCall(slot, call)
	}
	f.replicas[slot].called = f.parked[slot] != nil
	delete(f.parked, slot)
}
