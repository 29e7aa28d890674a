// Package schema reads and validates design files and exported schemas.
//
// A server and its clients each load the same schema, and hand it to package engine:
//
//	s, err := schema.Load("arena.schema.yaml")
//
// The file format is described in docs/format.md.
package schema

import (
	"fmt"

	"github.com/repwright/repwright/internal/design/fingerprint"
	"github.com/repwright/repwright/internal/design/keys/limit"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/text/textfile"
	"github.com/repwright/repwright/internal/unit/opaque"
	"github.com/repwright/repwright/schema/internal/lint"
	"github.com/repwright/repwright/schema/internal/read"
)

//go:generate go run ./internal/editorschema/generate design.schema.json

// Schema is a valid design. It never changes, so any number of goroutines may share it.
type Schema struct {
	handle
	fingerprint fingerprint.Sum
}

type handle = opaque.Handle[*model.Design]

// Load reads the design or exported schema at path. If the file can be read but is wrong, the error is a
// [Problems] with all of its errors.
func Load(path string) (*Schema, error) {
	src, err := textfile.ReadAtMost(path, limit.FileBytes+1)
	if err != nil {
		return nil, fmt.Errorf("cannot read %s: %w", path, err)
	}
	return Parse(path, src)
}

// Parse is [Load] for a file that is already in memory. name is its path: messages show it, and traces are
// found relative to it.
func Parse(name string, src []byte) (*Schema, error) {
	s, r := load(name, src)
	if s == nil {
		return nil, problemsOf(name, r).Errors()
	}
	return s, nil
}

// Check is [Parse] with warnings too, about what is allowed but probably not meant. The Schema is nil if
// any of the problems is an error.
func Check(name string, src []byte) (*Schema, Problems) {
	return check(name, src, lint.Design)
}

// CheckFile is [Check] for the file at path. A file that cannot be read is a problem like any other, and a
// trace file that is missing gets a warning.
func CheckFile(path string) (*Schema, Problems) {
	src, err := textfile.ReadAtMost(path, limit.FileBytes+1)
	if err != nil {
		return nil, Problems{{File: path, Severity: SeverityError, Message: "cannot read the file: " + err.Error()}}
	}
	return check(path, src, lint.Design, lint.TraceFiles)
}

func check(name string, src []byte, lints ...func(*read.Reader, *model.Design)) (*Schema, Problems) {
	s, r := load(name, src)
	if s != nil {
		for _, run := range lints {
			run(r, model.Of(s))
		}
	}
	return s, problemsOf(name, r)
}

// Name returns the design's `name`, which may be empty.
func (s *Schema) Name() string { return model.Of(s).Name }

// TickRate returns the server's ticks a second.
func (s *Schema) TickRate() int { return model.Of(s).TickRate }

// Fingerprint returns a digest, in hexadecimal, of all that a client needs to decode the server's packets.
// Builds whose schemas have the same fingerprint can talk, provided that they register the same serializers.
func (s *Schema) Fingerprint() string { return s.fingerprint.String() }
