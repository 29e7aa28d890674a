package expression

import (
	"cmp"
	"slices"
	"strings"

	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
)

// run computes one node. The closure of a constant node never looks at its Env, which may be nil.
type run[T any] = func(*model.Env) T

func always[T any](v T) run[T] { return func(*model.Env) T { return v } }

func choose[T any](n *model.Node, of func(*model.Node) run[T]) run[T] {
	test, yes, no := boolOf(n.Args[0]), of(n.Args[1]), of(n.Args[2])
	return func(e *model.Env) T {
		if test(e) {
			return yes(e)
		}
		return no(e)
	}
}

func boolOf(n *model.Node) run[bool] {
	switch n.Op {
	case model.OpConst:
		return always(n.Value.Bool())
	case model.OpField:
		i := n.Field.Index
		return func(e *model.Env) bool { return slot(e.Fields, i).Bool() }
	case model.OpNet:
		flag := n.Input
		if flag != model.NetLineOfSight {
			return func(e *model.Env) bool { return e.Net&flag != 0 }
		}
		return func(e *model.Env) bool { return e.Views != nil && e.Views.LineOfSight() }
	case model.OpNot:
		a := boolOf(n.Args[0])
		return func(e *model.Env) bool { return !a(e) }
	case model.OpAnd:
		a, b := boolOf(n.Args[0]), boolOf(n.Args[1])
		return func(e *model.Env) bool { return a(e) && b(e) }
	case model.OpOr:
		a, b := boolOf(n.Args[0]), boolOf(n.Args[1])
		return func(e *model.Env) bool { return a(e) || b(e) }
	case model.OpCond:
		return choose(n, boolOf)
	case model.OpEqual, model.OpNotEqual, model.OpLess, model.OpLessEqual, model.OpGreater, model.OpGreaterEqual:
		return comparison(n.Op, n.Args[0], n.Args[1])
	case model.OpIn:
		return membership(n.Args[0], n.Args[1])
	case model.OpHolds:
		a, tag := valueOf(n.Args[0]), int64(n.Index+1)
		return func(e *model.Env) bool { return a(e).Int() == tag }
	case model.OpContains, model.OpStartsWith, model.OpEndsWith:
		a, b, test := textOf(n.Args[0]), textOf(n.Args[1]), textTests[n.Op]
		return func(e *model.Env) bool { return test(a(e), b(e)) }
	case model.OpChance:
		p := floatOf(n.Args[0])
		return func(e *model.Env) bool { return random(e) < p(e) }
	default:
		a := stored(n)
		return func(e *model.Env) bool { return a(e).Bool() }
	}
}

var textTests = map[model.Op]func(text, part string) bool{
	model.OpContains: strings.Contains, model.OpStartsWith: strings.HasPrefix, model.OpEndsWith: strings.HasSuffix,
}

func comparison(op model.Op, left, right *model.Node) run[bool] {
	want := op == model.OpEqual
	switch formOf(left.Type) {
	case intForm:
		if left.Type.Unsigned() || right.Type.Unsigned() {
			return compare(op, uintOf(left), uintOf(right))
		}
		return compare(op, intOf(left), intOf(right))
	case floatForm:
		return compare(op, floatOf(left), floatOf(right))
	case textForm:
		return compare(op, textOf(left), textOf(right))
	case boolForm:
		a, b := boolOf(left), boolOf(right)
		return func(e *model.Env) bool { return (a(e) == b(e)) == want }
	case vectorForm:
		a, b := vectorOf(left), vectorOf(right)
		return func(e *model.Env) bool { return (a(e) == b(e)) == want }
	default:
		a, b, t := valueOf(left), valueOf(right), left.Type
		return func(e *model.Env) bool { return equal(t, a(e), b(e)) == want }
	}
}

func compare[T cmp.Ordered](op model.Op, a, b run[T]) run[bool] {
	switch op {
	case model.OpEqual:
		return func(e *model.Env) bool { return a(e) == b(e) }
	case model.OpNotEqual:
		return func(e *model.Env) bool { return a(e) != b(e) }
	case model.OpLess:
		return func(e *model.Env) bool { return a(e) < b(e) }
	case model.OpLessEqual:
		return func(e *model.Env) bool { return a(e) <= b(e) }
	case model.OpGreater:
		return func(e *model.Env) bool { return a(e) > b(e) }
	default:
		return func(e *model.Env) bool { return a(e) >= b(e) }
	}
}

func membership(item, whole *model.Node) run[bool] {
	wanted, t := valueOf(item), item.Type
	if whole.Op == model.OpList { // compare as it goes: building the list would allocate
		candidates := valuesOf(whole.Args)
		return func(e *model.Env) bool {
			v := wanted(e)
			return slices.ContainsFunc(candidates, func(c run[value.Value]) bool { return equal(t, v, c(e)) })
		}
	}
	all := valueOf(whole)
	switch whole.Type.Kind {
	case model.Flags:
		return func(e *model.Env) bool { return all(e).Flag(flagIndex(wanted(e))) }
	case model.Map:
		return func(e *model.Env) bool { return lookUp(t, all(e), wanted(e)) != nil }
	case model.Bool, model.Int, model.Float, model.Vec2, model.Vec3, model.Angle, model.Rotator, model.Normal,
		model.Quat, model.EnumKind, model.String, model.Bytes, model.Array, model.StructKind, model.OneOf, model.Ref,
		model.ClassKind, model.Custom:
	}
	return func(e *model.Env) bool {
		v := wanted(e)
		return slices.ContainsFunc(all(e).Items(), func(c value.Value) bool { return equal(t, v, c) })
	}
}

// flagIndex keeps even an enum value that the game set out of range from indexing past the flags.
func flagIndex(v value.Value) int { return int(uint64(v.Int()) % value.MaxFlags) }

// equal is == on two values of type t. Unlike value.Equal, it takes 0 and -0 as one, and maps in any order.
func equal(t *model.Type, a, b value.Value) bool {
	switch t = t.Underlying(); {
	case t.Kind.Axes() > 0:
		return a.Vec() == b.Vec()
	case t.Kind == model.Array:
		return slices.EqualFunc(a.Items(), b.Items(), func(x, y value.Value) bool { return equal(t.Elem, x, y) })
	case t.Kind == model.StructKind:
		return equalMembers(t.Struct, a, b)
	case t.Kind == model.OneOf && a.Int() > 0 && a.Int() <= int64(len(t.Options)):
		return a.Int() == b.Int() && equalMembers(t.Options[a.Int()-1], a, b)
	case t.Kind == model.Map:
		return len(a.Items()) == len(b.Items()) && !slices.ContainsFunc(a.Items(), func(pair value.Value) bool {
			other := lookUp(t.Key, b, *slot(pair.Items(), 0))
			return other == nil || !equal(t.Elem, *slot(pair.Items(), 1), *other)
		})
	default:
		return value.Equal(a, b)
	}
}

func equalMembers(s *model.Struct, a, b value.Value) bool {
	for i, f := range s.Fields {
		if f.Type != nil && !equal(f.Type, *slot(a.Items(), i), *slot(b.Items(), i)) {
			return false
		}
	}
	return true
}
