package playback

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"time"

	"github.com/repwright/repwright/internal/design/canon"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/inspect/capturefile"
	"github.com/repwright/repwright/internal/inspect/stage"
	"github.com/repwright/repwright/internal/unit"
	"github.com/repwright/repwright/schema"
)

// source is an open capture, and the part of it that is played. Its ticks are the captured server's.
type source struct {
	*capturefile.File
	closer io.Closer
	design *model.Design // the captured server's
	rate   unit.TickRate
	follow bool

	start  unit.Tick
	length unit.Tick // the most that is played; 0 for all
}

// openFile opens a capture for reading.
func openFile(path string) (*capturefile.File, io.Closer, error) {
	handle, err := os.Open(path)
	pathErr, ok := errors.AsType[*fs.PathError](err)
	if ok {
		return nil, nil, fmt.Errorf("cannot read %s: %w", path, pathErr.Err)
	}
	file, err := capturefile.Open(path, handle)
	if err != nil {
		return nil, nil, errors.Join(err, handle.Close())
	}
	return file, handle, nil
}

// Schema returns the schema that a capture holds, as YAML.
func Schema(path string) (string, error) {
	file, closer, err := openFile(path)
	if err != nil {
		return "", err
	}
	return file.Head.Schema, closer.Close()
}

func openSource(c *Config) (*source, error) {
	file, closer, err := openFile(c.Path)
	if err != nil {
		return nil, err
	}
	s := &source{File: file, closer: closer, follow: c.Follow}
	if err := s.prepare(c.Path, c.From, c.For); err != nil {
		return nil, errors.Join(err, closer.Close())
	}
	return s, nil
}

func (s *source) prepare(path string, from, length time.Duration) error {
	captured, err := schema.Parse("its schema", []byte(s.Head.Schema))
	if err != nil {
		// Not wrapped: these problems are in no file that the user can open.
		return fmt.Errorf("cannot play %s: %s", path, err.Error())
	}
	s.design, s.rate = model.Of(captured), unit.TickRate(captured.TickRate())
	s.start, s.length = s.First+s.rate.First(from), s.rate.First(length)
	switch {
	case s.live() || s.end() > s.start:
		return nil
	case from > 0:
		return stage.Mistake("%v is outside the capture, which lasts %v", from, s.rate.Time(s.actedUntil()-s.First).Truncate(time.Millisecond))
	}
	return fmt.Errorf("cannot play %s: the capture ends before its first tick", path)
}

// live reports whether more of the part that is played is still to be written.
func (s *source) live() bool {
	return s.follow && !s.Stopped && (s.length == 0 || s.End-s.lookahead() < s.start+s.length)
}

// lookahead is how far past a tick the player always reads, to learn what became of that tick's packets.
func (s *source) lookahead() unit.Tick { return unit.Tick(s.rate) }

// actedUntil returns the tick after the last in which the game acted.
func (s *source) actedUntil() unit.Tick {
	settling, found := s.Settling()
	if found {
		return min(settling, s.End)
	}
	return s.End
}

// end returns the tick after the last that counts, as far as is known now.
func (s *source) end() unit.Tick {
	end := s.actedUntil()
	if s.live() {
		end = min(end, s.End-s.lookahead())
	}
	if s.length > 0 {
		end = min(end, s.start+s.length)
	}
	return max(end, s.start)
}

// last is end, but takes in the ticks in which a captured scenario settled.
func (s *source) last() unit.Tick {
	if !s.live() && s.end() == s.actedUntil() {
		return s.End
	}
	return s.end()
}

// hasSchemaOf leaves the named types out of account: each field is compared with its type spelled out.
func (s *source) hasSchemaOf(d *model.Design) bool {
	captured, given := *s.design, *d
	captured.Types, given.Types = nil, nil
	return bytes.Equal(canon.YAML(&captured), canon.YAML(&given))
}
