package model

import (
	"math"
	"strconv"
	"strings"

	"github.com/repwright/repwright/internal/design/value"
)

// String returns the expression in one canonical form: spacing, spelling and needless brackets make no
// difference to it. Fingerprints are taken of it, so it must stay as it is.
func (n *Node) String() string { return n.Format(nil) }

// Format is String, save that a node for which special returns text is written as that text.
func (n *Node) Format(special func(*Node) string) string { return formatter(special).text(n) }

type formatter func(*Node) string

// How tightly each operator binds. Whatever is not listed needs no brackets.
var binding = map[Op]int{
	OpCond: 1, OpOr: 2, OpAnd: 3,
	OpEqual: comparing, OpNotEqual: comparing, OpLess: comparing, OpLessEqual: comparing,
	OpGreater: comparing, OpGreaterEqual: comparing, OpIn: comparing, OpHolds: comparing,
	OpContains: comparing, OpStartsWith: comparing, OpEndsWith: comparing,
	OpAdd: 5, OpSubtract: 5, OpNot: 6, OpMultiply: 7, OpDivide: 7, OpRemainder: 7, OpNegate: 8, OpPower: 9,
}

const (
	comparing = 4
	tightest  = 10
)

// operand writes n in brackets if it binds more loosely than least.
func (f formatter) operand(n *Node, least int) string {
	text := f.text(n)
	level, loose := binding[n.Op]
	if n.Op == OpConst && strings.HasPrefix(text, "-") {
		level, loose = binding[OpNegate], true
	}
	if loose && level < least {
		return "(" + text + ")"
	}
	return text
}

func (f formatter) text(n *Node) string {
	if f != nil {
		if text := f(n); text != "" {
			return text
		}
	}
	switch n.Op {
	case OpConst:
		if n.Name != "" {
			return n.Name
		}
		return constantText(n.Type, n.Value)
	case OpField, OpArg:
		return n.Field.Name
	case OpClient:
		return "client." + n.Field.Name
	case OpNet:
		return "net." + n.Name
	case OpMember:
		return f.operand(n.Args[0], tightest) + "." + n.Field.Name
	case OpAxis:
		return f.operand(n.Args[0], tightest) + "." + n.Args[0].Type.Kind.AxisNames()[n.Index]
	case OpOption:
		return f.operand(n.Args[0], tightest) + "." + n.Args[0].Type.Options[n.Index].Name
	case OpHolds:
		return n.Args[0].Type.Options[n.Index].Name + " in " + f.operand(n.Args[0], tightest)
	case OpItem:
		return f.operand(n.Args[0], tightest) + "[" + f.text(n.Args[1]) + "]"
	case OpVector, OpList:
		return listText(n.Type, f.texts(n.Args))
	case OpWrap:
		return "{" + n.Type.Options[n.Index].Name + ": " + f.text(n.Args[0]) + "}"
	default:
		return f.operation(n)
	}
}

func (f formatter) operation(n *Node) string {
	level, isOperator := binding[n.Op]
	switch {
	case len(n.Args) == 0:
		return string(n.Op)
	case !isOperator:
		return string(n.Op) + "(" + strings.Join(f.texts(n.Args), ", ") + ")"
	case n.Op == OpNot:
		return "!" + f.operand(n.Args[0], tightest)
	case n.Op == OpNegate:
		return "-" + f.operand(n.Args[0], tightest)
	case n.Op == OpCond:
		return f.operand(n.Args[0], level+1) + " ? " + f.operand(n.Args[1], level+1) + " : " + f.text(n.Args[2])
	case level == comparing || n.Op == OpPower:
		return f.operand(n.Args[0], level+1) + " " + string(n.Op) + " " + f.operand(n.Args[1], level+1)
	default:
		return f.operand(n.Args[0], level) + " " + string(n.Op) + " " + f.operand(n.Args[1], level+1)
	}
}

func (f formatter) texts(nodes []*Node) []string {
	texts := make([]string, len(nodes))
	for i, n := range nodes {
		texts[i] = f.text(n)
	}
	return texts
}

// AxisNames returns what expressions call the components of a vector-like kind: nil for other kinds.
func (k Kind) AxisNames() []string {
	switch {
	case k == Rotator:
		return []string{"pitch", "yaw", "roll"}
	case k.Axes() > 1:
		return []string{"x", "y", "z", "w"}[:k.Axes()]
	default:
		return nil
	}
}

func listText(t *Type, items []string) string {
	switch {
	case t.Kind == StructKind:
		for i := range items {
			items[i] = t.Struct.Fields[i].Name + ": " + items[i]
		}
		return "{" + strings.Join(items, ", ") + "}"
	case t.Kind == Normal:
		return "vec3(" + strings.Join(items, ", ") + ")"
	case t.Kind.Axes() > 1:
		return t.Kind.String() + "(" + strings.Join(items, ", ") + ")"
	default:
		return "[" + strings.Join(items, ", ") + "]"
	}
}

func constantText(t *Type, v value.Value) string {
	switch t.Kind {
	case Bool:
		return strconv.FormatBool(v.Bool())
	case Int:
		if v.Int() == math.MinInt64 && !t.Unsigned() {
			return "(-9223372036854775807 - 1)"
		}
		return t.Ints().Format(v.Int())
	case Float, Angle:
		return floatText(v.Float())
	case String, Bytes:
		return strconv.Quote(v.Text())
	case EnumKind, Ref, ClassKind, OneOf:
		return choiceText(t, v)
	case Custom:
		if t.Serializer.Like == nil {
			return "nil"
		}
		return constantText(t.Serializer.Like, v)
	case Map:
		pairs := make([]string, len(v.Items()))
		for i, pair := range v.Items() {
			pairs[i] = constantText(t.Key, pair.Items()[0]) + ": " + constantText(t.Elem, pair.Items()[1])
		}
		return "{" + strings.Join(pairs, ", ") + "}"
	case Vec2, Vec3, Rotator, Normal, Quat, Flags, Array, StructKind:
	}
	return listText(t, constantItems(t, v))
}

// choiceText writes a bare number where there is no name for it, as for an enum that a game set out of range.
func choiceText(t *Type, v value.Value) string {
	switch i := uint64(v.Int()); {
	case t.Kind == EnumKind && i < uint64(len(t.Enum.Values)):
		return t.Enum.Name + "." + t.Enum.Values[i]
	case i == 0:
		return "nil"
	case i <= uint64(len(t.Options)):
		option := t.Options[i-1]
		return "{" + option.Name + ": " + constantText(&Type{Kind: StructKind, Struct: option}, v) + "}"
	default:
		return "#" + strconv.FormatInt(v.Int(), 10)
	}
}

func constantItems(t *Type, v value.Value) (items []string) {
	for axis := range t.Kind.Axes() {
		items = append(items, floatText(v.Axis(axis)))
	}
	if t.Kind == Flags {
		for i, name := range t.Enum.Values {
			if v.Flag(i) {
				items = append(items, t.Enum.Name+"."+name)
			}
		}
	}
	for i, item := range v.Items() {
		if t.Kind == StructKind {
			items = append(items, constantText(t.Struct.Fields[i].Type, item))
		} else {
			items = append(items, constantText(t.Elem, item))
		}
	}
	return items
}

// floatText writes f so that it reads back as the same float, and never as an int.
func floatText(f float64) string {
	switch {
	case math.IsNaN(f):
		return "(0 / 0)"
	case math.IsInf(f, 1):
		return "(1 / 0)"
	case math.IsInf(f, -1):
		return "(-1 / 0)"
	}
	text := strconv.FormatFloat(f, 'g', -1, 64)
	if !strings.ContainsAny(text, ".e") {
		text += ".0"
	}
	return text
}
