package workspace

import (
	"cmp"
	"slices"
	"strings"

	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/text/yamldoc"
	"github.com/repwright/repwright/internal/text/yamledit"
	"github.com/repwright/repwright/ui/internal/document/refactor"
	"github.com/repwright/repwright/ui/internal/form"
)

// applyAll makes edits in order. Each edit parses the whole text, so edits to many items are first tried on each
// item's own lines.
func applyAll(f *yamledit.File, design *model.Design, edits []form.Edit) error {
	const fewEdits = 8
	if len(edits) > fewEdits && applyByLines(f, edits) {
		return nil
	}
	for _, e := range edits {
		if err := apply(f, design, e); err != nil {
			return err
		}
	}
	return nil
}

// applyByLines edits fields, each as a file of its own, and puts their lines back. It reports false, having changed
// nothing, unless every field can be read alone and reads the same in its place.
func applyByLines(f *yamledit.File, edits []form.Edit) bool {
	const depth = 4 // classes, Pawn, fields, health
	type piece struct {
		item yamledit.Path
		last int
		file *yamledit.File
	}
	pieces := map[int]*piece{} // by first line
	for _, e := range edits {
		if len(e.Place) < depth || e.Op == form.Rename || !form.Typed(e.Place[:depth]) {
			return false
		}
		item := yamledit.Path(e.Place[:depth])
		first, last, _ := f.Lines(item)
		if pieces[first] == nil {
			pieces[first] = &piece{item, last, entryAlone(f, item)}
		}
		p := pieces[first]
		e.Place = e.Place[depth-1:]
		if p.file == nil || !slices.Equal(p.item, item) || apply(p.file, nil, e) != nil {
			return false
		}
	}
	var text strings.Builder
	lines := slices.Collect(strings.Lines(f.Text()))
	for line := 1; line <= len(lines); line++ {
		p := pieces[line]
		if p == nil || p.last > len(lines) {
			text.WriteString(lines[line-1])
			continue
		}
		line = p.last
		end := lines[line-1][len(strings.TrimRight(lines[line-1], "\r\n")):]
		text.WriteString(strings.ReplaceAll(p.file.Text(), "\n", cmp.Or(end, "\n")) + end)
	}
	edited := yamledit.Parse(text.String())
	for _, p := range pieces {
		inPlace, alone := edited.Get(p.item), p.file.Get(p.item[depth-1:])
		if edited.Err() != nil || inPlace == nil || alone == nil || yamledit.Flow(inPlace) != yamledit.Flow(alone) {
			return false
		}
	}
	*f = *edited
	return true
}

// entryAlone returns the lines of a map's entry as a file, or nil if they hold more than it, or an anchor or an alias.
func entryAlone(f *yamledit.File, entry yamledit.Path) *yamledit.File {
	first, last, found := f.Lines(entry)
	if !found {
		return nil
	}
	alone := yamledit.Parse(f.LineText(first, last))
	value := alone.Get(entry[len(entry)-1:])
	if alone.Err() != nil || len(alone.Get(nil).Entries()) != 1 || value == nil || anchored(value) ||
		yamledit.Flow(value) != yamledit.Flow(f.Get(entry)) {
		return nil
	}
	return alone
}

func anchored(n *yamldoc.Node) bool {
	return n.Anchor != "" || slices.ContainsFunc(n.Items, anchored) ||
		slices.ContainsFunc(n.Pairs, func(p yamldoc.Pair) bool { return anchored(p.Value) })
}

func apply(f *yamledit.File, design *model.Design, e form.Edit) error {
	path := yamledit.Path(e.Place)
	switch e.Op {
	case form.Append:
		return f.Insert(path, yamledit.End, e.Text)
	case form.Delete:
		return f.Delete(path)
	case form.Rename:
		return refactor.Rename(f, design, path, e.Text)
	}
	// `relevance.within` may be the first key of a setting that is itself new.
	index := settingsEnd(f, e.Place)
	if index >= 0 {
		if err := f.InsertKey(path[:2], index, path[2], "null"); err != nil {
			return err
		}
	}
	// Text keeps the quotes that the file has, and gets no more than it needs.
	n := yamledit.Parse(e.Text).Get(nil)
	if n != nil && n.Style == yamldoc.DoubleQuoted {
		return f.SetText(path, n.Value)
	}
	return f.Set(path, e.Text)
}

// settingsEnd returns where a class's, a struct's or a scenario's new setting belongs: before its lists, where a
// reader looks for it. It returns -1 for any other place.
func settingsEnd(f *yamledit.File, place form.Item) int {
	if len(place) < 3 {
		return -1
	}
	owner, setting := place[:2], place[:3]
	n := f.Get(yamledit.Path(owner))
	if n == nil || f.Get(yamledit.Path(setting)) != nil || form.KindIn(setting) != nil {
		return -1
	}
	return slices.IndexFunc(n.Pairs, func(p yamldoc.Pair) bool { return form.KindIn(form.In(owner, p.Key.Value)) != nil })
}
