package wire2

import (
	"math/bits"

	"github.com/repwright/repwright/internal/codec/bitio"
	"github.com/repwright/repwright/internal/codec/state"
	"github.com/repwright/repwright/internal/codec/wire1"
)

// Nearly every update is untraced, and has the same fields as all of its baselines. Flat writes those in two loops
// over the words of the states, and gives exactly the bits that Class.Write gives.

// Rows is an object's state and then its baselines, newest first.
type Rows [1 + wire1.MaxDepth]state.State

// Timing is how many baselines an update has, and how old they are. Many objects share one.
type Timing struct {
	pace
	gaps  [wire1.MaxDepth]uint8
	depth uint8
}

// NewTiming returns the timing of usable baselines, given as in wire1.History. A depth of 0 is for a spawn.
func NewTiming(gaps [wire1.MaxDepth]uint8, depth uint8) Timing {
	t := Timing{pace: pace{fresh: true}, gaps: gaps, depth: depth}
	if depth > 0 {
		t.pace = paceOf(&gaps, depth)
	}
	return t
}

// Flat writes the updates of one class. It holds scratch memory, so each goroutine needs its own.
type Flat struct {
	class  *Class
	words  []flatWord   // by word of a state
	lanes  [][]flatWord // by field: its words, if its coder is a *numbers
	blobby []int        // the sent fields that have blobs
	masks  [1 << maskPlaceBits]knownMask
}

// flatWord is one word of a class's states.
type flatWord struct {
	// Of the update being written: the word, and its differences from each row to the next.
	value, moved int64
	steps        [stepCount]int64

	field     uint64        // as a set
	lane                    // zero unless the field's coder is a *numbers
	rules     [4]*flatRules // by regime, from Still on
	wholeBits uint          // of the full value
	wide      bool          // wholeBits varies, or a step may exceed stepBits
}

// Write writes an update or a spawn of the sent fields in due, which every baseline must hold. It fills the rows
// that the timing leaves unused. The writer must record no spans.
func (f *Flat) Write(w *bitio.Writer, ctx *wire1.Context, rows *Rows, t *Timing, due uint64) {
	if t.depth < wire1.MaxDepth {
		f.fill(rows, t)
	}
	key := maskKey{open: due, depth: min(t.depth, 2)}
	key.marked, key.last, key.recent = f.subtract(rows)
	if len(f.blobby) > 0 {
		f.compareBlobs(&key, rows, t)
	}
	marked := f.writeMask(w, ctx, &key)
	for ; marked != 0; marked &= marked - 1 {
		i := bits.TrailingZeros64(marked)
		lanes := f.lanes[i]
		if lanes != nil {
			writeLanes(w, lanes, &t.pace)
		} else {
			f.writeOther(w, ctx, &f.class.Fields[i], rows, t)
		}
	}
}

// fill repeats the oldest baseline, so that the missing steps are 0. A spawn's baseline is the default.
func (f *Flat) fill(rows *Rows, t *Timing) {
	oldest := &f.class.Layout.Default
	if t.depth > 0 {
		oldest = &rows[t.depth]
	}
	for i := int(t.depth) + 1; i < len(rows); i++ {
		rows[i] = *oldest
	}
}

// subtract loads the words, and returns the fields that differ: from the baseline, between it and the prior, and
// between any two baselines.
func (f *Flat) subtract(rows *Rows) (marked, last, recent uint64) {
	words := f.words
	now, base := rows[0].Words[:len(words)], rows[1].Words[:len(words)]
	prior, third, fourth := rows[2].Words[:len(words)], rows[3].Words[:len(words)], rows[4].Words[:len(words)]
	for i := range words {
		word := &words[i]
		a, b := now[i], base[i]
		word.value, word.moved = a, a-b
		a = prior[i]
		word.steps[0] = b - a
		b = third[i]
		word.steps[1], word.steps[2] = a-b, b-fourth[i]
	}
	for i := range words {
		word := &words[i]
		marked |= state.UnlessZero(word.moved, word.field)
		last |= state.UnlessZero(word.steps[0], word.field)
		recent |= state.UnlessZero(word.steps[1]|word.steps[2], word.field)
	}
	return marked, last, recent | last
}

func (f *Flat) compareBlobs(key *maskKey, rows *Rows, t *Timing) {
	for _, i := range f.blobby {
		part := &f.class.Fields[i].Part
		if part.Differs(&rows[0], &rows[1]) {
			key.marked |= 1 << i
		}
		flags := historyFlags(part, rows[1:1+t.depth])
		key.last |= state.UnlessZero(int64(flags&Last), 1<<i)
		key.recent |= state.UnlessZero(int64(flags&Recent), 1<<i)
	}
}

// writeOther writes a field that is not plain numbers, by its own coder.
func (f *Flat) writeOther(w *bitio.Writer, ctx *wire1.Context, part *wire1.Part, rows *Rows, t *Timing) {
	if t.depth == 0 {
		writeFresh(w, ctx, part, part.Of(rows[0]))
		return
	}
	h := wire1.History{Gaps: t.gaps, Depth: t.depth}
	for i := range t.depth {
		h.States[i] = part.Of(rows[i+1])
	}
	part.WriteChange(w, ctx, part.Of(rows[0]), h)
}
