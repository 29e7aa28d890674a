package expression

import (
	"slices"

	"github.com/repwright/repwright/internal/design/model"
)

// Reference is a place where an expression names something that the design declares. One of Field, Enum,
// Struct and Class is set.
type Reference struct {
	Offset, Length int // in runes; inside the quotes, if it has any

	Field  *model.Field // a field, a member, an argument or a client value
	Enum   *model.Enum
	Value  string // with Enum: it names this value, not the enum
	Struct *model.Struct
	Class  *model.Class
}

// References lists the names in source, in order, including those that constant folding drops. If source is
// wrong, it returns those resolved so far, and the error.
func References(source string, scope Scope, want *model.Type) ([]Reference, *Error) {
	c := newChecker(source, scope)
	_, err := c.run(want)
	slices.SortStableFunc(c.references, func(a, b Reference) int { return a.Offset - b.Offset })
	return slices.Compact(c.references), err
}
