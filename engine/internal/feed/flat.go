package feed

import (
	"math"

	"github.com/repwright/repwright/engine/internal/history"
	"github.com/repwright/repwright/engine/internal/wire"
	"github.com/repwright/repwright/engine/internal/world"
	"github.com/repwright/repwright/internal/codec/bitio"
	"github.com/repwright/repwright/internal/codec/state"
	"github.com/repwright/repwright/internal/codec/wire1"
	"github.com/repwright/repwright/internal/codec/wire2"
	"github.com/repwright/repwright/internal/inspect/trace"
	"github.com/repwright/repwright/internal/unit"
)

// spacing is the ticks of an update's baselines in one word: a byte for the baseline's age, and one for each gap
// before it.
type spacing uint32

// spacing returns the spacing of the baselines that are usable on the second wire, or 0 if they are too old to have one.
func (b *baselines) spacing(now unit.Tick) spacing {
	age := now - b.base.tick
	if age < 1 || age > math.MaxUint8 {
		return 0
	}
	gaps := b.usableGaps(now, wire1.MaxDepth)
	return spacing(age) | spacing(gaps[0])<<8 | spacing(gaps[1])<<16 | spacing(gaps[2])<<24
}

// timing is a spacing, worked out for the history and for the coder.
type timing struct {
	spacing spacing
	ages    history.Ages // the oldest is repeated
	depth   uint8
	wire2.Timing
}

func newTiming(s spacing) timing {
	t := timing{spacing: s}
	var gaps [wire1.MaxDepth]uint8
	var age uint8
	for i := range gaps {
		gaps[i] = uint8(s >> (8 * i))
		age += gaps[i]
		t.ages[i], t.depth = age, t.depth+min(gaps[i], 1)
	}
	t.Set(gaps, t.depth)
	return t
}

// timingPlaceBits sets how many timings a flatCoder remembers. Clients with like round trips share them.
const timingPlaceBits = 6

// flatCoder writes untraced states on the second wire, where all the baselines have the fields that are due.
type flatCoder struct {
	flats   *wire2.Flats
	timings [1 << timingPlaceBits]timing
}

func (c *flatCoder) timing(s spacing) *timing {
	const golden = 0x9e3779b9
	t := &c.timings[s*golden>>(32-timingPlaceBits)]
	if t.spacing != s {
		*t = newTiming(s)
	}
	return t
}

// writeFlat writes a state if the flat coder can, and returns how many baselines it used.
func (e *encoder) writeFlat(w *bitio.Writer, o *world.Object, rc *recipe) (depth uint8, ok bool) {
	if rc.protocol.Number == wire.First || rc.pin != nil || w.Detail != trace.Off || e.Survey != nil {
		return 0, false
	}
	flat := e.flat.flats.Class(o.Class.Index)
	if flat == nil {
		return 0, false
	}
	fields := o.Class.Conditions.FirstFields(rc.now.due)
	if rc.base.tick < 0 {
		now := o.History.Current()
		if rc.picture != nil {
			now = rc.picture.Drafted()
		}
		flat.WriteSpawn(w, e.context, &now, fields)
		return 0, true
	}
	age := rc.now.tick - rc.base.tick
	if age < 1 || age > math.MaxUint8 || rc.base.due != rc.now.due || rc.gaps[0] > 0 && rc.priorDue != rc.now.due {
		return 0, false
	}
	var rows state.Rows
	if rc.picture != nil { // few updates have its spacing, so that is not worth remembering
		var t wire2.Timing
		depth = 1 + min(rc.gaps[0], 1) + min(rc.gaps[1], 1) + min(rc.gaps[2], 1)
		t.Set([...]uint8{uint8(age), rc.gaps[0], rc.gaps[1], rc.gaps[2]}, depth)
		return depth, rc.picture.Recall(rc.base.tick, &rc.gaps, &rows) && flat.WriteCoarse(w, e.context, &rows, &t, fields, e.grainsOf(rc))
	}
	t := e.flat.timing(rc.spacing(rc.now.tick))
	if !o.History.Recall(rc.now.tick, &t.ages, &rows) {
		return 0, false
	}
	flat.Write(w, e.context, &rows, &t.Timing, fields)
	return t.depth, true
}
