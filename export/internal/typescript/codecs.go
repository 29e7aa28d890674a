package typescript

import (
	"slices"
	"strconv"

	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
)

// codec returns the call that makes a type's codec.
func (w *description) codec(t *model.Type) string {
	var o options
	maker, more := t.Kind.String(), ""
	switch t.Kind {
	case model.Bool, model.Ref:
	case model.Int:
		if r := t.IntRange; r != nil {
			o.add("range", list([]int64{r.Lo, r.Hi}, integer))
		}
	case model.Float, model.Vec2, model.Vec3, model.Angle, model.Rotator:
		maker = floatOptions(t, &o)
	case model.Normal, model.Quat:
		o.add("bits", strconv.Itoa(t.Bits))
	case model.EnumKind, model.Flags:
		o.add("names", w.constant("enum_"+t.Enum.Name, "", list(t.Enum.Values, quote)))
	case model.ClassKind:
		w.classOptions(t, &o)
	case model.String, model.Bytes:
		o.add("max", strconv.Itoa(t.Max))
	case model.Array, model.Map:
		if t.Key != nil && t.Key.Kind == model.Ref {
			o.add("key", "idCodec()")
		} else if t.Key != nil {
			o.add("key", w.codec(t.Key))
		}
		o.add("of", w.codec(t.Elem))
		o.add("max", strconv.Itoa(t.Max))
		o.flag("fixed", t.Fixed)
	case model.StructKind:
		if slices.EqualFunc(t.Struct.Fields, t.Default.Items(), func(f *model.Field, v value.Value) bool { return value.Equal(f.Type.Default, v) }) {
			return "structCodec(" + w.structName(t.Struct) + ")"
		}
		return "structCodec(" + w.structName(t.Struct) + ", " + literal(t, t.Default) + ")"
	case model.OneOf:
		o.add("options", list(t.Options, func(s *model.Struct) string {
			return "[" + quote(s.Name) + ", structCodec(" + w.structName(s) + ")]"
		}))
	case model.Custom:
		w.customOptions(t.Serializer, &o)
		more = ", serializers, standIn"
	}
	codingOptions(t, &o)
	if initial := defaultOf(t); !value.Equal(initial, value.Value{}) || t.Kind == model.Custom && t.Serializer.Like != nil {
		o.add("initial", literal(t, initial))
	}
	return maker + "Codec(" + o.String() + more + ")"
}

// defaultOf leaves out the items that the runtime fills a fixed array with.
func defaultOf(t *model.Type) value.Value {
	if !t.Fixed {
		return t.Default
	}
	items := t.Default.Items()
	for len(items) > 0 && value.Equal(items[len(items)-1], t.Elem.Default) {
		items = items[:len(items)-1]
	}
	return value.List(items...)
}

func floatOptions(t *model.Type, o *options) (maker string) {
	if t.Kind.Axes() > 1 {
		o.add("shape", quote(t.Kind.String()))
	}
	if t.Precision > 0 {
		o.add("precision", float(t.Precision))
		if len(t.Ranges) > 0 {
			o.add("ranges", list(t.Ranges, func(r model.Range) string { return list([]float64{r.Lo, r.Hi}, float) }))
		}
		return "grid"
	}
	if o.add("bits", strconv.Itoa(t.Bits)); t.Kind == model.Angle || t.Kind == model.Rotator {
		return "angle"
	}
	return "ieee"
}

func codingOptions(t *model.Type, o *options) {
	if t.Kind.Components() == 0 {
		return
	}
	if t.Predict != model.PredictDelta {
		o.add("predict", quote(t.Predict.String()))
	}
	if slices.ContainsFunc(t.Codes, func(c model.Code) bool { return c != model.AutoCode }) {
		o.add("codes", list(t.Codes, func(c model.Code) string { return strconv.Itoa(int(c)) }))
	}
}

func (w *description) classOptions(t *model.Type, o *options) {
	var allowed []int
	for _, c := range w.design.Classes {
		if c.Is(t.Base) {
			allowed = append(allowed, c.Index+1)
		}
	}
	o.add("names", w.constant("classNames", "", list(w.design.Classes, func(c *model.Class) string { return quote(c.Name) })))
	o.add("allowed", list(allowed, strconv.Itoa))
}

func (w *description) customOptions(s *model.Serializer, o *options) {
	w.customs = append(w.customs, s)
	o.add("serializer", quote(s.Name))
	o.add("version", strconv.Itoa(s.Version))
	if s.Config != nil {
		o.add("config", quote(string(s.Config)))
	}
	if s.Like != nil {
		o.add("like", w.codec(s.Like))
	}
}
