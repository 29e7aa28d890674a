package feed

import (
	"maps"

	"github.com/repwright/repwright/engine/internal/wire"
	"github.com/repwright/repwright/internal/codec/state"
	"github.com/repwright/repwright/internal/unit"
)

// pin is a copy of a state that went on the state stream. The transfer may outlast the object's history; with no
// baseline the next update would go whole too, and take as long, and so on for as long as the object changes.
type pin struct {
	tick  unit.Tick // a slot holds one object on a tick, so this also says whose state it is
	state state.State
}

// pin keeps the current state of a slot's object, in place of any older one.
func (f *Feed) pin(slot wire.Slot) {
	p := f.pins[slot]
	if p == nil {
		p = &pin{}
		f.pins[slot] = p
	}
	now := f.replicas[slot].object.History.Current()
	p.tick = f.world.Tick
	p.state.Words, p.state.Blobs = append(p.state.Words[:0], now.Words...), append(p.state.Blobs[:0], now.Blobs...)
}

// pinned returns a slot's pin if it is of that tick, and the object's history no longer reaches there.
func (f *Feed) pinned(slot wire.Slot, tick unit.Tick) *pin {
	var kept state.State
	if p := f.pins[slot]; p != nil && p.tick == tick && !f.replicas[slot].object.History.At(tick, &kept) {
		return p
	}
	return nil
}

// dropPins forgets those that no update is waiting for.
func (f *Feed) dropPins() {
	if len(f.pins) == 0 {
		return
	}
	maps.DeleteFunc(f.pins, func(slot wire.Slot, p *pin) bool {
		r := &f.replicas[slot]
		return r.acked.base.tick > p.tick || r.flying == 0 && !f.Viewer.Stale.Has(slot)
	})
}
