package estimate

import (
	"math"

	"github.com/repwright/repwright/engine/internal/condition"
	"github.com/repwright/repwright/internal/codec/state"
	"github.com/repwright/repwright/internal/unit"
)

// Class is what a server needs to keep pictures of a class's objects.
type Class struct {
	Fields []Field

	size state.Size // of a state
	// mayCoast says that a Coasting can judge its fields: none is a sphere, and quantizing alone takes none near its bound.
	mayCoast bool
	// A row is a tick, a mark for each field, and then a state's words. These count its words: those before the
	// state's, and all.
	header, stride int32
}

// NewClass returns the Class for a compiled one.
func NewClass(class *state.Class, conditions *condition.Table) Class {
	c := Class{Fields: FieldsOf(class), size: class.Size, mayCoast: true}
	for i := range c.Fields {
		f := &c.Fields[i]
		f.guard = conditions.Guard(f.Model.Index)
		if len(class.Model.Position) == 0 {
			f.safePerDistance = 0
		}
		c.mayCoast = c.mayCoast && f.shape != sphere && f.quantizing*f.quantizing < f.safeWithin
	}
	c.header = 1 + int32(len(c.Fields))
	c.stride = c.header + int32(class.Words)
	return c
}

// mark is what a row holds of one field besides its words: whether it was due, its grain, and its merit.
type mark int64

const (
	markMoves mark = 1 << 8
	markDue   mark = 1 << 9
	// markSent is the bits that the client knows too.
	markSent   mark = 1<<10 - 1
	meritShift      = 32
)

// dueMark returns the mark of a field that is due. That of any other is 0.
func dueMark(grain state.Grain, merit float32) mark {
	m := markDue | mark(grain.Level) | mark(math.Float32bits(merit))<<meritShift
	if grain.Moves {
		m |= markMoves
	}
	return m
}

func (m mark) grain() state.Grain { return state.Grain{Level: state.Level(m), Moves: m&markMoves != 0} }

func (m mark) merit() float32 { return math.Float32frombits(uint32(m >> meritShift)) }

// rows is a ring of the states that one client was sent of an object. A row's place is how many newer ones there are.
type rows struct {
	class *Class
	words []int64
	// mask is one less than the room for rows, which is a power of two.
	head, count, mask int32
	blobs             []*state.Blob
}

// draftPlace is the place of the row that is to be sent next.
const draftPlace = -1

// usualRows is the room that an object soon needs once it changes. Most never do, and keep their one row.
const usualRows = 8

// reset empties the ring, and keeps its memory if that suits the class.
func (r *rows) reset(class *Class) {
	if class != r.class {
		*r = rows{class: class}
		r.allocate(1)
	}
	r.count = 0
	clear(r.blobs)
}

func (r *rows) allocate(room int32) {
	r.mask = room - 1
	r.words, r.blobs = make([]int64, room*r.class.stride), make([]*state.Blob, int(room)*r.class.size.Blobs)
}

func (r *rows) index(place int32) int32 { return (r.head - place) & r.mask }

func (r *rows) row(place int32) []int64 {
	return r.words[r.index(place)*r.class.stride:][:r.class.stride]
}

func (r *rows) tick(place int32) unit.Tick { return unit.Tick(r.words[r.index(place)*r.class.stride]) }

func (r *rows) mark(place int32, field int) mark { return mark(r.row(place)[1+field]) }

func (r *rows) rowBlobs(place int32) []*state.Blob {
	return r.blobs[int(r.index(place))*r.class.size.Blobs:][:r.class.size.Blobs]
}

func (r *rows) state(place int32) state.State {
	return state.State{Words: r.row(place)[r.class.header:], Blobs: r.rowBlobs(place)}
}

// find returns the place of the newest row that is not after a tick, or count if there is none.
func (r *rows) find(tick unit.Tick) (place int32) {
	for place < r.count && r.tick(place) > tick {
		place++
	}
	return place
}

// has reports whether a place holds the row of a tick.
func (r *rows) has(place int32, tick unit.Tick) bool { return place < r.count && r.tick(place) == tick }

// grow makes more room.
func (r *rows) grow() {
	old := *r
	r.allocate(max(2*r.count, usualRows))
	for place := range r.count {
		copy(r.row(place), old.row(place))
		copy(r.rowBlobs(place), old.rowBlobs(place))
	}
}

// remove takes a row out.
func (r *rows) remove(place int32) {
	for ; place+1 < r.count; place++ {
		copy(r.row(place), r.row(place+1))
		copy(r.rowBlobs(place), r.rowBlobs(place+1))
	}
	r.dropOldest()
}

func (r *rows) dropOldest() {
	r.count--
	if len(r.blobs) > 0 {
		clear(r.rowBlobs(r.count))
	}
}
