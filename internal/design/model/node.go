package model

import (
	"slices"

	"github.com/repwright/repwright/internal/design/value"
)

// Node is an expression's typed syntax tree, for those who translate, lint or explain it. Constants are
// folded and every conversion is a node, so the operands of an operator have one type, save where an Op says
// otherwise. Angles count as floats; vec3s, normals and rotators as one another. Type is never Custom when
// there is a `like` to stand for it.
type Node struct {
	Op   Op
	Type *Type
	Args []*Node

	Value value.Value // OpConst
	Name  string      // OpConst of a class: its name. OpNet: as written after `net.`
	Field *Field      // OpField, OpArg, OpClient, OpMember
	Input Input       // OpNet
	Index int         // OpAxis, OpOption, OpHolds, OpWrap
}

// Op is what a Node does. Operators and functions are spelled as in the language.
type Op string

// The leaves.
const (
	OpConst  Op = "const"
	OpField  Op = "field" // Env.Fields[Field.Index]
	OpArg    Op = "arg"   // Env.Args[Field.Index]
	OpClient Op = "client"
	OpNet    Op = "net"
	OpSelf   Op = "self"
	OpTime   Op = "time"
	OpTick   Op = "tick"
	OpDt     Op = "dt"
	OpIndex  Op = "index"
)

// Taking values apart, and making them. What is not there reads as its type's default.
const (
	OpMember Op = "member" // the struct's member Field
	OpAxis   Op = "axis"   // the vector's component Index
	OpItem   Op = "item"   // Args[0][Args[1]], of a map or an array; a negative index counts from the end
	OpOption Op = "option" // the oneof's struct number Index
	OpHolds  Op = "holds"  // whether the oneof holds struct number Index
	OpVector Op = "vector" // from a float for each axis
	OpList   Op = "list"   // an array from its items, flags from enum values, a struct from every member
	OpWrap   Op = "wrap"   // a oneof that holds Args[0] as struct number Index
)

// The operators. Ints wrap at 64 bits.
const (
	OpNot          Op = "!"
	OpAnd          Op = "&&"
	OpOr           Op = "||"
	OpCond         Op = "?:"
	OpEqual        Op = "==" // floats as IEEE does; lists and structs item by item; maps in any order
	OpNotEqual     Op = "!="
	OpLess         Op = "<" // numbers; enums by their place; text by its bytes
	OpLessEqual    Op = "<="
	OpGreater      Op = ">"
	OpGreaterEqual Op = ">="
	OpIn           Op = "in" // among an array's items, a map's keys or the flags set
	OpContains     Op = "contains"
	OpStartsWith   Op = "startsWith"
	OpEndsWith     Op = "endsWith"
	OpNegate       Op = "negate"
	OpAdd          Op = "+" // numbers, vectors, text
	OpSubtract     Op = "-"
	OpMultiply     Op = "*"  // vectors axis by axis; Args[1] may be a float when Args[0] is a vector
	OpDivide       Op = "/"  // as OpMultiply, and never on ints
	OpRemainder    Op = "%"  // has the sign of Args[0]; for ints, x % 0 is 0
	OpPower        Op = "**" // floats
)

// The functions.
const (
	OpFloat     Op = "float"  // of an int
	OpInt       Op = "int"    // of a float: towards zero, saturating; NaN gives 0
	OpString    Op = "string" // an int in decimal
	OpLen       Op = "len"    // items, flags set, a string's characters, or bytes
	OpLength    Op = "length"
	OpDot       Op = "dot"
	OpCross     Op = "cross"
	OpNormalize Op = "normalize" // each axis divided by the length; the zero vector stays
	OpAbs       Op = "abs"
	OpMin       Op = "min" // of two; NaN if either is
	OpMax       Op = "max"
	OpClamp     Op = "clamp" // min(max(Args[0], Args[1]), Args[2])
	OpSqrt      Op = "sqrt"
	OpSin       Op = "sin" // radians
	OpCos       Op = "cos"
	OpAtan2     Op = "atan2"
	OpFloor     Op = "floor" // a float from a float, as are the next two
	OpCeil      Op = "ceil"
	OpRound     Op = "round" // halves away from zero
	OpRand      Op = "rand"
	OpChance    Op = "chance"
)

// Walk calls visit for n and every node under it, parents first.
func (n *Node) Walk(visit func(*Node)) {
	visit(n)
	for _, arg := range n.Args {
		arg.Walk(visit)
	}
}

// Exact reports whether n is bool, int and enum logic alone, on values that are sent, so that every machine
// and language gets the same answer. It follows the `else` of each member that n reads.
func (n *Node) Exact() bool { return n.exact(exactFields{}) }

// exactFields remembers whether reading a field is exact.
type exactFields map[*Field]bool

func (known exactFields) has(f *Field) bool {
	exact, seen := known[f]
	if !seen {
		known[f] = true // a cycle ends here
		exact = f.Sent() && (f.Else == nil || f.Else.Tree.exact(known))
		known[f] = exact
	}
	return exact
}

func (n *Node) exact(known exactFields) bool {
	return n.Type.discrete() && n.exactParts(known)
}

// exactParts leaves n's own type aside: reaching into a struct for a bool is exact, whatever else it holds.
func (n *Node) exactParts(known exactFields) bool {
	if n.Field != nil && !known.has(n.Field) {
		return false
	}
	args := n.Args
	if slices.Contains([]Op{OpMember, OpItem, OpOption, OpHolds, OpLen}, n.Op) {
		if !args[0].exactParts(known) {
			return false
		}
		args = args[1:]
	}
	return !slices.ContainsFunc(args, func(arg *Node) bool { return !arg.exact(known) })
}

func (t *Type) discrete() bool {
	if t.Kind == Array {
		return t.Elem.discrete()
	}
	return slices.Contains([]Kind{Bool, Int, EnumKind, Flags, ClassKind}, t.Kind)
}
