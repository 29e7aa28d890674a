package feed

import "github.com/repwright/repwright/engine/internal/wire"

// closingStage is how far a feed has got towards a clean close.
type closingStage uint8

const (
	notClosing closingStage = iota
	// On its last tick the client gets its calls and the changes to the objects that it has, but no new object
	// that no call needs.
	lastTick
	// After that it gets only the calls that have not arrived, and the spawns that they need.
	lingering
)

// unlimited is an allowance that only the channel's window can stop.
const unlimited = 1 << 40

// StartClosing makes the next tick the last on which the client is sent state. If it is owed calls, that tick
// ignores the budget.
func (f *Feed) StartClosing() { f.closing, f.flush = lastTick, true }

// Linger follows the last tick. The rules no longer run for the client, so nothing is due to it any more.
func (f *Feed) Linger() {
	f.closing = lingering
	f.dismissCohort()
	for i := range f.replicas {
		r := &f.replicas[i]
		if r.object == nil {
			continue
		}
		watcher := r.object.Watcher(f.Viewer)
		watcher.Relevant, watcher.Due = false, 0
		r.relevant, r.due = false, 0
		f.dismiss(wire.Slot(i))
	}
}

// FlushForGood says that the packets about to be written are the last. They ignore the budget, and a call follows the
// spawns that it needs without waiting to hear of them.
func (f *Feed) FlushForGood() {
	f.flush, f.final = true, true
	f.respawnCalled()
}

// respawnCalled lets a final tick spawn the objects that calls need, where that would otherwise wait for an
// acknowledgement: of the object's removal, or of a large spawn that was cut short.
func (f *Feed) respawnCalled() {
	for i := range f.replicas {
		r, slot := &f.replicas[i], wire.Slot(i)
		switch {
		case !r.called:
		case r.phase == removing && !f.leaving.Has(slot):
			f.removed(slot)
		case r.phase == spawning && r.streamed && f.states.Incomplete(slot):
			f.states.Withdraw(slot)
			r.streamed = false
			f.missed(slot, r.sent.base.tick)
		}
	}
}

// OwesCalls reports that a call is waiting to be sent, or that a reliable one is not known to have run.
func (f *Feed) OwesCalls() bool {
	if !f.calls.Idle() || !f.loose.Idle() {
		return true
	}
	for i := range f.replicas {
		r := &f.replicas[i]
		if r.called && r.phase != live {
			return true
		}
	}
	return false
}

// UnsentCalls returns how many calls could not run even if every packet in flight arrived.
func (f *Feed) UnsentCalls() int { return f.calls.Unsent() + f.loose.Unsent() }

// Close lets go of every object.
func (f *Feed) Close() {
	for i := range f.replicas {
		o := f.replicas[i].object
		if o != nil {
			f.world.Unwatch(o, f.Viewer)
		}
	}
	f.Viewer.Outboxes = nil
	*f = Feed{Port: f.Port, Viewer: f.Viewer, Budget: f.Budget, world: f.world}
}
