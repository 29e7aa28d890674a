package capturefile

import (
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/repwright/repwright/internal/inspect/journal"
	"github.com/repwright/repwright/internal/unit"
)

// checkedAtOnce is how much of a file Open checks against its checksums. The rest is checked as it is played, so
// that a file of gigabytes opens quickly.
const checkedAtOnce = 64 << 20

// File is a capture that is open for reading. It keeps only an index in memory. Its errors name it.
type File struct {
	Head Head
	// First is the first tick, and End the one after the last that is there whole.
	First, End unit.Tick
	// Stopped reports that the capture has its end: it was not cut, and is not growing.
	Stopped bool
	// Roster holds, in order, the records that say who is there: Joined, Left, ClientNamed and Settling. It leaves
	// out those that a checkpoint only repeats.
	Roster []journal.Record
	// ObjectNames holds the group of each name that the game gave to an object.
	ObjectNames map[string]string

	name        string
	source      io.ReaderAt
	indexed     int64 // where the next header is
	checkpoints []place
	payload     []byte // scratch

	lastOfRoster map[rosterSubject]int // an index into Roster
	rosterMemory int                   // in bytes, of Roster and ObjectNames
}

// place is where a chunk's header is.
type place struct {
	tick   unit.Tick
	offset int64
}

// Open reads a capture's head and makes its index. name is for messages.
func Open(name string, source io.ReaderAt) (*File, error) {
	f := &File{name: name, source: source, indexed: int64(prefixSize), ObjectNames: map[string]string{}}
	f.lastOfRoster = map[rosterSubject]int{}
	if err := checkPrefix(io.NewSectionReader(source, 0, int64(prefixSize))); err != nil {
		return nil, fmt.Errorf("cannot play %s: %w", name, err)
	}
	if err := f.Refresh(); err != nil {
		return nil, err
	}
	if len(f.checkpoints) == 0 {
		return nil, fmt.Errorf("cannot play %s: the capture is cut before its first tick", name)
	}
	return f, nil
}

// Damaged returns the error for a fault in the file's contents.
func (f *File) Damaged(cause error) error { return fmt.Errorf("%s is damaged: %w", f.name, cause) }

func (f *File) damagedAt(offset int64, cause error) error {
	return fmt.Errorf("%s is damaged at byte %d: %w", f.name, offset, cause)
}

// Refresh adds to the index what has been written since.
func (f *File) Refresh() error {
	for !f.Stopped {
		h, whole, err := f.headerAt(f.indexed)
		if err != nil || !whole {
			return err
		}
		if f.indexed < checkedAtOnce {
			if _, err := f.checked(f.indexed, h); err != nil {
				return err
			}
		}
		if err := f.index(h); err != nil {
			return err
		}
		f.indexed += int64(headerSize + h.size)
	}
	return nil
}

// headerAt reads a chunk's header, and reports whether the file holds the whole chunk.
func (f *File) headerAt(offset int64) (h header, whole bool, err error) {
	var raw [headerSize]byte
	whole, err = f.readAt(raw[:], offset)
	if !whole || raw == [headerSize]byte{} { // a crash can leave zeros where the last writes were to go
		return h, false, err
	}
	if h, err = parseHeader(raw); err != nil {
		return h, false, f.damagedAt(offset, err)
	}
	whole, err = f.readAt(raw[:1], offset+int64(headerSize+h.size)-1)
	return h, whole, err
}

func (f *File) readAt(dst []byte, offset int64) (whole bool, err error) {
	n, err := f.source.ReadAt(dst, offset)
	if n < len(dst) && !isCut(err) {
		return false, fmt.Errorf("cannot read %s: %w", f.name, err)
	}
	return n == len(dst), nil
}

// checked returns a chunk's payload, which is valid until the next call.
func (f *File) checked(offset int64, h header) ([]byte, error) {
	f.payload = slices.Grow(f.payload[:0], h.size)[:h.size]
	whole, err := f.readAt(f.payload, offset+headerSize)
	if err == nil && (!whole || checksum(f.payload) != h.sum) {
		err = f.damagedAt(offset, errChecksum)
	}
	return f.payload, err
}

// records returns what a chunk holds, and how many bytes of new memory that takes.
func (f *File) records(offset int64, h header) (records []journal.Record, memory int, err error) {
	payload, err := f.checked(offset, h)
	if err != nil {
		return nil, 0, err
	}
	content, err := h.content(payload)
	if err != nil {
		return nil, 0, f.damagedAt(offset, err)
	}
	records, err = journal.Parse(content)
	if err != nil {
		return nil, 0, f.damagedAt(offset, err)
	}
	return records, len(content) + len(records)*journal.RecordMemory, nil
}

var errOrder = errors.New("a chunk is missing or out of order")

func (f *File) index(h header) error {
	if (h.kind == HeadChunk) != (f.indexed == int64(prefixSize)) {
		return f.damagedAt(f.indexed, errOrder)
	}
	switch h.kind {
	case HeadChunk:
		return f.readHead(h)
	case CheckpointChunk:
		if len(f.checkpoints) == 0 {
			f.First, f.End = h.tick, h.tick
		}
		if h.tick != f.End {
			return f.damagedAt(f.indexed, errOrder)
		}
		f.checkpoints = append(f.checkpoints, place{h.tick, f.indexed})
	case TicksChunk:
		if len(f.checkpoints) == 0 || h.tick != f.End {
			return f.damagedAt(f.indexed, errOrder)
		}
		f.End += h.ticks
	case RosterChunk:
		return f.readRoster(h)
	case EndChunk:
		f.Stopped = true
	}
	return nil
}

func (f *File) readHead(h header) error {
	payload, err := f.checked(f.indexed, h)
	if err != nil {
		return err
	}
	if f.Head, err = parseHead(h, payload); err != nil {
		return f.damagedAt(f.indexed, err)
	}
	return nil
}
