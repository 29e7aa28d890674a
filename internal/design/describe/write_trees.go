package describe

import (
	"slices"

	"github.com/repwright/repwright/internal/design/keys/limit"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
)

// tree writes an expression on the fields of a list, and returns the type of its result.
func (w *writer) tree(out *output, n *model.Node, list fieldList) *model.Type {
	var args output
	var first *model.Type
	for i, arg := range n.Args {
		t := w.tree(&args, arg, list)
		if i == 0 {
			first = t
		}
	}
	// A node that reads a value takes its type from what is described, since the node's own may be a copy from before
	// `predict` and `code` were handed down, which would need an entry of its own.
	t, number := n.Type, n.Index
	switch n.Op {
	case model.OpField:
		t, number = list.all[n.Field.Index].Type.Underlying(), list.places[n.Field.Index]
	case model.OpMember:
		t, number = first.Struct.Fields[n.Field.Index].Type.Underlying(), w.members(first.Struct).places[n.Field.Index]
	case model.OpItem:
		t = first.Elem.Underlying()
	case model.OpOption:
		t = model.StructType(first.Options[n.Index])
	case model.OpConst:
		if n.Name != "" {
			number = 1
		}
	default:
	}
	if n.Op != model.OpItem { // an item that is not there reads as its type's default
		t = withoutOptions(t, n.Op)
	}
	out.uint(slices.Index(operations, n.Op))
	out.uint(w.typePlace(t))
	out.uint(number)
	out.uint(len(n.Args))
	*out = append(*out, args...)
	if n.Op == model.OpConst {
		w.value(out, t, n.Value, t.Default)
	}
	return t
}

// withoutOptions returns a node's type less its range, precision and length, which mean nothing in an expression.
func withoutOptions(t *model.Type, op model.Op) *model.Type {
	switch t.Kind {
	case model.Bool, model.Float, model.Vec2, model.Vec3, model.Angle, model.Rotator, model.Normal, model.Quat,
		model.EnumKind, model.Flags, model.Ref, model.ClassKind:
		return &model.Type{Kind: t.Kind, Enum: t.Enum}
	case model.Int:
		if t.Unsigned() {
			return &model.Type{Kind: t.Kind, IntRange: new(t.Ints().Widest())}
		}
		return &model.Type{Kind: t.Kind}
	case model.String, model.Bytes:
		return &model.Type{Kind: t.Kind, Max: limit.TextBytes}
	case model.Array:
		if op == model.OpList {
			return &model.Type{Kind: t.Kind, Elem: t.Elem}
		}
	case model.Map, model.StructKind, model.OneOf, model.Custom:
	}
	return t
}

// localMembers is the members with `replicate: false` that a described tree reads or spells out. The fingerprint
// covers those trees, so these members are described, and no others. A struct may have copies, so they go by name.
type localMembers struct {
	needed  map[[2]string]bool
	visited map[*model.Struct]bool
}

func (m localMembers) has(s *model.Struct, f *model.Field) bool {
	return m.needed[[2]string{s.Name, f.Name}]
}

func findLocalMembers(d *model.Design) localMembers {
	m := localMembers{map[[2]string]bool{}, map[*model.Struct]bool{}}
	for _, class := range d.Classes {
		m.inStruct(&model.Struct{Fields: class.OwnFields()})
		for _, call := range class.OwnCalls() {
			m.inStruct(call.Args)
		}
	}
	return m
}

func (m localMembers) need(s *model.Struct, f *model.Field) {
	if f.Local {
		m.needed[[2]string{s.Name, f.Name}] = true
		m.inType(f.Type)
	}
}

func (m localMembers) inType(t *model.Type) {
	for _, s := range t.Structs() {
		m.inStruct(s)
	}
	if t.Structs() == nil {
		for _, inner := range t.Inner() {
			m.inType(inner)
		}
	}
}

func (m localMembers) inStruct(s *model.Struct) {
	if m.visited[s] {
		return
	}
	m.visited[s] = true
	for _, f := range s.Fields {
		if !f.Local {
			m.inType(f.Type)
		}
		for _, e := range []*model.Expr{f.If, f.Else, f.Derive} {
			if e != nil {
				e.Tree.Walk(func(n *model.Node) { m.inNode(n, s) })
			}
		}
	}
}

func (m localMembers) inNode(n *model.Node, holder *model.Struct) {
	switch {
	case n.Op == model.OpField:
		m.need(holder, n.Field)
	case n.Op == model.OpMember:
		m.need(n.Args[0].Type.Struct, n.Field)
	case n.Op == model.OpConst:
		m.inValue(n.Type, n.Value)
	case n.Op == model.OpList && n.Type.Kind == model.StructKind:
		for _, f := range n.Type.Struct.Fields {
			m.need(n.Type.Struct, f)
		}
	}
}

func (m localMembers) inValue(t *model.Type, v value.Value) {
	t = t.Underlying()
	for i, item := range v.Items() {
		s := t.Struct
		switch t.Kind {
		case model.Array:
			m.inValue(t.Elem, item)
			continue
		case model.Map:
			m.inValue(t.Elem, item.Items()[1])
			continue
		case model.OneOf:
			s = t.Options[v.Int()-1]
		case model.Bool, model.Int, model.Float, model.Vec2, model.Vec3, model.Angle, model.Rotator, model.Normal,
			model.Quat, model.EnumKind, model.Flags, model.String, model.Bytes, model.StructKind, model.Ref, model.ClassKind,
			model.Custom:
		}
		m.need(s, s.Fields[i])
		m.inValue(s.Fields[i].Type, item)
	}
}
