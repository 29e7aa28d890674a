package cli

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/repwright/repwright/internal/inspect/insight"
	"github.com/repwright/repwright/schema"
)

const (
	statusOK     = 0
	statusFailed = 1
	statusUsage  = 2
)

// errReported ends a command with status 1 after it has printed the reason itself.
var errReported = errors.New("failed")

// usageError is a fault in the command line rather than in a design.
type usageError struct{ error }

// usagef returns an error that ends the command with status 2.
func usagef(format string, args ...any) error {
	return usageError{fmt.Errorf(format, args...)}
}

// fail prints why a command ended, and returns the exit status.
func (a *app) fail(cmd *cobra.Command, err error) int {
	status := statusFailed
	var problems schema.Problems
	faults := insight.FaultsOf(err)
	if faults != nil {
		err = *faults
	}
	switch {
	case !a.started || errors.As(err, new(usageError)):
		status = statusUsage
		fmt.Fprintf(a.stderr, "%s: error: %v\nRun '%s --help' for usage.\n", programName, err, cmd.CommandPath())
	case errors.As(err, &problems):
		a.printProblems(problems)
	case errors.Is(err, errReported):
	case errors.Is(err, context.Canceled):
		err = errors.New("interrupted")
		fallthrough
	default:
		fmt.Fprintf(a.stderr, "%s: error: %v\n", programName, err)
	}
	if status == statusFailed {
		a.printFileHints(cmd)
	}
	if a.json && !a.answered {
		// The status and standard error already tell of the failure, should this write fail too.
		_ = a.printJSON(struct {
			Error    string          `json:"error"`
			Problems schema.Problems `json:"problems"`
		}{err.Error(), jsonProblems(problems)})
	}
	return status
}

// asksForJSON looks for --json in a command line that may not parse.
func asksForJSON(args []string) bool {
	asked := false
	for _, arg := range args {
		if arg == "--" {
			break
		}
		name, text, hasValue := strings.Cut(arg, "=")
		if name == "--json" {
			on, _ := strconv.ParseBool(text)
			asked = on || !hasValue
		}
	}
	return asked
}
