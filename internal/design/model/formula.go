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
