package fingerprint

import (
	"slices"

	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
)

// Hasher digests the pieces of designs, each one once.
type Hasher struct {
	standIn func(*model.Serializer) bool
	known   map[any]Digest // by the model's pointers
}

// NewHasher returns a Hasher; standIn is as for Of.
func NewHasher(standIn func(*model.Serializer) bool) *Hasher {
	return &Hasher{standIn: standIn, known: map[any]Digest{}}
}

func (h *Hasher) once(key any, write func(*record)) Digest {
	sum, done := h.known[key]
	if !done {
		var r record
		write(&r)
		sum = r.sum()
		h.known[key] = sum
	}
	return sum
}

// Class digests a class with all that it inherits.
func (h *Hasher) Class(c *model.Class) Digest {
	var r record
	r.text(c.Name)
	if r.flag(c.Parent != nil) { // it decides which classes a `ref` or a `class` may hold
		r.text(c.Parent.Name)
	}
	r.text(c.Baseline.String())
	h.fields(&r, c.Fields)
	for _, call := range c.Calls {
		r.digest(h.Call(call))
	}
	return r.sum()
}

// Call digests a call.
func (h *Hasher) Call(c *model.Call) Digest {
	return h.once(c, func(r *record) {
		r.text(c.Name)
		r.text(c.To.String())
		r.flag(c.Reliable)
		h.fields(r, c.Args.Fields)
		if c.Input != nil {
			r.text(c.Input.Name)
		}
	})
}

func (h *Hasher) fields(r *record, fields []*model.Field) {
	for _, f := range fields {
		if !f.Local {
			r.flag(true)
			r.digest(h.Field(f))
		}
	}
	r.flag(false)
}

// Field digests a field, a member or an argument.
func (h *Hasher) Field(f *model.Field) Digest {
	return h.once(f, func(r *record) {
		r.text(f.Name)
		r.digest(h.Type(f.Type))
		for _, e := range []*model.Expr{f.If, f.Else, f.Derive} {
			if r.flag(e != nil) {
				r.text(e.Tree.String())
			}
		}
		if f.Accuracy != nil { // its figures are the server's own business
			r.text("accuracy")
		}
	})
}

// Type digests a type, its default included.
func (h *Hasher) Type(t *model.Type) Digest {
	return h.once(t, func(r *record) {
		r.text(t.Kind.String())
		writeNumbers(r, t)
		r.int(t.Max)
		r.flag(t.Fixed)
		for _, inner := range []*model.Type{t.Key, t.Elem} {
			if inner != nil {
				r.digest(h.Type(inner))
			}
		}
		h.writeNames(r, t)
		if t.Serializer != nil {
			h.writeSerializer(r, t.Serializer)
		}
		r.digest(h.Default(t))
	})
}

// Default digests a type's default, less the members that stay off the wire.
func (h *Hasher) Default(t *model.Type) Digest { return h.value(t, t.Default) }

func writeNumbers(r *record, t *model.Type) {
	if r.flag(t.IntRange != nil) {
		r.int64(t.IntRange.Lo)
		r.int64(t.IntRange.Hi)
		if t.IntRange.Unsigned { // only then, so that the digests of signed ranges are as released
			r.text("unsigned")
		}
	}
	r.int(len(t.Ranges))
	for _, axis := range t.Ranges {
		r.float(axis.Lo)
		r.float(axis.Hi)
	}
	r.float(t.Precision)
	r.int(t.Bits)
	r.text(t.Predict.String())
	codes := t.Codes
	if len(codes) == 0 {
		codes = []model.Code{model.AutoCode}
	} else if slices.Min(codes) == slices.Max(codes) {
		codes = codes[:1]
	}
	r.int(len(codes))
	for _, code := range codes {
		r.int(int(code))
	}
}

// writeNames adds the declarations that a type refers to.
func (h *Hasher) writeNames(r *record, t *model.Type) {
	if t.Enum != nil {
		r.digest(h.once(t.Enum, func(r *record) {
			r.text(t.Enum.Name)
			for _, name := range t.Enum.Values {
				r.text(name)
			}
		}))
	}
	structs := t.Structs()
	r.int(len(structs))
	for _, s := range structs {
		r.digest(h.once(s, func(r *record) {
			r.text(s.Name)
			h.fields(r, s.Fields)
		}))
	}
	if r.flag(t.Base != nil) {
		r.text(t.Base.Name)
	}
}

func (h *Hasher) writeSerializer(r *record, s *model.Serializer) {
	r.text(s.Name)
	r.int(s.Version)
	r.text(string(s.Config))
	r.flag(h.standIn != nil && h.standIn(s))
	if r.flag(s.Like != nil) { // a real serializer may forward to it, too
		r.digest(h.Type(s.Like))
	}
}

// list identifies a list of values of one type. Defaults share their members' lists, so a struct nested many
// times over is still digested once.
type list struct {
	of    *model.Type
	first *value.Value
}

func (h *Hasher) value(t *model.Type, v value.Value) Digest {
	items := v.Items()
	if len(items) > 0 {
		return h.once(list{t, &items[0]}, func(r *record) { h.writeValue(r, t, v) })
	}
	var r record
	h.writeValue(&r, t, v)
	return r.sum()
}

func (h *Hasher) writeValue(r *record, t *model.Type, v value.Value) {
	switch t.Kind {
	case model.Bool, model.Int, model.EnumKind, model.Ref, model.ClassKind:
		r.int64(v.Int())
	case model.Flags:
		for i := range t.Enum.Values {
			r.flag(v.Flag(i))
		}
	case model.String, model.Bytes:
		r.text(v.Text())
	case model.Array:
		for _, item := range v.Items() {
			r.digest(h.value(t.Elem, item))
		}
	case model.Map:
		for _, pair := range v.Items() {
			r.digest(h.value(t.Key, pair.Items()[0]))
			r.digest(h.value(t.Elem, pair.Items()[1]))
		}
	case model.StructKind:
		h.writeMembers(r, t.Struct, v)
	case model.OneOf:
		r.int64(v.Int())
		if v.Int() > 0 {
			h.writeMembers(r, t.Options[v.Int()-1], v)
		}
	case model.Custom:
		if t.Serializer.Like != nil {
			h.writeValue(r, t.Serializer.Like, v)
		}
	case model.Float, model.Vec2, model.Vec3, model.Angle, model.Rotator, model.Normal, model.Quat:
		for axis := range t.Kind.Axes() {
			r.float(v.Axis(axis))
		}
	}
}

func (h *Hasher) writeMembers(r *record, s *model.Struct, v value.Value) {
	for i, member := range v.Items() {
		f := s.Fields[i]
		if !f.Local {
			r.digest(h.value(f.Type, member))
		}
	}
}
