package wire2

import (
	"slices"

	"github.com/repwright/repwright/internal/codec/bitio"
)

// MaxGroup is the most entries of a Group.
const MaxGroup = 24

// Pattern is a set of a Group's entries: bit i for its i-th.
type Pattern uint32

// Group is some entries of a mask whose marks are coded together, as one symbol.
type Group struct {
	Entries []int
	Usual   Patterns
	// After holds the codes that replace Usual, by the pattern of the entries that changed last time.
	After map[Pattern]*Patterns
}

// Patterns is a code for a Group's marks. Symbol 0 is followed by a bit for each open entry. The next symbols
// stand for the listed patterns.
type Patterns struct {
	Code
	Listed []Pattern // ascending
}

// PatternOf returns those of some entries that have a flag.
func PatternOf(flags []uint8, entries []int, flag uint8) (p Pattern) {
	for i, entry := range entries {
		if flags[entry]&flag != 0 {
			p |= 1 << i
		}
	}
	return p
}

func (g *Group) code(flags []uint8) *Patterns {
	after := g.After[PatternOf(flags, g.Entries, Last)]
	if after == nil {
		return &g.Usual
	}
	return after
}

func (g *Group) write(w *bitio.Writer, flags []uint8) {
	if PatternOf(flags, g.Entries, Open) == 0 {
		return
	}
	code := g.code(flags)
	i, listed := slices.BinarySearch(code.Listed, PatternOf(flags, g.Entries, Marked))
	if listed {
		code.write(w, i+1)
		return
	}
	code.write(w, 0)
	for _, entry := range g.Entries {
		if flags[entry]&Open != 0 {
			w.Bool(flags[entry]&Marked != 0)
		}
	}
}

func (g *Group) read(r *bitio.Reader, flags []uint8) {
	open := PatternOf(flags, g.Entries, Open)
	if open == 0 {
		return
	}
	code := g.code(flags)
	symbol := code.read(r)
	if symbol > 0 && code.Listed[symbol-1]&^open != 0 {
		r.Fail(errMask)
		return
	}
	for i, entry := range g.Entries {
		if symbol > 0 && code.Listed[symbol-1]>>i&1 != 0 || symbol == 0 && open>>i&1 != 0 && r.Bool() {
			flags[entry] |= Marked
		}
	}
}
