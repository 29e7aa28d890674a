package lint

import (
	"cmp"
	"slices"

	"github.com/repwright/repwright/internal/codec/state"
	"github.com/repwright/repwright/internal/codec/wire1"
	"github.com/repwright/repwright/internal/codec/wire2"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/unit"
)

const (
	busyRate   = 10 // updates a second
	crowd      = 50 // objects of one group
	framing    = 24 // bytes of a packet that its header and one object's address may take
	packetBits = unit.Bits(unit.MaxPacket-framing) * 8
)

// livelyClasses returns those whose objects a scenario keeps changing, or spawns in numbers.
func livelyClasses(d *model.Design) map[*model.Class]bool {
	lively := map[*model.Class]bool{}
	for _, scenario := range d.Scenarios {
		for _, g := range scenario.Objects {
			if g.Move != nil || g.Drive != nil || g.Trace != nil || g.Count >= crowd {
				lively[g.Class] = true
			}
		}
	}
	return lively
}

// isBusy reports whether a class is likely to be sent often: it moves, or says so with its rate.
func isBusy(c *model.Class, lively bool) bool {
	rate, fixed := constant(c.Rate)
	if c.Role == model.RoleNone || fixed && rate < busyRate {
		return false
	}
	return fixed || lively || c.Position != nil
}

// bulky warns of numbers that take more bits than they need, in a field that is sent often.
func (l *linter) bulky(f *model.Field, busy *model.Class) {
	if !f.Sent() || f.When != nil && (f.When.Tree.Input == model.NetInitial || f.When.Tree.Input == model.NetTearOff) {
		return // at most once
	}
	l.bulkyType(f, f.Type, busy)
}

func (l *linter) bulkyType(f *model.Field, t *model.Type, busy *model.Class) {
	isFloat := t.Kind == model.Float || t.Kind == model.Vec2 || t.Kind == model.Vec3
	switch {
	case isFloat && t.Precision == 0 && t.Bits > 16:
		l.WarnAt(f.Pos, "%s is an unquantized %s in the busy class %s: each change takes %d bits; give it a `precision`",
			f.Name, t.Kind, busy.Name, t.Bits*t.Kind.Axes())
	case t.Kind == model.Int && t.IntRange == nil && !busy.CountsInputs(f):
		l.WarnAt(f.Pos, "%s is an unbounded int in the busy class %s: give it a `range`", f.Name, busy.Name)
	case t.Elem != nil:
		l.bulkyType(f, t.Elem, busy)
	}
	for _, s := range t.Structs() {
		for _, member := range s.Fields {
			if member.Sent() && !l.visited[member.Pos] {
				l.visited[member.Pos] = true
				l.bulkyType(member, member.Type, busy)
			}
		}
	}
}

// unusedTables warns of the fitted tables that the design has outgrown.
func (l *linter) unusedTables(compiled *state.Layout) {
	if len(l.design.Fitted) == 0 {
		return
	}
	coders, err := wire2.Compile(compiled, wire2.Options{})
	if err != nil {
		return // the loader has reported the damaged table
	}
	for _, entry := range coders.Unused {
		l.WarnAt(entry.Pos, "the fitted table of %s suits nothing in the design any more, and has no effect: tune again, or remove it", entry.Name)
	}
}

// packets warns of what may have to be split across packets.
func (l *linter) packets() {
	compiled, err := state.Compile(l.design, state.Options{})
	if err != nil {
		return // a custom type with no `like`: only its Go code knows its size
	}
	l.unusedTables(compiled)
	classes := wire1.Compile(compiled, wire1.Variant{}).Classes
	for i, class := range classes {
		c := l.design.Classes[i]
		if !l.families[c.Index].replicated() {
			continue
		}
		cost := class.Cost()
		inherited := c.Parent != nil && classes[c.Parent.Index].Cost().Full.Max > packetBits
		if cost.Full.Max > packetBits && !inherited {
			largest := slices.MaxFunc(cost.Parts, func(a, b wire1.Cost) int { return cmp.Compare(a.Full.Max, b.Full.Max) })
			l.WarnAt(c.Pos, "in the worst case %s takes %d bytes, more than fits in a packet of %d, and is split; its largest field is %s",
				c.Name, cost.Full.Max.Bytes(), unit.MaxPacket, largest.Name)
		}
		for _, call := range c.OwnCalls() {
			most := class.CallCost(call).Full.Max
			if most > packetBits {
				l.WarnAt(call.Pos, "in the worst case %s takes %d bytes, more than fits in a packet of %d, and is split",
					call.Name, most.Bytes(), unit.MaxPacket)
			}
		}
	}
}
