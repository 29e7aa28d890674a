package feed

import (
	"github.com/repwright/repwright/engine/internal/channel"
	"github.com/repwright/repwright/engine/internal/condition"
	"github.com/repwright/repwright/engine/internal/wire"
	"github.com/repwright/repwright/internal/unit"
)

// void marks the note of an update that the client is known to skip.
const void = wire.BlockCount

// noSlot tags a message that is about no object.
const noSlot wire.Slot = wire.MaxSlots

// Delivered brings the mirror of the client up to a packet that it applied.
func (f *Feed) Delivered(packet *channel.Sent) {
	if f.Receipts != nil {
		f.noteReceipts(packet)
	}
	f.warmReplicas(packet.Notes)
	for i := range packet.Notes {
		note := &packet.Notes[i]
		slot := wire.Slot(note.Index)
		switch note.Block {
		case wire.Chained, wire.ChainedRestated:
			f.chained -= note.Slots().Count()
			f.updatesDelivered(note, packet.Tick)
		case wire.Updates, wire.Restated, wire.Steady:
			f.updatesDelivered(note, packet.Tick)
		case wire.Spawns:
			f.arrived(slot, held{packet.Tick, condition.Due(note.Extra)})
		case wire.Removals:
			f.removed(slot)
		case wire.Fragments:
			f.fragmentDelivered(*note)
		case wire.Calls, void:
		}
	}
	if f.cohort.arriving && (f.Port.InFlight() == 0 || f.Port.Flying(0).Tick != packet.Tick) {
		f.tickDelivered()
	}
}

// warmReplicas is Writer.warm for the replicas that have notes of their own.
func (f *Feed) warmReplicas(notes []channel.Note) {
	var sum int64
	for i := range notes {
		note := &notes[i]
		if !note.Grouped && int(note.Index) < len(f.replicas) {
			sum += int64(f.replicas[note.Index].flying)
		}
	}
	f.warmed = sum
}

func (f *Feed) arrived(slot wire.Slot, state held) {
	r := &f.replicas[slot]
	r.flying--
	r.acked.push(state)
	if r.phase == spawning {
		r.phase = live
		f.settleInitial(r)
	}
}

func (f *Feed) removed(slot wire.Slot) {
	r := &f.replicas[slot]
	if r.phase == tearing {
		f.release(slot)
		return
	}
	r.reset()
	if !r.relevant {
		f.dismiss(slot)
		return
	}
	f.Viewer.Stale.Add(slot)
	if r.object.Gone {
		f.leaving.Add(slot)
	}
}

func (f *Feed) stream(note channel.Note) *channel.Sender {
	if wire.Stream(note.Extra) == wire.CallStream {
		return &f.calls
	}
	return &f.states
}

func (f *Feed) fragmentDelivered(note channel.Note) {
	stream := f.stream(note)
	stream.Delivered(note)
	for slot, whole, ok := stream.Completed(); ok; slot, whole, ok = stream.Completed() {
		if slot == noSlot {
			continue
		}
		r := &f.replicas[slot]
		if stream == &f.calls {
			r.calls--
		} else if r.streamed = false; whole {
			f.arrived(slot, r.sent.base)
		} else {
			f.missed(slot, r.sent.base.tick)
		}
	}
}

// Lost queues again what a packet carried, unless something newer is on its way.
func (f *Feed) Lost(packet *channel.Sent) {
	f.dismissCohort()
	// The client skips the chained updates of every packet that was sent before this loss was known.
	for i := 0; f.chained > 0 && i < f.Port.InFlight(); i++ {
		f.breakChains(f.Port.Flying(i))
	}
	f.breakChains(packet)
	for _, note := range packet.Notes {
		switch note.Block {
		case wire.Spawns, wire.Updates, wire.Restated, wire.Steady:
			for slot := range note.Slots().All() {
				f.missed(slot, packet.Tick)
			}
		case wire.Removals:
			f.leaving.Add(wire.Slot(note.Index))
		case wire.Fragments:
			f.stream(note).Lost(note)
		case wire.Calls, wire.Chained, wire.ChainedRestated, void: // breakChains has dealt with the chained ones
		}
	}
}

func (f *Feed) breakChains(packet *channel.Sent) {
	for i := range packet.Notes {
		note := &packet.Notes[i]
		if !note.Block.IsChained() {
			continue
		}
		note.Block = void
		for slot := range note.Slots().All() {
			f.chained--
			f.missed(slot, packet.Tick)
		}
	}
}

// missed takes the news that the client will never apply the state that was sent on a tick.
func (f *Feed) missed(slot wire.Slot, tick unit.Tick) {
	r := &f.replicas[slot]
	r.flying--
	r.doubted = f.Port.Protocol.Depth
	if r.estimated {
		f.missedDraft(slot, tick)
	}
	if r.phase == spawning && r.flying == 0 {
		r.reset()
		if !r.relevant {
			f.dismiss(slot)
			return
		}
	} else if tick != r.sent.base.tick || !r.relevant {
		return
	}
	// It takes up the place in the queue that it had won.
	if r.last == lastOverdue {
		r.since = uint32(tick - f.patience())
	} else if r.built == 0 {
		r.since = uint32(tick)
	}
	r.built += float64(r.won)
	r.last = lastLost
	f.Viewer.Stale.Add(slot)
}
