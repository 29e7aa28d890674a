// Package history keeps an object's last few quantized states, to code changes against.
package history

import (
	"github.com/repwright/repwright/internal/codec/state"
	"github.com/repwright/repwright/internal/unit"
)

// MaxRows bounds a ring. A baseline older than it holds is given up, and the state goes whole.
const MaxRows = 64

// Ring holds a row for each tick on which the object changed. It starts with one and grows only while the
// object changes often, so an idle object keeps its old state at no cost.
//
// The States that it points at its rows are valid until the next Prepare.
type Ring struct {
	words []int64 // each row is its tick, then its state's words

	stride, blobStride int32
	head, count        uint8
	mask               uint8 // one less than the rows, which are a power of two

	blobs []*state.Blob
}

// Start gives an empty ring its one row, as of tick, and points s at it to be filled.
func (r *Ring) Start(class *state.Class, tick unit.Tick, s *state.State) {
	*r = Ring{stride: int32(class.Words) + 1, blobStride: int32(class.Blobs), count: 1}
	r.allocate(1)
	r.words[0] = int64(tick)
	r.load(0, s)
}

func (r *Ring) allocate(rows int) {
	r.mask = uint8(rows - 1)
	r.words, r.blobs = make([]int64, rows*int(r.stride)), make([]*state.Blob, rows*int(r.blobStride))
}

// back returns the row that is n changes old.
func (r *Ring) back(n uint8) int { return int((r.head - n) & r.mask) }

func (r *Ring) tick(row int) unit.Tick { return unit.Tick(r.words[row*int(r.stride)]) }

// row returns the words of a row's state.
func (r *Ring) row(row int) []int64 {
	start := row * int(r.stride)
	end := start + int(r.stride)
	return r.words[start+1 : end]
}

func (r *Ring) blobRow(row int) []*state.Blob { return r.blobs[row*int(r.blobStride):][:r.blobStride] }

// load leaves Blobs alone for a class that has none.
func (r *Ring) load(row int, s *state.State) {
	s.Words = r.row(row)
	if r.blobStride > 0 {
		s.Blobs = r.blobRow(row)
	}
}

// Newest points s at the current state.
func (r *Ring) Newest(s *state.State) { r.load(int(r.head), s) }

// Current returns the current state.
func (r *Ring) Current() (s state.State) {
	r.Newest(&s)
	return s
}

// ChangedOn reports that the current state is that of a tick.
func (r *Ring) ChangedOn(tick unit.Tick) bool { return r.tick(int(r.head)) == tick }

// At points s at the state as of tick, if the ring reaches that far back.
func (r *Ring) At(tick unit.Tick, s *state.State) bool {
	n, reached := r.find(tick)
	if reached {
		r.load(r.back(n), s)
	}
	return reached
}

// find returns how many changes old the state as of tick is.
func (r *Ring) find(tick unit.Tick) (n uint8, reached bool) {
	// Rows are a tick apart at least, so the one wanted is no further back than this; for an object that
	// changes on every tick it is exactly there.
	n = uint8(min(max(r.tick(int(r.head))-tick, 0), unit.Tick(r.count-1)))
	found := r.tick(r.back(n))
	if found > tick {
		return 0, false
	}
	for found != tick && n > 0 && r.tick(r.back(n-1)) <= tick {
		n--
	}
	return n, true
}

// Ages says how many ticks ago some states were, newest first.
type Ages [state.MaxRows - 1]uint8

// Recall sets rows to the state as of now and then those of some ages, if the ring reaches them all.
func (r *Ring) Recall(now unit.Tick, ages *Ages, rows *state.Rows) bool {
	back, oldest := *ages, ages[len(ages)-1]
	// For an object that changes on every tick, a row is as many changes old as it is ticks.
	if oldest >= r.count || r.tick(r.back(oldest)) != now-unit.Tick(oldest) {
		for i, age := range ages {
			var reached bool
			back[i], reached = r.find(now - unit.Tick(age))
			if !reached {
				return false
			}
		}
	}
	a, b, c, d, e := int32(r.head), int32(r.back(back[0])), int32(r.back(back[1])), int32(r.back(back[2])), int32(r.back(back[3]))
	size := r.stride
	rows.Words = r.words
	rows.Word[0], rows.Word[1], rows.Word[2], rows.Word[3], rows.Word[4] = a*size+1, b*size+1, c*size+1, d*size+1, e*size+1
	size = r.blobStride
	if size > 0 || rows.Blobs != nil {
		rows.Blobs, rows.Blob = r.blobs, [...]int32{a * size, b * size, c * size, d * size, e * size}
	}
	return true
}

// Touch brings into the cache the row that is so many changes old, and the one before it. It is for a loop that does
// nothing else, in which the cache misses overlap. The sum means nothing.
func (r *Ring) Touch(changes uint8) int64 {
	stride := int(r.stride)
	newer, older := r.back(changes)*stride, r.back(changes+1)*stride
	return r.words[newer] + r.words[newer+stride-1] + r.words[older]
}

// Prepare points current at the current state, and next at a free row for the one that may follow it. It frees
// none that holds a state of the last keep ticks, unless the ring is at its largest.
func (r *Ring) Prepare(tick, keep unit.Tick, current, next *state.State) {
	r.free(tick, keep)
	head, free := int(r.head), int((r.head+1)&r.mask)
	current.Words, next.Words = r.row(head), r.row(free)
	if r.blobStride > 0 {
		current.Blobs, next.Blobs = r.blobRow(head), r.blobRow(free)
	}
}

// PrepareWords is Prepare for a class with no blobs. It returns all of the ring's words, and where the two start.
func (r *Ring) PrepareWords(tick, keep unit.Tick) (words []int64, current, next int) {
	if r.count > r.mask && unit.Tick(r.mask) >= keep {
		r.count--
	} else {
		r.free(tick, keep)
	}
	return r.words, int(r.head)*int(r.stride) + 1, int((r.head+1)&r.mask)*int(r.stride) + 1
}

// free sees to it that the row after the head holds no state.
func (r *Ring) free(tick, keep unit.Tick) {
	switch {
	case r.count <= r.mask:
	case r.mask < MaxRows-1 && (r.mask == 0 || r.tick(r.back(r.count-2)) > tick-keep):
		r.grow()
	default:
		r.count--
	}
}

// Push makes the row that Prepare gave the state from tick on.
func (r *Ring) Push(tick unit.Tick) {
	r.head = (r.head + 1) & r.mask
	r.count++
	r.words[int(r.head)*int(r.stride)] = int64(tick)
}

func (r *Ring) grow() {
	old, stride, blobStride := *r, int(r.stride), int(r.blobStride)
	r.allocate(2 * int(old.count))
	for n := range old.count {
		row := old.back(old.count - 1 - n)
		copy(r.words[int(n)*stride:], old.words[row*stride:][:stride])
		copy(r.blobs[int(n)*blobStride:], old.blobs[row*blobStride:][:blobStride])
	}
	r.head = old.count - 1
}

// Bytes returns about the memory that the ring keeps alive.
func (r *Ring) Bytes() int {
	bytes := 8 * (len(r.words) + len(r.blobs))
	for i, blob := range r.blobs {
		above := i - int(r.blobStride)
		if above < 0 || blob != r.blobs[above] { // rows share a value that did not change
			bytes += blob.Bytes()
		}
	}
	return bytes
}
