package describe

import (
	"fmt"
	"slices"
	"strings"

	"github.com/repwright/repwright/internal/design/model"
)

// writer writes one description.
type writer struct {
	Options
	design *model.Design
	needed localMembers

	table   output
	places  map[string]int // of the table's entries, by their bytes, so that each is written once
	enums   map[*model.Enum]int
	structs map[*model.Struct]int
	types   map[*model.Type]int
}

// Write returns a design's description. The same schema always gives the same bytes. It fails only if the design is
// so large that a client would refuse the description.
func Write(d *model.Design, o Options) ([]byte, error) {
	w := &writer{
		Options: o, design: d, needed: findLocalMembers(d), places: map[string]int{},
		enums: map[*model.Enum]int{}, structs: map[*model.Struct]int{}, types: map[*model.Type]int{},
	}
	bodies := w.classBodies() // first, since it fills the table

	out := output{format}
	out.uint(d.TickRate)
	out.uint(int(d.Version))
	out.uint(len(d.Classes))
	for _, class := range d.Classes {
		out.name(class.Name, class.Was)
		out.uint(classNumber(class.Parent))
	}
	out.uint(len(w.places))
	out = slices.Concat(out, w.table, bodies)
	out.uint(len(d.Fitted))
	byName := func(a, b *model.Fitted) int { return strings.Compare(a.Name, b.Name) }
	for _, table := range slices.SortedFunc(slices.Values(d.Fitted), byName) {
		out.text(table.Name)
		out.text(string(table.Data))
	}
	out.extras()

	if _, err := Read(out); err != nil {
		return nil, fmt.Errorf("the schema cannot be described to clients: %w", err)
	}
	return out, nil
}

// classNumber returns a class's index plus one, or 0 for none.
func classNumber(class *model.Class) int {
	if class == nil {
		return 0
	}
	return class.Index + 1
}

// classBodies writes each class after its parent.
func (w *writer) classBodies() (out output) {
	written := make([]bool, len(w.design.Classes))
	var write func(class *model.Class)
	write = func(class *model.Class) {
		if class == nil || written[class.Index] {
			return
		}
		written[class.Index] = true
		write(class.Parent)
		w.classBody(&out, class)
	}
	for _, class := range w.design.Classes {
		write(class)
	}
	return out
}

func (w *writer) classBody(out *output, class *model.Class) {
	out.uint(class.Index)
	out.uint(int(class.Baseline))
	list := newFieldList(class.Fields, func(f *model.Field) bool { return !f.Local })
	w.fields(out, list, class.OwnFields())
	out.uint(len(class.OwnCalls()))
	for _, call := range class.OwnCalls() {
		out.name(call.Name, call.Was)
		out.uint(int(call.To))
		out.bool(call.Reliable)
		w.fields(out, w.members(call.Args), call.Args.Fields)
		out.extras(callExtras(list, call)...)
	}
	out.extras()
}

func callExtras(fields fieldList, call *model.Call) []extra {
	if call.Input == nil {
		return nil
	}
	input := extra{tag: inputExtra}
	input.content.uint(fields.places[call.Input.Index])
	return []extra{input}
}

// fieldList is the fields of a class, a struct or a call, of which some may be left out.
type fieldList struct {
	all     []*model.Field
	places  []int  // among those that are written, by Field.Index; -1 for one that is left out
	freeIfs []bool // by Field.Index
}

func newFieldList(all []*model.Field, written func(*model.Field) bool) fieldList {
	list := fieldList{all: all, places: slices.Repeat([]int{-1}, len(all)), freeIfs: model.FreeIfs(all)}
	count := 0
	for i, f := range all {
		if written(f) {
			list.places[i] = count
			count++
		}
	}
	return list
}

func (w *writer) members(s *model.Struct) fieldList {
	return newFieldList(s.Fields, func(f *model.Field) bool { return !f.Local || w.Own || w.needed.has(s, f) })
}

// fields writes some of a list's fields: first their types, and then their trees, which may read any of them.
func (w *writer) fields(out *output, list fieldList, some []*model.Field) {
	some = slices.DeleteFunc(slices.Clone(some), func(f *model.Field) bool { return list.places[f.Index] < 0 })
	out.uint(len(some))
	for _, f := range some {
		if f.Local {
			out.name(f.Name, nil)
		} else {
			out.name(f.Name, f.Was)
		}
		out.uint(w.typePlace(f.Type))
		out.uint(flagsOf(list, f))
	}
	for _, f := range some {
		for _, e := range []*model.Expr{f.If, f.Else, f.Derive} {
			if e != nil {
				w.tree(out, e.Tree, list)
			}
		}
		out.extras(w.fieldExtras(list, f)...)
	}
}

func flagsOf(list fieldList, f *model.Field) (flags int) {
	set := func(flag int, on bool) {
		if on {
			flags |= flag
		}
	}
	set(isLocal, f.Local)
	set(hasIf, f.If != nil)
	set(ifIsFree, list.freeIfs[f.Index])
	set(hasElse, f.Else != nil)
	set(hasDerive, f.Derive != nil)
	return flags
}

func (w *writer) fieldExtras(list fieldList, f *model.Field) (extras []extra) {
	if f.Accuracy != nil {
		extras = append(extras, extra{tag: accuracyExtra})
	}
	if !w.Own {
		return extras
	}
	if f.Notify {
		extras = append(extras, extra{tag: notifyExtra})
	}
	if f.Smooth {
		smooth := extra{tag: smoothExtra}
		smooth.content.float(f.Snap)
		extras = append(extras, smooth)
	}
	if f.Simulate != nil {
		simulate := extra{tag: simulateExtra}
		w.tree(&simulate.content, f.Simulate.Tree, list)
		extras = append(extras, simulate)
	}
	return extras
}
