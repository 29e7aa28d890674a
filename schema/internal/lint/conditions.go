package lint

import (
	"math"
	"slices"

	"github.com/repwright/repwright/internal/design/model"
)

// A condition is tried on a few values of each thing that it reads: both values of a bool, and for a number
// the ones around each constant that it is compared with. Whatever else it holds counts as a bool of its own.
// That tries more cases than can really occur, never fewer, so a warning is never wrong.

// maxCases bounds the work for one condition. A larger one is left alone.
const maxCases = 1 << 12

// condition warns if e cannot be true, or cannot be false. what names it in the message.
func (l *linter) condition(e *model.Expr, what string, kin family) {
	if e == nil || e.Preset == "never" {
		return
	}
	if e.Preset != "" {
		what += " (" + e.Preset + ")"
	}
	if e.Reads.Inputs&model.NetViews != 0 && !kin.placed {
		l.WarnAt(e.Pos, "%s asks about the client's views, but the class has no position", what)
	}
	var t trial
	holds := t.compile(e.Tree)
	can, cannot := t.outcomes(holds, kin.autonomous)
	if can && cannot {
		return
	}
	reason := ""
	could, couldNot := t.outcomes(holds, true)
	if could && couldNot {
		reason = ": the class's role is simulated, so no client has it as autonomous"
	}
	if can {
		l.WarnAt(e.Pos, "%s is always true%s", what, reason)
	} else {
		l.WarnAt(e.Pos, "%s is never true%s", what, reason)
	}
}

// notInitial warns of `net.initial` in an expression other than a field's condition, and reports whether it is free
// of it.
func (l *linter) notInitial(e *model.Expr, what string) bool {
	if e == nil || e.Reads.Inputs&model.NetInitial == 0 {
		return true
	}
	l.WarnAt(e.Pos, "`net.initial` is never true in %s: it is for the conditions of fields", what)
	return false
}

// unknown is something that a condition reads, and the values to try for it.
type unknown struct {
	text   string
	values []float64
	now    float64
}

// trial holds a condition's unknowns while their values are stepped through.
type trial struct {
	unknowns []*unknown
	flags    model.Input // the net flags that are read
	net      model.Input // those that hold now
}

func (t *trial) unknown(text string, values ...float64) *unknown {
	index := slices.IndexFunc(t.unknowns, func(u *unknown) bool { return u.text == text })
	if index < 0 {
		index, t.unknowns = len(t.unknowns), append(t.unknowns, &unknown{text: text})
	}
	u := t.unknowns[index]
	u.values = slices.Compact(slices.Sorted(slices.Values(append(u.values, values...))))
	return u
}

func (t *trial) compile(n *model.Node) func() bool {
	var args []func() bool
	if len(n.Args) > 0 && n.Args[0].Type.Kind == model.Bool && slices.Contains(logic, n.Op) {
		for _, arg := range n.Args {
			args = append(args, t.compile(arg))
		}
	}
	switch {
	case n.Op == model.OpConst:
		return n.Value.Bool
	case n.Op == model.OpNet && n.Input&model.NetFlags != 0:
		t.flags |= n.Input
		return func() bool { return t.net&n.Input != 0 }
	case args == nil:
		return t.atom(n)
	case n.Op == model.OpNot:
		return func() bool { return !args[0]() }
	case n.Op == model.OpAnd:
		return func() bool { return args[0]() && args[1]() }
	case n.Op == model.OpOr:
		return func() bool { return args[0]() || args[1]() }
	case n.Op == model.OpCond:
		return func() bool { return args[0]() && args[1]() || !args[0]() && args[2]() }
	}
	return func() bool { return (args[0]() == args[1]()) == (n.Op == model.OpEqual) }
}

var logic = []model.Op{model.OpNot, model.OpAnd, model.OpOr, model.OpCond, model.OpEqual, model.OpNotEqual}

var comparisons = map[model.Op]func(a, b float64) bool{
	model.OpEqual:        func(a, b float64) bool { return a == b },
	model.OpNotEqual:     func(a, b float64) bool { return a != b },
	model.OpLess:         func(a, b float64) bool { return a < b },
	model.OpLessEqual:    func(a, b float64) bool { return a <= b },
	model.OpGreater:      func(a, b float64) bool { return a > b },
	model.OpGreaterEqual: func(a, b float64) bool { return a >= b },
}

// atom compiles a bool that has no logic inside it.
func (t *trial) atom(n *model.Node) func() bool {
	compare := comparisons[n.Op]
	if compare != nil {
		left, right := n.Args[0], n.Args[1]
		if c, ok := number(right); ok {
			u := t.unknown(subject(left).String(), around(subject(left), c)...)
			return func() bool { return compare(u.now, c) }
		}
		if c, ok := number(left); ok {
			u := t.unknown(subject(right).String(), around(subject(right), c)...)
			return func() bool { return compare(c, u.now) }
		}
		if n.Op == model.OpNotEqual {
			equal := t.atom(&model.Node{Op: model.OpEqual, Type: n.Type, Args: n.Args})
			return func() bool { return !equal() }
		}
		if n.Op == model.OpEqual && left.String() == right.String() {
			return func() bool { return true }
		}
	}
	u := t.unknown(n.String(), 0, 1)
	return func() bool { return u.now != 0 }
}

// number returns a constant that is small enough for its neighbours to be exact.
func number(n *model.Node) (c float64, ok bool) {
	switch {
	case n.Op != model.OpConst:
		return 0, false
	case n.Type.Kind == model.Int || n.Type.Kind == model.EnumKind:
		c = n.Type.Ints().Float(n.Value.Int())
	case n.Type.Kind == model.Float || n.Type.Kind == model.Angle:
		c = n.Value.Float()
	default:
		return 0, false
	}
	return c, math.Abs(c) < 1<<52
}

// subject sees through the conversion of an int that is compared with a float.
func subject(n *model.Node) *model.Node {
	if n.Op == model.OpFloat {
		return n.Args[0]
	}
	return n
}

// around returns values that n can have: at c, and just to either side.
func around(n *model.Node, c float64) []float64 {
	values := []float64{math.Nextafter(c, math.Inf(-1)), c, math.Nextafter(c, math.Inf(1))}
	if n.Type.Kind == model.Int || n.Type.Kind == model.EnumKind {
		values = []float64{math.Ceil(c) - 1, math.Floor(c), math.Floor(c) + 1}
	}
	lo, hi := bounds(n)
	for i := range values {
		values[i] = min(max(values[i], lo), hi)
	}
	return values
}

func bounds(n *model.Node) (lo, hi float64) {
	t := n.Type
	if n.Field != nil && n.Field.Derive == nil && n.Op != model.OpClient { // quantizing keeps it in range
		t = n.Field.Type
	} else if t.Kind != model.EnumKind {
		t = &model.Type{}
	}
	switch {
	case n.Input == model.NetDistance || n.Op == model.OpLen || n.Op == model.OpLength:
		return 0, math.Inf(1)
	case n.Input == model.NetFacing:
		return -1, 1
	case t.Kind == model.EnumKind:
		return 0, float64(len(t.Enum.Values) - 1)
	case t.IntRange != nil:
		return t.IntRange.Floats().Lo, t.IntRange.Floats().Hi
	case t.Kind == model.Float && t.Ranges != nil:
		return t.Ranges[0].Lo - t.Precision, t.Ranges[0].Hi + t.Precision
	}
	return math.Inf(-1), math.Inf(1)
}

// outcomes reports whether a condition can be true, and whether it can be false.
func (t *trial) outcomes(holds func() bool, autonomous bool) (can, cannot bool) {
	cases := 1
	for _, u := range t.unknowns {
		cases *= len(u.values)
		if cases > maxCases {
			return true, true
		}
	}
	var tried []model.Input
	for net := range model.NetFlags + 1 {
		if !possible(net, autonomous) || slices.Contains(tried, net&t.flags) {
			continue
		}
		t.net, tried = net, append(tried, net&t.flags)
		for i := range cases {
			for _, u := range t.unknowns {
				u.now, i = u.values[i%len(u.values)], i/len(u.values)
			}
			result := holds()
			can, cannot = can || result, cannot || !result
			if can && cannot {
				return true, true
			}
		}
	}
	return can, cannot
}

// possible reports whether a set of net flags can hold at once.
func possible(net model.Input, autonomous bool) bool {
	if net&model.NetAutonomous == 0 {
		return net&model.NetSimulated != 0
	}
	return autonomous && net&(model.NetSimulated|model.NetOwner|model.NetDemo) == model.NetOwner
}
