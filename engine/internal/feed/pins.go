package feed

import (
	"maps"

	"github.com/repwright/repwright/engine/internal/channel"
	"github.com/repwright/repwright/engine/internal/condition"
	"github.com/repwright/repwright/engine/internal/wire"
	"github.com/repwright/repwright/internal/codec/state"
	"github.com/repwright/repwright/internal/unit"
)

// A state that is larger than a packet takes many ticks to send, and a condition of one of its fields may turn false
// on the way. Nothing more of it may be written then. If it were abandoned at once, a condition that flickers would
// keep every transfer from finishing. So it pauses, and is abandoned only after a pause of some length, which doubles
// each time until a state gets through.

// pin is a copy of a state that went on the state stream. The transfer may outlast the object's history; with no
// baseline the next update would go whole too, and take as long, and so on for as long as the object changes.
type pin struct {
	tick   unit.Tick // a slot holds one object on a tick, so this also says whose state it is
	feed   *Feed
	object unit.ObjectID

	paused    bool // it holds a field that is not due
	abandoned bool
	movedAt   unit.Tick // when a part of it was last sent
	patience  unit.Tick // how long it may pause
	state     state.State
}

// pin keeps the current state of a slot's object, in place of any older one.
func (f *Feed) pin(slot wire.Slot) *pin {
	p, o := f.pins[slot], f.replicas[slot].object
	if p == nil {
		p = &pin{feed: f}
		f.pins[slot] = p
	}
	if p.abandoned && p.object == o.ID {
		p.patience *= 2
	} else {
		p.patience = unit.Tick(f.world.Layout.Design.TickRate)
	}
	now := o.History.Current()
	p.tick, p.movedAt, p.object, p.paused, p.abandoned = f.world.Tick, f.world.Tick, o.ID, false, false
	p.state.Words, p.state.Blobs = append(p.state.Words[:0], now.Words...), append(p.state.Blobs[:0], now.Blobs...)
	return p
}

// Allows is for the channel.
func (p *pin) Allows([]channel.Note) bool {
	if !p.paused {
		p.movedAt = p.feed.world.Tick
	}
	return !p.paused
}

// Release is for the channel.
func (p *pin) Release() { p.paused = false }

// recheckTransfer pauses or resumes the transfer of a streamed replica, whose conditions have run again.
func (f *Feed) recheckTransfer(slot wire.Slot) {
	r := &f.replicas[slot]
	due := r.due
	if r.phase == spawning {
		due = f.dueInSpawn(f.pair, r)
	}
	f.pins[slot].paused = r.sent.base.due&^due&^condition.Standing != 0
}

// pinned returns a slot's pin if it is of that tick, and the object's history no longer reaches there.
func (f *Feed) pinned(slot wire.Slot, tick unit.Tick) *pin {
	var kept state.State
	p := f.pins[slot]
	if p != nil && p.tick == tick && !f.replicas[slot].object.History.At(tick, &kept) {
		return p
	}
	return nil
}

// reviewPins abandons the transfers that have paused for too long, and forgets the pins that no update is waiting for.
func (f *Feed) reviewPins() {
	if len(f.pins) == 0 {
		return
	}
	maps.DeleteFunc(f.pins, func(slot wire.Slot, p *pin) bool {
		r := f.replica(slot)
		if p.paused && !p.abandoned && f.world.Tick-p.movedAt >= p.patience {
			p.abandoned = true
			f.states.Withdraw(slot)
		}
		return r.acked.base.tick > p.tick || r.flying == 0 && !f.Viewer.Stale.Has(slot)
	})
}
