package wire2

import (
	"maps"
	"math"
	"slices"

	"github.com/repwright/repwright/internal/codec/bitio"
)

// Fitted is one entry of a design's `fitted`. A number has lanes, a struct has one mask, and a class has two: that
// of its changes, and that of its fresh fields. Any Fitted codes every value exactly; a poor one only costs bits.
type Fitted struct {
	Lanes []FittedLane
	Masks []FittedMask
}

// FittedLane replaces the defaults of a lane, in the regimes that it has rules for.
type FittedLane struct {
	Words   *Model  // for a float, of its patterns
	Steps   *Model  // of a float that is on its grid
	Spacing float64 // of a float's grid; 0 means 1
}

// FittedMask groups some entries of a mask.
type FittedMask struct {
	Entries int // how many the whole mask has
	Groups  []Group
}

func (f *Fitted) lane(i int) FittedLane {
	if f == nil {
		return FittedLane{}
	}
	return f.Lanes[i]
}

func (f *Fitted) mask(i int) *FittedMask {
	if f == nil {
		return nil
	}
	return &f.Masks[i]
}

// The limits of a Fitted. They keep a guess exact in a float64, and bound what a description can make a client
// allocate and search.
const (
	MaxWeight   = 1023
	MaxFactor   = 255
	MaxLiterals = 32
	MaxLevels   = 256
	MaxListed   = 255
)

// Bytes returns the entry as a design stores it.
func (f *Fitted) Bytes() []byte {
	var w bitio.Writer
	w.Golomb(uint64(len(f.Lanes)), 0)
	for _, l := range f.Lanes {
		w.Bool(l.Spacing != 0)
		if l.Spacing != 0 {
			w.Bits(math.Float64bits(l.Spacing), 64)
		}
		writeModel(&w, l.Words)
		writeModel(&w, l.Steps)
	}
	w.Golomb(uint64(len(f.Masks)), 0)
	for _, m := range f.Masks {
		w.Golomb(uint64(m.Entries), 0)
		w.Golomb(uint64(len(m.Groups)), 0)
		for i := range m.Groups {
			writeGroup(&w, &m.Groups[i])
		}
	}
	return w.AppendBytes(nil)
}

func writeSigned(w *bitio.Writer, v int64) { w.Varint(bitio.Zigzag(v)) }

func writeModel(w *bitio.Writer, m *Model) {
	w.Bool(m != nil)
	if m == nil {
		return
	}
	for _, rules := range m {
		w.Bool(rules != nil)
		if rules != nil {
			writeRules(w, rules)
		}
	}
}

func writeRules(w *bitio.Writer, r *Rules) {
	for _, v := range slices.Concat(r.Weights[:], r.Factors[:]) {
		writeSigned(w, int64(v))
	}
	w.Golomb(uint64(len(r.Literals)), 0)
	for _, literal := range r.Literals {
		w.Bool(literal.Relative)
		writeSigned(w, literal.Value)
	}
	writeSigned(w, int64(r.Lowest))
	w.Golomb(uint64(len(r.Tables)-1), 0)
	for level, t := range r.Tables {
		if level > 0 {
			w.Bool(t != r.Tables[level-1])
		}
		if level == 0 || t != r.Tables[level-1] {
			w.Golomb(uint64(t.Shift), 0)
			w.Golomb(uint64(len(t.Lengths)), 3)
			writeLengths(w, t.Lengths)
		}
	}
}

func writeLengths(w *bitio.Writer, lengths []uint8) {
	for _, length := range lengths {
		w.Bits(uint64(length), 4)
	}
}

func writeGroup(w *bitio.Writer, g *Group) {
	w.Golomb(uint64(len(g.Entries)-1), 0)
	for _, entry := range g.Entries {
		w.Golomb(uint64(entry), 3)
	}
	width := uint(len(g.Entries))
	writePatterns(w, &g.Usual, width)
	w.Golomb(uint64(len(g.After)), 0)
	for _, last := range slices.Sorted(maps.Keys(g.After)) {
		w.Bits(uint64(last), width)
		writePatterns(w, g.After[last], width)
	}
}

func writePatterns(w *bitio.Writer, p *Patterns, width uint) {
	w.Golomb(uint64(len(p.Listed)), 0)
	for _, pattern := range p.Listed {
		w.Bits(uint64(pattern), width)
	}
	writeLengths(w, p.Lengths)
}
