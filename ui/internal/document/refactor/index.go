package refactor

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/text/yamldoc"
	"github.com/repwright/repwright/internal/text/yamledit"
)

// symbol is something named, known by where the design declares it. What an anchor shares between two classes
// or scenarios is thus one symbol, as it must be: it has one spelling.
type symbol struct {
	pos   model.Pos
	value string // of the enum at pos
}

// mention is a symbol's name in a scalar or a key.
type mention struct {
	place
	symbol         symbol
	offset, length int // in characters
	declares       bool
}

// index lists every mention in a file, in an order that names have no part in.
type index struct {
	design   *model.Design
	mentions []mention
}

func indexOf(f *yamledit.File, d *model.Design) *index {
	x := &index{design: d}
	top := place{node: f.Get(nil)}
	x.declarations(top)
	for _, entry := range top.get("scenarios").entries() {
		s := d.Scenario(entry.key.node.Value)
		if s != nil {
			x.declare(entry.key, s.Decl)
			(&scenarioIndex{x, s}).scenario(entry.place)
		}
	}
	return x
}

func (x *index) declaration(path yamledit.Path) *mention {
	i := slices.IndexFunc(x.mentions, func(m mention) bool { return m.declares && slices.Equal(m.path, path) })
	if i >= 0 {
		return &x.mentions[i]
	}
	return nil
}

func (x *index) mentionsOf(declared *mention) []mention {
	return slices.DeleteFunc(slices.Clone(x.mentions), func(m mention) bool { return declared == nil || m.symbol != declared.symbol })
}

func (x *index) add(p place, offset int, name string, s symbol) {
	x.mentions = append(x.mentions, mention{place: p, symbol: s, offset: offset, length: utf8.RuneCountInString(name)})
}

// use notes that d's name stands at an offset in p.
func (x *index) use(p place, offset int, d model.Decl) { x.add(p, offset, d.Name, symbol{pos: d.Pos}) }

func (x *index) declare(p place, d model.Decl) {
	x.use(p, 0, d)
	x.mentions[len(x.mentions)-1].declares = true
}

// fieldPath notes each step of a dotted path, and returns the field that it leads to, or nil.
func (x *index) fieldPath(p place, offset int, text string, fields []*model.Field) (f *model.Field) {
	for name := range strings.SplitSeq(text, ".") {
		f = (&model.Struct{Fields: fields}).Field(name)
		if f == nil {
			return nil
		}
		x.use(p, offset, f.Decl)
		offset, fields = offset+utf8.RuneCountInString(name)+1, nil
		if f.Type.Struct != nil {
			fields = f.Type.Struct.Fields
		}
	}
	return f
}

// place is a node, which may be nil, and the way to it.
type place struct {
	node *yamldoc.Node
	path yamledit.Path
}

// entry is a map's value, with its key. Both have the same path.
type entry struct {
	place
	key place
}

func (p place) get(key string) place {
	n := p.node.Get(key)
	if n != nil {
		return place{n, p.path.With(key)}
	}
	return place{}
}

// text returns a scalar's value, and "" for anything else.
func (p place) text() string {
	if p.node.IsNull() || p.node.Kind != yamldoc.Scalar {
		return ""
	}
	return p.node.Value
}

// or returns the value under key if p is a map, and else p, which is short for that.
func (p place) or(key string) place {
	if p.node != nil && p.node.Kind == yamldoc.Map {
		return p.get(key)
	}
	return p
}

func (p place) entries() (entries []entry) {
	for _, pair := range p.node.Entries() {
		path := p.path.With(pair.Key.Value)
		entries = append(entries, entry{place{pair.Value, path}, place{pair.Key, path}})
	}
	return entries
}

func (p place) items() (items []place) {
	for i, n := range p.node.Elements() {
		items = append(items, place{n, p.path.With(strconv.Itoa(i))})
	}
	return items
}

func (p place) oneOrMore() []place {
	if p.text() != "" {
		return []place{p}
	}
	return p.items()
}
