package record

import (
	"bufio"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"strings"
	"time"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/internal/design/canon"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/schema"
)

// flushEvery is about the most that a killed process loses.
const flushEvery = time.Second

// Options set a Recorder's clock.
type Options struct {
	Now   func() time.Time // nil means time.Now
	Start time.Time        // the recording's time 0; zero means when the Recorder is made
}

// Recorder is an engine.Link that writes down every packet that it receives. Give it to engine.NewClient in
// place of the link that it wraps. A failed write ends the recording, not the connection.
type Recorder struct {
	link    engine.Link
	out     *bufio.Writer // keeps the first write error
	options Options
	sum     uint32
	last    time.Duration // of the newest batch
	flushed time.Duration
	inBatch bool
	closed  bool
	err     error // from Close
	body    []byte
}

// NewRecorder starts a recording on w. The writes are buffered, and made by whoever drives the client.
func NewRecorder(w io.Writer, s *schema.Schema, link engine.Link, o Options) (*Recorder, error) {
	if o.Now == nil {
		o.Now = time.Now
	}
	if o.Start.IsZero() {
		o.Start = o.Now()
	}
	r := &Recorder{link: link, out: bufio.NewWriter(w), options: o}
	r.write(append([]byte(magic), version))
	r.chunk(schemaChunk, canon.YAML(model.Of(s)))
	if err := r.out.Flush(); err != nil {
		return nil, fmt.Errorf("start recording: %w", err)
	}
	return r, nil
}

// Send passes a packet on, unrecorded.
func (r *Recorder) Send(packet []byte) { r.link.Send(packet) }

// Receive returns the link's next packet, and records it.
func (r *Recorder) Receive() ([]byte, error) {
	packet, err := r.link.Receive()
	switch {
	case r.closed || len(packet) > engine.MaxPacket:
	case packet == nil || err != nil:
		r.endBatch()
	case r.inBatch:
		r.chunk(moreChunk, packet)
	default:
		r.body = append(binary.AppendUvarint(r.body[:0], r.advance()), packet...)
		r.chunk(packetChunk, r.body)
		r.inBatch = true
	}
	return packet, err
}

func (r *Recorder) endBatch() {
	r.inBatch = false
	if r.last-r.flushed >= flushEvery {
		r.flushed = r.last
		_ = r.out.Flush() // Close reports it
	}
}

// SetName gives an object a name for whoever plays the recording. It is cut at 1,024 bytes, and ignored after
// Close.
func (r *Recorder) SetName(id engine.ObjectID, name string) {
	if !r.closed {
		name = strings.ToValidUTF8(name[:min(len(name), maxName)], "")
		r.chunk(nameChunk, append(binary.AppendUvarint(nil, uint64(id)), name...))
	}
}

// Close closes the link and ends the recording, leaving the writer open. The client calls it when its
// connection ends; call it again to learn whether every write succeeded.
func (r *Recorder) Close() error {
	if !r.closed {
		r.closed = true
		r.chunk(endChunk, binary.AppendUvarint(nil, r.advance()))
		if err := r.out.Flush(); err != nil {
			r.err = fmt.Errorf("write recording: %w", err)
		}
		r.err = errors.Join(r.err, r.link.Close())
	}
	return r.err
}

// advance returns the nanoseconds since the last batch, never fewer than none.
func (r *Recorder) advance() uint64 {
	gap := max(r.options.Now().Sub(r.options.Start)-r.last, 0)
	r.last += gap
	return uint64(gap)
}

func (r *Recorder) chunk(k kind, body []byte) {
	r.write(binary.AppendUvarint(append(r.out.AvailableBuffer(), byte(k)), uint64(len(body))))
	r.write(body)
	_, _ = r.out.Write(binary.LittleEndian.AppendUint32(r.out.AvailableBuffer(), r.sum))
}

func (r *Recorder) write(b []byte) {
	r.sum = crc32.Update(r.sum, castagnoli, b)
	_, _ = r.out.Write(b) // Flush reports it
}
