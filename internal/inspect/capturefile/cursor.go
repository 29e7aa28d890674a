package capturefile

import (
	"errors"
	"io"
	"slices"
	"sort"

	"github.com/repwright/repwright/internal/inspect/journal"
	"github.com/repwright/repwright/internal/unit"
)

// Frame is the records of one tick, the last of them TickEnded; or those of a checkpoint before that tick.
type Frame struct {
	Tick    unit.Tick
	Records []journal.Record
	// Memory is how many bytes were read into memory for it. The first tick of a chunk counts the whole chunk.
	Memory int
}

// Cursor reads a file's ticks in order, and holds one chunk at a time.
type Cursor struct {
	file   *File
	offset int64     // of the next chunk
	tick   unit.Tick // of the next frame
	end    unit.Tick // the tick after the last of the chunk in hand
	rest   []journal.Record
	memory int // of the chunk in hand, until a frame has counted it
}

// Checkpoint returns the last checkpoint at or before a tick, or else the first, and a cursor on what follows it.
func (f *File) Checkpoint(tick unit.Tick) (Frame, *Cursor, error) {
	later := sort.Search(len(f.checkpoints), func(i int) bool { return f.checkpoints[i].tick > tick })
	at := f.checkpoints[max(later-1, 0)]
	h, _, err := f.headerAt(at.offset)
	if err != nil {
		return Frame{}, nil, err
	}
	records, memory, err := f.records(at.offset, h)
	return Frame{at.tick, records, memory}, &Cursor{file: f, offset: at.offset, tick: at.tick, end: at.tick}, err
}

// Next returns the next tick. At the end of what is indexed it returns io.EOF, and may be called again after a
// Refresh.
func (c *Cursor) Next() (Frame, error) {
	for c.tick == c.end {
		if err := c.nextChunk(); err != nil {
			return Frame{}, err
		}
	}
	last := slices.IndexFunc(c.rest, func(r journal.Record) bool { return r.Kind == journal.TickEnded })
	if last < 0 || c.rest[last].Tick != c.tick {
		return Frame{}, c.file.Damaged(errors.New("a chunk lacks one of its ticks"))
	}
	frame := Frame{c.tick, c.rest[:last+1], c.memory}
	c.rest, c.memory = c.rest[last+1:], 0
	c.tick++
	return frame, nil
}

func (c *Cursor) nextChunk() error {
	f := c.file
	if c.offset >= f.indexed {
		return io.EOF
	}
	h, whole, err := f.headerAt(c.offset)
	switch {
	case err != nil:
	case !whole:
		err = f.damagedAt(c.offset, errors.New("it was shortened while it was open"))
	case h.kind == TicksChunk:
		c.rest, c.memory, err = f.records(c.offset, h)
		c.end += h.ticks
	default:
		_, err = f.checked(c.offset, h)
	}
	c.offset += int64(headerSize + h.size)
	return err
}
