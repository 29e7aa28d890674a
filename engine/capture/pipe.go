package capture

import (
	"fmt"
	"io"
	"sync"
	"time"

	"github.com/repwright/repwright/internal/inspect/capturefile"
	"github.com/repwright/repwright/internal/inspect/drive"
	"github.com/repwright/repwright/internal/inspect/journal"
	"github.com/repwright/repwright/internal/unit"
)

// batchBytes is the size at which ticks become a chunk. It is small enough to stay in the processor's cache.
const batchBytes = 256 << 10

// output takes a pipe's chunks, on the pipe's goroutine.
type output interface {
	// write takes the start of the file, a batch's chunks, or the end of the file. It must not keep the bytes.
	write(chunks []byte, b *batch) error
}

// streamOutput writes chunks as they come.
type streamOutput struct{ w io.Writer }

func (o *streamOutput) write(chunks []byte, _ *batch) error {
	_, err := o.w.Write(chunks)
	return err
}

// batch is a checkpoint, or ticks that become one chunk.
type batch struct {
	checkpoint   bool
	first, ticks unit.Tick
	records      []byte
}

type pipeOptions struct {
	flushEvery, checkpointEvery time.Duration
	maxBacklog                  int
	wait                        bool // for room in the backlog
}

// pipe is a journal.Sink that hands records from the server's goroutine to one that compresses them. The lock is
// never held during a write or while compressing.
type pipe struct {
	options                     pipeOptions
	flushTicks, checkpointTicks unit.Tick
	done                        chan struct{}

	lock           sync.Mutex
	changed        sync.Cond
	filling        batch
	queue          []batch // its first stays there until it is written
	backlog        int     // bytes in the queue
	written        int64   // batches
	spare          []byte
	lastCheckpoint unit.Tick
	checkpointNow  bool
	stopped        bool
	err            error
}

func newPipe(side drive.Journaling, out output, o pipeOptions) *pipe {
	rate := unit.TickRate(side.Design().TickRate)
	p := &pipe{
		options: o, done: make(chan struct{}),
		flushTicks:      min(rate.First(o.flushEvery), capturefile.MaxChunkTicks),
		checkpointTicks: rate.First(max(o.checkpointEvery, 0)),
	}
	p.changed.L = &p.lock
	go p.run(side, out)
	return p
}

// Checkpoint implements journal.Sink.
func (p *pipe) Checkpoint(next unit.Tick, records []byte) {
	p.lock.Lock()
	defer p.lock.Unlock()
	p.flush()
	if !p.stopped {
		p.push(batch{checkpoint: true, first: next, records: append([]byte(nil), records...)})
	}
	p.filling.first, p.lastCheckpoint, p.checkpointNow = next, next, false
}

// Tick implements journal.Sink.
func (p *pipe) Tick(records []byte) journal.Need {
	p.lock.Lock()
	defer p.lock.Unlock()
	for p.options.wait && p.backlog > p.options.maxBacklog && !p.stopped {
		p.changed.Wait()
	}
	if p.backlog > p.options.maxBacklog {
		p.end(ErrTooSlow)
	}
	if p.stopped {
		return journal.NeedNothing
	}
	b := &p.filling
	b.records = append(b.records, records...)
	b.ticks++
	next := b.first + b.ticks
	if len(b.records) >= batchBytes || b.ticks >= p.flushTicks {
		p.flush()
	}
	if p.checkpointNow || next-p.lastCheckpoint >= p.checkpointTicks {
		return journal.NeedCheckpoint
	}
	return journal.NeedTicks
}

// flush, push and end need the lock.
func (p *pipe) flush() {
	b := p.filling
	if b.ticks > 0 {
		p.filling, p.spare = batch{first: b.first + b.ticks, records: p.spare[:0]}, nil
		p.push(b)
	}
}

func (p *pipe) push(b batch) {
	if len(b.records) > capturefile.MaxChunk {
		p.end(fmt.Errorf("the capture ended because one tick took %d bytes, and the limit is %d", len(b.records), capturefile.MaxChunk))
		return
	}
	if len(b.records) > journal.MaxRecords { // fewer bytes cannot hold too many records
		if _, err := journal.Count(b.records); err != nil {
			p.end(fmt.Errorf("the capture ended because %w", err))
			return
		}
	}
	p.queue, p.backlog = append(p.queue, b), p.backlog+len(b.records)
	p.changed.Broadcast()
}

func (p *pipe) end(cause error) {
	if p.err == nil {
		p.err = cause
	}
	p.stopped = true
	p.changed.Broadcast()
}

// stop takes no more ticks. Those that were taken are still written.
func (p *pipe) stop(cause error) {
	p.lock.Lock()
	defer p.lock.Unlock()
	if !p.stopped {
		p.flush()
	}
	p.end(cause)
}

// drain waits until the output has every tick so far.
func (p *pipe) drain() {
	p.lock.Lock()
	defer p.lock.Unlock()
	if !p.stopped {
		p.flush()
	}
	for target := p.written + int64(len(p.queue)); p.written < target && len(p.queue) > 0; {
		p.changed.Wait()
	}
}

func (p *pipe) askForCheckpoint() {
	p.lock.Lock()
	defer p.lock.Unlock()
	p.checkpointNow = true
}

func (p *pipe) failure() error {
	p.lock.Lock()
	defer p.lock.Unlock()
	return p.err
}

func (p *pipe) run(side drive.Journaling, out output) {
	defer close(p.done)
	var encoder capturefile.Encoder
	chunks := appendStart(nil, side)
	err := out.write(chunks, nil)
	for err == nil {
		b, more := p.next()
		if !more {
			err = out.write(capturefile.AppendEnd(nil), nil)
			break
		}
		if b.checkpoint {
			chunks = encoder.AppendCheckpoint(chunks[:0], b.first, b.records)
		} else {
			chunks = encoder.AppendTicks(chunks[:0], b.first, b.ticks, b.records)
		}
		err = out.write(chunks, &b)
		p.finished(b)
	}
	p.lock.Lock()
	defer p.lock.Unlock()
	if err != nil {
		p.end(fmt.Errorf("the capture ended: %w", err))
	}
	p.queue, p.backlog, p.filling, p.spare = nil, 0, batch{}, nil
}

// next waits for a batch, or for the pipe to be stopped and empty.
func (p *pipe) next() (b batch, more bool) {
	p.lock.Lock()
	defer p.lock.Unlock()
	for len(p.queue) == 0 && !p.stopped {
		p.changed.Wait()
	}
	if len(p.queue) == 0 {
		return batch{}, false
	}
	return p.queue[0], true
}

func (p *pipe) finished(b batch) {
	p.lock.Lock()
	defer p.lock.Unlock()
	p.queue[0] = batch{}
	p.queue, p.backlog, p.spare = p.queue[1:], p.backlog-len(b.records), b.records
	p.written++
	p.changed.Broadcast()
}
