// Package expression checks a design's expressions and compiles them to closures.
//
// The syntax is expr-lang's, and so is the parser. Types are inferred here, because they are the design's
// own: a checker turns the syntax tree into a model.Node, folding constants as it goes, and each node then
// becomes a closure of its own Go type, so that nothing is boxed when an expression runs.
package expression

import (
	"slices"

	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
)

// Scope is what an expression may name.
type Scope struct {
	Design *model.Design  // enums, classes and client values; need only be filled that far
	Fields []*model.Field // by name, read from Env.Fields[f.Index]
	Args   []*model.Field // by name (they shadow Fields), read from Env.Args
	Inputs model.Input    // what is allowed here; anything else is an error that says where it can be used
	DtOnly bool           // with InputClock: only dt (for `simulate`)
	Finder *model.Finder  // makes compiling many expressions quicker; may be nil
}

// Error is the first thing wrong with an expression.
type Error struct {
	Offset  int // runes into the source
	Message string
}

// Error returns the message.
func (e *Error) Error() string { return e.Message }

// Compile checks source and makes it runnable. The result is converted to want, unless that is nil.
func Compile(source string, at model.Pos, scope Scope, want *model.Type) (*model.Expr, *Error) {
	tree, err := newChecker(source, scope).run(want)
	if err != nil {
		return nil, err
	}
	if want == nil {
		want = tree.Type
	}
	return build(tree, want, source, at), nil
}

// Constant returns an expression that always gives v.
func Constant(v value.Value, t *model.Type, source string, at model.Pos) *model.Expr {
	return build(constant(v, t.Underlying()), t, source, at)
}

func build(tree *model.Node, t *model.Type, source string, at model.Pos) *model.Expr {
	e := &model.Expr{Source: source, Pos: at, Type: t, Reads: reads(tree), Tree: tree, Eval: valueOf(tree)}
	switch formOf(tree.Type) {
	case boolForm:
		e.Bool = boolOf(tree)
	case intForm:
		if tree.Type.Kind == model.Int {
			e.Number = floatOf(&model.Node{Op: model.OpFloat, Type: NumberType, Args: []*model.Node{tree}})
		}
	case floatForm:
		e.Number = floatOf(tree)
	default:
	}
	return e
}

var inputOf = map[model.Op]model.Input{
	model.OpArg: model.InputArgs, model.OpClient: model.InputClient, model.OpSelf: model.InputSelf,
	model.OpTime: model.InputClock, model.OpTick: model.InputClock, model.OpDt: model.InputClock,
	model.OpIndex: model.InputClock, model.OpRand: model.InputRandom, model.OpChance: model.InputRandom,
}

func reads(tree *model.Node) (r model.Reads) {
	tree.Walk(func(n *model.Node) {
		r.Inputs |= n.Input | inputOf[n.Op]
		if n.Op == model.OpField {
			r.Fields = append(r.Fields, n.Field.Index)
		}
	})
	slices.Sort(r.Fields)
	r.Fields = slices.Compact(r.Fields)
	return r
}

// Presets lists the named conditions.
var Presets = []string{
	"always", "never", "initial_only", "owner_only", "skip_owner", "initial_or_owner",
	"simulated_only", "autonomous_only", "replay_only", "skip_replay",
}

var presetSources = map[string]string{
	"always":           "true",
	"never":            "false",
	"initial_only":     "net.initial",
	"owner_only":       "net.owner",
	"skip_owner":       "!net.owner",
	"initial_or_owner": "net.initial || net.owner",
	"simulated_only":   "net.simulated",
	"autonomous_only":  "net.autonomous",
	"replay_only":      "net.demo",
	"skip_replay":      "!net.demo",
}

// Preset returns the expression that a named condition stands for.
func Preset(name string) (source string, ok bool) {
	source, ok = presetSources[name]
	return source, ok
}
