package cli

import (
	"context"
	"encoding/json"
	"fmt"
	"io"

	"github.com/repwright/repwright/loopback"
	"github.com/repwright/repwright/schema"
)

// app is what the commands share. A command returns its error, and Run prints it: see fail.
type app struct {
	stdout, stderr io.Writer
	extensions     loopback.Extensions
	editor         func(ctx context.Context, file string, extensions loopback.Extensions) error

	json     bool // --json was given
	started  bool // the command line was accepted, so an error is no longer one of usage
	answered bool // the one JSON value has been written
}

// load reads a design. Returned from a command, its error prints every problem with its place.
func (a *app) load(path string) (*schema.Schema, error) {
	return schema.Load(path)
}

// result prints a command's answer: value as JSON under --json, and otherwise whatever forPeople writes.
// A command calls it once.
func (a *app) result(value any, forPeople func(w io.Writer)) error {
	if a.json {
		return a.printJSON(value)
	}
	out := &firstError{w: a.stdout}
	forPeople(out)
	return out.err
}

func (a *app) printJSON(value any) error {
	encoder := json.NewEncoder(a.stdout)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		return fmt.Errorf("writing the result: %w", err)
	}
	a.answered = true
	return nil
}

// warnf prints a warning that has no place in a file.
func (a *app) warnf(format string, args ...any) {
	fmt.Fprintf(a.stderr, "%s: warning: %s\n", programName, fmt.Sprintf(format, args...))
}

// firstError remembers that a write failed, so that a full disk is not reported as success.
type firstError struct {
	w   io.Writer
	err error
}

func (f *firstError) Write(p []byte) (int, error) {
	if f.err != nil {
		return 0, f.err
	}
	n, err := f.w.Write(p)
	f.err = err
	return n, err
}
