package cli

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"unicode"

	"github.com/repwright/repwright/loopback"
	"github.com/repwright/repwright/schema"
)

// app is what the commands share. A command returns its error, and Run prints it: see fail.
type app struct {
	stdout, stderr io.Writer
	extensions     loopback.Extensions
	editor         func(ctx context.Context, file string, extensions loopback.Extensions) error
	stop           func() // ends the command's context

	json     bool // --json was given
	started  bool // the command line was accepted, so an error is no longer one of usage
	answered bool // the one JSON value has been written
}

// load reads a design. Returned from a command, its error prints every problem with its place. It refuses
// if one of the files that the command is to write is a trace of the design.
func (a *app) load(path string, outputs ...string) (*schema.Schema, error) {
	s, err := schema.Load(path)
	if err != nil {
		return nil, err
	}
	return s, spareTraces(s, outputs...)
}

// result prints a command's answer: value as JSON under --json, and otherwise whatever forPeople writes.
// A command calls it once.
func (a *app) result(value any, forPeople func(w io.Writer)) error {
	if a.json {
		return a.printJSON(value)
	}
	var text strings.Builder
	forPeople(&text)
	_, err := io.WriteString(a.stdout, strings.Map(harmless, text.String()))
	return err
}

// harmless keeps the free text of someone else's design or recording from steering the terminal.
func harmless(r rune) rune {
	if unicode.IsControl(r) && r != '\n' && r != '\t' {
		return unicode.ReplacementChar
	}
	return r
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
