package testgen

import (
	"math"
	"slices"

	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/unit"
)

// Fields returns a value for each of a class's fields, a struct's members or a call's arguments.
func (g *Gen) Fields(d *model.Design, fields []*model.Field) []value.Value {
	values := make([]value.Value, len(fields))
	for i, f := range fields {
		values[i] = g.Value(d, f.Type)
	}
	return values
}

// Value returns a game value of a type: not yet quantized, and legal unless Wild is set.
func (g *Gen) Value(d *model.Design, t *model.Type) value.Value {
	if g.oneIn(12) {
		return t.Default
	}
	switch t.Kind {
	case model.Bool:
		return value.Bool(g.oneIn(2))
	case model.Int:
		return value.Int(g.integer(t.IntRange))
	case model.EnumKind:
		return value.Int(int64(g.IntN(len(t.Enum.Values))))
	case model.Flags:
		var flags value.Value
		for range g.IntN(6) {
			flags = flags.WithFlag(g.IntN(len(t.Enum.Values)))
		}
		return flags
	case model.String, model.Bytes:
		return g.text(t)
	case model.Array, model.Map:
		return g.list(d, t)
	case model.StructKind:
		return value.List(g.Fields(d, t.Struct.Fields)...)
	case model.OneOf:
		i := g.IntN(len(t.Options))
		return value.Option(i, value.List(g.Fields(d, t.Options[i].Fields)...))
	case model.Ref:
		if len(g.Objects) > 0 {
			return value.Ref(pick(g, g.Objects...))
		}
		return value.Ref(unit.ObjectID(g.Uint64() >> (16 + g.IntN(48))))
	case model.ClassKind:
		class := pick(g, d.Classes...)
		if class.Is(t.Base) {
			return value.Int(int64(class.Index + 1))
		}
		return value.Value{}
	case model.Custom:
		return g.Value(d, t.Serializer.Like)
	case model.Float, model.Vec2, model.Vec3, model.Angle, model.Rotator, model.Normal, model.Quat:
	}
	return g.vector(t)
}

func (g *Gen) wild() bool { return g.Wild && g.oneIn(10) }

func (g *Gen) integer(r *model.IntRange) int64 {
	if r == nil || g.wild() {
		return int64(g.Uint64()) >> g.IntN(64)
	}
	offset := g.Uint64()
	span := uint64(r.Hi - r.Lo)
	if span < math.MaxUint64 {
		offset %= span + 1
	}
	return pick(g, r.Lo, r.Hi, r.Lo+int64(offset), r.Lo+int64(offset), r.Lo+int64(offset))
}

func (g *Gen) vector(t *model.Type) value.Value {
	var v value.Vec
	for i := range t.Kind.Axes() {
		switch {
		case g.wild():
			v[i] = pick(g, math.NaN(), math.Inf(1), math.Inf(-1), 1e300, -1e9, 0)
		case len(t.Ranges) > 0:
			r := t.Ranges[i]
			v[i] = min(r.Lo+(r.Hi-r.Lo)*pick(g, 0, 1, g.Float64(), g.Float64(), g.Float64()), r.Hi)
		default:
			v[i] = g.NormFloat64() * pick(g, 0.01, 1, 1, 500)
		}
	}
	return value.Vector(v)
}

func (g *Gen) length(t *model.Type) int {
	switch {
	case g.wild():
		return g.IntN(min(t.Max, 300) + 4)
	case t.Fixed:
		return t.Max
	}
	return g.IntN(min(t.Max, 30) + 1)
}

func (g *Gen) text(t *model.Type) value.Value {
	text, most := "", g.length(t)
	for {
		next := pick(g, "a", "b", "Z", " ", `"`, "\n", "<", "é", "語", "🙂", "\ufeff")
		if t.Kind == model.Bytes || g.wild() {
			next = string([]byte{byte(g.Uint32())})
		}
		if len(text)+len(next) > most {
			return value.Text(text)
		}
		text += next
	}
}

func (g *Gen) list(d *model.Design, t *model.Type) value.Value {
	var items []value.Value
	for range g.length(t) {
		items = g.insert(d, t, items)
	}
	return value.List(items...)
}

// insert adds an item anywhere, unless it is a pair whose key is taken.
func (g *Gen) insert(d *model.Design, t *model.Type, items []value.Value) []value.Value {
	item := g.Value(d, t.Elem)
	if t.Kind == model.Map {
		key := g.Value(d, t.Key)
		if slices.ContainsFunc(items, func(pair value.Value) bool { return value.Equal(pair.Items()[0], key) }) {
			return items
		}
		item = value.List(key, item)
	}
	return slices.Insert(items, g.IntN(len(items)+1), item)
}

// Nudge returns what a game might make of v a tick later: mostly a small change to a part of it, and now and
// then a new value altogether. v stays as it is.
func (g *Gen) Nudge(d *model.Design, t *model.Type, v value.Value) value.Value {
	switch {
	case g.oneIn(10):
	case t.Kind == model.Int:
		n := v.Int() + int64(g.IntN(9)-4)
		if t.IntRange == nil || n >= t.IntRange.Lo && n <= t.IntRange.Hi {
			return value.Int(n)
		}
	case t.Kind.Axes() > 0:
		return g.nudgeVector(t, v.Vec())
	case t.Kind == model.Array || t.Kind == model.Map:
		return g.nudgeList(d, t, slices.Clone(v.Items()))
	case t.Kind == model.StructKind:
		return g.nudgeMembers(d, t.Struct, v)
	case t.Kind == model.OneOf && v.Int() > 0:
		return value.Option(int(v.Int()-1), g.nudgeMembers(d, t.Options[v.Int()-1], v))
	}
	return g.Value(d, t)
}

func (g *Gen) nudgeVector(t *model.Type, v value.Vec) value.Value {
	for i := range t.Kind.Axes() {
		v[i] += g.NormFloat64() * max(3*t.Precision, 0.05)
		if len(t.Ranges) > 0 && !g.Wild {
			v[i] = min(max(v[i], t.Ranges[i].Lo), t.Ranges[i].Hi)
		}
	}
	return value.Vector(v)
}

func (g *Gen) nudgeMembers(d *model.Design, s *model.Struct, v value.Value) value.Value {
	items := slices.Clone(v.Items())
	for range min(1+g.IntN(3), len(items)) {
		i := g.IntN(len(items))
		items[i] = g.Nudge(d, s.Fields[i].Type, items[i])
	}
	return value.List(items...)
}

func (g *Gen) nudgeList(d *model.Design, t *model.Type, items []value.Value) value.Value {
	for range 1 + g.IntN(3) {
		if len(items) > 0 {
			switch i := g.IntN(len(items)); {
			case g.oneIn(2):
				items = slices.Delete(items, i, i+1)
			case t.Kind == model.Map:
				items[i] = value.List(items[i].Items()[0], g.Nudge(d, t.Elem, items[i].Items()[1]))
			default:
				items[i] = g.Nudge(d, t.Elem, items[i])
			}
		}
		if len(items) < t.Max && (t.Fixed || g.oneIn(2)) {
			items = g.insert(d, t, items)
		}
	}
	return value.List(items...)
}
