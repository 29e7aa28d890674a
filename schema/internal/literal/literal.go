// Package literal reads values of a design's types from YAML: defaults, and what scenarios set.
package literal

import (
	"strings"

	"github.com/repwright/repwright/internal/design/keys/limit"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/text/yamldoc"
	"github.com/repwright/repwright/schema/internal/read"
)

// Parser reads values. Without Expr and Object it reads defaults, which are constant.
type Parser struct {
	*read.Reader
	Design *model.Design

	Expr   func(n *read.Node, want *model.Type) *model.Expr // for text that starts with =
	Object func(n *read.Node, base *model.Class) *model.Who

	filled int // values made so far
}

// textPerValue is how many bytes of text count as one value.
const textPerValue = 16

var vectorForms = map[model.Kind]string{
	model.Vec2: "[x, y]", model.Vec3: "[x, y, z]", model.Normal: "[x, y, z]",
	model.Rotator: "[pitch, yaw, roll]", model.Quat: "[x, y, z, w]",
}

// Parse reads n as a value of type t. what names it in messages. What is wrong reads as the default.
func (p *Parser) Parse(n *read.Node, t *model.Type, what string) *model.Literal {
	switch {
	case t == read.Broken || !p.mayFill(n, 1+len(n.Value)/textPerValue):
		return &model.Literal{Value: t.Default}
	case p.Expr != nil && n.Kind == yamldoc.Scalar && strings.HasPrefix(n.Value, "="):
		return &model.Literal{Expr: p.Expr(n, t)}
	}
	switch t.Kind {
	case model.Array:
		return p.array(n, t, what)
	case model.Map:
		return p.pairs(n, t, what)
	case model.StructKind:
		if p.Expr == nil { // a default replaces the type's own whole
			return p.members(n, t.Struct, value.Value{}, what)
		}
		return p.members(n, t.Struct, t.Default, what)
	case model.OneOf:
		return p.option(n, t, what)
	case model.Ref:
		return p.ref(n, t, what)
	case model.Custom:
		if t.Serializer.Like != nil {
			return p.Parse(n, t.Serializer.Like, what)
		}
		p.Errorf(n, "%s: a custom type needs `like` before a value of it can be written", what)
		return &model.Literal{}
	case model.Bool, model.Int, model.Float, model.Vec2, model.Vec3, model.Angle, model.Rotator, model.Normal,
		model.Quat, model.EnumKind, model.Flags, model.String, model.Bytes, model.ClassKind:
	}
	v, ok := p.leaf(n, t, what)
	if ok {
		return &model.Literal{Value: v}
	}
	return &model.Literal{Value: t.Default}
}

func (p *Parser) leaf(n *read.Node, t *model.Type, what string) (value.Value, bool) {
	switch t.Kind {
	case model.Bool:
		b, ok := read.Scalar(p.Reader, n, what, read.Bool)
		return value.Bool(b), ok
	case model.Int:
		i, ok := read.Scalar(p.Reader, n, what, read.IntOf(t))
		return value.Int(i), ok
	case model.Float, model.Angle:
		f, ok := read.Scalar(p.Reader, n, what, p.float)
		return value.Float(f), ok
	case model.EnumKind:
		index := p.enum(n, t.Enum, what)
		return value.Int(int64(index)), index >= 0
	case model.Flags:
		return p.flags(n, t.Enum, what), true
	case model.String, model.Bytes:
		return p.text(n, t, what)
	case model.ClassKind:
		return p.class(n, t, what), true
	case model.Vec2, model.Vec3, model.Rotator, model.Normal, model.Quat, model.Array, model.Map, model.StructKind,
		model.OneOf, model.Ref, model.Custom:
	}
	var v value.Vec
	axes, ok := read.Tuple(p.Reader, n, what, vectorForms[t.Kind], p.float, t.Kind.Axes())
	copy(v[:], axes)
	return value.Vector(v), ok
}

// float lets a scenario write .nan and .inf, to try what the engine makes of them.
func (p *Parser) float(n *read.Node) (float64, error) {
	special, is := n.NotFinite()
	if is && p.Expr != nil {
		return special, nil
	}
	return n.Float()
}

func (p *Parser) enum(n *read.Node, enum *model.Enum, what string) int {
	name, ok := p.Text(n, what)
	index := p.Finder.Value(enum, name)
	if index < 0 {
		index = p.Finder.Value(enum, strings.TrimPrefix(name, enum.Name+"."))
	}
	if ok && index < 0 && !p.IsBroken(enum.Name) {
		p.Errorf(n, "%s: enum %s has no value %q%s", what, enum.Name, name,
			p.Hint(name, func() []string { return enum.Values }))
	}
	return index
}

func (p *Parser) flags(n *read.Node, enum *model.Enum, what string) (set value.Value) {
	for _, item := range p.OneOrMore(n, what, limit.Items) {
		index := p.enum(item, enum, what)
		if index >= 0 {
			set = set.WithFlag(index)
		}
	}
	return set
}

func (p *Parser) text(n *read.Node, t *model.Type, what string) (value.Value, bool) {
	if n.IsNull() {
		return value.Value{}, true
	}
	if t.Kind == model.String {
		text, ok := p.Text(n, what)
		return value.Text(text), ok
	}
	data, ok := p.Base64(n, what)
	return value.Text(string(data)), ok
}

func (p *Parser) class(n *read.Node, t *model.Type, what string) value.Value {
	if n.IsNull() {
		return value.Value{}
	}
	class := FindClass(p.Reader, p.Design, n, what)
	switch {
	case class == nil:
		return value.Value{}
	case !class.Is(t.Base) && !p.IsBroken("class "+class.Name):
		p.Errorf(n, "%s: class %s does not extend %s", what, class.Name, t.Base.Name)
	}
	return value.Int(int64(class.Index) + 1)
}

// FindClass returns the class that n names, or reports that there is none.
func FindClass(r *read.Reader, d *model.Design, n *read.Node, what string) *model.Class {
	name, ok := r.Text(n, what)
	class := model.Find(r.Finder, d.Classes, name)
	if ok && class == nil && !r.IsBroken("section classes") {
		r.Errorf(n, "unknown class %q%s", name, r.Hint(name, read.Names(d.Classes, func(c *model.Class) string { return c.Name })))
	}
	return class
}

func (p *Parser) ref(n *read.Node, t *model.Type, what string) *model.Literal {
	switch {
	case n.IsNull():
	case p.Object == nil:
		p.Errorf(n, "%s: a ref can only start as null, since no object exists yet", what)
	default:
		return &model.Literal{Object: p.Object(n, t.Base)}
	}
	return &model.Literal{}
}
