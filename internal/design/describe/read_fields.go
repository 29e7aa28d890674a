package describe

import (
	"slices"

	"github.com/repwright/repwright/internal/design/expression"
	"github.com/repwright/repwright/internal/design/keys/limit"
	"github.com/repwright/repwright/internal/design/model"
)

// legalFlags are the combinations of a field's flags that do not contradict each other.
var legalFlags = []int{0, isLocal, hasDerive, hasIf, hasIf | ifIsFree, hasIf | hasElse, hasIf | ifIsFree | hasElse}

// fields reads fields that may have some flags, and returns them after the inherited ones.
func (r *reader) fields(inherited []*model.Field, allowed int) []*model.Field {
	fields, names := inherited, map[string]bool{}
	for _, f := range inherited {
		names[f.Name] = true
	}
	flags := make([]int, r.count(limit.Fields-len(inherited), "fields"))
	for i := range flags {
		f := &model.Field{Decl: r.decl(names), Index: len(fields), Type: r.usedType()}
		flags[i] = r.between(0, allFlags, "a field's flags")
		r.require(flags[i]&^allowed == 0 && slices.Contains(legalFlags, flags[i]), "%s cannot have the flags %d", f.Name, flags[i])
		f.Local = flags[i]&isLocal != 0
		fields = append(fields, f)
	}
	own := fields[len(inherited):]
	for i, f := range own {
		r.expressions(f, flags[i], fields)
	}
	r.refuseCycles(fields)
	free := model.FreeIfs(fields)
	for i, f := range own {
		r.require(free[f.Index] == (flags[i]&ifIsFree != 0), "it is wrong about whether the `if` of %s takes a bit", f.Name)
	}
	return fields
}

func (r *reader) expressions(f *model.Field, flags int, siblings []*model.Field) {
	if flags&hasIf != 0 {
		f.If = r.expression(siblings, expression.BoolType, 0)
	}
	if flags&hasElse != 0 {
		f.Else = r.expression(siblings, f.Type, 0)
	}
	if flags&hasDerive != 0 {
		f.Derive = r.expression(siblings, f.Type, 0)
	}
	r.extras(func(tag extraTag) bool {
		switch tag {
		case notifyExtra:
			f.Notify = true
		case smoothExtra:
			f.Smooth, f.Snap = true, r.finite()
		case accuracyExtra:
			r.require(f.Type.Kind.TakesAccuracy() && flags == 0, "%s cannot have an accuracy", f.Name)
			f.Accuracy = &model.Accuracy{}
		case simulateExtra:
			f.Simulate = r.expression(siblings, f.Type, model.InputClock|model.InputSelf)
		default:
			return false
		}
		return true
	})
}

func (r *reader) refuseCycles(fields []*model.Field) {
	known := make([]bool, len(fields))
	for _, i := range model.ComputeOrder(fields) {
		for _, read := range fields[i].Formula().Reads.Fields {
			r.require(known[read] || fields[read].Formula() == nil, "%s is computed from itself", fields[i].Name)
		}
		known[i] = true
	}
}

// expression reads a tree that gives a value of type want, from some fields and some inputs.
func (r *reader) expression(fields []*model.Field, want *model.Type, inputs model.Input) *model.Expr {
	e, err := expression.FromTree(r.node(fields, 0), want)
	r.require(err == nil, "%v", err)
	r.require(e.Reads.Inputs&^inputs == 0, "only `simulate` can read dt or self")
	return e
}

// node reads a tree. It makes sure that what a node refers to exists, and leaves its types to expression.FromTree.
func (r *reader) node(fields []*model.Field, depth int) *model.Node {
	r.require(depth <= maxTreeDepth, "an expression is nested more than %d deep", maxTreeDepth)
	weight := int64(1 + depth/8) // a node's text is copied once for each level above it
	r.spend(weight)
	n := &model.Node{Op: operations[r.between(0, len(operations)-1, "an operation")], Type: r.usedType()}
	number := r.between(0, limit.Fields, "a node's number")
	for range r.count(limit.Fields, "operands") {
		n.Args = append(n.Args, r.node(fields, depth+1))
	}
	switch n.Op {
	case model.OpConst:
		var count int64
		n.Value, count = r.value(n.Type, r.float)
		r.spend(count * weight)
		if n.Type.Kind == model.ClassKind && n.Value.Int() > 0 && number == 1 {
			n.Name = r.Design.Classes[n.Value.Int()-1].Name
		}
	case model.OpField:
		r.require(number < len(fields), "an expression reads a field that does not exist")
		n.Field = fields[number]
	case model.OpMember:
		exists := len(n.Args) == 1 && n.Args[0].Type.Kind == model.StructKind && number < len(n.Args[0].Type.Struct.Fields)
		r.require(exists, "an expression reads a member that does not exist")
		n.Field = n.Args[0].Type.Struct.Fields[number]
	default:
		n.Index = number
	}
	return n
}
