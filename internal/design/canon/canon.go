// Package canon writes a design's declarations in one canonical form.
//
// Types are spelled out where they are used and defaults are written, so the text means the same whatever a
// later version takes for a default. Loading it gives the same fingerprint, and writing that gives the same text.
package canon

import (
	"slices"
	"strconv"
	"strings"

	"github.com/repwright/repwright/internal/design/fingerprint"
	"github.com/repwright/repwright/internal/design/keys"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/text/yamldoc"
)

const header = "# A schema exported by Repwright. To change it, change the design and export that again.\n"

// YAML returns the schema of a design: everything but its scenarios.
func YAML(d *model.Design) []byte {
	w := &writer{Printer: Printer{d}}
	w.WriteString(header)
	sum, _ := fingerprint.Of(d, nil)
	top := Settings{{Key: "format", Value: strconv.Itoa(keys.Format)}}
	top.add("fingerprint", strconv.Quote(sum.String()))
	w.block(0, append(top, w.Top()...))

	w.fields(0, "client", d.Client, w.ClientValue)
	section(w, 0, "enums", d.Enums, func(e *model.Enum) { w.line(1, e.Name, enum(e)) })
	section(w, 0, "types", Unshadowing(d.Types), func(t *model.NamedType) { w.line(1, t.Name, w.NamedType(t).String()) })
	section(w, 0, "structs", d.Structs, w.structure)
	section(w, 0, "prioritizers", d.Prioritizers, func(p *model.Prioritizer) { w.line(1, p.Name, Prioritizer(p).String()) })
	section(w, 0, "classes", d.Classes, w.class)
	section(w, 0, "fitted", d.Fitted, func(f *model.Fitted) { w.line(1, f.Name, Fitted(f)) })
	return []byte(w.String())
}

// Unshadowing leaves out entries named after a built-in type, which would change the meaning of the types that
// are spelled out.
func Unshadowing(types []*model.NamedType) (kept []*model.NamedType) {
	for _, t := range types {
		shadows := slices.ContainsFunc(keys.Kinds, func(kind keys.Kind) bool { return kind.Kind.String() == t.Name })
		if !shadows {
			kept = append(kept, t)
		}
	}
	return kept
}

type writer struct {
	strings.Builder
	Printer
}

// line writes "key: value", or with no value a key that opens a block.
func (w *writer) line(depth int, key, value string) {
	w.WriteString(strings.TrimRight(strings.Repeat("  ", depth)+yamldoc.Quote(key)+": "+value, " ") + "\n")
}

// block writes a setting a line.
func (w *writer) block(depth int, settings Settings) {
	for _, s := range settings {
		w.line(depth, s.Key, s.Value)
	}
}

// section writes a key and its items, unless there are none.
func section[T any](w *writer, depth int, key string, items []T, write func(T)) {
	if len(items) == 0 {
		return
	}
	if depth == 0 {
		w.WriteString("\n")
	}
	w.line(depth, key, "")
	for _, item := range items {
		write(item)
	}
}

func (w *writer) fields(depth int, key string, fields []*model.Field, settings func(*model.Field) Settings) {
	section(w, depth, key, fields, func(f *model.Field) { w.line(depth+1, f.Name, settings(f).String()) })
}

func enum(e *model.Enum) string {
	values := make([]string, len(e.Values))
	for i, name := range e.Values {
		values[i] = yamldoc.Quote(name)
		settings := EnumValue(e, name)
		if len(settings) > 0 {
			values[i] = append(Settings{{Key: "name", Value: values[i]}}, settings...).String()
		}
	}
	if e.Doc == "" {
		return list(values)
	}
	return Settings{{Key: "values", Value: list(values)}}.withDoc(e.Doc).String()
}

func (w *writer) structure(s *model.Struct) {
	settings := Struct(s)
	if len(settings) == 0 && len(s.Fields) == 0 {
		w.line(1, s.Name, "{}")
		return
	}
	w.line(1, s.Name, "")
	w.block(2, settings)
	w.fields(2, "fields", s.OwnFields(), w.Member)
}

func (w *writer) class(c *model.Class) {
	w.line(1, c.Name, "")
	w.block(2, Class(c))
	w.fields(2, "fields", c.OwnFields(), w.Field)
	section(w, 2, "calls", c.OwnCalls(), func(call *model.Call) {
		w.line(3, call.Name, "")
		w.block(4, Call(call))
		w.fields(4, "args", call.Args.Fields, w.Argument)
	})
}
