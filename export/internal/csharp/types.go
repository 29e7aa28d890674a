package csharp

import (
	"encoding/base64"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
)

// wordFlags is the most flags that are an enum. More are a list.
const wordFlags = 64

// typeOf returns the C# type of a design's.
func (f *file) typeOf(t *model.Type) string {
	switch t.Kind {
	case model.Bool:
		return "bool"
	case model.Int:
		return intType(t)
	case model.Float, model.Angle:
		return "double"
	case model.Vec2:
		return "Repwright.Vec2"
	case model.Vec3, model.Normal:
		return "Repwright.Vec3"
	case model.Rotator:
		return "Repwright.Rotator"
	case model.Quat:
		return "Repwright.Quat"
	case model.EnumKind:
		return f.names.enums[t.Enum.Name]
	case model.Flags:
		if len(t.Enum.Values) > wordFlags {
			return "List<" + f.names.enums[t.Enum.Name] + ">"
		}
		return f.implied(t, t.Enum.Name+" Flags", t.Enum.Name)
	case model.String:
		return "string"
	case model.Bytes:
		return "byte[]"
	case model.Array:
		return "List<" + f.typeOf(t.Elem) + ">"
	case model.Map:
		return "Dictionary<" + f.keyTypeOf(t.Key) + ", " + f.typeOf(t.Elem) + ">"
	case model.StructKind:
		return f.names.structs[t.Struct.Name]
	case model.OneOf:
		options := optionNames(t)
		return f.implied(t, strings.Join(options[:min(len(options), 3)], " Or "), strings.Join(options, "|")+"|")
	case model.Ref:
		if t.Base != nil {
			return f.names.classes[t.Base]
		}
		return "Repwright.Replica"
	case model.ClassKind:
		return "ClassId"
	case model.Custom:
		if t.Serializer.Like != nil {
			return f.typeOf(t.Serializer.Like)
		}
	}
	return "object"
}

func intType(t *model.Type) string {
	switch {
	case t.Unsigned():
		return "ulong"
	case t.Ints().Lo >= math.MinInt32 && t.Ints().Hi <= math.MaxInt32:
		return "int"
	}
	return "long"
}

// idType is what a map's key is if it is a ref, since several objects that the client lacks could not all be null.
var idType = &model.Type{Kind: model.Int, IntRange: &model.IntRange{Hi: -1, Unsigned: true}}

func asKey(t *model.Type) *model.Type {
	if t.Kind == model.Ref {
		return idType
	}
	return t
}

func (f *file) keyTypeOf(t *model.Type) string { return f.typeOf(asKey(t)) }

func optionNames(t *model.Type) (names []string) {
	for _, s := range t.Options {
		names = append(names, s.Name)
	}
	return names
}

// implied returns the name of a type that the design does not declare: flags, or a oneof. key tells them apart.
func (f *file) implied(t *model.Type, wanted, key string) string {
	n := f.names
	if n.implied[key] == "" {
		n.implied[key] = n.types.fresh(wanted)
		f.pending = append(f.pending, t)
	}
	return n.implied[key]
}

// impliedTypes declares those, and the enum of the classes.
func (f *file) impliedTypes() {
	for _, t := range f.pending {
		name := f.typeOf(t)
		if t.Kind == model.Flags {
			f.doc("A set of " + t.Enum.Name + ".")
			f.line("[System.Flags]")
			f.enumBody(name+" : ulong", f.names.enumValues[f.names.enums[t.Enum.Name]], t.Enum, " = 1UL << %d")
			continue
		}
		f.doc("One of these, or none. If several are set, the first counts.")
		f.block("public struct "+name, func() {
			for i, member := range f.optionMembers(t) {
				f.line("public %s? %s;", f.names.structs[t.Options[i].Name], member)
			}
		})
	}
	f.doc("The value of a field of the type class.")
	f.enumBody("ClassId", f.names.enumValues["ClassId"], nil, " = %d")
}

func (f *file) optionMembers(t *model.Type) []string {
	return newScope(objectMembers, []string{f.typeOf(t)}).all(optionNames(t))
}

func (f *file) enum(e *model.Enum) {
	f.doc(e.Doc)
	f.enumBody(f.names.enums[e.Name], f.names.enumValues[f.names.enums[e.Name]], e, " = %d")
}

// enumBody declares an enum. number is the format of a member's value, given its place. docs may be nil.
func (f *file) enumBody(head string, members []string, docs *model.Enum, number string) {
	f.block("public enum "+head, func() {
		for i, member := range members {
			if docs != nil && docs.Docs[docs.Values[i]] != "" {
				f.doc(docs.Docs[docs.Values[i]])
			}
			f.line("%s"+number+",", member, i)
		}
	})
}

func (f *file) structure(name, doc string, s *model.Struct) {
	f.doc(doc)
	f.block("public struct "+name, func() {
		for i, member := range s.Fields {
			f.doc(member.Doc)
			f.line("public %s %s;", f.typeOf(member.Type), f.names.structParts[name][i])
		}
		f.doc("Gives one with the design's defaults. A new one has zeros.")
		f.line("public static %s Default => %s;", name, f.structLiteral(name, s, model.StructType(s).Default))
	})
}

// zero is the literal of a value that needs no initializer. A null string, list or map is sent as an empty one.
const zero = "default"

// literal returns an expression for a value.
func (f *file) literal(t *model.Type, v value.Value) string {
	t = t.Underlying()
	if t.Kind == model.StructKind {
		return f.structLiteral(f.typeOf(t), t.Struct, v)
	}
	if value.Equal(v, value.Value{}) || t.Kind == model.Custom {
		return zero
	}
	switch t.Kind {
	case model.Bool:
		return "true"
	case model.Int:
		return t.Ints().Format(v.Int())
	case model.Float, model.Angle, model.Vec2, model.Vec3, model.Rotator, model.Normal, model.Quat:
		var axes []string
		for i := range t.Kind.Axes() {
			axes = append(axes, strconv.FormatFloat(v.Axis(i), 'g', -1, 64))
		}
		if len(axes) == 1 {
			return axes[0]
		}
		return "new " + f.typeOf(t) + "(" + strings.Join(axes, ", ") + ")"
	case model.EnumKind, model.ClassKind:
		return f.enumLiteral(f.typeOf(t), int(v.Int()))
	case model.Flags:
		return f.flagsLiteral(t, v)
	case model.String:
		return quote(v.Text())
	case model.Bytes:
		return "System.Convert.FromBase64String(" + quote(base64.StdEncoding.EncodeToString([]byte(v.Text()))) + ")"
	case model.Array, model.Map:
		return f.listLiteral(t, v.Items())
	case model.OneOf:
		s := t.Options[v.Int()-1]
		name := f.names.structs[s.Name]
		return fmt.Sprintf("new %s { %s = %s }", f.typeOf(t), f.optionMembers(t)[v.Int()-1], typed(name, f.structLiteral(name, s, v)))
	case model.StructKind, model.Ref, model.Custom:
	}
	return zero
}

// typed gives a zero literal its type, for where it has none to take.
func typed(name, literal string) string {
	if literal == zero {
		return "default(" + name + ")"
	}
	return literal
}

// enumLiteral spells the type in full, since a member beside it may have the same name.
func (f *file) enumLiteral(enum string, place int) string {
	return "global::" + f.namespace + "." + enum + "." + f.names.enumValues[enum][place]
}

func (f *file) flagsLiteral(t *model.Type, v value.Value) string {
	if len(t.Enum.Values) <= wordFlags {
		return fmt.Sprintf("(%s)%#x", f.typeOf(t), uint64(v.Int()))
	}
	var set []string
	for i := range t.Enum.Values {
		if v.Flag(i) {
			set = append(set, f.enumLiteral(f.names.enums[t.Enum.Name], i))
		}
	}
	return "new " + f.typeOf(t) + " { " + strings.Join(set, ", ") + " }"
}

func (f *file) listLiteral(t *model.Type, items []value.Value) string {
	var parts []string
	for _, item := range items {
		if t.Kind == model.Array {
			parts = append(parts, f.literal(t.Elem, item))
			continue
		}
		key := typed(f.keyTypeOf(t.Key), f.literal(t.Key, item.Items()[0]))
		key = strings.NewReplacer("default(string)", `""`, "default(byte[])", "new byte[0]").Replace(key) // a key cannot be null
		parts = append(parts, "["+key+"] = "+f.literal(t.Elem, item.Items()[1]))
	}
	if t.Kind == model.Array && len(parts) > 1 && len(slices.Compact(slices.Clone(parts))) == 1 {
		return fmt.Sprintf("Runtime.Converters.Repeated<%s>(%d, () => %s)", f.typeOf(t.Elem), len(parts), parts[0])
	}
	return "new " + f.typeOf(t) + " { " + strings.Join(parts, ", ") + " }"
}

func (f *file) structLiteral(name string, s *model.Struct, v value.Value) string {
	var members []string
	for i, item := range v.Items() {
		literal := f.literal(s.Fields[i].Type, item)
		if literal != zero {
			members = append(members, f.names.structParts[name][i]+" = "+literal)
		}
	}
	if members == nil {
		return zero
	}
	return "new " + name + " { " + strings.Join(members, ", ") + " }"
}
