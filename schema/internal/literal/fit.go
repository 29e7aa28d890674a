package literal

import (
	"slices"
	"strings"

	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
)

// Zero returns the legal value nearest zero. The types inside t have their defaults already.
func Zero(t *model.Type) value.Value {
	switch t.Kind {
	case model.Normal:
		return value.Vector(value.Vec{0, 0, 1})
	case model.Quat:
		return value.Vector(value.Vec{0, 0, 0, 1})
	case model.Array:
		if t.Fixed {
			return value.List(slices.Repeat([]value.Value{t.Elem.Default}, t.Max)...)
		}
	case model.StructKind:
		return model.StructType(t.Struct).Default
	case model.Custom:
		if t.Serializer.Like != nil {
			return t.Serializer.Like.Default
		}
	case model.Bool, model.Int, model.Float, model.Vec2, model.Vec3, model.Angle, model.Rotator, model.EnumKind,
		model.Flags, model.String, model.Bytes, model.Map, model.OneOf, model.Ref, model.ClassKind:
	}
	return Fit(t, value.Value{})
}

// Fit returns v clamped to t's ranges and cut at its lengths.
func Fit(t *model.Type, v value.Value) value.Value {
	switch t.Kind {
	case model.Int:
		return value.Int(t.Ints().Clamp(v.Int()))
	case model.Float, model.Vec2, model.Vec3:
		axes := v.Vec()
		for i, r := range t.Ranges {
			if axes[i] < r.Lo {
				axes[i] = r.Lo
			} else if axes[i] > r.Hi {
				axes[i] = r.Hi
			}
		}
		return value.Vector(axes)
	case model.Normal, model.Quat:
		if v.Vec() == (value.Vec{}) {
			return Zero(t)
		}
	case model.String, model.Bytes:
		return value.Text(cut(v.Text(), t))
	case model.Custom:
		if t.Serializer.Like != nil {
			return Fit(t.Serializer.Like, v)
		}
	case model.Array, model.Map, model.StructKind, model.OneOf:
		return fitItems(t, v)
	case model.Bool, model.Angle, model.Rotator, model.EnumKind, model.Flags, model.Ref, model.ClassKind:
	}
	return v
}

func cut(text string, t *model.Type) string {
	switch {
	case len(text) <= t.Max:
		return text
	case t.Kind == model.String:
		return strings.ToValidUTF8(text[:t.Max], "")
	}
	return text[:t.Max]
}

func fitItems(t *model.Type, v value.Value) value.Value {
	items := v.Items()
	if t.Elem != nil {
		items = items[:min(len(items), t.Max)]
	}
	fitted := make([]value.Value, len(items))
	for i, item := range items {
		switch t.Kind {
		case model.Array:
			fitted[i] = fitInner(t.Elem, item)
		case model.Map:
			fitted[i] = value.List(Fit(t.Key, item.Items()[0]), fitInner(t.Elem, item.Items()[1]))
		case model.StructKind:
			fitted[i] = fitInner(t.Struct.Fields[i].Type, item)
		case model.Bool, model.Int, model.Float, model.Vec2, model.Vec3, model.Angle, model.Rotator, model.Normal,
			model.Quat, model.EnumKind, model.Flags, model.String, model.Bytes, model.OneOf, model.Ref, model.ClassKind,
			model.Custom:
			fitted[i] = fitInner(t.Options[v.Int()-1].Fields[i].Type, item)
		}
	}
	if t.Kind == model.OneOf && v.Int() > 0 {
		return value.Option(int(v.Int()-1), value.List(fitted...))
	}
	return value.List(fitted...)
}

// fitInner keeps a default as it is: it fits already, and is shared by every value that omits it.
func fitInner(t *model.Type, v value.Value) value.Value {
	if value.Equal(v, t.Default) {
		return t.Default
	}
	return Fit(t, v)
}
