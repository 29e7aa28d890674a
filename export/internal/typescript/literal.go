package typescript

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
)

// literal returns a value in the runtime's plain form, which runtime/codec.ts describes.
func literal(t *model.Type, v value.Value) string {
	switch t = underlying(t); t.Kind {
	case model.Bool:
		return strconv.FormatBool(v.Bool())
	case model.Int, model.EnumKind, model.Ref, model.ClassKind:
		return integer(v.Int())
	case model.Float, model.Angle:
		return float(v.Float())
	case model.String, model.Bytes:
		return quoteOctets(v.Text())
	case model.Flags:
		var set []int
		for i := range t.Enum.Values {
			if v.Flag(i) {
				set = append(set, i)
			}
		}
		return list(set, strconv.Itoa)
	case model.Array:
		return list(v.Items(), func(item value.Value) string { return literal(t.Elem, item) })
	case model.Map:
		pairs := slices.SortedFunc(slices.Values(v.Items()), func(a, b value.Value) int {
			a, b = a.Items()[0], b.Items()[0]
			return cmp.Or(cmp.Compare(a.Int(), b.Int()), cmp.Compare(a.Text(), b.Text()))
		})
		return list(pairs, func(pair value.Value) string {
			return "[" + literal(t.Key, pair.Items()[0]) + ", " + literal(t.Elem, pair.Items()[1]) + "]"
		})
	case model.StructKind:
		return memberLiterals(t.Struct, v)
	case model.OneOf:
		if v.Int() == 0 {
			return "[0]"
		}
		return "[" + integer(v.Int()) + ", " + memberLiterals(t.Options[v.Int()-1], v) + "]"
	case model.Custom:
		return "undefined" // with no `like`, only its serializer knows a value
	default:
		axes := v.Vec()
		return list(axes[:t.Kind.Axes()], float)
	}
}

func memberLiterals(s *model.Struct, v value.Value) string {
	return list(s.Fields, func(f *model.Field) string { return literal(f.Type, v.Items()[f.Index]) })
}

// isSafe reports whether a JavaScript number tells n from its neighbours.
func isSafe(n int64) bool { return n > -1<<53 && n < 1<<53 }

func integer(n int64) string {
	if isSafe(n) {
		return strconv.FormatInt(n, 10)
	}
	return strconv.FormatInt(n, 10) + "n"
}

func float(x float64) string {
	switch {
	case math.IsInf(x, 1):
		return "Infinity"
	case math.IsInf(x, -1):
		return "-Infinity"
	default:
		return strconv.FormatFloat(x, 'g', -1, 64)
	}
}
