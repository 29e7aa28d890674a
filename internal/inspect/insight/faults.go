package insight

import (
	"errors"

	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/schema"
)

// FaultsOf returns an error as problems at places in a design's file, or nil if it has no place.
func FaultsOf(err error) *schema.Problems {
	if fault, ok := errors.AsType[*model.Fault](err); ok {
		return &schema.Problems{{
			File: fault.File, Line: fault.Pos.Line, Column: fault.Pos.Column, Severity: schema.SeverityError, Message: fault.Error(),
		}}
	}
	if problems, ok := errors.AsType[schema.Problems](err); ok {
		return &problems
	}
	return nil
}
