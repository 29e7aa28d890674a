package expression

import (
	"math"

	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
)

// vector is a struct, not an array, so that it travels in registers. Unused components are zero.
type vector struct{ x, y, z, w float64 }

func vectorIn(v *value.Value) vector { return vector{v.Axis(0), v.Axis(1), v.Axis(2), v.Axis(3)} }

func (a vector) vec() value.Vec { return value.Vec{a.x, a.y, a.z, a.w} }

func (a vector) dot(b vector) float64 {
	return float64(a.x*b.x) + float64(a.y*b.y) + float64(a.z*b.z) + float64(a.w*b.w)
}

func (a vector) length() float64 { return math.Sqrt(a.dot(a)) }

// vectorMath holds the operations on two vectors. None applies to a quat, so w stays zero.
var vectorMath = map[model.Op]func(a, b vector) vector{
	model.OpAdd:      func(a, b vector) vector { return vector{x: a.x + b.x, y: a.y + b.y, z: a.z + b.z} },
	model.OpSubtract: func(a, b vector) vector { return vector{x: a.x - b.x, y: a.y - b.y, z: a.z - b.z} },
	model.OpMultiply: func(a, b vector) vector { return vector{x: a.x * b.x, y: a.y * b.y, z: a.z * b.z} },
	model.OpDivide:   func(a, b vector) vector { return vector{x: a.x / b.x, y: a.y / b.y, z: a.z / b.z} },
	model.OpCross: func(a, b vector) vector {
		return vector{
			x: float64(a.y*b.z) - float64(a.z*b.y),
			y: float64(a.z*b.x) - float64(a.x*b.z),
			z: float64(a.x*b.y) - float64(a.y*b.x),
		}
	},
}

func vectorOf(n *model.Node) run[vector] {
	switch n.Op {
	case model.OpConst:
		return always(vectorIn(&n.Value))
	case model.OpField:
		i := n.Field.Index
		return func(e *model.Env) vector { return vectorIn(slot(e.Fields, i)) }
	case model.OpCond:
		return choose(n, vectorOf)
	case model.OpVector:
		return assemble(n.Args)
	case model.OpAdd, model.OpSubtract, model.OpMultiply, model.OpDivide, model.OpCross, model.OpNegate, model.OpNormalize:
		a := vectorOperation(n)
		if n.Type.Kind != model.Vec2 {
			return a
		}
		return func(e *model.Env) vector { v := a(e); return vector{x: v.x, y: v.y} } // z may be 0 / 0
	default:
		a := stored(n)
		return func(e *model.Env) vector { v := a(e); return vectorIn(&v) }
	}
}

func assemble(parts []*model.Node) run[vector] {
	x, y := floatOf(parts[0]), floatOf(parts[1])
	if len(parts) == 2 {
		return func(e *model.Env) vector { return vector{x: x(e), y: y(e)} }
	}
	z := floatOf(parts[2])
	if len(parts) == 3 {
		return func(e *model.Env) vector { return vector{x: x(e), y: y(e), z: z(e)} }
	}
	w := floatOf(parts[3])
	return func(e *model.Env) vector { return vector{x(e), y(e), z(e), w(e)} }
}

func vectorOperation(n *model.Node) run[vector] {
	a, f := vectorOf(n.Args[0]), vectorMath[n.Op]
	switch {
	case n.Op == model.OpNegate:
		return func(e *model.Env) vector { v := a(e); return vector{x: -v.x, y: -v.y, z: -v.z} }
	case n.Op == model.OpNormalize:
		return func(e *model.Env) vector {
			v := a(e)
			length := v.length()
			if length != 0 {
				return vector{x: v.x / length, y: v.y / length, z: v.z / length}
			}
			return v
		}
	case isNumber(n.Args[1].Type):
		b := floatOf(n.Args[1])
		return func(e *model.Env) vector { v, s := a(e), b(e); return f(v, vector{x: s, y: s, z: s}) }
	default:
		b := vectorOf(n.Args[1])
		return func(e *model.Env) vector { return f(a(e), b(e)) }
	}
}

func axis(whole *model.Node, index int) run[float64] {
	if whole.Op == model.OpField {
		i := whole.Field.Index
		return func(e *model.Env) float64 { return slot(e.Fields, i).Axis(index) }
	}
	a := vectorOf(whole)
	return func(e *model.Env) float64 { return a(e).vec()[index] }
}
