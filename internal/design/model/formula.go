package model

import (
	"math"

	"github.com/repwright/repwright/internal/design/value"
)

// Formula returns the expression from which a receiver may compute a field, or nil.
func (f *Field) Formula() *Expr {
	if f.Derive != nil {
		return f.Derive
	}
	if f.If != nil && !f.Local {
		return f.Else
	}
	return nil
}

// FieldsRead returns the indexes of the fields that e reads. e may be nil.
func (e *Expr) FieldsRead() []int {
	if e == nil {
		return nil
	}
	return e.Reads.Fields
}

// ComputeOrder returns the indexes of the fields that have `derive` or `else`, each after those that it reads.
func ComputeOrder(fields []*Field) []int {
	var order []int
	seen := make([]bool, len(fields))
	var visit func(i int)
	visit = func(i int) {
		e := fields[i].Formula()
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

// FreeIf reports whether the `if` of a struct's i-th member takes no bit, because every receiver can work it
// out exactly from the members before it.
func FreeIf(s *Struct, i int) bool {
	condition := s.Fields[i].If
	if condition.Tree == nil || !condition.Tree.Exact() || condition.Reads.Inputs != 0 {
		return false
	}
	// Each `else` that it depends on must also read only what comes before its own member.
	checked := map[int]bool{}
	var readsEarlier func(e *Expr, before int) bool
	readsEarlier = func(e *Expr, before int) bool {
		for _, read := range e.FieldsRead() {
			if read >= before || !checked[read] && !readsEarlier(s.Fields[read].Formula(), read) {
				return false
			}
			checked[read] = true
		}
		return true
	}
	return readsEarlier(condition, i)
}

// Computed returns the value of the field's Formula. A result that is not finite becomes the default.
func (f *Field) Computed(env *Env) value.Value {
	v := f.Formula().Eval(env)
	for axis := range f.Type.Kind.Axes() {
		if math.IsNaN(v.Axis(axis)) || math.IsInf(v.Axis(axis), 0) {
			return f.Type.Default
		}
	}
	return v
}
