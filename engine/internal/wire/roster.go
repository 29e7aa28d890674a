package wire

import "github.com/repwright/repwright/internal/unit"

// Roster is the slots that were being updated as of a packet's base. A server's next packets mostly update the same
// ones, so their steady part names only the exceptions. Both sides build it from the packets that are known to have
// arrived, so a loss never makes them disagree.
type Roster struct {
	Slots []Slot // ascending
	Span  Slot   // one more than the highest slot that it has ever held
	tick  unit.Tick
}

// MaxNamed is the most slots that one steady part may name.
const MaxNamed = unit.MaxPacket * 8

// continues reports whether the slots of a packet add to those of the packet before it, as they do when one tick
// takes several packets. Otherwise they replace them.
func (r *Roster) continues(tick unit.Tick, first Slot) bool {
	return len(r.Slots) > 0 && tick == r.tick && first > r.Slots[len(r.Slots)-1]
}

// Add takes in the slots that the next packet to arrive has named.
func (r *Roster) Add(tick unit.Tick, slots []Slot) {
	if len(slots) == 0 {
		return
	}
	if !r.continues(tick, slots[0]) {
		r.Slots = r.Slots[:0]
	}
	r.Slots, r.tick = append(r.Slots, slots...), tick
	r.Span = max(r.Span, slots[len(slots)-1]+1)
}

// Repeat is Add for a packet that names the roster's own slots.
func (r *Roster) Repeat(tick unit.Tick) { r.tick = tick }

// Set makes r a copy of from.
func (r *Roster) Set(from *Roster) {
	r.Slots, r.Span, r.tick = append(r.Slots[:0], from.Slots...), from.Span, from.tick
}
