package wire2

import (
	"errors"
	"math"

	"github.com/repwright/repwright/internal/codec/bitio"
	"github.com/repwright/repwright/internal/codec/state"
	"github.com/repwright/repwright/internal/codec/wire1"
	"github.com/repwright/repwright/internal/unit"
)

// lane codes the changes of one integer of a state.
type lane struct {
	*state.Lane
	model   Model
	unused  uint        // the top bits that a difference drops; 0 unless it wraps
	level   state.Level // how many low bits of a word are left out of its value
	samples *Samples    // nil unless reading is to collect them
}

func newLane(l *state.Lane, defaults, fitted *Model) lane {
	made := lane{Lane: l, model: *defaults}
	if l.Wraps {
		made.unused = 64 - l.Width
	}
	for regime := range made.model {
		if fitted != nil && fitted[regime] != nil {
			made.model[regime] = fitted[regime]
		}
	}
	return made
}

// change is one way to write a lane's value: a symbol of a table, and raw bits.
type change struct {
	table   *Table // nil if the value goes whole with no symbol
	symbol  int
	raw     uint64
	rawBits uint
	bits    uint // in all
}

// cheapest returns the shortest way to write v. Of equals it takes the first of: the error's class, the baseline,
// the literals, and the full value, which takes wholeBits.
func (l *lane) cheapest(m *Motion, base, v int64, wholeBits uint) change {
	rules := l.model[m.Regime]
	if rules == nil {
		return change{bits: wholeBits}
	}
	forecast := rules.Forecast(m)
	t := rules.tableAt(forecast.Level)
	if t == nil {
		return change{bits: wholeBits}
	}
	moved := difference(v, base, l.unused)
	err := forecast.Error(moved, l.unused)
	class, rawBits := Classify(err, t.RawBits(m))
	best := change{table: t, bits: math.MaxUint}
	best.consider(FirstLiteral+len(rules.Literals)+class, rawBits)
	if moved == 0 {
		best.consider(SameSymbol, 0)
	}
	for i, literal := range rules.Literals {
		if literal.Matches(v, moved) {
			best.consider(FirstLiteral+i, 0)
		}
	}
	best.consider(WholeSymbol, wholeBits)
	best.raw = err & (1<<(best.rawBits&63) - 1)
	return best
}

// whole returns the change that is the full value, which takes wholeBits.
func (l *lane) whole(m *Motion, wholeBits uint) change {
	c := change{table: l.model[m.Regime].table(m), bits: wholeBits}
	if c.table != nil {
		c.bits += c.table.length(WholeSymbol)
	}
	return c
}

func (c *change) consider(symbol int, rawBits uint) {
	length := c.table.length(symbol)
	if length > 0 && length+rawBits < c.bits {
		c.symbol, c.rawBits, c.bits = symbol, rawBits, length+rawBits
	}
}

// write writes a change. word is the lane's word of the state, for a change that is the full value.
func (l *lane) write(w *bitio.Writer, c *change, word int64) {
	if c.table != nil {
		c.table.write(w, c.symbol)
	}
	if c.symbol == WholeSymbol {
		wire1.WriteLane(w, l.Lane, word)
	} else {
		w.Bits(c.raw, c.rawBits)
	}
}

// writeWord writes the change of a lane whose values are its words, less the low bits of its level.
func (l *lane) writeWord(w *bitio.Writer, m *Motion, base, word int64) {
	var c change
	v, wholeBits := word>>l.level, uint(wire1.LaneBits(l.Lane, word))
	if v<<l.level == word {
		c = l.cheapest(m, base, v, wholeBits)
	} else {
		c = l.whole(m, wholeBits)
	}
	l.write(w, &c, word)
}

// readSymbol reads the symbol that a change starts with, if it has one.
func (l *lane) readSymbol(r *bitio.Reader, m *Motion) int {
	t := l.model[m.Regime].table(m)
	if t == nil {
		return WholeSymbol
	}
	return t.read(r)
}

var errSwitch = errors.New("a number switches where it cannot")

// readValue reads the rest of a change that is not the full value.
func (l *lane) readValue(r *bitio.Reader, m *Motion, base int64, symbol int) int64 {
	rules := l.model[m.Regime]
	class := symbol - FirstLiteral - len(rules.Literals)
	v := base
	switch {
	case class >= 0:
		forecast := rules.Forecast(m)
		err := readError(r, class, rules.tableAt(forecast.Level).RawBits(m))
		v += forecast.Moved + forecast.Sign*bitio.Unzigzag(err)
	case symbol == SwitchSymbol:
		r.Fail(errSwitch)
	case symbol == SameSymbol:
	case rules.Literals[symbol-FirstLiteral].Relative:
		v += rules.Literals[symbol-FirstLiteral].Value
	default:
		v = rules.Literals[symbol-FirstLiteral].Value
	}
	if l.Wraps {
		v &= l.Hi >> l.level
	}
	return v
}

// readWord reads the rest of what writeWord wrote. The result may be out of range.
func (l *lane) readWord(r *bitio.Reader, m *Motion, base int64, symbol int) (word int64) {
	if symbol == WholeSymbol {
		word = wire1.ReadLane(r, l.Lane)
	} else {
		word = l.readValue(r, m, base, symbol) << l.level
	}
	if l.samples != nil {
		l.samples.add(Sample{Motion: *m, Base: base, Value: word >> l.level})
	}
	return word
}

// bounds returns the bits that a change can take, given those of the full value.
func (l *lane) bounds(full wire1.Bounds) wire1.Bounds {
	b := wire1.Bounds{Min: wire1.Unbounded}
	for _, rules := range l.model[Unknown:] {
		tables := []*Table{nil}
		if rules != nil {
			tables = rules.Tables
		}
		for _, t := range tables {
			if t == nil {
				b = wire1.Bounds{Min: min(b.Min, full.Min), Max: max(b.Max, full.Max)}
			} else {
				b = wire1.Bounds{Min: min(b.Min, 1), Max: max(b.Max, unit.Bits(t.length(WholeSymbol))+full.Max)}
			}
		}
	}
	return b
}
