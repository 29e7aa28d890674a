package wire2

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/repwright/repwright/internal/codec/bitio"
	"github.com/repwright/repwright/internal/design/value"
)

// fittedReader reads a Fitted from bytes that may come from anywhere.
type fittedReader struct{ bitio.Reader }

// ParseFitted reads what Fitted.Bytes wrote.
func ParseFitted(data []byte) (*Fitted, error) {
	var r fittedReader
	r.Reset(data)
	f := &Fitted{}
	for range r.number(0, value.MaxFlags/64+3, "lanes") {
		f.Lanes = append(f.Lanes, FittedLane{Spacing: r.spacing(), Words: r.model(), Steps: r.model()})
	}
	for range r.number(0, 2, "masks") {
		f.Masks = append(f.Masks, r.mask())
	}
	r.check(r.Left() < 8 && r.Bits(uint(r.Left())) == 0, "it goes on past its end")
	return f, r.Err()
}

func (r *fittedReader) check(ok bool, problem string) {
	if !ok {
		r.Fail(errors.New(problem))
	}
}

// number reads a Golomb code of that order, which may be no more than most.
func (r *fittedReader) number(order uint, most int, what string) int {
	n := r.Golomb(order)
	if n > uint64(most) {
		r.Fail(fmt.Errorf("it has too many %s", what))
		return 0
	}
	return int(n)
}

func (r *fittedReader) signed(most int64) int64 {
	v := bitio.Unzigzag(r.Varint())
	r.check(v >= -most && v <= most, "a number is out of range")
	return v
}

func (r *fittedReader) spacing() float64 {
	if !r.Bool() {
		return 0
	}
	spacing := math.Float64frombits(r.Bits(64))
	r.check(spacing >= MinSpacing && spacing <= 1/MinSpacing, "a grid's spacing is out of range")
	return spacing
}

// MinSpacing is the finest grid, and its inverse the coarsest.
const MinSpacing = 1.0 / (1 << 32)

func (r *fittedReader) model() *Model {
	if !r.Bool() {
		return nil
	}
	var m Model
	for regime := range m {
		if r.Bool() {
			m[regime] = r.rules()
		}
	}
	return &m
}

func (r *fittedReader) rules() *Rules {
	rules := &Rules{}
	for i := range rules.Weights {
		rules.Weights[i] = int16(r.signed(MaxWeight))
	}
	for i := range rules.Factors {
		rules.Factors[i] = int16(r.signed(MaxFactor))
	}
	for range r.number(0, MaxLiterals, "literals") {
		rules.Literals = append(rules.Literals, Literal{Relative: r.Bool(), Value: bitio.Unzigzag(r.Varint())})
	}
	rules.Lowest = int(r.signed(math.MaxInt16))
	var t *Table
	for level := range r.number(0, MaxLevels-1, "levels") + 1 {
		if level == 0 || r.Bool() {
			t = &Table{Shift: uint8(r.number(0, 63, "raw bits"))}
			t.Code = r.code(r.number(3, FirstLiteral+len(rules.Literals)+MaxClasses, "symbols"))
			r.check(t.length(WholeSymbol) > 0 && t.length(SwitchSymbol) > 0, "a table lacks a symbol that every table needs")
		}
		rules.Tables = append(rules.Tables, t)
	}
	return rules
}

func (r *fittedReader) code(symbols int) Code {
	lengths := make([]uint8, max(symbols, 1))
	for i := range symbols {
		lengths[i] = uint8(r.Bits(4))
	}
	code, err := NewCode(lengths)
	if err != nil {
		r.Fail(err)
	}
	return code
}

func (r *fittedReader) mask() FittedMask {
	m := FittedMask{Entries: r.number(0, math.MaxInt32, "entries")}
	grouped := map[int]bool{}
	for left := r.number(0, m.Entries, "groups"); left > 0 && r.Err() == nil; left-- {
		g := Group{After: map[Pattern]*Patterns{}}
		for range r.number(0, MaxGroup-1, "entries in a group") + 1 {
			entry := r.number(3, m.Entries-1, "entries")
			r.check(!grouped[entry], "an entry is in two groups")
			g.Entries, grouped[entry] = append(g.Entries, entry), true
		}
		width := uint(len(g.Entries))
		g.Usual = *r.patterns(width)
		for range r.number(0, MaxListed, "codes in a group") {
			last := Pattern(r.Bits(width))
			g.After[last] = r.patterns(width)
		}
		m.Groups = append(m.Groups, g)
	}
	return m
}

func (r *fittedReader) patterns(width uint) *Patterns {
	p := &Patterns{}
	for i := range r.number(0, MaxListed, "patterns") {
		p.Listed = append(p.Listed, Pattern(r.Bits(width)))
		r.check(i == 0 || p.Listed[i] > p.Listed[i-1], "a code's patterns are out of order")
	}
	p.Code = r.code(len(p.Listed) + 1)
	r.check(!slices.Contains(p.Lengths, 0), "a pattern has no code")
	return p
}
