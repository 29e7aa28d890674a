package state

// Every product that feeds a sum in this package is wrapped in float64(), which forbids the compiler to fuse
// the two. Fused results differ in the last bit between processors, and could land on different steps.

import (
	"math"

	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/inspect/trace"
)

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

// Quantize implements Form.
func (n *Numbers) Quantize(ctx *Context, v value.Value, s State) bool {
	var differs int64
	var found faults
	for i := range n.Lanes {
		word := n.quantizeLane(&v, i, &found)
		differs |= word ^ s.Words[i]
		s.Words[i] = word
	}
	if found&notFinite != 0 {
		ctx.warn(n.Site, trace.NotFinite, v)
	}
	if found&clamped != 0 {
		ctx.warn(n.Site, trace.Clamped, v)
	}
	return differs != 0
}

// quantizeLane returns the i-th word of v, and adds to found whatever it had to alter.
func (n *Numbers) quantizeLane(v *value.Value, i int, found *faults) int64 {
	l := &n.Lanes[i]
	switch n.Scheme {
	case GridScheme:
		return l.onGrid(v.Axis(i), n.grid.precision, found)
	case AngleScheme:
		return l.onCircle(v.Axis(i), n.grid.precision, found)
	case IntScheme:
		return n.inRange(v.Int()^n.bias, found)
	case BoolScheme:
		return bit(v.Bool())
	case FlagsScheme:
		return n.flagsWord(v, i, found)
	case ClassScheme:
		place, ok := n.family.places[v.Int()]
		if !ok {
			*found |= clamped
		}
		return place
	case NormalScheme:
		point, ok := foldNormal(v.Vec(), l.most)
		if ok {
			return point[i]
		}
	case IEEEScheme:
		if finite(v.Axis(i)) {
			return ieeeBits(v.Axis(i), n.Type.Bits, found)
		}
	}
	*found |= notFinite
	return l.Default
}

func bit(b bool) int64 {
	if b {
		return 1
	}
	return 0
}

// inRange clamps an int. An enum has no nearer or farther names, so it takes its default.
func (n *Numbers) inRange(word int64, found *faults) int64 {
	l := &n.Lanes[0]
	if l.Holds(word) {
		return word
	}
	*found |= clamped
	if n.Type.Kind == model.EnumKind {
		return l.Default
	}
	return min(max(word, l.Lo), l.Hi)
}

func (l *Lane) onGrid(x, precision float64, found *faults) int64 {
	steps := x / precision
	if steps >= l.least && steps <= l.most {
		return round(steps)
	}
	if math.IsNaN(x) || math.IsInf(x, 0) && l.Bound != Ranged {
		*found |= notFinite
		return l.Default
	}
	nearest := math.Round(steps)
	if nearest < l.least || nearest > l.most {
		*found |= clamped
	}
	if steps < l.least {
		return l.Lo
	}
	return l.Hi
}

func (l *Lane) onCircle(degrees, precision float64, found *faults) int64 {
	steps := degrees / precision
	if math.Abs(steps) < 1<<52 {
		return round(steps) & l.Hi
	}
	if !finite(degrees) {
		*found |= notFinite
		return l.Default
	}
	return round(math.Mod(degrees, 360)/precision) & l.Hi
}

// flagsWord returns the i-th 64 flags. Those beyond the enum are dropped, and reported.
func (n *Numbers) flagsWord(v *value.Value, i int, found *faults) int64 {
	word := v.Int()
	if i > 0 {
		word = 0
		for flag := range 64 {
			word |= bit(v.Flag(i*64+flag)) << flag
		}
	}
	count := len(n.Type.Enum.Values)
	if !n.Lanes[i].Holds(word) || count < value.MaxFlags && v.Flag(count) {
		*found |= clamped
	}
	return word & n.Lanes[i].Hi
}

// Axis dequantizes one component of a float, vector, angle or rotator.
func (n *Numbers) Axis(word int64) float64 {
	if n.Scheme == IEEEScheme {
		return FromIEEE(word, n.Type.Bits)
	}
	return n.grid.Value(word)
}

// Dequantize implements Form.
func (n *Numbers) Dequantize(_ *Context, s State) value.Value {
	switch n.Scheme {
	case IntScheme, BoolScheme:
		return value.Int(s.Words[0] ^ n.bias)
	case ClassScheme:
		return value.Int(n.family.classes[s.Words[0]])
	case NormalScheme:
		return value.Vector(unfoldNormal(s.Words[0], s.Words[1], n.Lanes[0].Hi))
	case FlagsScheme:
		flags := value.Int(s.Words[0])
		for flag := 64; flag < len(n.Type.Enum.Values); flag++ {
			if s.Words[flag/64]>>(flag%64)&1 != 0 {
				flags = flags.WithFlag(flag)
			}
		}
		return flags
	case GridScheme, AngleScheme, IEEEScheme:
	}
	var v value.Vec
	for i, word := range s.Words {
		v[i] = n.Axis(word)
	}
	return value.Vector(v)
}
