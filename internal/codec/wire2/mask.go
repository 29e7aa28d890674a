package wire2

import (
	"errors"
	"slices"

	"github.com/repwright/repwright/internal/codec/bitio"
	"github.com/repwright/repwright/internal/codec/state"
	"github.com/repwright/repwright/internal/codec/wire1"
	"github.com/repwright/repwright/internal/unit"
)

// A mask marks some of a list of entries: a class's sent fields, or a struct's sent members. Each entry has these
// flags. Both sides know all of them but Marked.
const (
	Open   uint8 = 1 << iota // the entry can be marked
	Last                     // it changed from the prior to the baseline
	Recent                   // it changed between any two states of the history
	Marked
)

const (
	// minRepeat is the fewest open entries for which one bit can say that the same ones changed as last time.
	minRepeat = 3
	// maxPlain is the most open entries that take a bit each. Of more, only the Recent ones do.
	maxPlain = 8
)

var errMask = errors.New("a mask marks a field that it cannot")

// mask codes which entries are marked.
type mask struct {
	groups []Group
	rest   []int // the entries that are in no group
	// fresh says that the marks are of fields that differ from their defaults. Otherwise they are of changes, and
	// a lone open entry is always marked.
	fresh   bool
	samples *MaskSamples // nil unless reading is to collect them
}

func newMask(entries int, fitted *FittedMask, fresh bool) mask {
	m := mask{fresh: fresh}
	grouped := make([]bool, entries)
	if fitted != nil {
		m.groups = fitted.Groups
	}
	for _, g := range m.groups {
		for _, entry := range g.Entries {
			grouped[entry] = true
		}
	}
	for entry := range entries {
		if !grouped[entry] {
			m.rest = append(m.rest, entry)
		}
	}
	return m
}

func count(flags []uint8, entries []int, mustHave, mustLack uint8) (n int) {
	for _, entry := range entries {
		if flags[entry]&mustHave != 0 && flags[entry]&mustLack == 0 {
			n++
		}
	}
	return n
}

// settled marks a lone open entry, and reports whether the mask then needs no bits.
func (m *mask) settled(flags []uint8) bool {
	open, last := 0, 0
	for entry, f := range flags {
		if f&Open != 0 {
			open, last = open+1, entry
		}
	}
	if open == 1 && !m.fresh {
		flags[last] |= Marked
		return true
	}
	return open == 0
}

// write writes the marks. paced says that the history has more than one state.
func (m *mask) write(w *bitio.Writer, flags []uint8, paced bool) {
	if m.settled(flags) {
		return
	}
	for i := range m.groups {
		m.groups[i].write(w, flags)
	}
	open := count(flags, m.rest, Open, 0)
	if paced && open >= minRepeat {
		repeats := count(flags, m.rest, Marked, Last)+count(flags, m.rest, Last, Marked) == 0
		w.Bool(repeats)
		if repeats {
			return
		}
	}
	plain := m.plainFlag(open)
	for _, entry := range m.rest {
		if flags[entry]&plain != 0 {
			w.Bool(flags[entry]&Marked != 0)
		}
	}
	quiet, marked := count(flags, m.rest, Open, plain), count(flags, m.rest, Marked, plain)
	if quiet == 0 {
		return
	}
	w.Golomb(uint64(marked), 0)
	order, gap := bitio.GapOrder(quiet, marked), uint64(0)
	for _, entry := range m.rest {
		switch flags[entry] & (Open | Marked | plain) {
		case Open | Marked:
			w.Golomb(gap, order)
			gap = 0
		case Open:
			gap++
		}
	}
}

// plainFlag returns the flag of the ungrouped entries that take a bit each. The other open ones are listed.
func (m *mask) plainFlag(open int) uint8 {
	if len(m.groups) == 0 && (open <= maxPlain || m.fresh) {
		return Open
	}
	return Recent
}

// read sets the Marked flags.
func (m *mask) read(r *bitio.Reader, flags []uint8, paced bool) {
	if m.settled(flags) {
		return
	}
	for i := range m.groups {
		m.groups[i].read(r, flags)
	}
	m.readRest(r, flags, paced)
	if m.samples != nil {
		m.samples.add(slices.Clone(flags))
	}
}

func (m *mask) readRest(r *bitio.Reader, flags []uint8, paced bool) {
	open := count(flags, m.rest, Open, 0)
	if paced && open >= minRepeat && r.Bool() {
		for _, entry := range m.rest {
			if flags[entry]&Last != 0 {
				flags[entry] |= Marked
			}
		}
		return
	}
	plain := m.plainFlag(open)
	for _, entry := range m.rest {
		if flags[entry]&plain != 0 && r.Bool() {
			flags[entry] |= Marked
		}
	}
	quiet := count(flags, m.rest, Open, plain)
	if quiet == 0 {
		return
	}
	left := int(min(r.Golomb(0), uint64(quiet)+1))
	order, gap := bitio.GapOrder(quiet, left), uint64(0)
	if left > 0 {
		gap = r.Golomb(order)
	}
	for _, entry := range m.rest {
		switch {
		case left == 0 || flags[entry]&(Open|plain) != Open:
		case gap > 0:
			gap--
		default:
			flags[entry] |= Marked
			left--
			if left > 0 {
				gap = r.Golomb(order)
			}
		}
	}
	if left > 0 {
		r.Fail(errMask)
	}
}

// bounds returns the bits that the mask can take.
func (m *mask) bounds() wire1.Bounds {
	// A gap g in order k takes at most k + 1 + 2g/2^k bits, and at most 2g + 1 when k is 0.
	most := 1 + bitio.GolombLen(uint64(len(m.rest)), 0) + 2*unit.Bits(len(m.rest))
	switch {
	case len(m.groups) > 0:
	case len(m.rest) <= 1:
		most = 0
	case len(m.rest) <= maxPlain:
		most = 1 + unit.Bits(len(m.rest))
	}
	for _, g := range m.groups {
		most += MaxCodeLength + unit.Bits(len(g.Entries))
	}
	return wire1.Bounds{Max: most}
}

// historyFlags returns the flags of a part that is open, given the states of its parent that have it.
func historyFlags(p *state.Part, states []state.State) uint8 {
	for i := 1; i < len(states) && !p.Opaque; i++ {
		if !p.Differs(&states[i-1], &states[i]) {
			continue
		}
		if i == 1 {
			return Open | Last | Recent
		}
		return Open | Recent
	}
	return Open
}
