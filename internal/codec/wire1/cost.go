package wire1

import (
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/unit"
)

// Unbounded is the Max of what has no known limit.
const Unbounded unit.Bits = 1 << 53

// Bounds is the least and the most bits that something takes.
type Bounds struct{ Min, Max unit.Bits }

// Cost is what a type takes on the wire.
type Cost struct {
	Name     string
	Type     *model.Type  // nil for framing, such as a length
	Field    *model.Field // for a field, a member or an argument
	Full     Bounds       // of a value written whole
	Change   Bounds       // of a value written against a baseline
	Estimate bool         // a `like` type stands in somewhere inside
	Parts    []Cost       // of the full value, in wire order; a list's item and each option of a oneof appear once
}

func exactly(n uint) Bounds { return Bounds{unit.Bits(n), unit.Bits(n)} }

func framing(name string, b Bounds) Cost { return Cost{Name: name, Full: b, Change: b} }

func (b Bounds) plus(o Bounds) Bounds {
	return Bounds{min(b.Min+o.Min, Unbounded), min(b.Max+o.Max, Unbounded)}
}

// or covers both b and o.
func (b Bounds) or(o Bounds) Bounds { return Bounds{min(b.Min, o.Min), max(b.Max, o.Max)} }

func (b Bounds) optional() Bounds { return Bounds{0, b.Max} }

// times covers from least to most repeats.
func (b Bounds) times(least, most int) Bounds {
	scale := func(bits unit.Bits, n int) unit.Bits {
		if n > 0 && bits > Unbounded/unit.Bits(n) {
			return Unbounded
		}
		return bits * unit.Bits(n)
	}
	return Bounds{scale(b.Min, least), scale(b.Max, most)}
}

// add appends a part that is always written.
func (c *Cost) add(part Cost) {
	c.Full, c.Change = c.Full.plus(part.Full), c.Change.plus(part.Change)
	c.Estimate = c.Estimate || part.Estimate
	c.Parts = append(c.Parts, part)
}

func (c Cost) named(name string, f *model.Field) Cost {
	c.Name, c.Field = name, f
	return c
}

// Sum returns the cost of a class from those of its fields. A change may leave out any of them.
func Sum(name string, fields []Cost) Cost {
	cost := Cost{Name: name}
	for _, f := range fields {
		cost.add(f)
	}
	cost.Change = cost.Change.optional()
	return cost
}
