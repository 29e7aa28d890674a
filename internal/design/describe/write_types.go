package describe

import (
	"cmp"
	"slices"

	"github.com/repwright/repwright/internal/design/keys"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
)

// place returns where an entry is in the table, and adds it if it is new. The entries that it uses are there already.
func (w *writer) place(entry output) int {
	place, found := w.places[string(entry)]
	if !found {
		place = len(w.places)
		w.places[string(entry)] = place
		w.table = append(w.table, entry...)
	}
	return place
}

// placeOnce is place for a declaration, which is encoded only the first time that it is met.
func placeOnce[T any](w *writer, known map[*T]int, declaration *T, encode func(*output)) int {
	place, found := known[declaration]
	if !found {
		var entry output
		encode(&entry)
		place = w.place(entry)
		known[declaration] = place
	}
	return place
}

func (w *writer) enumPlace(e *model.Enum) int {
	return placeOnce(w, w.enums, e, func(out *output) {
		out.uint(enumEntry)
		out.text(e.Name)
		out.uint(len(e.Values))
		for _, name := range e.Values {
			out.name(name, e.Former[name])
		}
	})
}

func (w *writer) structPlace(s *model.Struct) int {
	return placeOnce(w, w.structs, s, func(out *output) {
		out.uint(structEntry)
		out.name(s.Name, s.Was)
		w.fields(out, w.members(s), s.Fields)
	})
}

func (w *writer) typePlace(t *model.Type) int {
	return placeOnce(w, w.types, t, func(out *output) {
		out.uint(int(t.Kind))
		w.typeOptions(out, t)
		out.uint(int(t.Predict))
		codes := t.Codes
		if len(codes) > 1 && slices.Min(codes) == slices.Max(codes) {
			codes = codes[:1]
		}
		out.uint(len(codes))
		for _, code := range codes {
			out.int(int64(code))
		}
		w.value(out, t, t.Default, blank(t))
		out.extras()
	})
}

// typeOptions writes what is particular to a type's kind. The types inside expressions have no `bits` or `max`, since
// they are never sent, and are given the least that is legal.
func (w *writer) typeOptions(out *output, t *model.Type) {
	switch t.Kind {
	case model.Bool:
	case model.Int:
		writeIntRange(out, t.IntRange)
	case model.Float, model.Vec2, model.Vec3:
		writeFloat(out, t)
	case model.Angle, model.Rotator, model.Normal, model.Quat:
		least, _ := keys.Bits(t.Kind)
		out.uint(cmp.Or(t.Bits, least))
	case model.EnumKind, model.Flags:
		out.uint(w.enumPlace(t.Enum))
	case model.String, model.Bytes:
		out.uint(max(t.Max, 1))
	case model.Array:
		out.uint(w.typePlace(t.Elem))
		out.uint(max(t.Max, 1))
		out.bool(t.Fixed)
	case model.Map:
		out.uint(w.typePlace(t.Key))
		out.uint(w.typePlace(t.Elem))
		out.uint(t.Max)
	case model.StructKind:
		out.uint(w.structPlace(t.Struct))
	case model.OneOf:
		out.uint(len(t.Options))
		for _, option := range t.Options {
			out.uint(w.structPlace(option))
		}
	case model.Ref, model.ClassKind:
		out.uint(classNumber(t.Base))
	case model.Custom:
		w.serializer(out, t.Serializer)
	}
}

func writeIntRange(out *output, r *model.IntRange) {
	switch {
	case r == nil:
		out.uint(noRange)
		return
	case r.Unsigned:
		out.uint(unsignedRange)
	default:
		out.uint(signedRange)
	}
	out.int(r.Lo)
	out.int(r.Hi)
}

func writeFloat(out *output, t *model.Type) {
	if t.Precision == 0 {
		out.uint(cmp.Or(t.Bits, 64))
		return
	}
	out.uint(0)
	out.float(t.Precision)
	ranges := t.Ranges
	if len(slices.Compact(slices.Clone(ranges))) == 1 {
		ranges = ranges[:1]
	}
	out.uint(len(ranges))
	for _, r := range ranges {
		out.float(r.Lo)
		out.float(r.Hi)
	}
}

func (w *writer) serializer(out *output, s *model.Serializer) {
	out.text(s.Name)
	out.uint(s.Version)
	out.text(string(s.Config))
	out.bool(w.StandsIn != nil && w.StandsIn(s))
	out.bool(s.Like != nil)
	if s.Like != nil {
		out.uint(w.typePlace(s.Like))
	}
}

// blank returns what a type's default is unless the description gives another.
func blank(t *model.Type) value.Value {
	switch {
	case t.Kind == model.StructKind:
		return model.StructType(t.Struct).Default
	case t.Fixed:
		return value.List(slices.Repeat([]value.Value{t.Elem.Default}, t.Max)...)
	case t.Kind == model.Custom && t.Serializer.Like != nil:
		return t.Serializer.Like.Default
	}
	return value.Value{}
}

// value writes v, in one byte if it is the usual one.
func (w *writer) value(out *output, t *model.Type, v, usual value.Value) {
	given := !value.Equal(v, usual)
	out.bool(given)
	if given {
		w.content(out, t, v)
	}
}

func (w *writer) content(out *output, t *model.Type, v value.Value) {
	switch t.Kind {
	case model.Bool, model.EnumKind, model.ClassKind:
		out.uint(int(v.Int()))
	case model.Int:
		out.int(v.Int())
	case model.Float, model.Vec2, model.Vec3, model.Angle, model.Rotator, model.Normal, model.Quat:
		for axis := range t.Kind.Axes() {
			out.float(v.Axis(axis))
		}
	case model.Flags:
		for i := range t.Enum.Values {
			out.bool(v.Flag(i))
		}
	case model.String, model.Bytes:
		out.text(v.Text())
	case model.Array:
		out.uint(len(v.Items()))
		for _, item := range v.Items() {
			w.value(out, t.Elem, item, t.Elem.Default)
		}
	case model.Map:
		out.uint(len(v.Items()))
		for _, pair := range v.Items() {
			w.value(out, t.Key, pair.Items()[0], t.Key.Default)
			w.value(out, t.Elem, pair.Items()[1], t.Elem.Default)
		}
	case model.StructKind:
		w.memberValues(out, t.Struct, v)
	case model.OneOf:
		out.uint(int(v.Int()))
		if v.Int() > 0 {
			w.memberValues(out, t.Options[v.Int()-1], v)
		}
	case model.Custom:
		w.content(out, t.Serializer.Like, v)
	case model.Ref: // always null, and so never given
	}
}

func (w *writer) memberValues(out *output, s *model.Struct, v value.Value) {
	list := w.members(s)
	for i, f := range s.Fields {
		if list.places[i] >= 0 {
			w.value(out, f.Type, v.Items()[i], f.Type.Default)
		}
	}
}
