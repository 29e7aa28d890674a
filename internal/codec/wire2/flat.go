package wire2

import (
	"math/bits"

	"github.com/repwright/repwright/internal/codec/bitio"
	"github.com/repwright/repwright/internal/codec/state"
	"github.com/repwright/repwright/internal/codec/wire1"
)

// Nearly every update is untraced, and has the same fields as all of its baselines. Flat writes those in two loops
// over the words of the states, and gives exactly the bits that Class.Write gives.

// Timing is how many baselines an update has, and how old they are. Many objects share one.
type Timing struct {
	pace
	gaps  [wire1.MaxDepth]uint8
	depth uint8
}

// Set makes t the timing of one or more usable baselines, given as in wire1.History.
func (t *Timing) Set(gaps [wire1.MaxDepth]uint8, depth uint8) {
	t.gaps, t.depth = gaps, depth
	t.pace = paceOf(&t.gaps, depth)
}

// Flat writes the updates of one class. It holds scratch memory, so each goroutine needs its own.
type Flat struct {
	class  *Class
	words  []flatWord  // by word of a state
	fields []flatField // by index
	blobby []int       // the sent fields that have blobs
	masks  [1 << maskPlaceBits]knownMask
}

// flatField is a sent field.
type flatField struct {
	lanes []flatWord  // its words; nil unless its coder is a *numbers
	wide  bool        // its full value's size varies, or a step may exceed stepBits
	level state.Level // of the update being written. Its lanes are then in the steps of that level
}

// flatWord is one word of a class's states.
type flatWord struct {
	// Of the update being written: the word, and its differences from each row to the next.
	value, moved int64
	steps        [stepCount]int64

	field uint64 // as a set

	// The rest is set only in a flatField's lanes.
	rules     [8]*flatRules // by Regime
	wholeBits uint32        // of the full value
	informs   bool          // the next lane of its field has rules that weigh the Sibling feature
	*lane
	unused uint // the lane's, at the field's level
	shift  uint // that level

	// Its forecast.
	chosen     *flatRules
	sum, first int64 // the guess in 65536ths, and the last step scaled to the baseline's age
	level      int64 // 128 times the place of its table, without the guess's Fraction
}

// Write writes an update of the sent fields in due. The rows are the state and then the baselines, which must all
// hold those fields. Where there are fewer baselines than rows, the oldest is repeated. The writer must record no spans.
func (f *Flat) Write(w *bitio.Writer, ctx *wire1.Context, rows *state.Rows, t *Timing, due uint64) {
	f.WriteCoarse(w, ctx, rows, t, due, nil)
}

// WriteCoarse is Write for a class with `accuracy`, given the grains of the state. It writes nothing and fails if a
// changed number is not on a step of its level.
func (f *Flat) WriteCoarse(w *bitio.Writer, ctx *wire1.Context, rows *state.Rows, t *Timing, due uint64, grains []state.Grain) bool {
	key := maskKey{open: due, depth: min(t.depth, 2)}
	if len(grains) == 0 {
		f.subtract(rows)
		key.marked, key.last, key.recent = f.differing()
	} else if !f.subtractCoarse(&key, rows, grains) {
		return false
	}
	if len(f.blobby) > 0 {
		f.compareBlobs(&key, rows, t)
	}
	mask := f.knownMask(&key)
	if !mask.is(&key) {
		f.writeFields(w, ctx, f.learnMask(w, ctx, &key), rows, t)
		return true
	}
	if mask.lanes != nil {
		t.forecast(mask.lanes)
		code, length := codeLanes(mask.lanes)
		if length > 0 && mask.bits+length <= 64 {
			w.Bits(mask.word|code<<(mask.bits&63), mask.bits+length)
			return true
		}
	}
	w.Bits(mask.word, mask.bits)
	f.writeFields(w, ctx, mask.marked, rows, t)
	return true
}

// writeFields writes the changes of some fields, one at a time.
func (f *Flat) writeFields(w *bitio.Writer, ctx *wire1.Context, fields uint64, rows *state.Rows, t *Timing) {
	for ; fields != 0; fields &= fields - 1 {
		i := bits.TrailingZeros64(fields)
		field := &f.fields[i]
		var code uint64
		var length uint
		if !field.wide || field.fits() {
			t.forecast(field.lanes)
			code, length = codeLanes(field.lanes)
		}
		switch {
		case length > 0:
			w.Bits(code, length)
		case field.lanes != nil:
			field.write(w, &t.pace)
		default:
			f.writeOther(w, ctx, i, rows, t)
		}
	}
}

// WriteSpawn is Write for a state with no baseline.
func (f *Flat) WriteSpawn(w *bitio.Writer, ctx *wire1.Context, now *state.State, due uint64) {
	key := maskKey{open: due}
	for open := due; open != 0; open &= open - 1 {
		i := bits.TrailingZeros64(open)
		if f.class.Fields[i].Differs(now, &f.class.Layout.Default) {
			key.marked |= 1 << i
		}
	}
	mask := f.knownMask(&key)
	if mask.is(&key) {
		w.Bits(mask.word, mask.bits)
	} else {
		f.learnMask(w, ctx, &key)
	}
	for marked := key.marked; marked != 0; marked &= marked - 1 {
		i := bits.TrailingZeros64(marked)
		part := &f.class.Fields[i]
		if f.fields[i].lanes == nil {
			writeFresh(w, ctx, part, part.Of(*now))
		} else {
			f.fields[i].writeFresh(w, now.Words[part.Word:], part.Default.Words)
		}
	}
}

// subtract loads the words.
func (f *Flat) subtract(rows *state.Rows) {
	words, all := f.words, rows.Words
	now, base, prior := all[rows.Word[0]:][:len(words)], all[rows.Word[1]:][:len(words)], all[rows.Word[2]:][:len(words)]
	third, fourth := all[rows.Word[3]:][:len(words)], all[rows.Word[4]:][:len(words)]
	for i := range words {
		word := &words[i]
		a, b, c, d, e := now[i], base[i], prior[i], third[i], fourth[i]
		word.value, word.moved, word.steps[0], word.steps[1], word.steps[2] = a, a-b, b-c, c-d, d-e
	}
}

// differing returns the fields whose words differ: from the baseline, between it and the prior, and between any two
// baselines.
func (f *Flat) differing() (marked, last, recent uint64) {
	words := f.words
	for i := range words {
		word := &words[i]
		field := word.field
		if word.moved != 0 {
			marked |= field
		}
		if word.steps[0] != 0 {
			last |= field
		}
		if word.steps[1]|word.steps[2] != 0 {
			recent |= field
		}
	}
	return marked, last, recent | last
}

func (f *Flat) compareBlobs(key *maskKey, rows *state.Rows, t *Timing) {
	var states [state.MaxRows]state.State
	for i := range 1 + t.depth {
		states[i] = rows.At(int(i), f.class.Layout.Size)
	}
	for _, i := range f.blobby {
		part := &f.class.Fields[i].Part
		if part.Differs(&states[0], &states[1]) {
			key.marked |= 1 << i
		}
		flags := historyFlags(part, states[1:1+t.depth])
		if flags&Last != 0 {
			key.last |= 1 << i
		}
		if flags&Recent != 0 {
			key.recent |= 1 << i
		}
	}
}

// writeOther writes a field that is not plain numbers, by its own coder.
func (f *Flat) writeOther(w *bitio.Writer, ctx *wire1.Context, field int, rows *state.Rows, t *Timing) {
	part, size := &f.class.Fields[field], f.class.Layout.Size
	h := wire1.History{Gaps: t.gaps, Depth: t.depth, Level: f.fields[field].level}
	for i := range int(t.depth) {
		h.States[i] = part.Of(rows.At(i+1, size))
	}
	part.WriteChange(w, ctx, part.Of(rows.At(0, size)), h)
}
