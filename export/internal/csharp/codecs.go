package csharp

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/repwright/repwright/export/internal/clientcode"
	"github.com/repwright/repwright/internal/design/fingerprint"
	"github.com/repwright/repwright/internal/design/model"
)

// codecs collects the members of the class Codecs: a converter between each C# type and the runtime's plain values.
type codecs struct {
	names  scope
	byMake map[string]string // the field that holds each expression
	fields []string          // each after those that it uses
	nested []func()          // write the converters of structs and oneofs
}

func newCodecs() codecs { return codecs{names: newScope(), byMake: map[string]string{}} }

// field returns the expression for the converter of a C# type that another expression makes.
func (c *codecs) field(typ, maker string) (expression string, isNew bool) {
	isNew = c.byMake[maker] == ""
	if isNew {
		c.byMake[maker] = c.names.fresh("For " + typ)
		c.fields = append(c.fields, fmt.Sprintf("internal static readonly Runtime.Converter<%s> %s = %s;", typ, c.byMake[maker], maker))
	}
	return "Codecs." + c.byMake[maker], isNew
}

// codecOf returns the expression for a type's converter.
func (f *file) codecOf(t *model.Type) string {
	typ := f.typeOf(t)
	var maker string
	switch t = t.Underlying(); t.Kind {
	case model.Bool, model.Int, model.Float, model.Angle, model.Vec2, model.Vec3, model.Normal, model.Rotator, model.Quat, model.String:
		return "Runtime.Converters." + strings.Replace(pascal(strings.TrimPrefix(typ, "Repwright.")), "Ulong", "ULong", 1)
	case model.Bytes:
		return "Runtime.Converters.Bytes"
	case model.EnumKind, model.ClassKind, model.Flags:
		maker = fmt.Sprintf("Runtime.Converters.Enum(word => (%s)word, value => (long)value)", typ)
		if t.Kind == model.Flags && len(t.Enum.Values) > wordFlags {
			flag := &model.Type{Kind: model.EnumKind, Enum: t.Enum}
			maker = fmt.Sprintf("new Runtime.ManyFlagsConverter<%s>(%s, %d)", f.typeOf(flag), f.codecOf(flag), len(t.Enum.Values))
		}
	case model.Array:
		maker = fmt.Sprintf("new Runtime.ListConverter<%s>(%s)", f.typeOf(t.Elem), f.codecOf(t.Elem))
	case model.Map:
		maker = fmt.Sprintf("new Runtime.MapConverter<%s, %s>(%s, %s)", f.keyTypeOf(t.Key), f.typeOf(t.Elem), f.codecOf(asKey(t.Key)), f.codecOf(t.Elem))
	case model.StructKind:
		return f.structCodec(typ, t.Struct)
	case model.OneOf:
		return f.nestedCodec(typ, func() { f.oneOfMethods(t) })
	case model.Ref:
		maker = fmt.Sprintf("new Runtime.RefConverter<%s>(id => new %[1]s(id))", typ)
	case model.Custom:
		maker = fmt.Sprintf("new Runtime.OpaqueConverter(%d)", f.customPlace(t.Serializer))
	}
	expression, _ := f.codecs.field(typ, maker)
	return expression
}

// nestedCodec returns the expression for a converter that has a class of its own, whose methods are written later.
func (f *file) nestedCodec(typ string, methods func()) string {
	class := "Of_" + typ // no name of the design's has this form
	expression, isNew := f.codecs.field(typ, "new "+class+"()")
	if isNew {
		f.codecs.nested = append(f.codecs.nested, func() {
			f.gap()
			f.block("private sealed class "+class+" : Runtime.Converter<"+typ+">", methods)
		})
	}
	return expression
}

func (f *file) loadMethod(typ string, body func()) {
	f.block("public override void Load(in Runtime.Value plain, ref "+typ+" value, Runtime.ConverterContext context)", body)
}

func (f *file) storeMethod(typ string, body func()) {
	f.gap()
	f.block("public override Runtime.Value Store(in "+typ+" value, Runtime.ConverterContext context)", body)
}

func (f *file) structCodec(typ string, s *model.Struct) string {
	members := f.names.structParts[typ]
	return f.nestedCodec(typ, func() {
		f.loadMethod(typ, func() {
			for i, member := range s.Fields {
				f.line("%s.Load(plain[%d], ref value.%s, context);", f.codecOf(member.Type), i, members[i])
			}
		})
		f.storeMethod(typ, func() {
			f.line("Runtime.Scratch.Row members = context.Scratch.NewRow(%d);", len(members))
			for i, member := range s.Fields {
				f.line("members[%d] = %s.Store(value.%s, context);", i, f.codecOf(member.Type), members[i])
			}
			f.line("return members.Pack();")
		})
	})
}

func (f *file) oneOfMethods(t *model.Type) {
	typ, members := f.typeOf(t), f.optionMembers(t)
	f.loadMethod(typ, func() {
		for i, s := range t.Options {
			f.line("value.%s = Runtime.Converters.LoadOption(plain, %d, value.%[1]s, %[3]s, context);", members[i], i+1, f.codecOf(model.StructType(s)))
		}
	})
	f.storeMethod(typ, func() {
		for i, s := range t.Options {
			f.line("if (value.%s.HasValue) return context.Scratch.Option(%d, %s.Store(value.%[1]s.Value, context));",
				members[i], i+1, f.codecOf(model.StructType(s)))
		}
		f.line("return context.Scratch.Option(0, default);")
	})
}

// codecsClass writes what the runtime is told of the schema, and every converter that was asked for.
func (f *file) codecsClass(description []string) {
	f.gap()
	f.block("internal static class Codecs", func() {
		f.schemaMethod(description)
		for i := 0; i < len(f.codecs.nested); i++ { //nolint:intrange // it grows
			f.codecs.nested[i]()
		}
		f.gap()
		for _, field := range f.codecs.fields {
			f.line("%s", field)
		}
	})
}

func (f *file) schemaMethod(description []string) {
	parameters := ""
	if len(f.customs) > 0 {
		parameters = "Serializers serializers"
	}
	f.block("internal static Runtime.ExportedSchema Schema("+parameters+")", func() {
		f.line("var schema = new Runtime.ExportedSchema();")
		f.line("schema.Description = string.Concat(")
		f.line(`    "%s");`, strings.Join(description, "\",\n"+strings.Repeat("    ", f.depth+1)+`"`))
		f.identity("Identity", nil)
		if slices.ContainsFunc(f.customs, hasLike) {
			f.identity("StandInIdentity", hasLike)
		} else {
			f.line("schema.StandInIdentity = schema.Identity;")
		}
		f.line("schema.NewReplica = new Func<ulong, Repwright.Replica>[]")
		f.list(len(f.design.Classes), func(i int) string { return "id => new " + f.names.classes[f.design.Classes[i]] + "(id)" })
		f.line("schema.Customs = new Runtime.CustomBinding[]")
		f.list(len(f.customs), f.customBinding)
		f.line("return schema;")
	})
}

// list writes the items of an array, and ends its statement.
func (f *file) list(count int, item func(i int) string) {
	f.line("{")
	for i := range count {
		f.line("    %s,", item(i))
	}
	f.line("};")
}

func (f *file) identity(member string, standsIn func(*model.Serializer) bool) {
	sum, parts := fingerprint.Of(f.design, standsIn)
	f.line("schema.%s = new Runtime.SchemaIdentity { Fingerprint = %s };", member, quote(sum.String()))
	f.line("schema.%s.Parts = new (string, uint)[]", member)
	f.list(len(parts), func(i int) string { return fmt.Sprintf("(%s, %#x)", quote(parts[i].Name), parts[i].Sum) })
}

func hasLike(s *model.Serializer) bool { return s.Like != nil }

func likeKind(s *model.Serializer) model.Kind {
	if s.Like == nil {
		return model.Custom
	}
	return s.Like.Kind
}

// customPlace finds a serializer as the runtime does, or returns -1.
func (f *file) customPlace(s *model.Serializer) int {
	return slices.IndexFunc(f.customs, func(other *model.Serializer) bool {
		return s.Name == other.Name && s.Version == other.Version && bytes.Equal(s.Config, other.Config) && likeKind(s) == likeKind(other)
	})
}

func (f *file) valueTypeOf(s *model.Serializer) string {
	return f.typeOf(&model.Type{Kind: model.Custom, Serializer: s})
}

func (f *file) findCustoms() error {
	properties := newScope(objectMembers, []string{"Serializers"})
	for _, s := range clientcode.Customs(f.design) {
		place := f.customPlace(s)
		if place >= 0 && f.valueTypeOf(f.customs[place]) != f.valueTypeOf(s) {
			return fmt.Errorf("two custom types with serializer %q are like different types, and C# can tell them apart only by their `config`", s.Name)
		}
		if place < 0 {
			f.customs = append(f.customs, s)
		}
		key := [2]string{s.Name, f.valueTypeOf(s)}
		if f.names.serializers[key] == "" {
			f.names.serializers[key] = properties.fresh(s.Name)
		}
	}
	return nil
}

func (f *file) serializerProperty(s *model.Serializer) string {
	return f.names.serializers[[2]string{s.Name, f.valueTypeOf(s)}]
}

func (f *file) serializers() {
	f.doc("The code for custom types. With none for those that have a like, that stands in for each.")
	f.block("public sealed class Serializers", func() {
		written := map[string]bool{}
		for _, s := range f.customs {
			if !written[f.serializerProperty(s)] {
				f.line("public Repwright.SerializerFactory<%s> %s { get; set; }", f.valueTypeOf(s), f.serializerProperty(s))
			}
			written[f.serializerProperty(s)] = true
		}
	})
}

func (f *file) customBinding(place int) string {
	s, like := f.customs[place], "null"
	if s.Like != nil {
		like = f.codecOf(s.Like)
	}
	return fmt.Sprintf("Runtime.CustomBinding.Of(new Runtime.CustomDef(%s, %d, %s, (Runtime.Kind)%d), serializers?.%s, %s)",
		quote(s.Name), s.Version, quote(string(s.Config)), likeKind(s), f.serializerProperty(s), like)
}
