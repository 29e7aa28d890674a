package cli

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"

	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/schema"
)

// stream is a log or a recording: a file that is written as the work goes on, and is of use even if cut
// short. It is created at the first write, so a command that fails before then leaves an older file whole.
// A write that fails stops the command.
type stream struct {
	path    string // empty when none was asked for, and "-" for standard output
	file    *os.File
	out     io.Writer // the file, or standard output
	stop    func()
	failure error // of the first write that failed
}

// writerOf returns nil for a stream that was not asked for. A stream that takes standard output has it to
// itself: the command's result then goes to standard error.
func (a *app) writerOf(s *stream) io.Writer {
	switch s.path {
	case "":
		return nil
	case "-":
		s.out, a.stdout = a.stdout, a.stderr
	}
	s.stop = a.stop
	return s
}

func (s *stream) Write(p []byte) (int, error) {
	n, err := s.write(p)
	if err != nil && s.failure == nil {
		s.failure = err
		s.stop()
	}
	return n, err
}

func (s *stream) write(p []byte) (int, error) {
	if s.out == nil {
		// os.Create would open a pipe for reading too, and then never notice that its real reader has gone.
		file, err := os.OpenFile(s.path, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o666)
		if err != nil {
			return 0, err
		}
		s.file, s.out = file, file
	}
	return s.out.Write(p)
}

// finish closes the stream, and returns the work's error or else its own. After work that succeeded, the file
// exists even if nothing was written.
func (s *stream) finish(work error) error {
	if s.failure != nil && (work == nil || errors.Is(work, context.Canceled)) {
		work = s.failure
	}
	if work == nil && s.path != "" && s.path != "-" {
		_, work = s.write(nil)
	}
	if s.file != nil {
		err := s.file.Close()
		if work == nil {
			return err
		}
	}
	return work
}

// refuseClashes keeps a command from writing over its input, or two outputs to one file. Empty paths are
// outputs that were not asked for.
func refuseClashes(input string, outputs ...string) error {
	seen := []string{input}
	for _, output := range outputs {
		for _, other := range seen {
			if output != "" && other != "" && sameFile(output, other) {
				return usagef("%s would be written over: give each input and output a file of its own", other)
			}
		}
		seen = append(seen, output)
	}
	return nil
}

// spareTraces keeps a command from writing over a trace or a capture that the design plays.
func spareTraces(s *schema.Schema, outputs ...string) error {
	for _, path := range model.Of(s).PlayedFiles() {
		if err := refuseClashes(path, outputs...); err != nil {
			return err
		}
	}
	return nil
}

func sameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	if errA != nil || errB != nil {
		return filepath.Clean(a) == filepath.Clean(b)
	}
	return infoA.Mode().IsRegular() && os.SameFile(infoA, infoB)
}
