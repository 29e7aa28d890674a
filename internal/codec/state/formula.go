package state

import (
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
)

// formula returns the expression from which a receiver may compute a field, or nil.
func formula(f *model.Field) *model.Expr {
	if f.Derive != nil {
		return f.Derive
	}
	if f.If != nil && !f.Local {
		return f.Else
	}
	return nil
}

func reads(e *model.Expr) []int {
	if e == nil {
		return nil
	}
	return e.Reads.Fields
}

// ComputeOrder returns the indexes of the fields that have `derive` or `else`, each after those that it reads.
func ComputeOrder(fields []*model.Field) []int {
	var order []int
	seen := make([]bool, len(fields))
	var visit func(i int)
	visit = func(i int) {
		e := formula(fields[i])
		if seen[i] || e == nil {
			return
		}
		seen[i] = true
		for _, read := range e.Reads.Fields {
			visit(read)
		}
		order = append(order, i)
	}
	for i := range fields {
		visit(i)
	}
	return order
}

// derive computes a derived field. It is never sent, so it keeps full precision; a result that is not finite
// becomes the default.
func derive(ctx *Context, f *model.Field, siblings []value.Value) value.Value {
	v := f.Derive.Eval(ctx.on(siblings))
	for axis := range f.Type.Kind.Axes() {
		if !finite(v.Axis(axis)) {
			return f.Type.Default
		}
	}
	return v
}

// FreeIf reports whether the `if` of a struct's i-th member takes no bit, because every receiver can work it
// out exactly from the members before it.
func FreeIf(s *model.Struct, i int) bool {
	condition := s.Fields[i].If
	if condition.Tree == nil || !condition.Tree.Exact() || condition.Reads.Inputs != 0 {
		return false
	}
	// Each `else` that it depends on must also read only what comes before its own member.
	needed := make([]bool, i)
	need := func(e *model.Expr, before int) bool {
		for _, read := range reads(e) {
			if read >= before {
				return false
			}
			needed[read] = true
		}
		return true
	}
	ok := need(condition, i)
	for j := i - 1; ok && j >= 0; j-- {
		ok = !needed[j] || need(formula(s.Fields[j]), j)
	}
	return ok
}

// Predicted reports whether t is a number whose changes can be coded against a prediction.
func Predicted(t *model.Type) bool {
	switch t.Kind {
	case model.Float, model.Vec2, model.Vec3:
		return t.Precision > 0
	case model.Int, model.Angle, model.Rotator, model.Normal, model.Quat:
		return true
	case model.Bool, model.EnumKind, model.Flags, model.String, model.Bytes, model.Array, model.Map, model.StructKind,
		model.OneOf, model.Ref, model.ClassKind, model.Custom:
	}
	return false
}
