package declare

import (
	"slices"

	"github.com/repwright/repwright/internal/design/expression"
	"github.com/repwright/repwright/internal/design/keys"
	"github.com/repwright/repwright/internal/design/keys/limit"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/text/yamldoc"
	"github.com/repwright/repwright/schema/internal/read"
)

// fieldList is the fields of one class, struct or call, or the client's values.
type fieldList struct {
	owner  string // "class Pawn"
	parent *fieldList
	depth  int // levels of inheritance above it
	flat   int64
	fields []*model.Field // inherited ones first
	own    []ownField
	byName map[string]*model.Field // own ones
}

// ownField is a field with the settings that are read once all types are known.
type ownField struct {
	*model.Field
	settings read.Settings
}

// find returns a field, and the list that declares it.
func (list *fieldList) find(name string) (*model.Field, *fieldList) {
	for ; list != nil; list = list.parent {
		f := list.byName[name]
		if f != nil {
			return f, list
		}
	}
	return nil, nil
}

// fieldList reads the fields in n, the value of a key, after those of parent, which may be nil.
func (l *loader) fieldList(n *read.Node, key string, table *keys.Map, owner string, parent *fieldList) *fieldList {
	pairs := l.Pairs(n, key, limit.Fields)
	list := &fieldList{owner: owner, byName: make(map[string]*model.Field, len(pairs))}
	if parent != nil && l.expanded <= limit.DesignValues {
		list.parent, list.depth, list.flat, list.fields = parent, parent.depth+1, parent.flat, slices.Clone(parent.fields)
	}
	if pairs == nil && !n.IsNull() || parent != nil && (list.parent == nil || l.IsBroken(parent.owner)) {
		l.Break(owner)
	}
	for _, pair := range pairs {
		first, holder := parent.find(pair.Key.Value)
		if first != nil {
			l.Errorf(pair.Key, "%s is already declared by %s, on line %d; an inherited field cannot be redeclared",
				first.Name, holder.owner, first.Pos.Line)
			continue
		}
		f := l.field(pair, table)
		f.Index = len(list.fields)
		list.fields, list.own, list.byName[f.Name] = append(list.fields, f.Field), append(list.own, f), f.Field
		list.flat += max(l.sizes[f.Type].Flat, 1)
	}
	l.checkSize(list, n)
	l.lists = append(l.lists, list)
	return list
}

func (l *loader) checkSize(list *fieldList, n *read.Node) {
	if len(list.fields) == 0 {
		return
	}
	last := list.fields[len(list.fields)-1].Pos
	if n == nil {
		n = &read.Node{Line: last.Line, Column: last.Column}
	}
	switch {
	case len(list.own) == 0:
	case len(list.fields) > limit.Fields:
		l.Errorf(n, "%s has %d fields; the limit is %d", list.owner, len(list.fields), limit.Fields)
	case list.flat > limit.FlatValues:
		l.Errorf(n, "%s expands to %d values; the limit is %d", list.owner, list.flat, limit.FlatValues)
		return
	}
	l.grow(min(list.flat, limit.FlatValues), n)
}

func (l *loader) field(pair yamldoc.Pair, table *keys.Map) ownField {
	l.Identifier(pair.Key, table.What)
	s := l.Settings(pair.Value, table)
	if pair.Value.IsNull() {
		s.Node = pair.Key
	}
	f := &model.Field{
		Decl:   s.Decl(pair.Key),
		Local:  s.Takes("replicate") && !s.Bool("replicate"),
		Save:   s.Takes("save") && s.Bool("save"),
		Notify: s.Takes("notify") && s.Bool("notify"),
	}
	f.Type, _ = l.typeOf(s, f.Name)
	if f.Type == read.Broken {
		l.Break(f.Name)
	}
	smooth := s.Value("smooth")
	if smooth != nil && smooth.Kind == yamldoc.Map {
		f.Smooth, f.Snap = true, l.Settings(smooth, keys.Smooth).Number("snap")
	} else if smooth != nil {
		f.Smooth = s.Bool("smooth")
	}
	f.Accuracy = l.accuracy(f, s)
	return ownField{f, s}
}

// compileComputed compiles `if`, `else` and `derive`, which both ends of a connection run on the same fields.
func (l *loader) compileComputed(list *fieldList) {
	if l.IsBroken(list.owner) {
		return
	}
	scope := expression.Scope{Design: l.design, Fields: list.fields}
	for _, f := range list.own {
		s := f.settings
		f.If = l.Expr(s.Value("if"), "if", scope, expression.BoolType)
		f.Else = l.Expr(s.Value("else"), "else", scope, f.Type)
		f.Derive = l.Expr(s.Value("derive"), "derive", scope, f.Type)
		l.readsOnlyReceived(f.Else, "else")
		l.readsOnlyReceived(f.Derive, "derive")

		switch derived, optional := s.Value("derive") != nil, s.Value("if") != nil; {
		case derived && f.Local:
			l.Errorf(s.Key("derive"), "`derive` and `replicate: false` contradict each other: one is computed by the receiver, the other never reaches it")
		case derived && optional:
			l.Errorf(s.Key("if"), "`if` and `derive` contradict each other: a derived value is never sent")
		case f.Local && optional:
			l.Errorf(s.Key("if"), "`if` and `replicate: false` contradict each other: the value is never sent")
		case s.Value("else") != nil && !optional:
			l.Errorf(s.Key("else"), "`else` needs an `if`")
		}
	}
	l.refuseCycles(list)
}

// readsOnlyReceived checks an expression that the receiver runs.
func (l *loader) readsOnlyReceived(e *model.Expr, key string) {
	if e == nil {
		return
	}
	e.Tree.Walk(func(n *model.Node) {
		if n.Field != nil && n.Field.Local {
			l.ErrorAt(e.Pos, "`%s` runs on the receiver, which lacks %s: it has `replicate: false`", key, n.Field.Name)
		}
	})
}

// refuseCycles reports values that are computed from themselves. Inherited fields cannot read a list's own.
func (l *loader) refuseCycles(list *fieldList) {
	states := map[*model.Field]progress{}
	var trail []string
	var visit func(f *model.Field)
	visit = func(f *model.Field) {
		e := f.Derive
		if e == nil {
			e = f.Else
		}
		switch {
		case e == nil || states[f] == finished:
			return
		case states[f] == underway:
			l.ErrorAt(e.Pos, "%s is computed from itself, in a cycle: %s", f.Name, chain(trail[slices.Index(trail, f.Name):]))
			return
		}
		states[f], trail = underway, append(trail, f.Name)
		for _, index := range e.Reads.Fields {
			visit(list.fields[index])
		}
		states[f], trail = finished, trail[:len(trail)-1]
	}
	for _, f := range list.own {
		visit(f.Field)
	}
}
