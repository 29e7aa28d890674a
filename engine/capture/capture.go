// Package capture keeps all that goes into a server, so that the tools can play it again: exactly as it was, or
// under another design. docs/captures.md is the guide.
//
// [Start] writes to a file. A [FlightRecorder] keeps the last seconds in memory. An [Inspector] streams to editors
// that attach. Any number of these may run on one server, and none makes a tick wait unless
// [Options.WaitForWriter] is set: the tick only copies its records, and a goroutine compresses and writes them.
//
// A capture holds every field of every object, hidden ones too. It holds no tokens and no addresses.
package capture

import (
	"cmp"
	"errors"
	"io"
	"time"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/internal/design/canon"
	"github.com/repwright/repwright/internal/inspect/capturefile"
	"github.com/repwright/repwright/internal/inspect/drive"
	"github.com/repwright/repwright/internal/unit"
)

const (
	defaultCheckpointEvery = 10 * time.Second
	defaultBacklogBytes    = 64 << 20
)

// ErrTooSlow ends a capture whose writer cannot keep up with the server.
var ErrTooSlow = errors.New("the capture ended because its writer could not keep up with the server")

// Options holds a capture's settings. The zero value is a good start.
type Options struct {
	// CheckpointEvery is how far apart the places are that a player can start from. The default is 10 seconds.
	CheckpointEvery time.Duration
	// MaxBacklogBytes bounds the memory of what waits for the writer. Beyond it the capture ends with
	// ErrTooSlow. The default is 64 MiB.
	MaxBacklogBytes int
	// WaitForWriter makes a tick wait for room in the backlog instead. It is for a server on a virtual clock,
	// which can outrun any disk.
	WaitForWriter bool
}

// Capture is a capture being written. Its methods may be called from any goroutine.
type Capture struct{ pipe *pipe }

// Start captures a server to w from now on. Call it on the server's goroutine, at any moment. A capture that starts
// before the server's first Receive or Tick replays exactly.
//
// Another goroutine writes to w, until Done. If a write fails, the capture ends and the server plays on.
func Start(s *engine.Server, w io.Writer, o Options) *Capture {
	side := drive.ServerOf(s)
	p := newPipe(side, &streamOutput{w: w}, pipeOptions{
		flushEvery:      time.Second,
		checkpointEvery: cmp.Or(o.CheckpointEvery, defaultCheckpointEvery),
		maxBacklog:      cmp.Or(o.MaxBacklogBytes, defaultBacklogBytes),
		wait:            o.WaitForWriter,
	})
	side.StartJournal(p)
	return &Capture{p}
}

// Stop ends the capture after the last whole tick, waits until that is written, and returns Err. It does not close
// the writer. A game that must not wait for the disk calls it on another goroutine.
func (c *Capture) Stop() error {
	c.pipe.stop(nil)
	<-c.pipe.done
	return c.Err()
}

// Done is closed once the capture has ended, by Stop or by an error, and nothing more will be written.
func (c *Capture) Done() <-chan struct{} { return c.pipe.done }

// Err returns what ended the capture early, or nil. What was written until then still plays.
func (c *Capture) Err() error { return c.pipe.failure() }

func appendStart(dst []byte, side drive.Journaling) []byte {
	design := side.Design()
	return capturefile.AppendStart(dst, capturefile.Head{
		Schema: string(canon.YAML(design)), TickRate: unit.TickRate(design.TickRate), Server: side.Settings(),
	})
}
