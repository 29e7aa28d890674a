package schema

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/repwright/repwright/schema/internal/read"
)

// Severity says whether a problem stops a design from loading.
type Severity string

// The severities.
const (
	SeverityError   Severity = "error"
	SeverityWarning Severity = "warning"
)

// String returns "error" or "warning".
func (s Severity) String() string { return string(s) }

// Problem is one thing wrong with a design file.
type Problem struct {
	File     string   `json:"file"`
	Line     int      `json:"line"`   // from 1; 0 if the file could not be read
	Column   int      `json:"column"` // from 1, in characters
	Severity Severity `json:"severity"`
	Message  string   `json:"message"`
}

// String returns "FILE:LINE:COLUMN: error: cause", as compilers print and editors follow.
func (p Problem) String() string {
	if p.Line == 0 {
		return fmt.Sprintf("%s: %s: %s", p.File, p.Severity, p.Message)
	}
	return fmt.Sprintf("%s:%d:%d: %s: %s", p.File, p.Line, p.Column, p.Severity, p.Message)
}

// Problems is all that is wrong with a file, in the file's order.
type Problems []Problem

// Error returns the problems, one a line.
func (ps Problems) Error() string {
	lines := make([]string, len(ps))
	for i, p := range ps {
		lines[i] = p.String()
	}
	return strings.Join(lines, "\n")
}

// Errors returns the problems that are not warnings.
func (ps Problems) Errors() Problems {
	return slices.DeleteFunc(slices.Clone(ps), func(p Problem) bool { return p.Severity != SeverityError })
}

func problemsOf(file string, r *read.Reader) (problems Problems) {
	for _, p := range r.Problems {
		severity := SeverityError
		if p.Warning {
			severity = SeverityWarning
		}
		problems = append(problems, Problem{file, p.Pos.Line, p.Pos.Column, severity, p.Message})
	}
	slices.SortStableFunc(problems, func(a, b Problem) int {
		return cmp.Or(cmp.Compare(a.Line, b.Line), cmp.Compare(a.Column, b.Column))
	})
	return problems
}
