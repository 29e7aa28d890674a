package layout

import (
	"math"
	"math/bits"

	"github.com/repwright/repwright/internal/codec/bitio"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/inspect/trace"
	"github.com/repwright/repwright/internal/unit"
)

// form is how a lane's full value is written.
type form uint8

const (
	fixedForm    form = iota // its distance from lo, in width bits
	signedForm               // a zigzagged Varint
	unsignedForm             // a Varint
)

// lane is one integer on the wire: an int, or one component of a quantized vector.
type lane struct {
	lo, hi  int64 // hi - lo is taken as unsigned, so a lane may span all 64 bits
	width   uint
	form    form
	wraps   bool // an angle: hi + 1 is a power of two, and is lo again
	turns   bool // part of a direction or a rotation, which keeps its speed less well than a position does
	predict model.Predictor
	code    model.Code

	// What the above come to, laid out so that coding a change takes no branch on the data.
	orders         [65]uint8 // by the bit length of the step's magnitude, which is 64 for noStep
	unused         uint      // the top bits that a difference drops; 0 unless it wraps
	floor, ceiling int64     // of a guess

	least, most float64 // lo and hi, for lanes on a grid
	initial     int64   // what NaN becomes
	label       *trace.Label
}

func rangedLane(lo, hi int64) lane {
	return lane{lo: lo, hi: hi, width: bitio.Width(uint64(hi - lo)), least: float64(lo), most: float64(hi)}
}

func unrangedLane(lo, hi int64) lane {
	l := rangedLane(lo, hi)
	l.form = signedForm
	return l
}

// bitsLane holds any pattern of n bits, up to 64.
func bitsLane(n int) lane { return rangedLane(0, int64(uint64(1)<<n-1)) }

func (l *lane) holds(v int64) bool { return uint64(v-l.lo) <= uint64(l.hi-l.lo) }

func (l *lane) write(w *bitio.Writer, v int64) {
	switch l.form {
	case fixedForm:
		w.Bits(uint64(v-l.lo), l.width)
	case signedForm:
		w.Varint(bitio.Zigzag(v))
	case unsignedForm:
		w.Varint(uint64(v))
	}
}

func (l *lane) read(r *bitio.Reader) int64 {
	switch l.form {
	case signedForm:
		return bitio.Unzigzag(r.Varint())
	case unsignedForm:
		return int64(r.Varint())
	default:
		return l.lo + int64(r.Bits(l.width))
	}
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

// step returns how far the lane moves by now if it goes on as it did from prior to base. p must be known.
func (l *lane) step(base, prior int64, p pace) int64 {
	moved := l.difference(base, prior)
	if uint64(moved+maxMotion-1) >= 2*maxMotion-1 {
		return noStep
	}
	return p.extend(moved)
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

func (l *lane) order(step int64) uint { return uint(l.orders[bits.Len64(uint64(abs(step)))]) }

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
	case stepless && l.form != fixedForm:
		return unrangedOrder
	case stepless:
		return l.width / 3
	}
	if l.predict == model.PredictLinear && l.turns {
		order -= min(order, 1)
	} else if l.predict == model.PredictLinear {
		order /= 2
	}
	if order+2 > l.width {
		return goesWhole
	}
	return min(order, uint(model.MaxCode))
}

func (l *lane) writeChange(w *bitio.Writer, v int64, g guess) {
	if g.order == goesWhole {
		l.write(w, v)
		return
	}
	w.Golomb(bitio.Zigzag(l.difference(v, g.value)), g.order)
}

func (l *lane) readChange(r *bitio.Reader, g guess) int64 {
	if g.order == goesWhole {
		return l.read(r)
	}
	v := g.value + bitio.Unzigzag(r.Golomb(g.order))
	if l.wraps {
		v &= l.hi
	}
	return v
}

// smallInt is the widest single int that goes whole unless it is given a code: such ints are mostly counts and
// states, whose jumps a prediction would only make dearer.
const smallInt = 8

// codeOf returns the code of a type's i-th lane.
func codeOf(t *model.Type, i int) model.Code {
	switch n := len(t.Codes); {
	case n == 1:
		return t.Codes[0]
	case n > 1 && n == t.Kind.Components():
		return t.Codes[i]
	}
	return model.AutoCode
}

// setCoding says how a lane of a type codes its changes.
func (l *lane) setCoding(t *model.Type, predict model.Predictor, code model.Code) {
	l.predict, l.code = predict, code
	l.turns = l.wraps || t.Kind == model.Normal || t.Kind == model.Quat
	if !Predicted(t) || l.width == 0 || t.Kind == model.Int && code == model.AutoCode && l.width <= smallInt {
		l.predict = model.PredictNone
	}
	if l.floor, l.ceiling = l.lo, l.hi; l.wraps {
		l.floor, l.ceiling, l.unused = math.MinInt64, math.MaxInt64, 64-l.width
	}
	for length := range l.orders {
		l.orders[length] = uint8(l.orderFor(uint(length)))
	}
}

// changeBits returns what writeChange writes.
func (l *lane) changeBits(v int64, g guess) unit.Bits {
	switch {
	case g.order != goesWhole:
		return bitio.GolombLen(bitio.Zigzag(l.difference(v, g.value)), g.order)
	case l.form == fixedForm:
		return unit.Bits(l.width)
	}
	return bitio.VarintLen(bitio.Zigzag(v))
}

func (l *lane) cost() Cost {
	c := Cost{Name: l.label.Name, Type: l.label.Type, Full: exactly(l.width)}
	if l.form != fixedForm {
		c.Full = Bounds{bitio.VarintLen(0), bitio.VarintLen(uint64(l.hi - l.lo))}
	}
	farthest := uint64(math.MaxUint64) // the largest zigzagged error
	if span := uint64(l.hi - l.lo); l.wraps {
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
		c.Change = c.Full.or(golomb(0)).or(golomb(min(1, l.width)))
	}
	return c
}
