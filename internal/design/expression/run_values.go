package expression

import (
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
)

// maxText is where + stops adding, in bytes, so that a scenario's `name + name` cannot fill memory.
const maxText = 1 << 20

var nothing value.Value

// slot returns list[i], or the zero value if the list is too short. The caller must not write to it.
func slot(list []value.Value, i int) *value.Value {
	if uint(i) < uint(len(list)) {
		return &list[i]
	}
	return &nothing
}

func itemOr(list []value.Value, i int64, t *model.Type) value.Value {
	if uint64(i) < uint64(len(list)) {
		return list[i]
	}
	return t.Default
}

// lookUp returns the value under a key of a map, or nil.
func lookUp(keyType *model.Type, pairs, key value.Value) *value.Value {
	for _, pair := range pairs.Items() {
		if equal(keyType, *slot(pair.Items(), 0), key) {
			return slot(pair.Items(), 1)
		}
	}
	return nil
}

// valueOf compiles a node of any type.
func valueOf(n *model.Node) run[value.Value] {
	if a := stored(n); a != nil {
		return a
	}
	switch formOf(n.Type) {
	case boolForm:
		a := boolOf(n)
		return func(e *model.Env) value.Value { return value.Bool(a(e)) }
	case intForm:
		a := intOf(n)
		return func(e *model.Env) value.Value { return value.Int(a(e)) }
	case floatForm:
		a := floatOf(n)
		return func(e *model.Env) value.Value { return value.Float(a(e)) }
	case vectorForm:
		a := vectorOf(n)
		return func(e *model.Env) value.Value { return value.Vector(a(e).vec()) }
	case textForm:
		if n.Op == model.OpCond {
			return choose(n, valueOf)
		}
		a := textOf(n)
		return func(e *model.Env) value.Value { return value.Text(a(e)) }
	default:
		a := composite(n)
		if isConstant(n) {
			return always(a(nil))
		}
		return a
	}
}

func valuesOf(nodes []*model.Node) []run[value.Value] {
	runs := make([]run[value.Value], len(nodes))
	for i, n := range nodes {
		runs[i] = valueOf(n)
	}
	return runs
}

// stored compiles a node that reads a value and computes none. It returns nil for any other.
func stored(n *model.Node) run[value.Value] {
	switch n.Op {
	case model.OpConst:
		return always(n.Value)
	case model.OpField:
		i := n.Field.Index
		return func(e *model.Env) value.Value { return *slot(e.Fields, i) }
	case model.OpArg:
		i := n.Field.Index
		return func(e *model.Env) value.Value { return *slot(e.Args, i) }
	case model.OpClient:
		i := n.Field.Index
		return func(e *model.Env) value.Value { return *slot(e.Client, i) }
	case model.OpMember:
		whole, i := valueOf(n.Args[0]), int64(n.Field.Index)
		return func(e *model.Env) value.Value { return itemOr(whole(e).Items(), i, n.Type) }
	case model.OpItem:
		return item(n)
	case model.OpOption:
		whole, tag := valueOf(n.Args[0]), int64(n.Index+1)
		return func(e *model.Env) value.Value {
			v := whole(e)
			if v.Int() == tag {
				return value.Option(-1, v) // the members, without the tag
			}
			return n.Type.Default
		}
	default:
		return nil
	}
}

func item(n *model.Node) run[value.Value] {
	whole := valueOf(n.Args[0])
	t := n.Args[0].Type
	if t.Kind == model.Map {
		key := valueOf(n.Args[1])
		return func(e *model.Env) value.Value {
			found := lookUp(t.Key, whole(e), key(e))
			if found != nil {
				return *found
			}
			return n.Type.Default
		}
	}
	index := intOf(n.Args[1])
	return func(e *model.Env) value.Value {
		items, i := whole(e).Items(), index(e)
		if i < 0 {
			i += int64(len(items))
		}
		return itemOr(items, i, n.Type)
	}
}

func composite(n *model.Node) run[value.Value] {
	if n.Op == model.OpCond {
		return choose(n, valueOf)
	}
	parts := valuesOf(n.Args)
	switch {
	case n.Op == model.OpWrap:
		return func(e *model.Env) value.Value { return value.Option(n.Index, parts[0](e)) }
	case n.Type.Kind == model.Flags:
		return func(e *model.Env) (flags value.Value) {
			for _, part := range parts {
				flags = flags.WithFlag(flagIndex(part(e)))
			}
			return flags
		}
	default:
		return func(e *model.Env) value.Value {
			items := make([]value.Value, len(parts))
			for i, part := range parts {
				items[i] = part(e)
			}
			return value.List(items...)
		}
	}
}

func textOf(n *model.Node) run[string] {
	switch n.Op {
	case model.OpCond:
		return choose(n, textOf)
	case model.OpString:
		a, ints := intOf(n.Args[0]), n.Args[0].Type.Ints()
		return func(e *model.Env) string { return ints.Format(a(e)) }
	case model.OpAdd:
		a, b := textOf(n.Args[0]), textOf(n.Args[1])
		return func(e *model.Env) string {
			head, tail := a(e), b(e)
			if len(head)+len(tail) > maxText {
				return head
			}
			return head + tail
		}
	default:
		a := stored(n)
		return func(e *model.Env) string { return a(e).Text() }
	}
}
