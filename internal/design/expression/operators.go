package expression

import (
	"github.com/expr-lang/expr/ast"

	"github.com/repwright/repwright/internal/design/model"
)

var synonyms = map[string]model.Op{"and": model.OpAnd, "or": model.OpOr, "^": model.OpPower}

const cannotCompare = "cannot compare %s with %s"

func (c *checker) unary(n *ast.UnaryNode, hint *model.Type) *model.Node {
	if n.Operator == "!" || n.Operator == "not" {
		return c.node(model.OpNot, BoolType, c.as(n.Node, BoolType))
	}
	operand := c.check(n.Node, hint)
	t := arithmeticType(operand.Type)
	switch {
	case t == nil:
		panic(errorAt(start(n), "%s needs a number or a vector, but this is %s", n.Operator, describe(operand.Type)))
	case n.Operator == "+":
		return operand
	case t == uintType:
		return c.node(model.OpNegate, intType, operand)
	default:
		return c.node(model.OpNegate, t, operand)
	}
}

// arithmeticType returns the type of a sum of values of type t: nil when there is no such thing.
func arithmeticType(t *model.Type) *model.Type {
	switch t.Kind {
	case model.Int:
		if t.Unsigned() {
			return uintType
		}
		return intType
	case model.Float, model.Angle:
		return NumberType
	case model.Vec2:
		return vec2Type
	case model.Vec3, model.Normal:
		return vec3Type
	case model.Rotator:
		return rotatorType
	case model.Bool, model.Quat, model.EnumKind, model.Flags, model.String, model.Bytes, model.Array, model.Map,
		model.StructKind, model.OneOf, model.Ref, model.ClassKind, model.Custom:
	}
	return nil
}

func (c *checker) binary(n *ast.BinaryNode, hint *model.Type) *model.Node {
	op, ok := synonyms[n.Operator]
	if !ok {
		op = model.Op(n.Operator)
	}
	sides := []ast.Node{n.Left, n.Right}
	switch op {
	case model.OpAnd, model.OpOr:
		return c.node(op, BoolType, c.each(sides, BoolType)...)
	case model.OpContains, model.OpStartsWith, model.OpEndsWith:
		return c.node(op, BoolType, c.each(sides, stringType)...)
	case model.OpEqual, model.OpNotEqual:
		return c.equality(op, n)
	case model.OpLess, model.OpLessEqual, model.OpGreater, model.OpGreaterEqual:
		typed := c.unify(sides, nil, cannotCompare)
		t := typed[0].Type
		if !isOrdered(t) {
			panic(errorAt(n.Location().From, "%s orders numbers, enums and text, but this is %s", op, describe(t)))
		}
		return c.node(op, BoolType, typed...)
	case model.OpIn:
		return c.membership(n)
	case model.OpAdd, model.OpSubtract, model.OpMultiply, model.OpDivide, model.OpRemainder, model.OpPower:
		return c.arithmetic(op, n, hint)
	case "..":
		panic(errorAt(n.Location().From, "there are no ranges; write 1 <= x <= 5"))
	default:
		panic(errorAt(n.Location().From, "%s is not part of a design's expressions", op))
	}
}

func (c *checker) equality(op model.Op, n *ast.BinaryNode) *model.Node {
	sides := []ast.Node{n.Left, n.Right}
	for i, side := range sides {
		if _, isNil := side.(*ast.NilNode); isNil {
			return c.nilTest(op, sides[1-i], side)
		}
	}
	typed := c.unify(sides, nil, cannotCompare)
	if typed[0].Type.Kind == model.Custom {
		panic(errorAt(start(n), "cannot compare %s", describe(typed[0].Type)))
	}
	return c.node(op, BoolType, typed...)
}

// nilTest checks `x == nil`. For `effect.Burn`, it asks whether the oneof holds that struct.
func (c *checker) nilTest(op model.Op, subject, null ast.Node) *model.Node {
	typed := c.check(subject, nil)
	if typed.Op != model.OpOption {
		return c.node(op, BoolType, typed, c.check(null, typed.Type))
	}
	holds := c.fold(&model.Node{Op: model.OpHolds, Type: BoolType, Index: typed.Index, Args: typed.Args})
	if op == model.OpEqual {
		return c.node(model.OpNot, BoolType, holds)
	}
	return holds
}

func (c *checker) membership(n *ast.BinaryNode) *model.Node {
	if list, ok := n.Right.(*ast.ArrayNode); ok {
		typed := c.unify(append([]ast.Node{n.Left}, list.Nodes...), nil, cannotCompare)
		return c.node(model.OpIn, BoolType, typed[0], c.array(typed[0].Type, typed[1:]))
	}
	whole := c.check(n.Right, nil)
	var element *model.Type
	switch t := whole.Type; t.Kind {
	case model.Flags:
		element = enumType(t.Enum)
	case model.Array:
		element = t.Elem
	case model.Map:
		element = t.Key
	case model.OneOf:
		switch n.Left.(type) {
		case *ast.IdentifierNode, *ast.StringNode:
			return c.fold(&model.Node{Op: model.OpHolds, Type: BoolType, Index: c.partIndex(t, n.Left), Args: []*model.Node{whole}})
		}
		panic(errorAt(start(n), "expected the name of one of the oneof's structs"))
	case model.Bool, model.Int, model.Float, model.Vec2, model.Vec3, model.Angle, model.Rotator, model.Normal,
		model.Quat, model.EnumKind, model.String, model.Bytes, model.StructKind, model.Ref, model.ClassKind,
		model.Custom:
		panic(errorAt(start(n.Right), "`in` looks in flags, an array, a map or a oneof, but this is %s", describe(t)))
	}
	return c.node(model.OpIn, BoolType, c.sought(n.Left, element.Underlying()), whole)
}

// sought converts the value like `as`, but never rounds it: 7.4 is not among ints that include 7.
func (c *checker) sought(n ast.Node, element *model.Type) *model.Node {
	if element.Kind != model.Int {
		return c.as(n, element)
	}
	typed := c.check(n, element)
	if typed.Type.Kind != model.Int {
		panic(errorAt(start(n), "cannot look for %s among ints", describe(typed.Type)))
	}
	c.requireSameSign(n, typed, element)
	return typed
}

func (c *checker) arithmetic(op model.Op, n *ast.BinaryNode, hint *model.Type) *model.Node {
	left, right := c.operands(n, hint)
	if op == model.OpMultiply && isNumber(left.Type) && isVector(right.Type) {
		left, right = right, left
	}
	t := arithmeticType(left.Type)
	scales := op == model.OpMultiply || op == model.OpDivide
	switch {
	case is(t, model.Int) && right.Type.Kind == model.Int && op != model.OpDivide && op != model.OpPower:
		t = arithmeticType(commonType([]*model.Node{left, right}))
		if op == model.OpRemainder { // the other operators wrap, and so give the same bits for either sign
			c.requireSameSign(n.Left, left, t)
			c.requireSameSign(n.Right, right, t)
		}
		return c.node(op, t, left, right)
	case isNumber(t) && isNumber(right.Type):
		return c.node(op, NumberType, c.convert(left, NumberType), c.convert(right, NumberType))
	case isVector(t) && isNumber(right.Type) && scales:
		return c.node(op, t, left, c.convert(right, NumberType))
	case isVector(t) && Alike(t, right.Type) && op != model.OpRemainder && op != model.OpPower:
		return c.node(op, t, left, right)
	case op == model.OpAdd && formOf(left.Type) == textForm && Alike(left.Type, right.Type):
		return c.node(op, left.Type, left, right)
	default:
		panic(errorAt(n.Location().From, "cannot use %s on %s and %s", n.Operator, describe(left.Type), describe(right.Type)))
	}
}

// operands checks both sides of an arithmetic operator, so that a list beside a vector is a vector.
func (c *checker) operands(n *ast.BinaryNode, hint *model.Type) (left, right *model.Node) {
	beside := func(other *model.Node) *model.Type {
		if other != nil && isVector(other.Type) {
			return other.Type
		}
		if isVector(hint) {
			return hint
		}
		return nil
	}
	if _, isList := n.Left.(*ast.ArrayNode); isList {
		right = c.check(n.Right, beside(nil))
		return c.check(n.Left, beside(right)), right
	}
	left = c.check(n.Left, beside(nil))
	return left, c.check(n.Right, beside(left))
}
