package state

import (
	"math"

	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/inspect/trace"
)

// Scheme is how game values map to lanes.
type Scheme uint8

// The schemes.
const (
	GridScheme Scheme = iota
	AngleScheme
	IntScheme // also enums and refs
	BoolScheme
	FlagsScheme
	IEEEScheme
	NormalScheme
	ClassScheme
)

// Numbers is the form of every type that is a few independent lanes, one word each.
type Numbers struct {
	*Site
	Scheme Scheme
	Lanes  []Lane

	grid   Grid
	family *family
	// bias is xored with an int to give its word. It flips the top bit of a uint64, which puts the words in the order
	// of the values, so that a wire can treat the lane like any other. A word less the lane's Lo is the value less the
	// range's.
	bias int64
}

var (
	vectorAxes  = []string{"x", "y", "z"}
	rotatorAxes = []string{"pitch", "yaw", "roll"}
	normalAxes  = []string{"u", "v"}
	axisType    = &model.Type{Kind: model.Float, Bits: 64}
)

func (c *compiler) numbers(at *Site) *Node {
	n := &Numbers{Site: at}
	if !c.setLanes(n) {
		return c.fail(at, "its range holds too many steps of its precision")
	}
	defaults := make([]int64, len(n.Lanes))
	n.Quantize(c.ctx, at.Type.Default, State{Words: defaults})
	for i := range n.Lanes {
		n.Lanes[i].Default, n.Lanes[i].Label = defaults[i], axisLabel(at.Type.Kind, i)
	}
	return &Node{Form: n, Size: Size{Words: len(n.Lanes)}}
}

func (c *compiler) setLanes(n *Numbers) (ok bool) {
	t := n.Type
	repeat := func(s Scheme, l Lane, count int) {
		n.Scheme = s
		for range count {
			n.Lanes = append(n.Lanes, l)
		}
	}
	switch t.Kind {
	case model.Bool:
		repeat(BoolScheme, bitsLane(1), 1)
	case model.Int:
		if t.IntRange == nil {
			repeat(IntScheme, unrangedLane(math.MinInt64, math.MaxInt64), 1)
		} else {
			n.bias = t.IntRange.Bias()
			repeat(IntScheme, rangedLane(t.IntRange.Lo^n.bias, t.IntRange.Hi^n.bias), 1)
		}
	case model.EnumKind:
		repeat(IntScheme, rangedLane(0, int64(max(len(t.Enum.Values)-1, 0))), 1)
	case model.Ref:
		l := bitsLane(64)
		l.Bound = Unsigned
		repeat(IntScheme, l, 1)
	case model.ClassKind:
		n.family = c.family(t.Base)
		repeat(ClassScheme, rangedLane(0, int64(len(n.family.classes)-1)), 1)
	case model.Flags:
		for left := len(t.Enum.Values); left > 0; left -= 64 {
			repeat(FlagsScheme, bitsLane(min(left, 64)), 1)
		}
	case model.Angle, model.Rotator:
		l := bitsLane(t.Bits)
		l.Wraps = true
		n.grid = Grid{precision: math.Ldexp(360, -t.Bits)}
		repeat(AngleScheme, l, t.Kind.Axes())
	case model.Normal:
		repeat(NormalScheme, unitLane(t.Bits), 2)
	case model.Float, model.Vec2, model.Vec3:
		if t.Precision == 0 {
			repeat(IEEEScheme, bitsLane(t.Bits), t.Kind.Axes())
			break
		}
		n.Scheme, n.grid = GridScheme, NewGrid(t.Precision)
		n.Lanes, ok = n.grid.lanes(t)
		return ok
	case model.Quat, model.String, model.Bytes, model.Array, model.Map, model.StructKind, model.OneOf, model.Custom:
		// These have forms of their own.
	}
	return true
}

// axisLabel names the i-th lane of a vector. Other kinds' lanes have no name.
func axisLabel(kind model.Kind, i int) *trace.Label {
	switch kind {
	case model.Vec2, model.Vec3:
		return &trace.Label{Name: vectorAxes[i], Type: axisType}
	case model.Rotator:
		return &trace.Label{Name: rotatorAxes[i], Type: axisType}
	case model.Normal:
		return &trace.Label{Name: normalAxes[i]}
	case model.Bool, model.Int, model.Float, model.Angle, model.Quat, model.EnumKind, model.Flags, model.String,
		model.Bytes, model.Array, model.Map, model.StructKind, model.OneOf, model.Ref, model.ClassKind, model.Custom:
	}
	return nil
}

// Grid returns the grid that each axis lies on, if there is one.
func (n *Numbers) Grid() (_ Grid, onGrid bool) {
	return n.grid, n.Scheme == GridScheme || n.Scheme == AngleScheme
}

// Legal reports whether quantizing can give that word in the i-th lane.
func (n *Numbers) Legal(i int, word int64) bool {
	return n.Lanes[i].Holds(word) && (n.Scheme != IEEEScheme || finite(n.Axis(word)))
}
