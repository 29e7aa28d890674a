package refactor

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/repwright/repwright/internal/design/expression"
	"github.com/repwright/repwright/internal/design/model"
)

// scope allows every input: which of them belong where is the loader's concern.
func (x *index) scope(fields []*model.Field) expression.Scope {
	return expression.Scope{Design: x.design, Fields: fields, Inputs: ^model.Input(0)}
}

// expression notes the names in p's text, after skip characters. One with an error gives those before it.
func (x *index) expression(p place, skip int, scope expression.Scope, want *model.Type) {
	if p.text() == "" {
		return
	}
	references, _ := expression.References(p.text()[skip:], scope, want)
	for _, r := range references {
		m := mention{place: p, offset: skip + r.Offset, length: r.Length}
		switch {
		case r.Field != nil:
			m.symbol = symbol{pos: r.Field.Pos}
		case r.Enum != nil:
			m.symbol = symbol{r.Enum.Pos, r.Value}
		case r.Struct != nil:
			m.symbol = symbol{pos: r.Struct.Pos}
		default:
			m.symbol = symbol{pos: r.Class.Pos}
		}
		x.mentions = append(x.mentions, m)
	}
}

// setting is what a value in a scenario has beyond a default: expressions, and objects to refer to.
type setting struct {
	scope  expression.Scope
	object func(place)
}

// literal notes the names in a value of type t. in is nil for a default.
func (x *index) literal(p place, t *model.Type, in *setting) {
	if in != nil && strings.HasPrefix(p.text(), "=") {
		x.expression(p, 1, in.scope, t)
		return
	}
	switch t.Kind {
	case model.EnumKind, model.Flags:
		for _, item := range p.oneOrMore() {
			x.enumValue(item, t.Enum)
		}
	case model.Array:
		for _, item := range p.items() {
			x.literal(item, t.Elem, in)
		}
	case model.Map:
		for _, e := range p.entries() {
			x.literal(e.key, t.Key, in)
			x.literal(e.place, t.Elem, in)
		}
	case model.StructKind:
		x.assignments(p, t.Struct.Fields, in)
	case model.OneOf:
		x.option(p, t, in)
	case model.ClassKind:
		x.className(p)
	case model.Ref:
		if in != nil {
			in.object(p)
		}
	case model.Custom:
		if t.Serializer.Like != nil {
			x.literal(p, t.Serializer.Like, in)
		}
	case model.Bool, model.Int, model.Float, model.Vec2, model.Vec3, model.Angle, model.Rotator, model.Normal,
		model.Quat, model.String, model.Bytes:
	}
}

func (x *index) assignments(p place, fields []*model.Field, in *setting) {
	for _, e := range p.entries() {
		f := x.fieldPath(e.key, 0, e.key.text(), fields)
		if f != nil {
			x.literal(e.place, f.Type, in)
		}
	}
}

func (x *index) option(p place, t *model.Type, in *setting) {
	for _, e := range p.entries() {
		for _, option := range t.Options {
			if option.Name == e.key.text() {
				x.use(e.key, 0, option.Decl)
				x.assignments(e.place, option.Fields, in)
			}
		}
	}
}

// enumValue reads `red` or `Team.red`.
func (x *index) enumValue(p place, enum *model.Enum) {
	name, offset := p.text(), 0
	bare, qualified := strings.CutPrefix(name, enum.Name+".")
	if qualified && !slices.Contains(enum.Values, name) {
		x.use(p, 0, enum.Decl)
		name, offset = bare, utf8.RuneCountInString(enum.Name)+1
	}
	if slices.Contains(enum.Values, name) {
		x.add(p, offset, name, symbol{enum.Pos, name})
	}
}
