package wire

import (
	"errors"
	"slices"

	"github.com/repwright/repwright/internal/codec/bitio"
	"github.com/repwright/repwright/internal/inspect/trace"
	"github.com/repwright/repwright/internal/unit"
)

// Namer writes and reads which slots a steady part is for. It holds only scratch memory.
type Namer struct {
	missed []Slot // places in the roster
	added  []Slot // places among the slots that are not in the roster
}

// Write names some slots, which ascend, in the shortest of these ways:
//
//	0 0                    the roster's
//	1 0 missed             the roster's, less some
//	0 1 added              the roster's, and some more
//	1 1 0 missed added     both
//	1 1 1 count gaps       without the roster
func (n *Namer) Write(w *bitio.Writer, roster *Roster, slots []Slot) {
	n.compare(roster.Slots, slots)
	missedOrder, addedOrder := roster.missedOrder(len(n.missed)), roster.addedOrder(len(n.added))
	byRoster := placesBits(n.missed, missedOrder) + placesBits(n.added, addedOrder)
	if byRoster > 1+bitio.GolombLen(uint64(len(slots)), CountOrder)+gapsBits(slots, 0) {
		w.Bits(0b111, 3)
		w.Golomb(uint64(len(slots)), CountOrder)
		w.Part(trace.NoRoster, int64(len(slots)))
		writeGaps(w, slots, 0, trace.SlotAdded, slots)
		return
	}
	w.Bool(len(n.missed) > 0)
	w.Bool(len(n.added) > 0)
	if len(n.missed) > 0 && len(n.added) > 0 {
		w.Bool(false)
	}
	w.Part(trace.ByRoster, int64(len(roster.Slots)))
	var leftOut, added []Slot
	if w.Detail == trace.Values {
		leftOut, added = without(roster.Slots, slots), without(slots, roster.Slots)
	}
	writePlaces(w, n.missed, missedOrder, trace.SlotLeftOut, leftOut)
	writePlaces(w, n.added, addedOrder, trace.SlotAdded, added)
}

// WriteSameNames is Namer.Write for the roster's own slots, untraced.
func WriteSameNames(w *bitio.Writer) { w.Bits(0, 2) }

// without returns the slots that are not among some others, which ascend.
func without(slots, others []Slot) []Slot {
	return slices.DeleteFunc(slices.Clone(slots), func(slot Slot) bool {
		_, found := slices.BinarySearch(others, slot)
		return found
	})
}

// missedOrder returns the Golomb order of the gaps between so many of the roster's places.
func (r *Roster) missedOrder(count int) uint { return bitio.GapOrder(len(r.Slots), count) }

// addedOrder is missedOrder for the slots outside the roster. Where most objects move, an added one is most likely
// new, and in the first slot that was vacant.
func (r *Roster) addedOrder(count int) uint {
	outside := int(r.Span) - len(r.Slots)
	if outside <= len(r.Slots) {
		return 0
	}
	return bitio.GapOrder(outside, count)
}

func (n *Namer) compare(roster, slots []Slot) {
	n.missed, n.added = n.missed[:0], n.added[:0]
	place := 0
	for _, slot := range slots {
		for ; place < len(roster) && roster[place] < slot; place++ {
			n.missed = append(n.missed, Slot(place))
		}
		if place < len(roster) && roster[place] == slot {
			place++
		} else {
			n.added = append(n.added, slot-Slot(place))
		}
	}
	for ; place < len(roster); place++ {
		n.missed = append(n.missed, Slot(place))
	}
}

func placesBits(places []Slot, order uint) unit.Bits {
	if len(places) == 0 {
		return 0
	}
	return bitio.GolombLen(uint64(len(places)-1), 0) + gapsBits(places, order)
}

func gapsBits(places []Slot, order uint) (bits unit.Bits) {
	next := Slot(0)
	for _, place := range places {
		bits += bitio.GolombLen(uint64(place-next), order)
		next = place + 1
	}
	return bits
}

func writePlaces(w *bitio.Writer, places []Slot, order uint, label *trace.Label, slots []Slot) {
	if len(places) > 0 {
		w.Golomb(uint64(len(places)-1), 0)
		w.Part(trace.SlotCount, int64(len(places)))
		writeGaps(w, places, order, label, slots)
	}
}

// writeGaps traces each place as the slot that it stands for. slots is needed only at the detail trace.Values.
func writeGaps(w *bitio.Writer, places []Slot, order uint, label *trace.Label, slots []Slot) {
	next := Slot(0)
	for i, place := range places {
		w.Golomb(uint64(place-next), order)
		if w.Detail == trace.Values {
			w.Part(label, int64(slots[i]))
		}
		next = place + 1
	}
}

var errNames = errors.New("its steady part names slots that it cannot")

// Read appends to slots what Write named.
func (n *Namer) Read(r *bitio.Reader, roster *Roster, slots []Slot) []Slot {
	someMissed, someAdded := r.Bool(), r.Bool()
	if someMissed && someAdded && r.Bool() {
		slots = readGaps(r, r.Golomb(CountOrder), 0, slots)
	} else {
		n.missed, n.added = n.missed[:0], n.added[:0]
		if someMissed {
			n.missed = readPlaces(r, roster.missedOrder, n.missed)
		}
		if someAdded {
			n.added = readPlaces(r, roster.addedOrder, n.added)
		}
		slots = n.merge(r, roster.Slots, slots)
	}
	if len(slots) > MaxNamed || len(slots) > 0 && slots[len(slots)-1] >= MaxSlots {
		r.Fail(errNames)
	}
	return slots
}

// merge undoes compare.
func (n *Namer) merge(r *bitio.Reader, roster, slots []Slot) []Slot {
	missed, added := n.missed, n.added
	for place, slot := range roster {
		for ; len(added) > 0 && added[0]+Slot(place) < slot; added = added[1:] {
			slots = append(slots, added[0]+Slot(place))
		}
		if len(missed) > 0 && missed[0] == Slot(place) {
			missed = missed[1:]
		} else {
			slots = append(slots, slot)
		}
	}
	for _, place := range added {
		slots = append(slots, place+Slot(len(roster)))
	}
	if len(missed) > 0 {
		r.Fail(errNames)
	}
	return slots
}

func readPlaces(r *bitio.Reader, orderFor func(count int) uint, places []Slot) []Slot {
	count := min(r.Golomb(0), MaxSlots) + 1
	return readGaps(r, count, orderFor(int(count)), places)
}

func readGaps(r *bitio.Reader, count uint64, order uint, places []Slot) []Slot {
	for next := Slot(0); count > 0 && r.Err() == nil; count-- {
		gap := r.Golomb(order)
		if gap >= MaxSlots || next+Slot(gap) >= MaxSlots {
			r.Fail(errSlot)
			break
		}
		places = append(places, next+Slot(gap))
		next += Slot(gap) + 1
	}
	return places
}
