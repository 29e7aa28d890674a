package layout

// Every product that feeds a sum in this package is wrapped in float64(), which forbids the compiler to fuse
// the two. Fused results differ in the last bit between processors, and could land on different steps.

import (
	"math"

	"github.com/x448/float16"

	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/inspect/trace"
)

// maxSteps is the farthest from zero that a float on a grid can be.
const maxSteps = 1 << 62

// grid is the whole multiples of a precision.
type grid struct {
	precision float64
	perUnit   float64 // 1 / precision where that is whole, else 0
}

func newGrid(precision float64) grid {
	g := grid{precision: precision}
	if perUnit := math.Round(1 / precision); perUnit > 1 && 1/perUnit == precision {
		g.perUnit = perUnit
	}
	return g
}

// value divides where it can, since 7 / 100 is the float nearest 0.07 and 7 * 0.01 is not.
func (g grid) value(steps int64) float64 {
	if g.perUnit != 0 {
		return float64(steps) / g.perUnit
	}
	return float64(steps) * g.precision
}

// Steps returns the least and the greatest step of a range, widened outward to a precision's grid. An end that
// misses the grid only by the error of the division counts as on it.
func Steps(r model.Range, precision float64) (lo, hi float64) {
	snap := func(end float64, outward func(float64) float64) float64 {
		steps := end / precision
		if nearest := math.Round(steps); math.Abs(steps-nearest) <= math.Abs(steps)*1e-14 {
			return nearest
		}
		return outward(steps)
	}
	return snap(r.Lo, math.Floor), snap(r.Hi, math.Ceil)
}

func (g grid) lanes(t *model.Type) (lanes []lane, ok bool) {
	limit := min(maxSteps, math.Floor(math.MaxFloat64/2/g.precision))
	for axis := range t.Kind.Axes() {
		if len(t.Ranges) == 0 {
			lanes = append(lanes, unrangedLane(-int64(limit), int64(limit)))
			continue
		}
		lo, hi := Steps(t.Ranges[axis], g.precision)
		if !(lo >= -maxSteps && hi <= maxSteps) {
			return nil, false
		}
		lanes = append(lanes, rangedLane(int64(lo), int64(hi)))
	}
	return lanes, true
}

// round is math.Round for what fits in an int64, and several times faster. The constant is the float just
// under a half: a half itself would carry the float just under it up to 1.
func round(x float64) int64 { return int64(x + math.Copysign(0.49999999999999994, x)) }

func finite(x float64) bool { return x-x == 0 }

// faults is a set of the causes for which one value was altered.
type faults uint8

const (
	clamped   faults = 1 << trace.Clamped
	notFinite faults = 1 << trace.NotFinite
)

func (n *numbers) quantize(ctx *Context, v value.Value, s State) bool {
	return n.quantizeWords(ctx, &v, s.Words)
}

// quantizeWords updates words, which starts at this value's first, and reports whether they changed.
func (n *numbers) quantizeWords(ctx *Context, v *value.Value, words []int64) bool {
	var differs int64
	var found faults
	for i := range n.lanes {
		l := &n.lanes[i]
		var word int64
		switch n.scheme {
		case gridScheme:
			if steps := v.Axis(i) / n.grid.precision; steps >= l.least && steps <= l.most {
				word = round(steps)
			} else {
				word = l.offGrid(v.Axis(i), steps, &found)
			}
		case angleScheme:
			if steps := v.Axis(i) / n.grid.precision; math.Abs(steps) < 1<<52 {
				word = round(steps) & l.hi
			} else {
				word = l.farAngle(v.Axis(i), n.grid.precision, &found)
			}
		case intScheme:
			if word = v.Int(); !l.holds(word) {
				word, found = n.outOfRange(word), clamped
			}
		default:
			word = n.quantizeRare(v, i, &found)
		}
		differs |= word ^ words[i]
		words[i] = word
	}
	if found != 0 {
		n.report(ctx, found, *v)
	}
	return differs != 0
}

func (s *site) report(ctx *Context, found faults, v value.Value) {
	if found&notFinite != 0 {
		ctx.warn(s, trace.NotFinite, v)
	}
	if found&clamped != 0 {
		ctx.warn(s, trace.Clamped, v)
	}
}

// outOfRange clamps an int. An enum has no nearer or farther names, so it takes its default.
func (n *numbers) outOfRange(word int64) int64 {
	l := &n.lanes[0]
	if n.typ.Kind == model.EnumKind {
		return l.initial
	}
	return min(max(word, l.lo), l.hi)
}

// offGrid quantizes x, whose steps are beyond the lane's ends or not a number.
func (l *lane) offGrid(x, steps float64, found *faults) int64 {
	if math.IsNaN(x) || math.IsInf(x, 0) && l.form != fixedForm {
		*found |= notFinite
		return l.initial
	}
	if nearest := math.Round(steps); nearest < l.least || nearest > l.most {
		*found |= clamped
	}
	if steps < l.least {
		return l.lo
	}
	return l.hi
}

func (l *lane) farAngle(degrees, precision float64, found *faults) int64 {
	if !finite(degrees) {
		*found |= notFinite
		return l.initial
	}
	return round(math.Mod(degrees, 360)/precision) & l.hi
}

func (n *numbers) quantizeRare(v *value.Value, i int, found *faults) int64 {
	switch n.scheme {
	case boolScheme:
		return int64(bit(v.Bool()))
	case flagsScheme:
		return n.flagsWord(v, i, found)
	case classScheme:
		place, ok := n.family.places[v.Int()]
		if !ok {
			*found |= clamped
		}
		return place
	case normalScheme:
		if point, ok := foldNormal(v.Vec(), n.lanes[i].most); ok {
			return point[i]
		}
	default:
		if x := v.Axis(i); finite(x) {
			return ieeeBits(x, n.typ.Bits, found)
		}
	}
	*found |= notFinite
	return n.lanes[i].initial
}

// flagsWord returns the i-th 64 flags. Those beyond the enum are dropped, and reported.
func (n *numbers) flagsWord(v *value.Value, i int, found *faults) int64 {
	word := v.Int()
	if i > 0 {
		word = 0
		for flag := range 64 {
			word |= int64(bit(v.Flag(i*64+flag))) << flag
		}
	}
	if count := len(n.typ.Enum.Values); !n.lanes[i].holds(word) || count < value.MaxFlags && v.Flag(count) {
		*found |= clamped
	}
	return word & n.lanes[i].hi
}

const maxFloat16 = 65504

// ieeeBits returns the pattern of a finite x in that many bits. Negative zero becomes zero, so that each value
// has one state.
func ieeeBits(x float64, bits int, found *faults) int64 {
	limit := func(most float64) float32 {
		if math.Abs(x) > most {
			*found |= clamped
			return float32(math.Copysign(most, x))
		}
		return float32(x)
	}
	var pattern uint64
	switch bits {
	case 16:
		pattern = uint64(float16.Fromfloat32(limit(maxFloat16)).Bits())
	case 32:
		pattern = uint64(math.Float32bits(limit(math.MaxFloat32)))
	default:
		pattern = math.Float64bits(x)
	}
	if pattern == 1<<(bits-1) {
		return 0
	}
	return int64(pattern)
}

// axis dequantizes one component of a float, vector, angle or rotator.
func (n *numbers) axis(word int64) float64 {
	if n.scheme == ieeeScheme {
		return fromIEEE(word, n.typ.Bits)
	}
	return n.grid.value(word)
}

func fromIEEE(word int64, bits int) float64 {
	switch bits {
	case 16:
		return float64(float16.Frombits(uint16(word)).Float32())
	case 32:
		return float64(math.Float32frombits(uint32(word)))
	}
	return math.Float64frombits(uint64(word))
}

func (n *numbers) dequantize(_ *Context, s State) value.Value {
	switch n.scheme {
	case intScheme, boolScheme:
		return value.Int(s.Words[0])
	case classScheme:
		return value.Int(n.family.classes[s.Words[0]])
	case normalScheme:
		return value.Vector(unfoldNormal(s.Words[0], s.Words[1], n.lanes[0].hi))
	case flagsScheme:
		flags := value.Int(s.Words[0])
		for flag := 64; flag < len(n.typ.Enum.Values); flag++ {
			if s.Words[flag/64]>>(flag%64)&1 != 0 {
				flags = flags.WithFlag(flag)
			}
		}
		return flags
	default:
		var v value.Vec
		for i, word := range s.Words {
			v[i] = n.axis(word)
		}
		return value.Vector(v)
	}
}
