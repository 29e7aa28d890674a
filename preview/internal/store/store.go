// Package store keeps every tick of a run, for every client, so that looking at any of them is a look-up.
//
// A run is cut into chunks of up to sixty ticks. A chunk holds separate streams: the world, the clients' settings,
// and for each client its packets, queues, standings, copies and calls. A reader fetches only the streams that it
// needs. The streams that hold state start each chunk with all of it, as a checkpoint, and then hold changes, so
// reaching a tick decodes one chunk at most.
//
// The first chunks stay in memory. Later ones go to temporary files, and once those reach a limit the oldest are
// dropped. What stays in memory is the index: where each stream is, and each object's name and lifetime.
//
// One goroutine at a time uses a store. The format lasts no longer than the process.
package store

import (
	"sort"

	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/inspect/trace"
	"github.com/repwright/repwright/internal/unit"
)

// A chunk ends after this many ticks, or sooner once it has this many bytes.
const (
	chunkTicks = 60
	chunkBytes = 12 << 20
)

// Limits bounds a store, in bytes. With the zero value it keeps nothing but its Lives.
type Limits struct{ Memory, Disk int64 }

// DefaultLimits suits the editor.
var DefaultLimits = Limits{Memory: 16 << 20, Disk: 4 << 30}

// stream numbers a chunk's streams: first those of the whole run, and then those of each client in turn.
type stream int

const (
	worldStream stream = iota
	clientsStream
	sharedStreams
)

// part is one of a client's streams.
type part int

const (
	packetsPart part = iota
	valuesPart       // of the packets' spans, which only an opened packet needs
	queuePart
	standingsPart
	copiesPart
	callsPart
	parts
)

func (p part) of(client int) stream { return sharedStreams + stream(client*int(parts)+int(p)) }

// chunk is some consecutive ticks.
type chunk struct {
	from    unit.Tick
	ends    []int64 // where each stream ends, counted from the chunk's start; nil while it is being written
	data    []byte  // if it stays in memory
	segment *segment
	offset  int64 // in the segment
}

// Store is one run.
type Store struct {
	Design *model.Design
	Lives  Lives

	chunks    []*chunk
	open      [][]byte // the last chunk's streams
	openBytes int
	tick      unit.Tick
	next      unit.Tick
	spill     spill
	err       error

	labels  table[*trace.Label]
	links   table[model.Link]
	strings table[string]

	scratch, record encoder
	world           worldWriter
	clients         []*clientWriter
}

// New returns an empty store. Close it, to free its files.
func New(d *model.Design, limits Limits) *Store {
	return &Store{Design: d, spill: spill{limits: limits}, world: worldWriter{byID: map[unit.ObjectID]*Object{}}}
}

// Close frees the store's files.
func (s *Store) Close() { s.spill.close() }

// Err returns the first failure to write or read a file. Whatever is read after it may be incomplete.
func (s *Store) Err() error { return s.err }

// First returns the earliest tick that the store still has.
func (s *Store) First() unit.Tick {
	if len(s.chunks) == 0 || !s.spill.dropped {
		return 0
	}
	return s.chunks[0].from
}

// Next returns the tick after the last one that is stored.
func (s *Store) Next() unit.Tick { return s.next }

// WouldDrop reports whether storing more would soon drop a tick that the store has.
func (s *Store) WouldDrop(tick unit.Tick) bool {
	if len(s.chunks) == 0 || !s.spill.nearlyFull() {
		return false
	}
	in := s.chunks[s.chunkAt(tick)].segment
	return tick < s.last().from && (in == nil || in == s.spill.segments[0])
}

// Size returns the bytes that the finished chunks take.
func (s *Store) Size() int64 { return s.spill.inMemory + s.spill.onDisk }

// Begin starts a tick. Ticks must rise, and may leave gaps.
func (s *Store) Begin(tick unit.Tick) {
	s.tick, s.next = tick, tick+1
	if len(s.chunks) > 0 && tick < s.last().from+chunkTicks && s.openBytes < chunkBytes {
		return
	}
	if len(s.chunks) > 0 {
		s.closeChunk()
	}
	s.chunks = append(s.chunks, &chunk{from: tick})
}

func (s *Store) last() *chunk { return s.chunks[len(s.chunks)-1] }

// checkpoint reports whether the tick in hand is the first of its chunk.
func (s *Store) checkpoint() bool { return s.last().from == s.tick }

func (s *Store) closeChunk() {
	s.fail(s.spill.keep(s.last(), s.open))
	for i := range s.open {
		s.open[i] = s.open[i][:0]
	}
	s.openBytes = 0
	dropped := s.spill.trim(s.chunks)
	if dropped > 0 {
		s.chunks = append([]*chunk(nil), s.chunks[dropped:]...)
		s.Lives.forget(s.First())
	}
}

func (s *Store) fail(err error) {
	if s.err == nil {
		s.err = err
	}
}

// write adds a record to a stream, under the tick in hand. An empty one is left out.
func (s *Store) write(to stream, record encoder) {
	if len(record) == 0 {
		return
	}
	for len(s.open) <= int(to) {
		s.open = append(s.open, nil)
	}
	e := encoder(s.open[to])
	e.uint(uint64(s.tick - s.last().from))
	e.bytes(record)
	s.open[to], s.openBytes = e, s.openBytes+len(record)
}

// chunkAt returns the index of the chunk that holds a tick, or of the first chunk for a tick before it.
func (s *Store) chunkAt(tick unit.Tick) int {
	return max(sort.Search(len(s.chunks), func(i int) bool { return s.chunks[i].from > tick })-1, 0)
}

// read returns one stream of a chunk. That of the last chunk is valid only until the next write.
func (s *Store) read(c *chunk, from stream) []byte {
	if c.ends == nil {
		if int(from) < len(s.open) {
			return s.open[from]
		}
		return nil
	}
	data, err := c.read(from)
	s.fail(err)
	return data
}

// table numbers the few distinct values of something, so that a record need only hold the number.
type table[T comparable] struct {
	numbers map[T]uint64
	values  []T
}

func (t *table[T]) number(v T) uint64 {
	n, known := t.numbers[v]
	if !known {
		if t.numbers == nil {
			t.numbers = map[T]uint64{}
		}
		n = uint64(len(t.values))
		t.numbers[v], t.values = n, append(t.values, v)
	}
	return n
}
