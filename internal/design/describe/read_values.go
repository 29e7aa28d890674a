package describe

import (
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
)

// The methods here return a value, and how many values it holds once the defaults inside it are spelled out. number
// reads one float: a default must be finite, and a constant in an expression need not be.

// textPerValue is how many bytes of text count as one value.
const textPerValue = 16

func (r *reader) value(t *model.Type, number func() float64) (v value.Value, count int64) {
	if r.bool() {
		return r.content(t, number)
	}
	return t.Default, r.sizes[t].inDefault
}

func (r *reader) blank(t *model.Type) (v value.Value, count int64) {
	count = 1
	if t.Fixed {
		r.spend(int64(t.Max))
		count += int64(t.Max) * r.sizes[t.Elem].inDefault
	} else if t.Kind == model.StructKind || t.Kind == model.Custom {
		for _, inner := range t.Inner() {
			count += r.sizes[inner].inDefault
		}
	}
	return blank(t), count
}

func (r *reader) content(t *model.Type, number func() float64) (v value.Value, count int64) {
	switch t.Kind {
	case model.Bool:
		v = value.Bool(r.bool())
	case model.Int:
		v = value.Int(r.int())
	case model.Float, model.Vec2, model.Vec3, model.Angle, model.Rotator, model.Normal, model.Quat:
		for axis := range t.Kind.Axes() {
			v.SetAxis(axis, number())
		}
	case model.EnumKind:
		v = value.Int(int64(r.between(0, len(t.Enum.Values)-1, "a value of "+t.Enum.Name)))
	case model.ClassKind:
		v = value.Int(int64(classNumber(r.optionalClass())))
	case model.Flags:
		for i := range t.Enum.Values {
			if r.bool() {
				v = v.WithFlag(i)
				count++
			}
		}
		return v, 1 + count
	case model.String, model.Bytes:
		text := r.text()
		r.require(len(text) <= t.Max, "a text is longer than its `max`")
		return value.Text(text), int64(1 + len(text)/textPerValue)
	case model.Array, model.Map:
		return r.items(t, number)
	case model.StructKind:
		return r.memberValues(t.Struct, number)
	case model.OneOf:
		tag := r.between(0, len(t.Options), "the option of a oneof")
		if tag > 0 {
			v, count = r.memberValues(t.Options[tag-1], number)
			return value.Option(tag-1, v), count
		}
	case model.Custom:
		r.require(t.Serializer.Like != nil, "a custom type with no `like` cannot be given a value")
		return r.content(t.Serializer.Like, number)
	case model.Ref:
	}
	return v, 1
}

func (r *reader) items(t *model.Type, number func() float64) (v value.Value, count int64) {
	items := make([]value.Value, r.count(t.Max, "items"))
	r.require(!t.Fixed || len(items) == t.Max, "an array has not its fixed length")
	for i := range items {
		var key value.Value
		var inKey, inItem int64
		if t.Key != nil {
			r.spend(2)
			key, inKey = r.value(t.Key, number)
		}
		items[i], inItem = r.value(t.Elem, number)
		if t.Key != nil {
			items[i] = value.List(key, items[i])
		}
		count += inKey + inItem
	}
	return value.List(items...), 1 + count
}

func (r *reader) memberValues(s *model.Struct, number func() float64) (v value.Value, count int64) {
	r.spend(int64(len(s.Fields)))
	members := make([]value.Value, len(s.Fields))
	for i, f := range s.Fields {
		var inMember int64
		members[i], inMember = r.value(f.Type, number)
		count += inMember
	}
	return value.List(members...), 1 + count
}
