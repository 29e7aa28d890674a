// Package attached keeps the stream of a server that the editor is attached to. It copies the stream to a temporary
// capture file, which the views play while it grows.
package attached

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"sync/atomic"
	"time"

	"github.com/repwright/repwright/engine/capture"
	"github.com/repwright/repwright/internal/inspect/capturefile"
)

const (
	// maxBytes keeps an editor that was forgotten from filling the disk.
	maxBytes = 4 << 30
	// abandonedAfter is the age at which a file counts as left behind by a crash.
	abandonedAfter = 24 * time.Hour
	filePattern    = "attached-*.capture"
)

// Server is one attachment. Any goroutine may call its methods.
type Server struct {
	Address string
	Path    string // of the temporary capture

	length atomic.Int64 // a time.Duration
	detach context.CancelFunc
	done   chan struct{}
	err    error // set before done is closed
}

// Attach connects to a server, and returns once the file, which it makes in folder, has its first tick. ctx bounds
// only that wait.
func Attach(ctx context.Context, address string, o capture.AttachOptions, folder string) (*Server, error) {
	stream, err := capture.Attach(ctx, address, o)
	if err != nil {
		return nil, err
	}
	file, err := createIn(folder)
	if err != nil {
		return nil, errors.Join(err, stream.Close())
	}
	s := &Server{Address: address, Path: file.Name(), done: make(chan struct{})}
	copying, detach := context.WithCancel(context.WithoutCancel(ctx))
	s.detach = detach
	begun := make(chan struct{})
	go s.copy(copying, stream, file, begun)
	select {
	case <-begun:
		return s, nil
	case <-ctx.Done():
		err = ctx.Err()
	case <-s.done:
		if s.Length() > 0 {
			return s, nil
		}
		err = errors.Join(fmt.Errorf("the server at %s ended the stream before its first tick", address), s.err)
	}
	s.Close()
	return nil, err
}

func createIn(folder string) (*os.File, error) {
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return nil, err
	}
	entries, _ := os.ReadDir(folder) // tidying up is no reason to fail
	for _, entry := range entries {
		ours, _ := filepath.Match(filePattern, entry.Name())
		info, err := entry.Info()
		if ours && err == nil && time.Since(info.ModTime()) > abandonedAfter {
			_ = os.Remove(filepath.Join(folder, entry.Name()))
		}
	}
	return os.CreateTemp(folder, filePattern)
}

func (s *Server) copy(ctx context.Context, stream *capture.Stream, file *os.File, begun chan struct{}) {
	defer close(s.done)
	var full error
	err := stream.Save(ctx, file, capture.SaveOptions{Continue: func(length time.Duration) bool {
		before := s.length.Swap(int64(length))
		if before == 0 && length > 0 {
			close(begun)
		}
		size, _ := file.Seek(0, io.SeekCurrent)
		if size > maxBytes {
			full = fmt.Errorf("the editor keeps at most %d GiB of a server's stream", maxBytes>>30)
		}
		return full == nil
	}})
	s.err = errors.Join(err, full, file.Close())
}

// Length returns how much of the game the file holds.
func (s *Server) Length() time.Duration { return time.Duration(s.length.Load()) }

// Live reports whether the file is still growing.
func (s *Server) Live() bool {
	select {
	case <-s.done:
		return false
	default:
		return true
	}
}

// Wait returns once the stream has ended, with the cause unless that was Detach or the server's own choice.
func (s *Server) Wait() error {
	<-s.done
	return s.err
}

// Detach ends the stream, and keeps the file.
func (s *Server) Detach() { s.detach() }

// Close ends the stream, and removes the file.
func (s *Server) Close() {
	s.detach()
	<-s.done
	_ = os.Remove(s.Path) // Windows refuses while the views have it open, and a later Attach removes it then
}

// SaveAs writes all that has arrived so far as a capture. A file at path is replaced only by a whole one.
func (s *Server) SaveAs(path string) error {
	source, err := os.Open(s.Path)
	if err != nil {
		return err
	}
	defer source.Close()
	part, err := os.CreateTemp(filepath.Dir(path), filepath.Base(path)+".*.part")
	if err != nil {
		return err
	}
	defer os.Remove(part.Name())
	err = capturefile.Copy(part, source, func(time.Duration) bool { return true })
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) { // the stream goes on
		err = nil
	}
	if err := errors.Join(err, part.Sync(), part.Close()); err != nil {
		return err
	}
	return os.Rename(part.Name(), path)
}
