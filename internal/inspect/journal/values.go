package journal

import (
	"encoding/binary"
	"math"
	"slices"

	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
)

// Values are kept as the game gave them, bit for bit, even those that do not fit their types. A custom type's
// value is kept as its `like` type.

// How the floats of one value are stored.
const (
	asFloat64 = iota
	asFloat32 // every axis is exactly a float32, as in most games
)

// AppendFields appends a value for each of a list of fields: a call's arguments, or one client value.
func AppendFields(dst []byte, fields []*model.Field, values []value.Value) []byte {
	values = values[:min(len(values), len(fields))]
	dst = binary.AppendUvarint(dst, uint64(len(values)))
	for i := range values {
		// Most fields are floats and vectors, which are spared a call.
		t := fields[i].Type
		axes := t.Kind.Axes()
		if axes > 0 {
			dst = appendAxes(dst, &values[i], axes)
		} else {
			dst = appendValue(dst, t, &values[i])
		}
	}
	return dst
}

func appendValue(dst []byte, t *model.Type, v *value.Value) []byte {
	switch t.Kind {
	case model.Bool, model.Int, model.EnumKind, model.Ref, model.ClassKind:
		return binary.AppendVarint(dst, v.Word())
	case model.Float, model.Angle, model.Vec2, model.Vec3, model.Rotator, model.Normal, model.Quat:
		return appendAxes(dst, v, t.Kind.Axes())
	case model.Flags:
		for word := range flagWords(t) {
			dst = binary.AppendUvarint(dst, v.FlagWord(word))
		}
	case model.String, model.Bytes:
		return appendText(dst, v.Text())
	case model.Array:
		items := v.Items()
		dst = binary.AppendUvarint(dst, uint64(len(items)))
		for i := range items {
			dst = appendValue(dst, t.Elem, &items[i])
		}
	case model.Map:
		dst = binary.AppendUvarint(dst, uint64(len(v.Items())))
		for _, entry := range v.Items() {
			var pair [2]value.Value
			copy(pair[:], entry.Items())
			dst = appendValue(appendValue(dst, t.Key, &pair[0]), t.Elem, &pair[1])
		}
	case model.StructKind:
		return AppendFields(dst, t.Struct.Fields, v.Items())
	case model.OneOf:
		tag := v.Word()
		dst = binary.AppendVarint(dst, tag)
		if tag > 0 && tag <= int64(len(t.Options)) {
			return AppendFields(dst, t.Options[tag-1].Fields, v.Items())
		}
	case model.Custom:
		if t.Serializer.Like == nil {
			return append(dst, 0) // every value takes a byte: see reader.count
		}
		return appendValue(dst, t.Serializer.Like, v)
	}
	return dst
}

func flagWords(t *model.Type) int { return max(1, (len(t.Enum.Values)+63)/64) }

func appendAxes(dst []byte, v *value.Value, axes int) []byte {
	short := true
	for i := 0; short && i < axes; i++ {
		short = float64(float32(v.Axis(i))) == v.Axis(i)
	}
	if short {
		dst = append(dst, asFloat32)
		for i := range axes {
			dst = binary.LittleEndian.AppendUint32(dst, math.Float32bits(float32(v.Axis(i))))
		}
		return dst
	}
	const mostAxes, size = 4, 8
	start := len(dst)
	dst = slices.Grow(dst, 1+mostAxes*size)
	room := (*[1 + mostAxes*size]byte)(dst[start : start+1+mostAxes*size])
	room[0] = asFloat64
	for i := range mostAxes { // writing them all costs less than asking how many
		binary.LittleEndian.PutUint64(room[1+i*size:], math.Float64bits(v.Axis(i)))
	}
	return dst[:start+1+axes*size]
}

// ReadFields reads what AppendFields wrote. A field that had no value gets its default.
func ReadFields(data []byte, fields []*model.Field) ([]value.Value, error) {
	r := reader{data: data}
	values := r.fields(nil, fields)
	return values, r.err()
}

func (r *reader) fields(dst []value.Value, fields []*model.Field) []value.Value {
	given := r.count()
	if given > len(fields) {
		r.fail()
	}
	r.reserve(len(fields))
	for i, f := range fields {
		if i < given {
			dst = append(dst, r.value(f.Type))
		} else {
			dst = append(dst, f.Type.Default)
		}
	}
	return dst
}

func (r *reader) value(t *model.Type) (v value.Value) {
	switch t.Kind {
	case model.Bool, model.Int, model.EnumKind, model.Ref, model.ClassKind:
		return value.Int(r.signed())
	case model.Float, model.Angle, model.Vec2, model.Vec3, model.Rotator, model.Normal, model.Quat:
		return r.axes(t.Kind.Axes())
	case model.Flags:
		for word := range flagWords(t) {
			v.SetFlagWord(word, r.varint())
		}
	case model.String, model.Bytes:
		return value.Text(string(r.text()))
	case model.Array:
		items := make([]value.Value, r.reserve(r.count()))
		for i := 0; i < len(items) && !r.failed; i++ {
			items[i] = r.value(t.Elem)
		}
		return value.List(items...)
	case model.Map:
		pairs := make([]value.Value, r.reserve(r.count()))
		for i := 0; i < len(pairs) && !r.failed; i++ {
			r.reserve(2)
			pairs[i] = value.List(r.value(t.Key), r.value(t.Elem))
		}
		return value.List(pairs...)
	case model.StructKind:
		return r.members(t.Struct)
	case model.OneOf:
		tag := r.signed()
		if tag > 0 && tag <= int64(len(t.Options)) {
			return value.Option(int(tag-1), r.members(t.Options[tag-1]))
		}
	case model.Custom:
		if t.Serializer.Like == nil {
			r.byte()
			return t.Default
		}
		return r.value(t.Serializer.Like)
	}
	return v
}

func (r *reader) members(s *model.Struct) value.Value {
	return value.List(r.fields(make([]value.Value, 0, len(s.Fields)), s.Fields)...)
}

func (r *reader) axes(count int) (v value.Value) {
	form := r.byte()
	for i := range count {
		if form == asFloat32 {
			v.SetAxis(i, float64(math.Float32frombits(binary.LittleEndian.Uint32(r.fixed(4)))))
		} else {
			v.SetAxis(i, r.float())
		}
	}
	return v
}
