package model

// FreeIfs reports for each of a list of fields whether it has an `if` that takes no bit, because every receiver can
// work it out exactly from the fields before it. It takes time in proportion to the size of their expressions.
func FreeIfs(fields []*Field) []bool {
	free := make([]bool, len(fields))
	// ordered says that a field's formula, and each one that it depends on, reads only what comes before its own field.
	ordered := make([]bool, len(fields))
	readsEarlier := func(e *Expr, before int) bool {
		for _, read := range e.FieldsRead() {
			if read >= before || !ordered[read] {
				return false
			}
		}
		return true
	}
	known := exactFields{}
	for i, f := range fields {
		ordered[i] = readsEarlier(f.Formula(), i)
		free[i] = f.If != nil && f.If.Tree != nil && f.If.Reads.Inputs == 0 && readsEarlier(f.If, i) && f.If.Tree.exact(known)
	}
	return free
}
