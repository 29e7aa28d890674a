package refactor

import (
	"slices"

	"github.com/repwright/repwright/internal/design/expression"
	"github.com/repwright/repwright/internal/design/model"
)

func (x *index) declarations(top place) {
	d := x.design
	x.fields(top.get("client"), d.Client)
	for _, e := range top.get("enums").entries() {
		enum := d.Enum(e.key.text())
		if enum != nil {
			x.enum(e, enum)
		}
	}
	for _, e := range top.get("types").entries() {
		named := d.NamedType(e.key.text())
		if named != nil {
			x.declare(e.key, named.Decl)
			if e.or("type").text() != named.Name { // `angle: {type: angle}` forwards to the built-in
				x.typeName(e.or("type"))
			}
			x.typeOptions(e.place, named.Type)
		}
	}
	for _, e := range top.get("structs").entries() {
		s := d.Struct(e.key.text())
		if s != nil {
			x.declare(e.key, s.Decl)
			x.typeName(e.get("extends"))
			x.fields(e.get("fields"), s.Fields)
		}
	}
	for _, e := range top.get("prioritizers").entries() {
		p := d.Prioritizer(e.key.text())
		if p != nil {
			x.declare(e.key, p.Decl)
			x.prioritizerName(e.get("like"))
		}
	}
	for _, e := range top.get("classes").entries() {
		class := d.Class(e.key.text())
		if class != nil {
			x.declare(e.key, class.Decl)
			x.class(e.place, class)
		}
	}
}

func (x *index) enum(e entry, enum *model.Enum) {
	x.declare(e.key, enum.Decl)
	for _, item := range e.or("values").items() {
		name := item.or("name")
		if slices.Contains(enum.Values, name.text()) {
			x.add(place{name.node, item.path}, 0, name.text(), symbol{enum.Pos, name.text()})
			x.mentions[len(x.mentions)-1].declares = true
		}
	}
}

func (x *index) typeName(p place) {
	enum := x.design.Enum(p.text())
	if enum != nil {
		x.use(p, 0, enum.Decl)
	} else if named := x.design.NamedType(p.text()); named != nil {
		x.use(p, 0, named.Decl)
	} else if s := x.design.Struct(p.text()); s != nil {
		x.use(p, 0, s.Decl)
	}
}

func (x *index) className(p place) *model.Class {
	class := x.design.Class(p.text())
	if class != nil {
		x.use(p, 0, class.Decl)
	}
	return class
}

func (x *index) prioritizerName(p place) {
	prioritizer := x.design.Prioritizer(p.text())
	if prioritizer != nil {
		x.use(p, 0, prioritizer.Decl)
	}
}

// typeSpec reads a name, or a map with `type`. t is what it loaded as, if it did.
func (x *index) typeSpec(p place, t *model.Type) {
	x.typeName(p.or("type"))
	if t != nil {
		x.typeOptions(p, t)
	}
}

func (x *index) typeOptions(p place, t *model.Type) {
	switch t.Kind {
	case model.Array, model.Map:
		x.typeSpec(p.get("key"), t.Key)
		x.typeSpec(p.get("of"), t.Elem)
	case model.Flags, model.OneOf:
		for _, name := range p.get("of").oneOrMore() {
			x.typeName(name)
		}
	case model.Ref, model.ClassKind:
		x.className(p.get("of"))
	case model.Custom:
		x.typeSpec(p.get("like"), t.Serializer.Like)
	case model.Bool, model.Int, model.Float, model.Vec2, model.Vec3, model.Angle, model.Rotator, model.Normal,
		model.Quat, model.EnumKind, model.String, model.Bytes, model.StructKind:
	}
	x.literal(p.get("default"), t, nil)
}

func (x *index) fields(p place, fields []*model.Field) {
	holder, scope := &model.Struct{Fields: fields}, x.scope(fields)
	for _, e := range p.entries() {
		f := holder.Field(e.key.text())
		if f == nil {
			x.typeSpec(e.place, nil)
			continue
		}
		x.declare(e.key, f.Decl)
		x.typeSpec(e.place, f.Type)
		for _, key := range []string{"if", "when"} {
			x.expression(e.get(key), 0, scope, expression.BoolType)
		}
		for _, key := range []string{"else", "derive", "simulate"} {
			x.expression(e.get(key), 0, scope, f.Type)
		}
	}
}

func (x *index) class(p place, class *model.Class) {
	scope, relevance := x.scope(class.Fields), p.get("relevance")
	x.className(p.get("extends"))
	x.prioritizerName(p.get("prioritizer"))
	for _, path := range []place{p.get("position"), p.get("facing")} {
		x.fieldPath(path, 0, path.text(), class.Fields)
	}
	follow := relevance.get("follow")
	if !class.Relevance.FollowOwner {
		x.fieldPath(follow, 0, follow.text(), class.Fields)
	}
	for _, e := range []place{p.get("rate"), p.get("priority"), relevance.get("always"), relevance.get("never"), relevance.get("when")} {
		x.expression(e, 0, scope, nil)
	}
	x.fields(p.get("fields"), class.Fields)
	for _, e := range p.get("calls").entries() {
		call := class.Call(e.key.text())
		if call != nil {
			scope.Args = call.Args.Fields
			x.declare(e.key, call.Decl)
			x.fields(e.get("args"), call.Args.Fields)
			x.expression(e.get("when"), 0, scope, nil)
			x.expression(e.get("validate"), 0, scope, nil)
		}
	}
}
