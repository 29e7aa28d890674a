package feed

import (
	"time"

	"github.com/repwright/repwright/engine/internal/wire"
	"github.com/repwright/repwright/engine/internal/world"
	"github.com/repwright/repwright/internal/bitio"
)

// parkedOverhead is the memory, in bytes, that a parked call takes besides its bits.
const parkedOverhead = 160

// Call queues a copy of an encoded call on an object that the client watches.
func (f *Feed) Call(o *world.Object, call *bitio.Writer, reliable bool, now time.Duration) {
	if !reliable {
		f.loose.Queue(call, f.world.Tick, now, &f.Port.Stats)
		return
	}
	slot := o.Watcher(f.Viewer).Slot
	r := &f.replicas[slot]
	r.called = true
	if r.phase != removing {
		f.queueCall(slot, call)
		return
	}
	// The client may or may not still have the object, so the call waits until that is known.
	parked := &bitio.Writer{Detail: call.Detail}
	parked.Append(call)
	r.parked = append(r.parked, parked)
	f.parkedBytes += parked.Len().Bytes() + parkedOverhead
}

func (f *Feed) queueCall(slot wire.Slot, call *bitio.Writer) {
	f.replicas[slot].calls++
	f.calls.Queue(call, slot)
}

func (f *Feed) unpark(slot wire.Slot) {
	r := &f.replicas[slot]
	for _, call := range r.parked {
		f.parkedBytes -= call.Len().Bytes() + parkedOverhead
		f.queueCall(slot, call)
	}
	r.called, r.parked = r.parked != nil, nil
}
