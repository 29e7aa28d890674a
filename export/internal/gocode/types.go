package gocode

import (
	"fmt"
	"go/token"
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/repwright/repwright/internal/design/model"
)

const wordFlags = 64 // the most flags that are bits of one integer

var (
	plainTypes = map[model.Kind]string{
		model.Bool: "bool", model.Float: "float64", model.Angle: "float64",
		model.String: "string", model.Bytes: "[]byte", model.ClassKind: "string",
	}
	engineTypes = map[model.Kind]string{
		model.Vec2: "Vec2", model.Vec3: "Vec3", model.Normal: "Vec3", model.Rotator: "Rotator", model.Quat: "Quat",
		model.Ref: "ObjectID",
	}
)

// goType returns the Go type that holds every value of t.
func (g *generator) goType(t *model.Type) string {
	switch t.Kind {
	case model.Int:
		if t.Unsigned() {
			return "uint64"
		}
		r := t.IntRange
		if r != nil && r.Lo >= math.MinInt32 && r.Hi <= math.MaxInt32 {
			return "int"
		}
		return "int64"
	case model.EnumKind:
		return g.types["enum "+t.Enum.Name]
	case model.Flags:
		return g.flags(t.Enum)
	case model.Array:
		if t.Fixed {
			return fmt.Sprintf("[%d]%s", t.Max, g.goType(t.Elem))
		}
		return "[]" + g.goType(t.Elem)
	case model.Map:
		if t.Key.Kind == model.Bytes {
			return "map[string]" + g.goType(t.Elem)
		}
		return "map[" + g.goType(t.Key) + "]" + g.goType(t.Elem)
	case model.StructKind:
		return g.types["struct "+t.Struct.Name]
	case model.OneOf:
		return g.oneOf(t.Options)
	case model.Custom:
		return g.custom(t.Serializer)
	case model.Bool, model.Float, model.Vec2, model.Vec3, model.Angle, model.Rotator, model.Normal, model.Quat,
		model.String, model.Bytes, model.Ref, model.ClassKind:
	}
	name := engineTypes[t.Kind]
	if name != "" {
		return g.use(enginePath) + "." + name
	}
	return plainTypes[t.Kind]
}

var qualified = regexp.MustCompile(`^(?:([\w./~-]+)\.)?([^./]+)$`)

func (g *generator) custom(s *model.Serializer) string {
	given, ok := g.Custom[s.Name]
	switch parts := qualified.FindStringSubmatch(given); {
	case !ok && s.Like != nil:
		return g.goType(s.Like)
	case !ok:
		g.fail("serializer %q has no `like`, so its Go type must be given, as in --custom %[1]s=example.com/pkg.Type", s.Name)
	case parts == nil || !token.IsIdentifier(parts[2]):
		g.fail("%q is not a Go type for serializer %q: write Type, or example.com/pkg.Type", given, s.Name)
	case parts[1] != "":
		return g.use(parts[1]) + "." + parts[2]
	}
	return given
}

// once returns the name of the type with this key, and arranges for it to be declared if it is new.
func (g *generator) once(key, wanted string, declare func(name string)) string {
	if g.types[key] == "" {
		name := g.names.exported(wanted)
		g.types[key] = name
		g.pending = append(g.pending, func() { declare(name) })
	}
	return g.types[key]
}

func (g *generator) enum(e *model.Enum) {
	name := g.types["enum "+e.Name]
	g.printf("// %s is the enum %s.%s\ntype %[1]s int\n\n// The values of %[1]s.\nconst (\n", name, e.Name, comment(e.Doc))
	quoted := make([]string, len(e.Values))
	for i, value := range e.Values {
		quoted[i] = strconv.Quote(value)
		g.printf("%s %s = %d%s\n", g.names.exported(name, value), name, i, remark(e.Docs[value]))
	}
	g.printf(`)

// String returns the value's name in the design.
func (v %s) String() string {
	names := [...]string{%s}
	if v < 0 || int(v) >= len(names) {
		return %q + %s.Itoa(int(v)) + ")"
	}
	return names[v]
}

`, name, strings.Join(quoted, ", "), name+"(", g.use("strconv"))
}

// remark returns a comment for the end of a line, or "" if there is no doc.
func remark(doc string) string {
	if comment(doc) == "" {
		return ""
	}
	return " //" + strings.Replace(comment(doc), " +build", " + build", 1) // gofmt would move a build constraint to the top
}

func (g *generator) flags(e *model.Enum) string {
	enum := g.types["enum "+e.Name]
	if len(e.Values) > wordFlags {
		return "[]" + enum
	}
	return g.once("flags "+e.Name, enum+"Flags", func(name string) {
		g.printf("// %s is a set of the values of %s.\ntype %[1]s uint64\n\n// The flags of %[1]s.\nconst (\n", name, enum)
		for i, value := range e.Values {
			g.printf("%s %s = 1 << %d\n", g.names.exported(enum, "flag", value), name, i)
		}
		g.printf(")\n\n")
	})
}

func (g *generator) oneOf(options []*model.Struct) string {
	const longestName = 3 // options
	names := make([]string, len(options))
	for i, option := range options {
		names[i] = option.Name
	}
	wanted := strings.Join(names[:min(len(names), longestName)], " or ")
	if len(names) == 1 {
		wanted = "maybe " + wanted
	}
	return g.once("oneof "+strings.Join(names, " "), wanted, func(name string) {
		g.printf("// %s holds one of these, or none.\ntype %[1]s struct {\n", name)
		fields := newScope()
		for _, option := range names {
			g.printf("%s *%s `rep:%q`\n", fields.exported(option), g.types["struct "+option], option)
		}
		g.printf("}\n\n")
	})
}

// record declares a struct for fields. Inherited ones are spelled out, so that one literal can set them all.
func (g *generator) record(name, what, doc string, fields []*model.Field) {
	g.printf("// %s is %s.%s\ntype %[1]s struct {\n", name, what, comment(doc))
	names := newScope()
	for _, f := range fields {
		g.printf("%s %s `rep:%q`%s\n", names.exported(f.Name), g.goType(f.Type), f.Name, remark(f.Doc))
	}
	g.printf("}\n\n")
}
