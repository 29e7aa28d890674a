package capture

import (
	"cmp"
	"errors"
	"io"
	"slices"
	"sync"
	"time"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/internal/inspect/capturefile"
	"github.com/repwright/repwright/internal/inspect/drive"
	"github.com/repwright/repwright/internal/unit"
)

// segmentsKept is how many checkpoints a flight recorder's time or memory is divided by. It forgets one of these
// parts at a time.
const segmentsKept = 4

// FlightOptions holds a flight recorder's settings. The zero value is a good start.
type FlightOptions struct {
	// Keep is how far back a saved capture reaches at least, if memory allows. The default is 30 seconds.
	Keep time.Duration
	// MaxBytes bounds the memory of what is kept, though the newest checkpoint always is. The default is 128 MiB.
	MaxBytes int
}

// A FlightRecorder keeps a server's last seconds in memory, for the game to save when a player reports a problem.
// Its methods may be called from any goroutine.
type FlightRecorder struct {
	pipe     *pipe
	keep     unit.Tick
	maxBytes int

	lock     sync.Mutex
	start    []byte
	segments []*segment // oldest first
	bytes    int
}

// segment is a checkpoint and the ticks after it. Its chunks never change, so Save needs no copy of them.
type segment struct {
	first  unit.Tick
	chunks [][]byte
	bytes  int
}

// StartFlightRecorder starts one on a server. Call it on the server's goroutine.
func StartFlightRecorder(s *engine.Server, o FlightOptions) *FlightRecorder {
	side, keep := drive.ServerOf(s), max(cmp.Or(o.Keep, 30*time.Second), 0)
	f := &FlightRecorder{keep: unit.TickRate(side.Design().TickRate).First(keep), maxBytes: cmp.Or(o.MaxBytes, 128<<20)}
	f.pipe = newPipe(side, f, pipeOptions{
		flushEvery:      time.Second,
		checkpointEvery: min(max(keep/segmentsKept, time.Second), defaultCheckpointEvery),
		maxBacklog:      defaultBacklogBytes,
	})
	side.StartJournal(f.pipe)
	return f
}

func (f *FlightRecorder) write(chunks []byte, b *batch) error {
	f.lock.Lock()
	defer f.lock.Unlock()
	if b == nil {
		if f.start == nil {
			f.start = slices.Clone(chunks)
		}
		return nil
	}
	if b.checkpoint {
		f.segments = append(f.segments, &segment{first: b.first})
	}
	newest := f.segments[len(f.segments)-1]
	wasSmall := newest.bytes <= f.maxBytes/segmentsKept || len(newest.chunks) == 1
	newest.chunks = append(newest.chunks, slices.Clone(chunks))
	newest.bytes += len(chunks)
	f.bytes += len(chunks)
	if !b.checkpoint && wasSmall && newest.bytes > f.maxBytes/segmentsKept {
		f.pipe.askForCheckpoint()
	}

	oldestNeeded := b.first + b.ticks - f.keep
	for len(f.segments) > 1 && (f.segments[1].first <= oldestNeeded || f.bytes > f.maxBytes) {
		f.bytes -= f.segments[0].bytes
		f.segments = slices.Delete(f.segments, 0, 1)
	}
	return nil
}

// Save writes what is kept, up to the last whole tick, as a capture. The recorder goes on. Save waits for w, so a
// game calls it on another goroutine.
func (f *FlightRecorder) Save(w io.Writer) error {
	f.pipe.drain()
	f.lock.Lock()
	chunks := [][]byte{f.start}
	for _, s := range f.segments {
		chunks = append(chunks, s.chunks...)
	}
	f.lock.Unlock()
	for _, chunk := range append(chunks, capturefile.AppendEnd(nil)) {
		if _, err := w.Write(chunk); err != nil {
			return errors.Join(err, f.pipe.failure())
		}
	}
	return f.pipe.failure()
}

// Stop ends the recording. What is kept can still be saved.
func (f *FlightRecorder) Stop() { f.pipe.stop(nil) }
