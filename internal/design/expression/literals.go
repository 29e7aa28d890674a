package expression

import (
	"github.com/expr-lang/expr/ast"

	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
)

func (c *checker) text(n *ast.StringNode, hint *model.Type) *model.Node {
	switch {
	case is(hint, model.EnumKind):
		return c.enumValue(n, hint.Enum)
	case is(hint, model.ClassKind):
		return c.class(n, hint)
	default:
		return constant(value.Text(n.Value), stringType)
	}
}

func (c *checker) null(n *ast.NilNode, hint *model.Type) *model.Node {
	switch {
	case hint == nil:
		return constant(value.Value{}, refType)
	case is(hint, model.Ref, model.ClassKind, model.OneOf):
		return constant(value.Value{}, hint)
	default:
		panic(errorAt(start(n), "%s is never nil; only a ref, a class or a oneof can be", describe(hint)))
	}
}

func (c *checker) each(nodes []ast.Node, want *model.Type) []*model.Node {
	typed := make([]*model.Node, len(nodes))
	for i, n := range nodes {
		typed[i] = c.as(n, want)
	}
	return typed
}

// list checks `[a, b]`, which is a vector, flags or an array, as the context wants.
func (c *checker) list(n *ast.ArrayNode, hint *model.Type) *model.Node {
	switch {
	case isVector(hint):
		axes := hint.Kind.Axes()
		if len(n.Nodes) != axes {
			panic(errorAt(start(n), "%s takes %d numbers, not %d", describe(hint), axes, len(n.Nodes)))
		}
		return c.node(model.OpVector, hint, c.each(n.Nodes, NumberType)...)
	case is(hint, model.Flags):
		return c.node(model.OpList, hint, c.each(n.Nodes, enumType(hint.Enum))...)
	case is(hint, model.Array):
		return c.node(model.OpList, hint, c.each(n.Nodes, hint.Elem)...)
	case len(n.Nodes) == 0:
		return c.array(intType, nil)
	default:
		items := c.unify(n.Nodes, nil, "a list cannot hold both %s and %s")
		return c.array(commonType(items), items)
	}
}

func (c *checker) array(elem *model.Type, items []*model.Node) *model.Node {
	return c.node(model.OpList, &model.Type{Kind: model.Array, Elem: elem, Max: len(items)}, items...)
}

// record checks `{name: value}`, which is a struct, a oneof or an empty map, as the context wants.
func (c *checker) record(n *ast.MapNode, hint *model.Type) *model.Node {
	switch {
	case is(hint, model.StructKind):
		return c.members(n, hint)
	case is(hint, model.OneOf) && len(n.Pairs) == 1:
		key, item := pair(n.Pairs[0])
		i := c.partIndex(hint, key)
		held := c.as(item, model.StructType(hint.Options[i]))
		return &model.Node{Op: model.OpWrap, Type: hint, Index: i, Args: []*model.Node{held}}
	case is(hint, model.Map) && len(n.Pairs) == 0:
		return constant(value.Value{}, hint)
	default:
		panic(errorAt(start(n), "{...} can only stand where a struct, a oneof or an empty map is expected"))
	}
}

func (c *checker) members(n *ast.MapNode, t *model.Type) *model.Node {
	fields := t.Struct.Fields
	members := make([]*model.Node, len(fields))
	for _, f := range fields {
		if f.Type == nil {
			panic(errorAt(start(n), "%q has no valid type", f.Name))
		}
	}
	for _, p := range n.Pairs {
		key, item := pair(p)
		i := c.partIndex(t, key)
		if members[i] != nil {
			panic(errorAt(start(key), "%q is given twice", fields[i].Name))
		}
		c.refer(key, Reference{Field: fields[i]})
		members[i] = c.as(item, fields[i].Type)
	}
	for i, f := range fields {
		if members[i] == nil {
			members[i] = constant(f.Type.Default, f.Type.Underlying())
		}
	}
	return c.node(model.OpList, t, members...)
}

func pair(n ast.Node) (key *ast.StringNode, item ast.Node) {
	if p, ok := n.(*ast.PairNode); ok {
		if key, ok := p.Key.(*ast.StringNode); ok {
			return key, p.Value
		}
	}
	panic(errorAt(start(n), "each key must be a member's name"))
}
