package typescript

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/repwright/repwright/internal/design/model"
)

// A translator turns one expression into an arrow function on plain values.
type translator struct {
	siblings places
	scope    scope
	names    map[int]string // of the fields that it reads, by Index
	pattern  []string       // which takes those out of the list
	err      error
}

func translate(e *model.Expr, siblings places) (string, error) {
	t := &translator{
		siblings: siblings,
		scope:    newScope(runtimeSource().words, []string{"dt", "_dt", "self", "Math", "Number", "String", "Infinity", "NaN"}),
		names:    map[int]string{},
	}
	body := t.node(e.Tree).text
	parameters, used := []string{"_fields", "_dt", "self"}, 0
	if len(t.pattern) > 0 {
		parameters[0], used = "{ "+strings.Join(t.pattern, ", ")+" }", 1
	}
	if e.Reads.Inputs&model.InputClock != 0 {
		parameters[1], used = "dt", 2
	}
	if e.Reads.Inputs&model.InputSelf != 0 {
		used = 3
	}
	if t.err != nil {
		t.err = fmt.Errorf("line %d: %w", e.Pos.Line, t.err)
	}
	return "(" + strings.Join(parameters[:used], ", ") + ") => " + body, t.err
}

// term is a piece of code.
type term struct {
	text string
	// loose says that its type is `any`. TypeScript refuses to index the rest, or to compare some of them.
	loose bool
	// open says that it needs parentheses to be an operand.
	open bool
}

func (t term) operand() string {
	if t.open {
		return "(" + t.text + ")"
	}
	return t.text
}

func call(function string, args ...term) term {
	return term{text: function + "(" + joined(args, func(t term) string { return t.text }) + ")"}
}

func looseCall(function string, args ...term) term {
	return term{text: call(function, args...).text, loose: true}
}

func infix(a term, operator model.Op, b term) term {
	return term{text: a.operand() + " " + string(operator) + " " + b.operand(), open: true}
}

func prefix(operator string, a term) term {
	return term{text: operator + a.operand(), open: operator == "-"}
}

func number(n int) term { return term{text: strconv.Itoa(n)} }

func partOf(whole term, i int) term {
	if whole.loose {
		return term{text: whole.operand() + "[" + strconv.Itoa(i) + "]", loose: true}
	}
	return looseCall("itemAt", whole, number(i))
}

// The operations that are one call, by what their first operand is.
var (
	onAnything = map[model.Op]string{
		model.OpFloat: "Number", model.OpInt: "truncate", model.OpString: "String",
		model.OpLength: "magnitude", model.OpDot: "dot", model.OpCross: "cross", model.OpNormalize: "normalize",
		model.OpSqrt: "Math.sqrt", model.OpSin: "Math.sin", model.OpCos: "Math.cos", model.OpAtan2: "Math.atan2",
		model.OpFloor: "Math.floor", model.OpCeil: "Math.ceil", model.OpRound: "round", model.OpPower: "power",
	}
	onInts = map[model.Op]string{
		model.OpAdd: "intAdd", model.OpSubtract: "intSubtract", model.OpMultiply: "intMultiply", model.OpRemainder: "intRemainder",
		model.OpNegate: "intNegate", model.OpAbs: "intAbs", model.OpMin: "intMin", model.OpMax: "intMax",
	}
	onFloats  = map[model.Op]string{model.OpAbs: "Math.abs", model.OpMin: "Math.min", model.OpMax: "Math.max"}
	onVectors = map[model.Op]string{
		model.OpAdd: "vectorAdd", model.OpSubtract: "vectorSubtract", model.OpMultiply: "vectorMultiply", model.OpDivide: "vectorDivide",
	}
	onText    = map[model.Op]string{model.OpAdd: "concat"}
	textTests = map[model.Op]string{model.OpContains: "includes", model.OpStartsWith: "startsWith", model.OpEndsWith: "endsWith"}
)

func functionFor(op model.Op, first *model.Type) string {
	switch kind := first.Kind; {
	case onAnything[op] != "":
		return onAnything[op]
	case kind == model.Int:
		return onInts[op]
	case kind.Axes() == 1:
		return onFloats[op]
	case kind.Axes() > 1:
		return onVectors[op]
	default:
		return onText[op]
	}
}

func (t *translator) node(n *model.Node) term {
	args := make([]term, len(n.Args))
	for i, arg := range n.Args {
		args[i] = t.node(arg)
	}
	if len(args) > 0 {
		if function := functionFor(n.Op, n.Args[0].Type); function != "" {
			return call(function, args...)
		}
	}
	switch n.Op {
	case model.OpConst:
		text := literal(n.Type, n.Value)
		return term{text: text, open: text[0] == '-'}
	case model.OpField:
		return t.field(n.Field)
	case model.OpSelf, model.OpDt:
		return term{text: string(n.Op)}
	case model.OpMember:
		return partOf(args[0], n.Field.Index)
	case model.OpAxis:
		return partOf(args[0], n.Index)
	case model.OpItem, model.OpOption, model.OpHolds, model.OpIn, model.OpLen:
		return inspect(n, args)
	case model.OpVector, model.OpList, model.OpWrap:
		return assemble(n, args)
	case model.OpContains, model.OpStartsWith, model.OpEndsWith:
		return call(args[0].operand()+"."+textTests[n.Op], args[1])
	case model.OpCond:
		return term{text: args[0].operand() + " ? " + args[1].operand() + " : " + args[2].operand(), open: true}
	case model.OpEqual, model.OpNotEqual:
		return equality(n, args[0], args[1])
	case model.OpNot:
		return prefix("!", args[0])
	case model.OpNegate:
		if n.Type.Kind.Axes() > 1 {
			return call("vectorMultiply", args[0], number(-1))
		}
		return prefix("-", args[0])
	case model.OpClamp:
		return call(functionFor(model.OpMin, n.Type), call(functionFor(model.OpMax, n.Type), args[0], args[1]), args[2])
	case model.OpAnd, model.OpOr, model.OpLess, model.OpLessEqual, model.OpGreater, model.OpGreaterEqual,
		model.OpAdd, model.OpSubtract, model.OpMultiply, model.OpDivide, model.OpRemainder:
		return infix(args[0], n.Op, args[1])
	default:
		t.err = fmt.Errorf("a TypeScript client cannot compute `%s`", n.Op)
		return term{}
	}
}

func (t *translator) field(f *model.Field) term {
	if t.names[f.Index] == "" {
		t.names[f.Index] = t.scope.fresh(f.Name)
		t.pattern = append(t.pattern, fmt.Sprintf("%d: %s", t.siblings[f.Index], t.names[f.Index]))
	}
	return term{text: t.names[f.Index], loose: true}
}

// inspect translates what looks inside a list, a map, flags, text or a oneof.
func inspect(n *model.Node, args []term) term {
	kind := n.Args[0].Type.Kind
	switch n.Op {
	case model.OpHolds:
		return infix(partOf(args[0], 0), "===", number(n.Index+1))
	case model.OpIn:
		if n.Args[1].Type.Kind == model.Map {
			return call("hasKey", args[1], args[0])
		}
		return call("hasItem", args[1], args[0])
	case model.OpLen:
		if kind == model.String {
			return call("characters", args[0])
		}
		return term{text: args[0].operand() + ".length"}
	default:
	}
	missing := term{text: literal(n.Type, n.Type.Default)}
	switch kind {
	case model.OneOf:
		return looseCall("optionOf", args[0], number(n.Index+1), missing)
	case model.Map:
		return looseCall("lookUp", args[0], args[1], missing)
	default:
		return looseCall("itemAt", args[0], args[1], missing)
	}
}

func assemble(n *model.Node, args []term) term {
	if n.Op == model.OpWrap {
		args = []term{number(n.Index + 1), args[0]}
	}
	items := term{text: list(args, func(t term) string { return t.text })}
	if n.Type.Kind == model.Flags {
		return call("flagSet", items)
	}
	return items
}

var scalarKinds = []model.Kind{
	model.Bool, model.Int, model.Float, model.Angle, model.EnumKind, model.String, model.Bytes, model.Ref, model.ClassKind,
}

func equality(n *model.Node, a, b term) term {
	switch simple := slices.Contains(scalarKinds, n.Args[0].Type.Kind) && (a.loose || b.loose) && a.text != "NaN" && b.text != "NaN"; {
	case simple:
		return infix(a, n.Op+"=", b)
	case n.Op == model.OpEqual:
		return call("equal", a, b)
	default:
		return prefix("!", call("equal", a, b))
	}
}
