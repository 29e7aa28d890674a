package expression

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/parser/lexer"

	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
)

// An int whose range goes above the largest int64 is a uint64, and its value holds those bits. An operation is
// unsigned if its result or any operand is. A signed operand that cannot be negative has the right bits already.

// largeInt reads an int literal, and reports whether it is one that only a uint64 can hold.
func largeInt(literal string) (n uint64, large bool) {
	n, err := strconv.ParseUint(literal, 0, 64)
	return n, err == nil && n > math.MaxInt64
}

// maskLargeInts turns each literal that is too large for the parser into zeros. The checker reads it from the source.
func maskLargeInts(source []rune, tokens []lexer.Token) []rune {
	masked := slices.Clone(source)
	for _, token := range tokens {
		_, large := largeInt(token.Value)
		if large && token.Is(lexer.Number) {
			copy(masked[token.From:], []rune(strings.Repeat("0", token.To-token.From)))
		}
	}
	return masked
}

func (c *checker) integer(n *ast.IntegerNode) *model.Node {
	bits, large := largeInt(c.word(n))
	if large {
		return constant(value.Int(int64(bits)), uintType)
	}
	return constant(value.Int(int64(n.Value)), intType)
}

// commonType returns the type of nodes that have been unified: the first's, unless another is unsigned.
func commonType(nodes []*model.Node) *model.Type {
	for _, n := range nodes {
		if n.Type.Unsigned() {
			return n.Type
		}
	}
	return nodes[0].Type
}

// neverNegative reports whether an int is known to be 0 or more.
func neverNegative(n *model.Node) bool {
	switch {
	case n.Type.Unsigned() || n.Op == model.OpLen || n.Op == model.OpTick || n.Op == model.OpIndex:
		return true
	case n.Op == model.OpConst:
		return n.Value.Int() >= 0
	case n.Op == model.OpMax:
		return slices.ContainsFunc(n.Args, neverNegative)
	case n.Op == model.OpCond:
		return neverNegative(n.Args[1]) && neverNegative(n.Args[2])
	}
	return n.Type.Ints().Lo >= 0
}

// requireSameSign refuses an int that may be negative where it meets a uint64: -1 has the bits of the largest one.
func (c *checker) requireSameSign(at ast.Node, n *model.Node, other *model.Type) {
	if other.Unsigned() && n.Type.Kind == model.Int && !neverNegative(n) {
		panic(errorAt(start(at), "this int can be negative, and the other is a uint64; give it a range from 0, or write max(..., 0)"))
	}
}

// convertSign returns an int as the nearest value that is signed or unsigned as want is.
func (c *checker) convertSign(n *model.Node, want *model.Type) *model.Node {
	switch {
	case want.Unsigned() && !neverNegative(n):
		return c.node(model.OpMax, intType, n, constant(value.Int(0), intType))
	case !want.Unsigned() && n.Type.Unsigned():
		return c.node(model.OpMin, intType, n, constant(value.Int(math.MaxInt64), intType))
	}
	return n
}

func uintOf(n *model.Node) run[uint64] {
	a := intOf(n)
	return func(e *model.Env) uint64 { return uint64(a(e)) }
}

// unsignedOperation compiles an int node whose result depends on its being unsigned. It returns nil for any other.
func unsignedOperation(n *model.Node) run[uint64] {
	if !n.Type.Unsigned() && !slices.ContainsFunc(n.Args, func(arg *model.Node) bool { return arg.Type.Unsigned() }) {
		return nil
	}
	switch n.Op {
	case model.OpMin, model.OpMax, model.OpClamp:
		return arithmetic(n, uintOf)
	case model.OpRemainder:
		return remainder(uintOf(n.Args[0]), uintOf(n.Args[1]))
	case model.OpInt:
		a := floatOf(n.Args[0])
		return func(e *model.Env) uint64 { return uint64(uintType.IntRange.Nearest(math.Trunc(a(e)))) }
	default:
		return nil
	}
}
