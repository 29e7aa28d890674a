package layout

import (
	"math"

	"github.com/repwright/repwright/internal/codec/bitio"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/inspect/trace"
)

// scheme is how game values map to lanes.
type scheme uint8

const (
	gridScheme scheme = iota
	angleScheme
	intScheme // also enums and refs
	boolScheme
	flagsScheme
	ieeeScheme
	normalScheme
	classScheme
)

// numbers codes every type that is a few independent lanes, one word each. Classes call it directly, with no
// interface between, since nearly all of a server's work is here.
type numbers struct {
	*site
	scheme scheme
	lanes  []lane
	grid   grid
	family *family
}

var (
	vectorAxes  = []string{"x", "y", "z"}
	rotatorAxes = []string{"pitch", "yaw", "roll"}
	normalAxes  = []string{"u", "v"}
	axisType    = &model.Type{Kind: model.Float, Bits: 64}
)

func (c *compiler) numbers(at *site) *node {
	n := &numbers{site: at}
	if !c.setLanes(n) {
		return c.fail(at, "its range holds too many steps of its precision")
	}
	compiled := &node{coder: n, words: len(n.lanes)}
	for i := range n.lanes {
		l := &n.lanes[i]
		l.setCoding(at.typ, at.typ.Predict, codeOf(at.typ, i))
		l.label = n.axisLabel(i)
		compiled.cost.add(l.cost())
	}
	if !n.hasAxes() {
		compiled.cost.Parts = nil
	}
	initial := make([]int64, len(n.lanes))
	n.quantizeWords(c.ctx, &at.typ.Default, initial)
	for i, v := range initial {
		n.lanes[i].initial = v
	}
	c.tunable(at, n.lanes)
	return compiled
}

// Predicted reports whether t is a number whose changes can be coded against a prediction.
func Predicted(t *model.Type) bool {
	switch t.Kind {
	case model.Float, model.Vec2, model.Vec3:
		return t.Precision > 0
	case model.Int, model.Angle, model.Rotator, model.Normal, model.Quat:
		return true
	default:
		return false
	}
}

func (c *compiler) setLanes(n *numbers) (ok bool) {
	t := n.typ
	repeat := func(s scheme, l lane, count int) {
		n.scheme = s
		for range count {
			n.lanes = append(n.lanes, l)
		}
	}
	switch t.Kind {
	case model.Bool:
		repeat(boolScheme, bitsLane(1), 1)
	case model.Int:
		if t.IntRange == nil {
			repeat(intScheme, unrangedLane(math.MinInt64, math.MaxInt64), 1)
		} else {
			repeat(intScheme, rangedLane(t.IntRange.Lo, t.IntRange.Hi), 1)
		}
	case model.EnumKind:
		repeat(intScheme, rangedLane(0, int64(max(len(t.Enum.Values)-1, 0))), 1)
	case model.Ref:
		l := bitsLane(64)
		l.form = unsignedForm
		repeat(intScheme, l, 1)
	case model.ClassKind:
		n.family = c.family(t.Base)
		repeat(classScheme, rangedLane(0, int64(len(n.family.classes)-1)), 1)
	case model.Flags:
		for left := len(t.Enum.Values); left > 0; left -= 64 {
			repeat(flagsScheme, bitsLane(min(left, 64)), 1)
		}
	case model.Angle, model.Rotator:
		l := bitsLane(t.Bits)
		l.wraps = true
		n.grid = grid{precision: math.Ldexp(360, -t.Bits)}
		repeat(angleScheme, l, t.Kind.Axes())
	case model.Normal:
		repeat(normalScheme, unitLane(t.Bits), 2)
	default:
		if t.Precision == 0 {
			repeat(ieeeScheme, bitsLane(t.Bits), t.Kind.Axes())
			break
		}
		n.scheme, n.grid = gridScheme, newGrid(t.Precision)
		n.lanes, ok = n.grid.lanes(t)
		return ok
	}
	return true
}

// unitLane spans [-m, m] in that many bits, so that zero and both ends are exact.
func unitLane(bits int) lane {
	m := int64(1)<<(bits-1) - 1
	return rangedLane(-m, m)
}

func (n *numbers) hasAxes() bool { return n.typ.Kind.Axes() > 1 }

func (n *numbers) axisLabel(i int) *trace.Label {
	switch n.typ.Kind {
	case model.Vec2, model.Vec3:
		return &trace.Label{Name: vectorAxes[i], Type: axisType}
	case model.Rotator:
		return &trace.Label{Name: rotatorAxes[i], Type: axisType}
	case model.Normal:
		return &trace.Label{Name: normalAxes[i]}
	default:
		return contentLabel
	}
}

func (n *numbers) write(w *bitio.Writer, ctx *Context, s State) {
	if n.fit != nil && ctx.trials == 0 {
		n.fit.addFull(s.Words)
	}
	for i := range n.lanes {
		n.beginAxis(w, i)
		n.lanes[i].write(w, s.Words[i])
		n.endAxis(w, i, s.Words[i])
	}
}

func (n *numbers) beginAxis(w *bitio.Writer, i int) {
	if w.Detail >= trace.Members && n.hasAxes() {
		w.Begin(n.lanes[i].label)
	}
}

func (n *numbers) endAxis(w *bitio.Writer, i int, word int64) {
	if w.Detail < trace.Members || !n.hasAxes() {
		return
	}
	if w.Detail == trace.Values && n.lanes[i].label.Type != nil {
		w.Describe(value.Float(n.axis(word)))
	}
	w.End()
}

func (n *numbers) read(r *bitio.Reader, _ *Context, s State) {
	for i := range n.lanes {
		s.Words[i] = n.checked(r, i, n.lanes[i].read(r))
	}
}

// checked returns a word that was read, or refuses it and returns a harmless one.
func (n *numbers) checked(r *bitio.Reader, i int, word int64) int64 {
	l := &n.lanes[i]
	switch {
	case !l.holds(word):
		n.refuse(r, "a value is out of range")
	case n.scheme == ieeeScheme && !finite(n.axis(word)):
		n.refuse(r, "a float is not finite")
	default:
		return word
	}
	return l.initial
}

// stepOf returns the step of the i-th lane.
func (n *numbers) stepOf(i int, h *history) int64 {
	if !h.pace.known() {
		return noStep
	}
	return n.lanes[i].step(h.base.Words[i], h.prior.Words[i], h.pace)
}

func (n *numbers) writeChange(w *bitio.Writer, ctx *Context, s State, h history) {
	if n.fit != nil && ctx.trials == 0 {
		n.fit.addNumbers(n, s, h)
	}
	for i := range n.lanes {
		l := &n.lanes[i]
		n.beginAxis(w, i)
		l.writeChange(w, s.Words[i], l.guess(h.base.Words[i], n.stepOf(i, &h)))
		n.endAxis(w, i, s.Words[i])
	}
}

func (n *numbers) readChange(r *bitio.Reader, _ *Context, s State, h history) {
	for i := range n.lanes {
		l := &n.lanes[i]
		s.Words[i] = n.checked(r, i, l.readChange(r, l.guess(h.base.Words[i], n.stepOf(i, &h))))
	}
}
