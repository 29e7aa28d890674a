// Package history keeps an object's last few quantized states, to code changes against.
package history

import (
	"github.com/repwright/repwright/internal/layout"
	"github.com/repwright/repwright/internal/unit"
)

// MaxRows bounds a ring. A baseline older than it holds is given up, and the state goes whole.
const MaxRows = 64

// Ring holds a row for each tick on which the object changed. It starts with one and grows only while the
// object changes often, so an idle object keeps its old state at no cost.
type Ring struct {
	words []int64 // each row is its tick, then its state's words
	blobs []*layout.Blob

	stride, blobStride int32
	head, count, rows  int32 // rows is a power of two
}

// New returns a ring that holds a copy of s, as of tick.
func New(s layout.State, tick unit.Tick) Ring {
	r := Ring{stride: int32(len(s.Words)) + 1, blobStride: int32(len(s.Blobs)), count: 1}
	r.allocate(1)
	r.store(s, tick)
	return r
}

func (r *Ring) allocate(rows int32) {
	r.rows = rows
	r.words, r.blobs = make([]int64, rows*r.stride), make([]*layout.Blob, rows*r.blobStride)
}

// back returns the row that is n changes old.
func (r *Ring) back(n int32) int32 { return (r.head - n) & (r.rows - 1) }

func (r *Ring) tick(row int32) unit.Tick { return unit.Tick(r.words[row*r.stride]) }

func (r *Ring) load(row int32, s *layout.State) {
	s.Words = r.words[row*r.stride+1 : (row+1)*r.stride]
	s.Blobs = r.blobs[row*r.blobStride : (row+1)*r.blobStride]
}

func (r *Ring) store(s layout.State, tick unit.Tick) {
	row := r.words[r.head*r.stride:][:r.stride]
	row[0] = int64(tick)
	copy(row[1:], s.Words)
	if r.blobStride > 0 {
		copy(r.blobs[r.head*r.blobStride:], s.Blobs)
	}
}

// Current returns the newest state. It is valid until the next Push, and must not be changed.
func (r *Ring) Current() (s layout.State) {
	r.load(r.head, &s)
	return s
}

// At points s at the state as of tick, if the ring reaches that far back.
func (r *Ring) At(tick unit.Tick, s *layout.State) bool {
	// Rows are a tick apart at least, so the one wanted is no further back than this; for an object that
	// changes on every tick it is exactly there.
	n := int32(min(max(r.tick(r.head)-tick, 0), unit.Tick(r.count-1)))
	found := r.tick(r.back(n))
	if found > tick {
		return false
	}
	for found != tick && n > 0 && r.tick(r.back(n-1)) <= tick {
		n--
	}
	r.load(r.back(n), s)
	return true
}

// Push adds a copy of s as the state from tick on, and keeps every state of the last keep ticks.
func (r *Ring) Push(s layout.State, tick, keep unit.Tick) {
	if r.count == r.rows && r.rows < MaxRows && (r.rows == 1 || r.tick(r.back(r.count-2)) > tick-keep) {
		old := *r
		r.allocate(2 * old.rows)
		for n := range old.count {
			var row layout.State
			old.load(old.back(old.count-1-n), &row)
			r.head = n
			r.store(row, old.tick(old.back(old.count-1-n)))
		}
	}
	r.head = r.back(-1)
	r.count = min(r.count+1, r.rows)
	r.store(s, tick)
}
