package wire1

import (
	"math"
	"math/bits"

	"github.com/repwright/repwright/internal/codec/bitio"
	"github.com/repwright/repwright/internal/codec/state"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/unit"
)

// lane codes one integer of a state.
type lane struct {
	state.Lane
	turns   bool // part of a direction or a rotation, which keeps its speed less well than a position does
	predict model.Predictor
	code    model.Code

	// What the above come to, laid out so that coding a change takes no branch on the data.
	orders         [65]uint8 // by the bit length of the step's magnitude, which is 64 for noStep
	unused         uint      // the top bits that a difference drops; 0 unless it wraps
	floor, ceiling int64     // of a guess
}

// WriteLane writes a lane's full value.
func WriteLane(w *bitio.Writer, l *state.Lane, v int64) {
	switch l.Bound {
	case state.Ranged:
		w.Bits(uint64(v-l.Lo), l.Width)
	case state.Signed:
		w.Varint(bitio.Zigzag(v))
	case state.Unsigned:
		w.Varint(uint64(v))
	}
}

// ReadLane reads what WriteLane wrote. The result may be outside the lane's range.
func ReadLane(r *bitio.Reader, l *state.Lane) int64 {
	switch l.Bound {
	case state.Signed:
		return bitio.Unzigzag(r.Varint())
	case state.Unsigned:
		return int64(r.Varint())
	case state.Ranged:
	}
	return l.Lo + int64(r.Bits(l.Width))
}

// difference returns a - b: the short way round for an angle, and modulo 2^64 otherwise.
func (l *lane) difference(a, b int64) int64 { return (a - b) << (l.unused & 63) >> (l.unused & 63) }

const (
	// noStep is the step of a lane whose motion is unknown.
	noStep = math.MinInt64
	// maxMotion keeps a step's arithmetic exact in a float64, for clients that have no other numbers.
	maxMotion = 1 << 31
	// goesWhole is the order of a change that is written as a full value.
	goesWhole = 64
)

// step returns how far the lane moves by now if it goes on as it did from prior to base.
func (l *lane) step(base, prior int64, h *History) int64 {
	moved := l.difference(base, prior)
	if uint64(moved+maxMotion-1) >= 2*maxMotion-1 {
		return noStep
	}
	return h.extend(moved)
}

// guess is what both sides expect of a lane: a value, and the order of the code for the error in it.
type guess struct {
	value int64
	order uint
}

func (l *lane) guess(base, step int64) guess { return guess{l.expect(base, step), l.order(step)} }

// expect returns base, or for a linear lane base + step within the range. An angle's is left unwrapped.
func (l *lane) expect(base, step int64) int64 {
	if l.predict != model.PredictLinear || step == noStep {
		return base
	}
	v := base + step
	if (base^v)&(step^v) < 0 { // the sum overflowed
		v = v>>63 ^ math.MinInt64
	}
	return min(max(v, l.floor), l.ceiling)
}

func (l *lane) order(step int64) uint { return uint(l.orders[bits.Len64(uint64(Abs(step)))]) }

// unrangedOrder is the automatic order for a lane with neither a step nor a width to go by.
const unrangedOrder = 4

// orderFor picks the Golomb order of a change from the bit length of its step. The automatic one grows with the
// lane's own motion, which foretells the size of the error well enough to rival a fitted code.
func (l *lane) orderFor(order uint) uint {
	stepless := order == 64
	switch {
	case l.predict == model.PredictNone:
		return goesWhole
	case l.code != model.AutoCode:
		return uint(l.code)
	case stepless && l.Bound != state.Ranged:
		return unrangedOrder
	case stepless:
		return l.Width / 3
	}
	if l.predict == model.PredictLinear && l.turns {
		order -= min(order, 1)
	} else if l.predict == model.PredictLinear {
		order /= 2
	}
	if order+2 > l.Width {
		return goesWhole
	}
	return min(order, uint(model.MaxCode))
}

func (l *lane) writeChange(w *bitio.Writer, v int64, g guess) {
	if g.order == goesWhole {
		WriteLane(w, &l.Lane, v)
		return
	}
	w.Golomb(bitio.Zigzag(l.difference(v, g.value)), g.order)
}

func (l *lane) readChange(r *bitio.Reader, g guess) int64 {
	if g.order == goesWhole {
		return ReadLane(r, &l.Lane)
	}
	v := g.value + bitio.Unzigzag(r.Golomb(g.order))
	if l.Wraps {
		v &= l.Hi
	}
	return v
}

// SmallInt is the widest single int that goes whole unless it is given a code: such ints are mostly counts and
// states, whose jumps a prediction would only make more costly.
const SmallInt = 8

// CodeOf returns the code of a type's i-th lane.
func CodeOf(t *model.Type, i int) model.Code {
	n := len(t.Codes)
	switch {
	case n == 1:
		return t.Codes[0]
	case n > 1 && n == t.Kind.Components():
		return t.Codes[i]
	}
	return model.AutoCode
}

// setCoding says how a lane of a type codes its changes.
func (l *lane) setCoding(t *model.Type, code model.Code) {
	l.predict, l.code = t.Predict, code
	l.turns = l.Wraps || t.Kind == model.Normal || t.Kind == model.Quat
	if !state.Predicted(t) || l.Width == 0 || t.Kind == model.Int && code == model.AutoCode && l.Width <= SmallInt {
		l.predict = model.PredictNone
	}
	l.floor, l.ceiling = l.Lo, l.Hi
	if l.Wraps {
		l.floor, l.ceiling, l.unused = math.MinInt64, math.MaxInt64, 64-l.Width
	}
	for length := range l.orders {
		l.orders[length] = uint8(l.orderFor(uint(length)))
	}
}

func (l *lane) cost() Cost {
	c := Cost{Full: LaneBounds(&l.Lane)}
	if l.Label != nil {
		c.Name, c.Type = l.Label.Name, l.Label.Type
	}
	farthest := uint64(math.MaxUint64) // the largest zigzagged error
	span := uint64(l.Hi - l.Lo)
	if l.Wraps {
		farthest = span
	} else if span <= math.MaxInt64 {
		farthest = 2 * span
	}
	golomb := func(order uint) Bounds { return Bounds{bitio.GolombLen(0, order), bitio.GolombLen(farthest, order)} }
	switch {
	case l.predict == model.PredictNone:
		c.Change = c.Full
	case l.code != model.AutoCode:
		c.Change = golomb(uint(l.code))
	default:
		c.Change = c.Full.or(golomb(0)).or(golomb(min(1, l.Width)))
	}
	return c
}

// LaneBits returns what WriteLane writes.
func LaneBits(l *state.Lane, v int64) unit.Bits {
	switch l.Bound {
	case state.Signed:
		return bitio.VarintLen(bitio.Zigzag(v))
	case state.Unsigned:
		return bitio.VarintLen(uint64(v))
	case state.Ranged:
	}
	return unit.Bits(l.Width)
}

// LaneBounds returns the least and the most that WriteLane writes.
func LaneBounds(l *state.Lane) Bounds {
	if l.Bound == state.Ranged {
		return exactly(l.Width)
	}
	return Bounds{bitio.VarintLen(0), bitio.VarintLen(uint64(l.Hi - l.Lo))}
}
