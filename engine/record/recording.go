package record

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"iter"
	"slices"
	"time"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/schema"
)

// maxDuration keeps every sum of recorded times far from overflow.
const maxDuration = 10 * 365 * 24 * time.Hour

// Recording is a whole file in memory. It never changes, so any number of players may share it.
type Recording struct {
	schema   *schema.Schema
	packets  []packet
	names    map[engine.ObjectID]string
	duration time.Duration
	bytes    int64
	ended    bool
}

type packet struct {
	at   time.Duration
	data []byte
	more bool // it belongs to the batch of the one before
}

// Schema returns the schema that the recording was made with.
func (r *Recording) Schema() *schema.Schema { return r.schema }

// Duration returns how long the recording lasts.
func (r *Recording) Duration() time.Duration { return r.duration }

// Cut reports whether the file stops short, as when the recorder was killed. It plays up to the cut.
func (r *Recording) Cut() bool { return !r.ended }

// Name returns the name that an object was given, or "".
func (r *Recording) Name(id engine.ObjectID) string { return r.names[id] }

// PacketCount returns how many packets the recording holds.
func (r *Recording) PacketCount() int { return len(r.packets) }

// PacketBytes returns the size of all its packets together.
func (r *Recording) PacketBytes() int64 { return r.bytes }

// All walks the packets, each with its time. They must not be changed.
func (r *Recording) All() iter.Seq2[time.Duration, []byte] {
	return func(yield func(time.Duration, []byte) bool) {
		for _, p := range r.packets {
			if !yield(p.at, p.data) {
				return
			}
		}
	}
}

// Read reads a recording of up to 2 GiB. One that stops short is no error, so long as its schema is whole; one whose bytes
// were altered is.
func Read(r io.Reader) (*Recording, error) {
	header := make([]byte, len(magic)+1)
	_, err := io.ReadFull(r, header)
	switch {
	case err != nil && !errors.Is(err, io.EOF) && !errors.Is(err, io.ErrUnexpectedEOF):
		return nil, fmt.Errorf("read recording: %w", err)
	case err != nil || !bytes.HasPrefix(header, []byte(magic)):
		return nil, errors.New("not a recording")
	case header[len(magic)] != version:
		return nil, fmt.Errorf("the recording has version %d, and this build reads version %d", header[len(magic)], version)
	}
	rest, err := io.ReadAll(io.LimitReader(r, maxSize))
	if err != nil {
		return nil, fmt.Errorf("read recording: %w", err)
	}
	if len(rest) > maxSize-len(header) {
		return nil, fmt.Errorf("the recording is larger than %d bytes", maxSize)
	}
	return parse(&chunks{rest: rest, sum: crc32.Checksum(header, castagnoli)}, len(header)+len(rest))
}

func parse(c *chunks, size int) (*Recording, error) {
	r := &Recording{names: map[engine.ObjectID]string{}}
	for !r.ended {
		offset := size - len(c.rest)
		k, body, err := c.next()
		if errors.Is(err, errCut) {
			break
		}
		if err == nil {
			err = r.add(k, body)
		}
		if err != nil {
			return nil, fmt.Errorf("the recording is damaged at byte %d: %w", offset, err)
		}
	}
	switch {
	case r.schema == nil:
		return nil, errors.New("the recording is cut short inside its schema")
	case r.ended && len(c.rest) > 0:
		return nil, fmt.Errorf("the recording is damaged at byte %d: there is more after its end", size-len(c.rest))
	}
	return r, nil
}

func (r *Recording) add(k kind, body []byte) (err error) {
	if (k == schemaChunk) != (r.schema == nil) {
		return errors.New("the schema must come first, and once")
	}
	if k == schemaChunk {
		r.schema, err = schema.Parse("recorded schema", body)
		return err
	}
	if k == moreChunk {
		r.addPacket(body, true)
		return nil
	}
	number, n := binary.Uvarint(body)
	if n <= 0 {
		return errors.New("a chunk starts with no number")
	}
	if k == nameChunk {
		r.names[engine.ObjectID(number)] = string(body[n:])
		return nil
	}
	if number > uint64(maxDuration-r.duration) {
		return errors.New("it lasts more than ten years")
	}
	r.duration += time.Duration(number)
	r.ended = k == endChunk
	if !r.ended {
		r.addPacket(body[n:], false)
	}
	return nil
}

func (r *Recording) addPacket(data []byte, more bool) {
	r.packets = append(r.packets, packet{r.duration, slices.Clip(data), more})
	r.bytes += int64(len(data))
}

var errCut = errors.New("cut short")

// chunks walks the file after its header.
type chunks struct {
	rest []byte
	sum  uint32
}

func (c *chunks) next() (kind, []byte, error) {
	if len(c.rest) == 0 {
		return 0, nil, errCut
	}
	k := kind(c.rest[0])
	limit, known := maxBody[k]
	length, n := binary.Uvarint(c.rest[1:])
	switch {
	case !known:
		return 0, nil, c.unlessPadded(0, fmt.Errorf("unknown kind of chunk %d", k))
	case n < 0 || length > limit:
		return 0, nil, errors.New("a chunk is too long")
	}
	end := 1 + n + int(length)
	if n == 0 || len(c.rest) < end+crc32.Size {
		return 0, nil, errCut
	}
	c.sum = crc32.Update(c.sum, castagnoli, c.rest[:end])
	if binary.LittleEndian.Uint32(c.rest[end:]) != c.sum {
		return 0, nil, c.unlessPadded(end+crc32.Size-1, errors.New("its checksum is wrong"))
	}
	body := c.rest[1+n : end]
	c.rest = c.rest[end+crc32.Size:]
	return k, body, nil
}

// unlessPadded returns err, or errCut when all from offset on is zeros: after a power cut, a file can be
// longer than what reached the disk.
func (c *chunks) unlessPadded(offset int, err error) error {
	if len(bytes.TrimLeft(c.rest[offset:], "\x00")) == 0 {
		return errCut
	}
	return err
}
