package declare

import (
	"cmp"
	"fmt"
	"math"
	"math/big"
	"slices"
	"strconv"

	"github.com/repwright/repwright/internal/design/keys/limit"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/text/yamldoc"
	"github.com/repwright/repwright/schema/internal/read"
)

// bounds reads [lo, hi].
func bounds[T any](r *read.Reader, n *read.Node, parse read.Parser[T], compare func(a, b T) int) (lo, hi T, ok bool) {
	pair, ok := read.Tuple(r, n, "range", "[lo, hi]", parse, 2)
	if !ok {
		return lo, hi, false
	}
	if compare(pair[0], pair[1]) > 0 {
		r.Errorf(n, "range: %v is above %v; write the lower end first", pair[0], pair[1])
		return lo, hi, false
	}
	return pair[0], pair[1], true
}

// rangeEnd reads a number that fits in an int64 or in a uint64.
func rangeEnd(n *read.Node) (*big.Int, error) {
	end, err := n.Whole()
	if err == nil && !end.IsInt64() && !end.IsUint64() {
		err = fmt.Errorf("%s does not fit in 64 bits", n.Describe())
	}
	return end, err
}

func (l *loader) readIntRange(t *model.Type, s read.Settings) {
	n := s.Value("range")
	if n == nil {
		return
	}
	lo, hi, ok := bounds(l.Reader, n, rangeEnd, (*big.Int).Cmp)
	if !ok {
		return
	}
	r := &model.IntRange{Unsigned: !hi.IsInt64()}
	if r.Unsigned && lo.Sign() < 0 {
		l.Errorf(n, "range: an int that can be above %d is a uint64, and cannot be negative too", int64(math.MaxInt64))
	}
	r.Lo, _ = r.FromBig(lo)
	r.Hi, _ = r.FromBig(hi)
	t.IntRange = r
}

func (l *loader) readFloat(t *model.Type, s read.Settings) {
	if s.Value("precision") == nil {
		l.readIEEE(t, s)
		return
	}
	if s.Value("bits") != nil {
		l.Errorf(s.Key("bits"), "`bits` and `precision` contradict each other: `bits` is for an IEEE float, and with `precision` the range decides the size")
	}
	t.Precision = cmp.Or(s.Number("precision"), 1) // 0 if it is wrong, which has been reported
	if t.Precision < limit.FinestPrecision {
		l.Errorf(s.Raw("precision"), "precision: %g is too fine; the limit is %g", t.Precision, limit.FinestPrecision)
	}
	n := s.Value("range")
	if n != nil {
		t.Ranges = l.ranges(n, t)
	}
}

func (l *loader) readIEEE(t *model.Type, s read.Settings) {
	widths := s.Spec("bits").Holds.Choices
	t.Bits = read.Get(s, "bits", func(n *read.Node) (int, error) {
		bits, err := n.Int()
		if err == nil && !slices.Contains(widths, strconv.FormatInt(bits, 10)) {
			err = fmt.Errorf("an IEEE float has %s, not %d; for other sizes give `range` and `precision`", read.Alternatives(widths), bits)
		}
		return int(bits), err
	})
	if s.Value("range") != nil {
		l.Errorf(s.Key("range"), "a `range` needs a `precision`, the size of a step, as in `precision: 0.01`")
	}
}

// ranges reads one pair for all of t's axes, or a pair for each.
func (l *loader) ranges(n *read.Node, t *model.Type) (ranges []model.Range) {
	axes := t.Kind.Axes()
	pairs := n.Elements()
	if len(pairs) == 0 || pairs[0].Kind != yamldoc.List {
		pairs = slices.Repeat([]*read.Node{n}, axes)
	} else if len(pairs) != axes {
		l.Errorf(n, "range: a %s takes one [lo, hi], or one for each of its %d axes, not %d", t.Kind, axes, len(pairs))
		return nil
	}
	for _, pair := range pairs {
		lo, hi, ok := bounds(l.Reader, pair, read.Float, cmp.Compare)
		if ok && max(math.Abs(lo), math.Abs(hi))/t.Precision > limit.Steps {
			l.Errorf(pair, "a precision of %g is too fine for this range: it takes more than 53 bits, which is the limit", t.Precision)
		}
		if ok {
			ranges = append(ranges, model.Range{Lo: lo, Hi: hi})
		}
	}
	if len(ranges) < axes {
		return nil
	}
	return ranges
}
