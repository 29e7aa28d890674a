package expression

import (
	"slices"
	"strings"

	"github.com/expr-lang/expr/ast"

	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/text/suggest"
)

// function is an entry of the language's library.
type function struct {
	name   string
	params string // as shown; a trailing "..." takes more
	doc    string
	input  model.Input
	result *model.Type // for a function of floats alone; nil when checker.apply has a rule for it
}

var functions = []function{
	{name: "vec2", params: "x, y", doc: "a vector", result: vec2Type},
	{name: "vec3", params: "x, y, z", doc: "a vector", result: vec3Type},
	{name: "rotator", params: "pitch, yaw, roll", doc: "three angles, in degrees", result: rotatorType},
	{name: "quat", params: "x, y, z, w", doc: "a quaternion", result: quatType},
	{name: "length", params: "v", doc: "a vector's length"},
	{name: "distance", params: "a, b", doc: "length(a - b)"},
	{name: "normalize", params: "v", doc: "the same direction, with length 1"},
	{name: "dot", params: "a, b", doc: "the dot product"},
	{name: "cross", params: "a, b", doc: "the cross product"},
	{name: "abs", params: "x", doc: "without its sign"},
	{name: "min", params: "a, b...", doc: "the least"},
	{name: "max", params: "a, b...", doc: "the greatest"},
	{name: "clamp", params: "x, lo, hi", doc: "x, kept between lo and hi"},
	{name: "sqrt", params: "x", doc: "the square root", result: NumberType},
	{name: "sin", params: "radians", doc: "the sine", result: NumberType},
	{name: "cos", params: "radians", doc: "the cosine", result: NumberType},
	{name: "atan2", params: "y, x", doc: "the direction of (x, y), in radians", result: NumberType},
	{name: "floor", params: "x", doc: "rounded down"},
	{name: "ceil", params: "x", doc: "rounded up"},
	{name: "round", params: "x", doc: "rounded to the nearest, halves away from zero"},
	{name: "int", params: "x", doc: "an int, rounded towards zero"},
	{name: "float", params: "x", doc: "a float"},
	{name: "string", params: "n", doc: "an int as text"},
	{name: "len", params: "list", doc: "the number of items, flags set or characters"},
	{name: "rand", params: "lo, hi", doc: "a random number from lo up to hi", input: model.InputRandom, result: NumberType},
	{name: "chance", params: "p", doc: "true with probability p", input: model.InputRandom, result: BoolType},
}

func findFunction(name string) *function {
	i := slices.IndexFunc(functions, func(f function) bool { return f.name == name })
	if i >= 0 {
		return &functions[i]
	}
	return nil
}

func (f *function) signature() string { return f.name + "(" + f.params + ")" }

func (f *function) checkCount(at, given int) {
	count := strings.Count(f.params, ",") + 1
	if given < count || given > count && !strings.HasSuffix(f.params, "...") {
		panic(errorAt(at, "wrong number of arguments (%d) for %s", given, f.signature()))
	}
}

func (c *checker) call(name string, at int, args []ast.Node) *model.Node {
	if c.results != nil {
		n := c.question(name, at, args)
		if n != nil {
			return n
		}
	}
	f := findFunction(name)
	if f == nil {
		var known []string
		for _, f := range c.functions() {
			known = append(known, f.name)
		}
		panic(errorAt(at, "unknown function %q%s", name, suggest.Hint(name, known)))
	}
	if f.input != 0 {
		c.require(builtin{input: f.input}, name, at)
	}
	f.checkCount(at, len(args))
	switch {
	case isVector(f.result):
		return c.node(model.OpVector, f.result, c.each(args, NumberType)...)
	case f.result != nil:
		return c.node(model.Op(name), f.result, c.each(args, NumberType)...)
	default:
		return c.apply(model.Op(name), args)
	}
}

// functions lists those that may be called here.
func (c *checker) functions() []function {
	allowed := slices.DeleteFunc(slices.Clone(functions), func(f function) bool { return f.input&^c.Inputs != 0 })
	if c.results != nil {
		allowed = append(allowed, questionFunctions...)
	}
	return allowed
}

// apply checks a function whose type follows its arguments'.
func (c *checker) apply(op model.Op, args []ast.Node) *model.Node {
	switch op {
	case model.OpLen:
		whole := c.check(args[0], nil)
		if !hasLength(whole.Type) {
			panic(errorAt(start(args[0]), "len counts an array, a map, flags or text, but this is %s", describe(whole.Type)))
		}
		return c.node(op, intType, whole)
	case model.OpString:
		whole := c.check(args[0], intType)
		if !whole.Type.Unsigned() {
			whole = c.converted(args[0], whole, intType)
		}
		return c.node(op, stringType, whole)
	case model.OpFloat:
		return c.as(args[0], NumberType)
	case model.OpLength, model.OpNormalize, model.OpDot, model.OpCross, "distance":
		return c.onVectors(op, args)
	default:
		return c.onNumbers(op, args)
	}
}

func (c *checker) onNumbers(op model.Op, args []ast.Node) *model.Node {
	typed := c.unify(args, nil, string(op)+" needs numbers, but has %s and %s")
	if !isNumber(typed[0].Type) {
		panic(errorAt(start(args[0]), "%s needs a number, but this is %s", op, describe(typed[0].Type)))
	}
	t := arithmeticType(commonType(typed))
	switch {
	case op == model.OpAbs && t == uintType:
		return typed[0]
	case op == model.OpMin || op == model.OpMax:
		result := typed[0]
		for _, next := range typed[1:] {
			result = c.node(op, t, result, next)
		}
		return result
	case op == model.OpAbs || op == model.OpClamp:
		return c.node(op, t, typed...)
	case t.Kind == model.Int: // already whole
		return typed[0]
	case op == model.OpInt:
		return c.node(op, intType, typed...)
	default:
		return c.node(op, t, typed...)
	}
}

func (c *checker) onVectors(op model.Op, args []ast.Node) *model.Node {
	hint := vec3Type
	if list, ok := args[0].(*ast.ArrayNode); ok && len(list.Nodes) == 2 {
		hint = vec2Type
	}
	typed := c.unify(args, hint, string(op)+" needs vectors of one size, but has %s and %s")
	given := typed[0].Type
	t := arithmeticType(given)
	switch {
	case op == model.OpLength && is(given, model.Array, model.Map, model.String, model.Bytes):
		panic(errorAt(start(args[0]), "length measures a vector; count %s with len", describe(given)))
	case isVector(given) && (op == model.OpLength || op == model.OpDot):
		return c.node(op, NumberType, typed...)
	case !isVector(t) || op == model.OpCross && t != vec3Type:
		panic(errorAt(start(args[0]), "%s needs a vector, but this is %s", op, describe(given)))
	case op == model.OpNormalize || op == model.OpCross:
		return c.node(op, t, typed...)
	default:
		return c.node(model.OpLength, NumberType, c.node(model.OpSubtract, t, typed...))
	}
}
