package literal

import (
	"slices"

	"github.com/repwright/repwright/internal/design/keys/limit"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/text/yamldoc"
	"github.com/repwright/repwright/schema/internal/read"
)

// list joins items into one constant value, unless there is an expression or a ref among them.
func list(items ...*model.Literal) *model.Literal {
	values := make([]value.Value, len(items))
	for i, item := range items {
		if item.Expr != nil || item.Object != nil || item.Items != nil {
			return &model.Literal{Items: items}
		}
		values[i] = item.Value
	}
	return &model.Literal{Value: value.List(values...)}
}

// mayFill counts values that are about to be made. A few characters can stand for very many: omitted members and
// items are filled in, and a type's default is read again wherever the type is used with other options.
func (p *Parser) mayFill(n *read.Node, count int) bool {
	within := p.filled <= limit.GivenValues
	p.filled += count
	if within && p.filled > limit.GivenValues {
		p.Errorf(n, "the values in this file expand to more than %d members and items, which is the limit", limit.GivenValues)
	}
	return p.filled <= limit.GivenValues
}

func (p *Parser) array(n *read.Node, t *model.Type, what string) *model.Literal {
	var items []*model.Literal
	for _, item := range p.List(n, what, 2*limit.Items) {
		items = append(items, p.Parse(item, t.Elem, what))
	}
	missing := t.Max - len(items)
	if t.Fixed && missing > 0 && p.mayFill(n, missing) {
		items = append(items, slices.Repeat([]*model.Literal{{Value: t.Elem.Default}}, missing)...)
	}
	return list(items...)
}

func (p *Parser) pairs(n *read.Node, t *model.Type, what string) *model.Literal {
	if !n.IsNull() && n.Kind != yamldoc.Map {
		p.Errorf(n, "%s: expected a map, found %s", what, n.Describe())
	}
	type identity struct {
		number int64
		text   string
	}
	var pairs []*model.Literal
	seen := map[identity]bool{}
	for _, entry := range n.Entries() {
		key := p.Parse(entry.Key, t.Key, what)
		id := identity{key.Value.Int(), key.Value.Text()}
		if seen[id] && key.Expr == nil && key.Object == nil && !p.Failed() {
			p.Errorf(entry.Key, "%s: the key %s is in the map twice", what, entry.Key.Describe())
		}
		seen[id] = seen[id] || key.Expr == nil && key.Object == nil
		pairs = append(pairs, list(key, p.Parse(entry.Value, t.Elem, what)))
	}
	return list(pairs...)
}

// members reads a struct. Omitted members are as in start, or at their own defaults if that is empty.
func (p *Parser) members(n *read.Node, s *model.Struct, start value.Value, what string) *model.Literal {
	if !p.mayFill(n, len(s.Fields)) {
		return &model.Literal{Value: start}
	}
	items := make([]*model.Literal, len(s.Fields))
	for i, member := range s.Fields {
		items[i] = &model.Literal{Value: member.Type.Default}
		if start.Items() != nil {
			items[i].Value = start.Items()[i]
		}
	}
	for _, pair := range p.Pairs(n, what, limit.Fields) {
		switch path := p.Path(pair.Key, s.Fields, "struct "+s.Name); len(path) {
		case 0:
		case 1:
			items[path[0].Index] = p.Parse(pair.Value, path[0].Type, path[0].Name)
		default:
			p.Errorf(pair.Key, "inside a value, write a member's members as a map: {%s: {...}}", path[0].Name)
		}
	}
	return list(items...)
}

func (p *Parser) option(n *read.Node, t *model.Type, what string) *model.Literal {
	if n.IsNull() {
		return &model.Literal{}
	}
	if len(n.Entries()) != 1 {
		p.Errorf(n, "%s: expected null, or one struct under its name, as in {%s: {...}}", what, t.Options[0].Name)
		return &model.Literal{}
	}
	entry := n.Entries()[0]
	name := entry.Key.Value
	index := slices.IndexFunc(t.Options, func(s *model.Struct) bool { return s.Name == name })
	if index < 0 {
		p.Errorf(entry.Key, "%s: %q is not one of this oneof's structs%s", what, name,
			p.Hint(name, read.Names(t.Options, func(s *model.Struct) string { return s.Name })))
		return &model.Literal{}
	}
	chosen := p.members(entry.Value, t.Options[index], value.Value{}, what)
	chosen.Value = value.Option(index, chosen.Value)
	return chosen
}
