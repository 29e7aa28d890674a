package expression

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
)

// maxShown is the most characters of one value that an explanation shows.
const maxShown = 48

// Explain writes e with the value of each thing that it reads put in after it, as
// `team (red) == client.team (blue)`. It draws no random numbers.
func Explain(e *model.Expr, env *model.Env, d *model.Design) string {
	if e.Tree.Op == model.OpConst {
		return e.Source
	}
	x := explainer{design: d}
	if env != nil {
		x.env = *env
		x.env.Random = nil
	}
	return asWritten(e.Tree).Format(x.withValue)
}

type explainer struct {
	env    model.Env
	design *model.Design
}

func (x *explainer) withValue(n *model.Node) string {
	if isReading(n) {
		return n.Format(plainNumber) + " (" + x.show(n.Type, valueOf(n)(&x.env)) + ")"
	}
	return plainNumber(n)
}

// asWritten returns n without the conversions from int to float, which nobody typed.
func asWritten(n *model.Node) *model.Node {
	if n.Op == model.OpFloat {
		return asWritten(n.Args[0])
	}
	if isReading(n) { // it is still to be run
		return n
	}
	plain := *n
	plain.Args = make([]*model.Node, len(n.Args))
	for i, arg := range n.Args {
		plain.Args[i] = asWritten(arg)
	}
	return &plain
}

// plainNumber writes 50 where the canonical form has 50.0.
func plainNumber(n *model.Node) string {
	if n.Op == model.OpConst && formOf(n.Type) == floatForm {
		return strings.TrimSuffix(n.String(), ".0")
	}
	return ""
}

// isReading reports whether n is an input, or a part or a measure of one.
func isReading(n *model.Node) bool {
	switch n.Op {
	case model.OpConst, model.OpList:
		return false
	case model.OpMember, model.OpAxis, model.OpItem, model.OpOption, model.OpLen, model.OpLength:
		return isReading(n.Args[0])
	default:
		return len(n.Args) == 0
	}
}

func (x *explainer) show(t *model.Type, v value.Value) string {
	switch i := v.Int(); {
	case t.Kind == model.EnumKind && i >= 0 && i < int64(len(t.Enum.Values)):
		return t.Enum.Values[i]
	case t.Kind == model.ClassKind && x.design != nil && i > 0 && i <= int64(len(x.design.Classes)):
		return x.design.Classes[i-1].Name
	case t.Kind == model.Ref && i != 0:
		return fmt.Sprintf("object %d", v.Ref())
	case t.Kind.Axes() > 0:
		axes := make([]string, t.Kind.Axes())
		for i := range axes {
			axes[i] = showFloat(v.Axis(i))
		}
		return strings.Join(axes, ", ")
	}
	text := []rune(constant(v, t).String())
	if len(text) > maxShown {
		return string(text[:maxShown]) + "..."
	}
	return string(text)
}

func showFloat(f float64) string {
	switch {
	case math.IsInf(f, 1):
		return "infinity"
	case math.Abs(f) >= 1e5 && math.Abs(f) < 1e15:
		return strconv.FormatFloat(f, 'f', 0, 64)
	default:
		return strconv.FormatFloat(f, 'g', 5, 64)
	}
}
