package expression

import (
	"fmt"
	"slices"

	"github.com/expr-lang/expr/ast"

	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
)

// checker turns one syntax tree into a typed one. Its methods take a hint, the type that the context expects
// or nil, which gives meaning to `red`, `nil` and `[1, 2, 3]`. The first error unwinds to run as a panic.
type checker struct {
	Scope
	source     []rune
	references []Reference
	results    *questions // set in an expectation
	depth      int
	nodes      int
}

func newChecker(source string, scope Scope) *checker {
	if scope.Design == nil {
		scope.Design = &model.Design{}
	}
	return &checker{Scope: scope, source: []rune(source)}
}

func (c *checker) run(want *model.Type) (tree *model.Node, err *Error) {
	syntax, err := parse(c.source)
	if err != nil {
		return nil, err
	}
	defer func() {
		switch failure := recover().(type) {
		case nil:
		case *Error:
			tree, err = nil, failure
		default:
			panic(failure)
		}
	}()
	if want == nil {
		return c.check(syntax, nil), nil
	}
	return c.as(syntax, want), nil
}

func errorAt(offset int, format string, args ...any) *Error {
	return &Error{offset, fmt.Sprintf(format, args...)}
}

func (c *checker) check(n ast.Node, hint *model.Type) *model.Node {
	c.depth++
	defer func() { c.depth-- }()
	if c.depth > maxDepth {
		panic(tooDeep(start(n)))
	}
	c.nodes++
	if c.nodes > maxNodes {
		panic(errorAt(0, "the expression has more than %d parts", maxNodes))
	}
	hint = hint.Underlying()
	switch n := n.(type) {
	case *ast.BoolNode:
		return constant(value.Bool(n.Value), BoolType)
	case *ast.IntegerNode:
		return c.integer(n)
	case *ast.FloatNode:
		return constant(value.Float(n.Value), NumberType)
	case *ast.StringNode:
		return c.text(n, hint)
	case *ast.NilNode:
		return c.null(n, hint)
	case *ast.ArrayNode:
		return c.list(n, hint)
	case *ast.MapNode:
		return c.record(n, hint)
	case *ast.IdentifierNode:
		return c.name(n, hint)
	case *ast.MemberNode:
		return c.member(n)
	case *ast.ChainNode: // a?.b is a.b, which never fails
		return c.check(n.Node, hint)
	case *ast.UnaryNode:
		return c.unary(n, hint)
	case *ast.BinaryNode:
		return c.binary(n, hint)
	case *ast.ConditionalNode:
		return c.conditional(n, hint)
	case *ast.BuiltinNode:
		return c.call(n.Name, n.Location().From, n.Arguments)
	case *ast.CallNode:
		if callee, ok := n.Callee.(*ast.IdentifierNode); ok {
			return c.call(c.word(callee), callee.Location().From, n.Arguments)
		}
		panic(errorAt(n.Location().From, "values have no methods; write functions as length(v)"))
	default:
		panic(errorAt(start(n), "`let`, `;`, slices and byte literals are not part of a design's expressions"))
	}
}

// as checks n and converts it to want.
func (c *checker) as(n ast.Node, want *model.Type) *model.Node {
	want = want.Underlying()
	return c.converted(n, c.check(n, want), want)
}

// converted is convert, with an error if n, which is checked as typed, cannot be converted.
func (c *checker) converted(n ast.Node, typed *model.Node, want *model.Type) *model.Node {
	converted := c.convert(typed, want)
	if converted != nil {
		return converted
	}
	wanted, advice := describe(want), ""
	if want == NumberType {
		wanted = "a number"
	}
	if want.Kind == model.Bool && isNumber(typed.Type) {
		advice = "; compare it, as in `> 0`"
	} else if want.Kind == model.Bool && is(typed.Type, model.Ref, model.ClassKind, model.OneOf) {
		advice = "; compare it, as in `!= nil`"
	}
	panic(errorAt(start(n), "expected %s, but this is %s%s", wanted, describe(typed.Type), advice))
}

// convert returns n as a value of type want, or nil if it cannot be one.
func (c *checker) convert(n *model.Node, want *model.Type) *model.Node {
	switch {
	case n.Type.Kind == model.Int && want.Kind == model.Int:
		return c.convertSign(n, want)
	case Alike(n.Type, want):
		return n
	case !isNumber(n.Type) || !isNumber(want):
		return nil
	case n.Op == model.OpCond: // branch by branch, so that an int never takes a lossy trip through a float
		return c.node(model.OpCond, want, n.Args[0], c.convert(n.Args[1], want), c.convert(n.Args[2], want))
	case want.Kind != model.Int:
		return c.node(model.OpFloat, NumberType, n)
	case n.Op == model.OpFloat:
		return c.convert(n.Args[0], want)
	default:
		return c.node(model.OpInt, arithmeticType(want), c.node(model.OpRound, NumberType, n))
	}
}

// unify checks nodes that must have one type, and returns them converted to it. Those that speak for
// themselves go first, and give the rest their hint.
func (c *checker) unify(nodes []ast.Node, hint *model.Type, mismatch string) []*model.Node {
	typed := make([]*model.Node, len(nodes))
	var common *model.Type
	for _, hinted := range []bool{false, true} {
		for i, n := range nodes {
			if c.needsHint(n) != hinted {
				continue
			}
			typed[i] = c.check(n, hint)
			switch t := typed[i].Type; {
			case common == nil:
				common, hint = t, t
			case t.Unsigned() && common.Kind == model.Int:
				common = t
			case Alike(t, common):
			case isNumber(t) && isNumber(common):
				common = NumberType
			default:
				panic(errorAt(start(n), mismatch, describe(common), describe(t)))
			}
		}
	}
	for i := range typed {
		c.requireSameSign(nodes[i], typed[i], common)
		typed[i] = c.convert(typed[i], common)
	}
	return typed
}

// needsHint reports whether what n means depends on the type expected of it.
func (c *checker) needsHint(n ast.Node) bool {
	switch n := n.(type) {
	case *ast.NilNode, *ast.StringNode, *ast.ArrayNode, *ast.MapNode:
		return true
	case *ast.IdentifierNode:
		field, _ := c.variable(c.word(n))
		return field == nil && n.Value != "self"
	case *ast.ConditionalNode:
		return c.needsHint(n.Exp1) && c.needsHint(n.Exp2)
	default:
		return false
	}
}

func (c *checker) conditional(n *ast.ConditionalNode, hint *model.Type) *model.Node {
	test := c.as(n.Cond, BoolType)
	branches := c.unify([]ast.Node{n.Exp1, n.Exp2}, hint, "one branch is %s, but the other is %s")
	return c.node(model.OpCond, commonType(branches), test, branches[0], branches[1])
}

func constant(v value.Value, t *model.Type) *model.Node {
	return &model.Node{Op: model.OpConst, Type: t, Value: v}
}

// node makes an operation, folded.
func (c *checker) node(op model.Op, t *model.Type, args ...*model.Node) *model.Node {
	return c.fold(&model.Node{Op: op, Type: t.Underlying(), Args: args})
}

// fold works out as much of n as is known now. Lists stay as they were written.
func (c *checker) fold(n *model.Node) *model.Node {
	switch n.Op {
	case model.OpAnd, model.OpOr:
		for i, arg := range n.Args {
			if arg.Op != model.OpConst {
				continue
			}
			if arg.Value.Bool() == (n.Op == model.OpOr) {
				return arg
			}
			return n.Args[1-i]
		}
	case model.OpCond:
		test := n.Args[0]
		if test.Op == model.OpConst {
			return n.Args[2-test.Value.Int()]
		}
	default:
	}
	if formOf(n.Type) == listForm || !isConstant(n) {
		return n
	}
	folded := constant(valueOf(n)(nil), n.Type)
	if i := int(folded.Value.Int()); n.Type.Kind == model.ClassKind && i > 0 && i <= len(c.Design.Classes) {
		folded.Name = c.Design.Classes[i-1].Name
	}
	return folded
}

func isConstant(n *model.Node) bool {
	if n.Op == model.OpField || n.Op == model.OpNet || inputOf[n.Op] != 0 {
		return false
	}
	return !slices.ContainsFunc(n.Args, func(arg *model.Node) bool { return !isConstant(arg) })
}
