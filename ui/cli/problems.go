package cli

import (
	"fmt"

	"github.com/repwright/repwright/schema"
)

// printProblems writes each problem to standard error as FILE:LINE:COLUMN: SEVERITY: CAUSE.
func (a *app) printProblems(problems schema.Problems) {
	for _, p := range problems {
		fmt.Fprintln(a.stderr, p)
	}
}

// jsonProblems never returns nil, so that no problems is [] and not null.
func jsonProblems(problems schema.Problems) schema.Problems {
	return append(schema.Problems{}, problems...)
}
