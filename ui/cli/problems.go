package cli

import (
	"fmt"

	"github.com/repwright/repwright/schema"
)

// printProblems writes each problem to standard error as FILE:LINE:COLUMN: SEVERITY: CAUSE.
func (a *app) printProblems(problems schema.Problems) {
	for _, p := range problems {
		place := p.File
		if p.Line > 0 {
			place = fmt.Sprintf("%s:%d:%d", p.File, p.Line, p.Column)
		}
		fmt.Fprintf(a.stderr, "%s: %s: %s\n", place, p.Severity, p.Message)
	}
}

// jsonProblem is an item of `problems` under --json.
type jsonProblem struct {
	File     string `json:"file"`
	Severity string `json:"severity"`
	Line     int    `json:"line"`
	Column   int    `json:"column"`
	Message  string `json:"message"`
}

// jsonProblems never returns nil, so that no problems is [] and not null.
func jsonProblems(problems schema.Problems) []jsonProblem {
	list := make([]jsonProblem, len(problems))
	for i, p := range problems {
		list[i] = jsonProblem{p.File, fmt.Sprint(p.Severity), p.Line, p.Column, p.Message}
	}
	return list
}
