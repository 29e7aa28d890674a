package expression

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/repwright/repwright/internal/design/model"
)

// FromTree makes a tree runnable that was not made here, as one from a server's description. It refuses any tree whose
// nodes do not have the operands and types that Compile would give them. Every Type and Field in it must be sound.
// The result has no Source.
func FromTree(tree *model.Node, want *model.Type) (*model.Expr, error) {
	var err error
	tree.Walk(func(n *model.Node) {
		if err == nil && (n.Type != n.Type.Underlying() || !wellTyped(n)) {
			err = fmt.Errorf("in an expression, `%s` has the wrong operands for a result of type %s", n.Op, typeName(n.Type))
		}
	})
	if err != nil {
		return nil, err
	}
	if !Alike(tree.Type, want) {
		return nil, fmt.Errorf("an expression gives %s, and not %s", describe(tree.Type), describe(want))
	}
	return build(tree, want, "", model.Pos{}), nil
}

// takes reports whether a node's operands have these types.
func takes(n *model.Node, types ...*model.Type) bool {
	return slices.EqualFunc(n.Args, types, func(arg *model.Node, t *model.Type) bool { return Alike(arg.Type, t) })
}

// gives reports whether a node has this result, and operands of these types.
func gives(n *model.Node, result *model.Type, operands ...*model.Type) bool {
	return Alike(n.Type, result) && takes(n, operands...)
}

func wellTyped(n *model.Node) bool {
	t := n.Type
	switch n.Op {
	case model.OpConst:
		return takes(n)
	case model.OpField:
		return gives(n, n.Field.Type)
	case model.OpSelf:
		return gives(n, refType)
	case model.OpDt:
		return gives(n, NumberType)
	case model.OpVector:
		return isVector(t) && takes(n, slices.Repeat([]*model.Type{NumberType}, t.Kind.Axes())...)
	case model.OpList:
		return wellTypedList(n)
	case model.OpWrap:
		return n.Index < len(t.Options) && takes(n, optionType(t, n.Index))
	case model.OpNot:
		return gives(n, BoolType, BoolType)
	case model.OpAnd, model.OpOr:
		return gives(n, BoolType, BoolType, BoolType)
	case model.OpCond:
		return takes(n, BoolType, t, t)
	case model.OpContains, model.OpStartsWith, model.OpEndsWith:
		return gives(n, BoolType, stringType, stringType)
	case model.OpFloat:
		return gives(n, NumberType, intType)
	case model.OpInt:
		return gives(n, intType, NumberType)
	case model.OpString:
		return gives(n, stringType, intType)
	case model.OpSqrt, model.OpSin, model.OpCos, model.OpFloor, model.OpCeil, model.OpRound:
		return gives(n, NumberType, NumberType)
	case model.OpPower, model.OpAtan2:
		return gives(n, NumberType, NumberType, NumberType)
	case model.OpCross:
		return gives(n, vec3Type, vec3Type, vec3Type)
	default:
		return len(n.Args) > 0 && (wellTypedArithmetic(n) || wellTypedInspection(n))
	}
}

// optionType returns the type of a oneof's struct, without its default.
func optionType(oneOf *model.Type, index int) *model.Type {
	return &model.Type{Kind: model.StructKind, Struct: oneOf.Options[index]}
}

func wellTypedList(n *model.Node) bool {
	t := n.Type
	switch t.Kind {
	case model.Array:
		return takes(n, slices.Repeat([]*model.Type{t.Elem}, len(n.Args))...)
	case model.Flags:
		return takes(n, slices.Repeat([]*model.Type{enumType(t.Enum)}, len(n.Args))...)
	case model.StructKind:
		return len(n.Args) == len(t.Struct.Fields) && takes(n, t.Inner()...)
	case model.Bool, model.Int, model.Float, model.Vec2, model.Vec3, model.Angle, model.Rotator, model.Normal,
		model.Quat, model.EnumKind, model.String, model.Bytes, model.Map, model.OneOf, model.Ref, model.ClassKind,
		model.Custom:
	}
	return false
}

// wellTypedArithmetic checks the operations whose operands have the type of their result.
func wellTypedArithmetic(n *model.Node) bool {
	t := n.Type
	adds := arithmeticType(t) != nil
	scales := adds && isVector(t) && takes(n, t, NumberType)
	switch n.Op {
	case model.OpNegate:
		return adds && takes(n, t)
	case model.OpNormalize:
		return adds && isVector(t) && takes(n, t)
	case model.OpAdd:
		return (adds || formOf(t) == textForm) && takes(n, t, t)
	case model.OpSubtract:
		return adds && takes(n, t, t)
	case model.OpMultiply:
		return scales || adds && takes(n, t, t)
	case model.OpDivide:
		return scales || adds && t.Kind != model.Int && takes(n, t, t)
	case model.OpAbs:
		return isNumber(t) && takes(n, t)
	case model.OpRemainder, model.OpMin, model.OpMax:
		return isNumber(t) && takes(n, t, t)
	case model.OpClamp:
		return isNumber(t) && takes(n, t, t, t)
	default:
		return false
	}
}

// wellTypedInspection checks the operations that compare their operands, or look inside one.
func wellTypedInspection(n *model.Node) bool {
	first, last := n.Args[0].Type, n.Args[len(n.Args)-1].Type
	switch n.Op {
	case model.OpMember:
		return gives(n, n.Field.Type, first)
	case model.OpAxis:
		return isVector(first) && n.Index < first.Kind.Axes() && gives(n, NumberType, first)
	case model.OpItem:
		return first.Elem != nil && gives(n, first.Elem, first, cmp.Or(first.Key, intType))
	case model.OpOption:
		return n.Index < len(first.Options) && gives(n, optionType(first, n.Index), first)
	case model.OpHolds:
		return n.Index < len(first.Options) && gives(n, BoolType, first)
	case model.OpEqual, model.OpNotEqual:
		return gives(n, BoolType, first, first)
	case model.OpLess, model.OpLessEqual, model.OpGreater, model.OpGreaterEqual:
		return isOrdered(first) && gives(n, BoolType, first, first)
	case model.OpIn:
		if last.Kind == model.Flags {
			return gives(n, BoolType, enumType(last.Enum), last)
		}
		return last.Elem != nil && gives(n, BoolType, cmp.Or(last.Key, last.Elem), last)
	case model.OpLen:
		return hasLength(first) && gives(n, intType, first)
	case model.OpLength:
		return isVector(first) && gives(n, NumberType, first)
	case model.OpDot:
		return isVector(first) && gives(n, NumberType, first, first)
	default:
		return false
	}
}
