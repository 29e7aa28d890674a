package describe

import (
	"encoding/json"
	"math"
	"slices"
	"strconv"

	"github.com/repwright/repwright/internal/design/expression"
	"github.com/repwright/repwright/internal/design/keys"
	"github.com/repwright/repwright/internal/design/keys/limit"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
)

// entry is an entry of the table. One of its parts is set.
type entry struct {
	enum      *model.Enum
	structure *model.Struct
	typ       *model.Type
}

// size is how large a type is, in values.
type size struct {
	limit.Size
	inDefault int64 // in its default, spelled out
	defaults  int64 // in its default and those of all the types inside it
}

func (r *reader) entry() entry {
	tag := r.uint64()
	switch tag {
	case enumEntry:
		return entry{enum: r.enum()}
	case structEntry:
		return entry{structure: r.structure()}
	}
	r.require(tag < uint64(len(keys.Kinds)), "it needs a later version of Repwright, for kind %d", tag)
	return entry{typ: r.newType(model.Kind(tag))}
}

// used reads the place of an earlier entry, so nothing can contain itself.
func (r *reader) used() entry { return r.table[r.between(0, len(r.table)-1, "the place of an entry")] }

func (r *reader) usedType() *model.Type {
	t := r.used().typ
	r.require(t != nil, "an entry is used as a type, and is not one")
	return t
}

func (r *reader) usedStruct() *model.Struct {
	s := r.used().structure
	r.require(s != nil, "an entry is used as a struct, and is not one")
	return s
}

func (r *reader) enum() *model.Enum {
	e := &model.Enum{Decl: model.Decl{Name: r.label()}, Former: map[string][]string{}}
	names := map[string]bool{}
	for range r.count(limit.EnumValues, "values of an enum") {
		decl := r.decl(names)
		e.Values = append(e.Values, decl.Name)
		if decl.Was != nil {
			e.Former[decl.Name] = decl.Was
		}
	}
	r.require(len(e.Values) > 0, "enum %s has no values", e.Name)
	r.Design.Enums = append(r.Design.Enums, e)
	return e
}

// structure reads a struct. There is one for each way that it is coded, and expressions take them all for one type.
func (r *reader) structure() *model.Struct {
	s := &model.Struct{Decl: r.decl(nil), Fields: r.fields(nil, allFlags)}
	first := r.structs[s.Name]
	if first == nil {
		r.structs[s.Name] = s
		r.Design.Structs = append(r.Design.Structs, s)
		return s
	}
	sameMember := func(a, b *model.Field) bool { return a.Name == b.Name && expression.Alike(a.Type, b.Type) }
	r.require(slices.EqualFunc(first.Fields, s.Fields, sameMember), "two different structs are named %s", s.Name)
	return s
}

func (r *reader) newType(kind model.Kind) *model.Type {
	t := &model.Type{Kind: kind}
	r.typeOptions(t)
	t.Predict = model.Predictor(r.between(0, int(model.PredictNone), "a predictor"))
	for range r.count(model.Quat.Components(), "codes") {
		code := r.int()
		r.require(code >= int64(model.AutoCode) && code <= int64(model.MaxCode), "there is no code %d", code)
		t.Codes = append(t.Codes, model.Code(code))
	}
	r.require(len(t.Codes) <= 1 || kind.Components() == 0 || len(t.Codes) == kind.Components(), "a %s cannot have %d codes", kind, len(t.Codes))

	inner := t.Inner()
	r.spend(int64(len(inner)))
	s := size{Size: limit.Measure(t, func(inner *model.Type) limit.Size { return r.sizes[inner].Size })}
	r.require(s.Check() == nil, "%v", s.Check())
	if r.bool() {
		t.Default, s.inDefault = r.content(t, r.finite)
	} else {
		t.Default, s.inDefault = r.blank(t)
	}
	r.require(kind != model.Int || t.Ints().Clamp(t.Default.Int()) == t.Default.Int(), "an int's default is out of its range")
	s.defaults = s.inDefault
	for _, one := range inner {
		s.defaults += r.sizes[one].defaults
	}
	r.sizes[t] = s
	r.extras(nil)
	return t
}

// option reads a whole number within the bounds that a design file has for it.
func (r *reader) option(t *model.Type, key string) int {
	bounds := keys.Type.Key(key, t.Kind.String()).Holds
	return r.between(int(bounds.Min), int(bounds.Max), "`"+key+"` of a "+t.Kind.String())
}

func (r *reader) typeOptions(t *model.Type) {
	switch t.Kind {
	case model.Bool:
	case model.Int:
		t.IntRange = r.intRange()
	case model.Float, model.Vec2, model.Vec3:
		r.floatOptions(t)
	case model.Angle, model.Rotator, model.Normal, model.Quat:
		t.Bits = r.option(t, "bits")
	case model.EnumKind, model.Flags:
		t.Enum = r.used().enum
		r.require(t.Enum != nil, "an entry is used as an enum, and is not one")
		r.require(t.Kind == model.EnumKind || len(t.Enum.Values) <= value.MaxFlags, "there are more than %d flags", value.MaxFlags)
	case model.String, model.Bytes:
		t.Max = r.option(t, "max")
	case model.Array:
		t.Elem, t.Max, t.Fixed = r.usedType(), r.option(t, "max"), r.bool()
	case model.Map:
		t.Key, t.Elem, t.Max = r.usedType(), r.usedType(), r.option(t, "max")
		r.require(keys.Kinds[t.Key.Kind].MapKey, "a map's key cannot be a %s", t.Key.Kind)
	case model.StructKind:
		t.Struct = r.usedStruct()
	case model.OneOf:
		for range r.count(limit.Calls, "options of a oneof") {
			t.Options = append(t.Options, r.usedStruct())
			r.spend(int64(len(t.Options[len(t.Options)-1].Fields)))
		}
		r.require(len(t.Options) > 0, "a oneof has no options")
	case model.Ref, model.ClassKind:
		t.Base = r.optionalClass()
	case model.Custom:
		t.Serializer = r.serializer(t)
	}
}

func (r *reader) intRange() *model.IntRange {
	bound := r.between(noRange, unsignedRange, "an int's bound")
	if bound == noRange {
		return nil
	}
	ints := &model.IntRange{Lo: r.int(), Hi: r.int(), Unsigned: bound == unsignedRange}
	r.require(ints.Clamp(ints.Lo) == ints.Lo, "the range %v is empty", ints)
	r.require(!ints.Unsigned || ints.Hi < 0, "the range %v has no need to be unsigned", ints)
	return ints
}

func (r *reader) floatOptions(t *model.Type) {
	t.Bits = r.between(0, 64, "the bits of a float")
	if t.Bits != 0 {
		widths := keys.Type.Key("bits", t.Kind.String()).Holds.Choices
		r.require(slices.Contains(widths, strconv.Itoa(t.Bits)), "no IEEE float has %d bits", t.Bits)
		return
	}
	t.Precision = r.finite()
	r.require(t.Precision >= limit.FinestPrecision && t.Precision <= limit.Length, "a precision cannot be %g", t.Precision)
	axes := t.Kind.Axes()
	for range r.count(axes, "ranges") {
		one := model.Range{Lo: r.finite(), Hi: r.finite()}
		fits := one.Lo <= one.Hi && max(math.Abs(one.Lo), math.Abs(one.Hi))/t.Precision <= limit.Steps
		r.require(fits, "a range cannot be [%g, %g] at a precision of %g", one.Lo, one.Hi, t.Precision)
		t.Ranges = append(t.Ranges, one)
	}
	if len(t.Ranges) == 1 {
		t.Ranges = slices.Repeat(t.Ranges, axes)
	}
	r.require(t.Ranges == nil || len(t.Ranges) == axes, "a %s cannot have %d ranges", t.Kind, len(t.Ranges))
}

func (r *reader) serializer(t *model.Type) *model.Serializer {
	s := &model.Serializer{Name: r.label(), Version: r.option(t, "version")}
	config := r.text()
	if config != "" {
		s.Config = []byte(config)
		r.require(json.Valid(s.Config), "the config of serializer %q is not JSON", s.Name)
	}
	r.standIns[s] = r.bool()
	if r.bool() {
		s.Like = r.usedType()
	}
	return s
}
