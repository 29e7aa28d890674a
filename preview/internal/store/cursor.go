package store

import (
	"iter"

	"github.com/repwright/repwright/internal/unit"
)

// records yields a stream's records from one tick up to but not including another.
func (s *Store) records(of stream, from, to unit.Tick) iter.Seq2[unit.Tick, decoder] {
	return func(yield func(unit.Tick, decoder) bool) {
		for i := s.chunkAt(from); i < len(s.chunks) && s.chunks[i].from < to; i++ {
			c := s.chunks[i]
			for d := decoder(s.read(c, of)); len(d) > 0; {
				tick := c.from + unit.Tick(d.uint())
				record := d.bytes()
				if tick >= to || tick >= from && !yield(tick, record) {
					return
				}
			}
		}
	}
}

// cursor is a place in a stream that holds state.
type cursor struct {
	store  *Store
	stream stream
	chunk  *chunk
	data   []byte // nil until read, and while the chunk is being written
	offset int    // of the first record that is not applied
	tick   unit.Tick
}

// replayer is the state that a cursor's records change.
type replayer interface {
	reset()
	apply(tick unit.Tick, record decoder)
}

// seek brings the state to the end of a tick. Within a chunk it goes forward from where it is, and otherwise it
// starts from that chunk's checkpoint.
func (c *cursor) seek(tick unit.Tick, state replayer) {
	s := c.store
	if len(s.chunks) == 0 {
		return
	}
	wanted := s.chunks[s.chunkAt(tick)]
	if wanted != c.chunk {
		c.data = nil
	}
	if wanted != c.chunk || tick < c.tick {
		c.chunk, c.offset = wanted, 0
		state.reset()
	}
	c.tick = tick
	data := c.data
	if data == nil {
		data = s.read(wanted, c.stream)
	}
	if wanted.ends != nil {
		c.data = data
	}
	for c.offset < len(data) {
		d := decoder(data[c.offset:])
		at := wanted.from + unit.Tick(d.uint())
		if at > tick {
			return
		}
		state.apply(at, d.bytes())
		c.offset = len(data) - len(d)
	}
}

// ChunkEnd returns the first tick of the chunk after a tick's. Reading up to there fetches one chunk.
func (s *Store) ChunkEnd(tick unit.Tick) unit.Tick {
	next := s.chunkAt(tick) + 1
	if next >= len(s.chunks) {
		return max(s.next, tick+1)
	}
	return s.chunks[next].from
}

// ChunkStart returns the first tick of a tick's chunk.
func (s *Store) ChunkStart(tick unit.Tick) unit.Tick {
	if len(s.chunks) == 0 {
		return 0
	}
	return min(s.chunks[s.chunkAt(tick)].from, tick)
}
