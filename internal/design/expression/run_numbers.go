package expression

import (
	"math"
	"math/bits"
	"unicode/utf8"

	"github.com/repwright/repwright/internal/design/model"
)

// Every product below is wrapped in float64(), which forbids the compiler to fuse it with a sum. A fused
// result differs in its last bit, and machines would then quantize differently.

type number interface{ int64 | uint64 | float64 }

func intOf(n *model.Node) run[int64] {
	unsigned := unsignedOperation(n)
	if unsigned != nil {
		return func(e *model.Env) int64 { return int64(unsigned(e)) }
	}
	switch n.Op {
	case model.OpConst:
		return always(n.Value.Int())
	case model.OpField:
		i := n.Field.Index
		return func(e *model.Env) int64 { return slot(e.Fields, i).Int() }
	case model.OpClient:
		i := n.Field.Index
		return func(e *model.Env) int64 { return slot(e.Client, i).Int() }
	case model.OpSelf:
		return func(e *model.Env) int64 { return int64(e.Self) }
	case model.OpTick:
		return func(e *model.Env) int64 { return int64(e.Tick) }
	case model.OpIndex:
		return func(e *model.Env) int64 { return e.Index }
	case model.OpInt:
		a := floatOf(n.Args[0])
		return func(e *model.Env) int64 { return saturate(a(e)) }
	case model.OpLen:
		return count(n.Args[0])
	case model.OpAbs:
		a := intOf(n.Args[0])
		return func(e *model.Env) int64 { v := a(e); return max(v, -v) }
	case model.OpRemainder:
		return remainder(intOf(n.Args[0]), intOf(n.Args[1]))
	}
	shared := arithmetic(n, intOf)
	if shared != nil {
		return shared
	}
	a := stored(n)
	return func(e *model.Env) int64 { return a(e).Int() }
}

func remainder[T int64 | uint64](a, b run[T]) run[T] {
	return func(e *model.Env) T {
		x, y := a(e), b(e)
		if y == 0 {
			return 0
		}
		return x % y
	}
}

func saturate(f float64) int64 {
	switch {
	case f >= math.MaxInt64:
		return math.MaxInt64
	case f <= math.MinInt64:
		return math.MinInt64
	case math.IsNaN(f):
		return 0
	default:
		return int64(f)
	}
}

func count(n *model.Node) run[int64] {
	a := valueOf(n)
	switch n.Type.Kind {
	case model.String:
		return func(e *model.Env) int64 { return int64(utf8.RuneCountInString(a(e).Text())) }
	case model.Bytes:
		return func(e *model.Env) int64 { return int64(len(a(e).Text())) }
	case model.Flags:
		return func(e *model.Env) (set int64) {
			for _, word := range a(e).Vec() {
				set += int64(bits.OnesCount64(math.Float64bits(word)))
			}
			return set
		}
	case model.Bool, model.Int, model.Float, model.Vec2, model.Vec3, model.Angle, model.Rotator, model.Normal,
		model.Quat, model.EnumKind, model.Array, model.Map, model.StructKind, model.OneOf, model.Ref, model.ClassKind,
		model.Custom:
	}
	return func(e *model.Env) int64 { return int64(len(a(e).Items())) }
}

// arithmetic compiles what ints and floats do alike. It returns nil for any other node.
func arithmetic[T number](n *model.Node, of func(*model.Node) run[T]) run[T] {
	switch n.Op {
	case model.OpCond:
		return choose(n, of)
	case model.OpNegate:
		a := of(n.Args[0])
		return func(e *model.Env) T { return -a(e) }
	case model.OpAdd:
		a, b := of(n.Args[0]), of(n.Args[1])
		return func(e *model.Env) T { return a(e) + b(e) }
	case model.OpSubtract:
		a, b := of(n.Args[0]), of(n.Args[1])
		return func(e *model.Env) T { return a(e) - b(e) }
	case model.OpMultiply:
		a, b := of(n.Args[0]), of(n.Args[1])
		return func(e *model.Env) T { return T(a(e) * b(e)) } //nolint:unconvert // it keeps the product from being fused
	case model.OpMin:
		a, b := of(n.Args[0]), of(n.Args[1])
		return func(e *model.Env) T { return min(a(e), b(e)) }
	case model.OpMax:
		a, b := of(n.Args[0]), of(n.Args[1])
		return func(e *model.Env) T { return max(a(e), b(e)) }
	case model.OpClamp:
		a, lo, hi := of(n.Args[0]), of(n.Args[1]), of(n.Args[2])
		return func(e *model.Env) T { return min(max(a(e), lo(e)), hi(e)) }
	default:
		return nil
	}
}

var (
	unaryMath = map[model.Op]func(float64) float64{
		model.OpAbs: math.Abs, model.OpSqrt: math.Sqrt, model.OpSin: math.Sin, model.OpCos: math.Cos,
		model.OpFloor: math.Floor, model.OpCeil: math.Ceil, model.OpRound: math.Round,
	}
	binaryMath = map[model.Op]func(float64, float64) float64{
		model.OpRemainder: math.Mod, model.OpPower: math.Pow, model.OpAtan2: math.Atan2,
	}
)

func floatOf(n *model.Node) run[float64] {
	if f := unaryMath[n.Op]; f != nil {
		a := floatOf(n.Args[0])
		return func(e *model.Env) float64 { return f(a(e)) }
	}
	if f := binaryMath[n.Op]; f != nil {
		a, b := floatOf(n.Args[0]), floatOf(n.Args[1])
		return func(e *model.Env) float64 { return f(a(e), b(e)) }
	}
	shared := arithmetic(n, floatOf)
	if shared != nil {
		return shared
	}
	switch n.Op {
	case model.OpFloat:
		a := intOf(n.Args[0])
		if n.Args[0].Type.Unsigned() {
			return func(e *model.Env) float64 { return float64(uint64(a(e))) }
		}
		return func(e *model.Env) float64 { return float64(a(e)) }
	case model.OpDivide:
		a, b := floatOf(n.Args[0]), floatOf(n.Args[1])
		return func(e *model.Env) float64 { return a(e) / b(e) }
	case model.OpRand:
		from, to := floatOf(n.Args[0]), floatOf(n.Args[1])
		return func(e *model.Env) float64 {
			lo, hi := from(e), to(e)
			return lo + float64(random(e)*(hi-lo))
		}
	case model.OpAxis:
		return axis(n.Args[0], n.Index)
	case model.OpLength:
		a := vectorOf(n.Args[0])
		return func(e *model.Env) float64 { return a(e).length() }
	case model.OpDot:
		a, b := vectorOf(n.Args[0]), vectorOf(n.Args[1])
		return func(e *model.Env) float64 { return a(e).dot(b(e)) }
	default:
		return floatInput(n)
	}
}

func floatInput(n *model.Node) run[float64] {
	switch {
	case n.Op == model.OpConst:
		return always(n.Value.Float())
	case n.Op == model.OpField:
		i := n.Field.Index
		return func(e *model.Env) float64 { return slot(e.Fields, i).Float() }
	case n.Op == model.OpTime:
		return func(e *model.Env) float64 { return e.Time }
	case n.Op == model.OpDt:
		return func(e *model.Env) float64 { return e.Dt }
	case n.Input == model.NetDistance:
		return func(e *model.Env) float64 {
			if e.Views == nil {
				return math.Inf(1)
			}
			return e.Views.Distance()
		}
	case n.Input == model.NetFacing:
		return func(e *model.Env) float64 {
			if e.Views == nil {
				return 0
			}
			return e.Views.Facing()
		}
	default:
		a := stored(n)
		return func(e *model.Env) float64 { return a(e).Float() }
	}
}

// random gives the middle of the range when there is no source, as when the editor tries an expression.
func random(e *model.Env) float64 {
	if e.Random == nil {
		return 0.5
	}
	return e.Random()
}
