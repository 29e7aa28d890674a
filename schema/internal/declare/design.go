// Package declare reads a design's declarations: everything but its scenarios.
//
// The order of declarations never matters, so it works in passes. First every name is entered. Then types are
// resolved on demand, which finds those that contain themselves. Expressions and class settings come last,
// when every field that they might read has its type.
package declare

import (
	"slices"

	"github.com/repwright/repwright/internal/design/keys"
	"github.com/repwright/repwright/internal/design/keys/limit"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/text/yamldoc"
	"github.com/repwright/repwright/schema/internal/literal"
	"github.com/repwright/repwright/schema/internal/read"
)

// progress tells a declaration that is being resolved from one that is finished, to find cycles.
type progress uint8

const (
	untouched progress = iota
	underway
	finished
)

// loader holds what is known of a design so far.
type loader struct {
	*read.Reader
	design *model.Design
	values literal.Parser

	types        map[string]*typeDecl // enums, entries of `types`, and structs
	typeOrder    []*typeDecl
	classes      map[string]*classDecl
	classOrder   []*classDecl // parents first
	prioritizers map[string]*prioritizerDecl

	resolving []string // the chain of types under way
	inner     map[*read.Node]*model.Type
	sizes     map[*model.Type]limit.Size
	expanded  int64 // the flat size of all declarations so far
	lists     []*fieldList
}

// Design reads the declarations under top.
func Design(r *read.Reader, top read.Settings) *model.Design {
	d := &model.Design{Doc: top.Doc(), TickRate: top.Int("tick_rate")}
	if !top.Raw("name").IsNull() {
		d.Name = top.Text("name")
	}
	l := &loader{
		Reader: r, design: d, values: literal.Parser{Reader: r, Design: d},
		types: map[string]*typeDecl{}, classes: map[string]*classDecl{}, prioritizers: map[string]*prioritizerDecl{},
		inner: map[*read.Node]*model.Type{}, sizes: map[*model.Type]limit.Size{},
	}
	l.readVersions(top)
	l.readFitted(top)
	l.enterTypes(top)
	l.enterClasses(l.section(top, "classes"))
	l.readPrioritizers(l.section(top, "prioritizers"))

	for _, decl := range l.typeOrder {
		l.resolve(decl, decl.key)
	}
	d.Client = l.fieldList(top.Raw("client"), "client", keys.ClientValue, "client", nil).fields
	for _, class := range l.classOrder {
		l.readMembers(class)
	}

	for _, list := range l.lists {
		l.compileComputed(list)
	}
	l.pushCodingDown()
	for _, class := range l.classOrder {
		l.readBehaviour(class)
	}
	if !top.Has("fingerprint") { // an export spells its types out where they are used
		l.warnUnused()
	}
	return d
}

// HasFormat checks `format`, and reports whether the rest of the file can be judged by this version's rules.
func HasFormat(r *read.Reader, root *read.Node) bool {
	n := root.Get("format")
	if n == nil {
		r.ErrorAt(model.Pos{Line: 1, Column: 1}, "a design needs `format: %d`", keys.Format)
		return slices.ContainsFunc(keys.Design.Names(), func(key string) bool { return root.Get(key) != nil })
	}
	format, ok := read.Scalar(r, n, "format", read.Int64)
	if ok && format != keys.Format {
		r.Errorf(n, "this file has format %d, and this version of Repwright reads format %d", format, keys.Format)
	}
	return !ok || format == keys.Format
}

// section returns the declarations under a top-level key. If there should be some and they cannot be read, no
// use of one is reported.
func (l *loader) section(top read.Settings, key string) []yamldoc.Pair {
	pairs := l.Pairs(top.Raw(key), key, limit.Declarations)
	if pairs == nil && !top.Raw(key).IsNull() {
		l.Break("section " + key)
	}
	return pairs
}

// warnUnused notes declarations that nothing refers to.
func (l *loader) warnUnused() {
	if l.Failed() {
		return
	}
	for _, decl := range l.typeOrder {
		name := decl.key.Value
		if !decl.used && (decl.enum == nil || !l.Mentioned(name)) {
			l.WarnAt(read.At(decl.key), "%s %s is unused", decl.what, name)
		}
	}
	for _, p := range l.design.Prioritizers {
		if !l.prioritizers[p.Name].used {
			l.WarnAt(p.Pos, "prioritizer %s is unused", p.Name)
		}
	}
}
