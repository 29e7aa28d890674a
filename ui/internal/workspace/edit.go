package workspace

import (
	"fmt"
	"slices"
	"strconv"

	"fyne.io/fyne/v2"

	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/text/yamldoc"
	"github.com/repwright/repwright/internal/text/yamledit"
	"github.com/repwright/repwright/ui/internal/document/refactor"
	"github.com/repwright/repwright/ui/internal/form"
)

// Commands is what panels ask of the window, because it may need a menu or a question.
type Commands interface {
	// Add adds an item to a list, and lets the user name it.
	Add(list form.Item)
	// Menu shows what can be done to an item, at a point of the canvas.
	Menu(item form.Item, at fyne.Position)
	// Browse asks for a file in place of the current one. Both paths are as the design writes them.
	Browse(current string, extensions []string, chosen func(path string))
}

// Change makes one step of the history. Steps that follow closely with the same typing key, unless that is "",
// become one. change runs on another goroutine.
func (w *Workspace) Change(label, typing string, change func(*yamledit.File) error) *Pending {
	return w.changeAndSelect(label, typing, nil, change)
}

// changeAndSelect also moves the selection, unless to is nil, so that panels never see it on an item that is gone.
func (w *Workspace) changeAndSelect(label, typing string, to form.Item, change func(*yamledit.File) error) *Pending {
	w.Settle()
	edited := w.doc.File()
	return w.inBackground(func() func() error {
		failure := change(edited)
		return func() error {
			err := w.doc.Type(typing, label, func(f *yamledit.File) error {
				*f = *edited
				return failure
			})
			if err != nil {
				return err
			}
			w.source = w.doc.File()
			if to != nil {
				w.Selection.SetItem(to)
			}
			w.Sync()
			return nil
		}
	})
}

// Apply makes a form's edits as one step, or none of them.
func (w *Workspace) Apply(label, typing string, edits ...form.Edit) *Pending {
	w.Settle()
	design := w.report.design
	var to form.Item
	for _, e := range edits {
		if item := w.Item(); e.Op == form.Rename {
			label = "Rename " + w.File().Name(e.Place)
			if slices.Equal(item, e.Place) && w.source.Get(yamledit.Path(form.Parent(item))).Kind == yamldoc.Map {
				to = form.In(form.Parent(item), e.Text)
			}
		}
	}
	return w.changeAndSelect(label, typing, to, func(f *yamledit.File) error {
		for _, e := range edits {
			if err := apply(f, design, e); err != nil {
				return err
			}
		}
		return nil
	})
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
	if index := settingsEnd(f, e.Place); index >= 0 {
		if err := f.InsertKey(path[:2], index, path[2], "null"); err != nil {
			return err
		}
	}
	// Text keeps the quotes that the file has, and gets no more than it needs.
	if n := yamledit.Parse(e.Text).Get(nil); n != nil && n.Style == yamldoc.DoubleQuoted {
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

// selectable returns item if the outline shows it, and otherwise nil.
func selectable(item form.Item) form.Item {
	if kind := form.KindOf(item); kind == nil || kind.Inline {
		return nil
	}
	return item
}

// Add puts a new item at the end of a list, selects it if the outline shows it, and returns it.
func (w *Workspace) Add(list form.Item) (form.Item, *Pending) {
	w.Settle()
	edit, item, err := w.File().Add(list)
	if err != nil {
		return nil, refused(err)
	}
	return item, w.changeAndSelect("Add "+form.KindIn(list).Noun, "", selectable(item), func(f *yamledit.File) error {
		return apply(f, nil, edit)
	})
}

// position returns an item's place among the entries that its list or map is written with, and their number.
func (w *Workspace) position(item form.Item) (index, count int, indexed bool) {
	parent := w.source.Get(yamledit.Path(form.Parent(item)))
	if len(item) == 0 || parent == nil {
		return -1, 0, false
	}
	key := item[len(item)-1]
	if index, err := strconv.Atoi(key); err == nil && parent.Kind == yamldoc.List {
		return index, len(parent.Items), true
	}
	return slices.IndexFunc(parent.Pairs, func(p yamldoc.Pair) bool { return p.Key.Value == key }), len(parent.Pairs), false
}

// Duplicate puts a copy of an item after it, under a name of its own, and returns the copy.
func (w *Workspace) Duplicate(item form.Item) (form.Item, *Pending) {
	w.Settle()
	file := w.File()
	name := file.CopyName(item)
	index, _, indexed := w.position(item)
	twin := form.In(form.Parent(item), name)
	if indexed {
		twin = form.In(form.Parent(item), strconv.Itoa(index+1))
	}
	return twin, w.changeAndSelect("Duplicate "+file.Name(item), "", selectable(twin), func(f *yamledit.File) error {
		if err := f.Duplicate(yamledit.Path(item), name); err != nil || !indexed || name == "" {
			return err
		}
		path := yamledit.Path(twin)
		if f.Get(path).Kind == yamldoc.Map {
			path = path.With("name")
		}
		return f.SetText(path, name)
	})
}

// CanMove reports whether an item has room to move by the given number of places.
func (w *Workspace) CanMove(item form.Item, by int) bool {
	index, count, _ := w.position(item)
	return index >= 0 && index+by >= 0 && index+by < count
}

// Move moves an item, with its comments, by the given number of places in its list.
func (w *Workspace) Move(item form.Item, by int) *Pending {
	w.Settle()
	index, _, indexed := w.position(item)
	to := item
	if indexed {
		to = form.In(form.Parent(item), strconv.Itoa(index+by))
	}
	return w.changeAndSelect("Move "+w.File().Name(item), "", selectable(to), func(f *yamledit.File) error {
		return f.Move(yamledit.Path(item), index+by)
	})
}

// Delete removes an item, and selects its neighbour or its owner.
func (w *Workspace) Delete(item form.Item) *Pending {
	w.Settle()
	file, list := w.File(), form.Parent(item)
	keys := file.Keys(list)
	var to form.Item
	if i := slices.Index(keys, item[len(item)-1]); selectable(item) != nil {
		_, _, indexed := w.position(item)
		switch to = list; {
		case i > 0:
			to = form.In(list, keys[i-1])
		case len(keys) > 1 && indexed:
			to = item
		case len(keys) > 1:
			to = form.In(list, keys[1])
		}
	}
	gone := item
	if len(keys) == 1 && form.KindIn(list) == nil && selectable(list) == nil { // the last entry of a `set` or the like
		gone = list
	}
	return w.changeAndSelect("Delete "+file.Name(item), "", to, func(f *yamledit.File) error {
		return f.Delete(yamledit.Path(gone))
	})
}

// Use is a place that names an item.
type Use struct {
	Place form.Item
	Line  int
	Where string // the item of the outline that holds it, for people
	Text  string // its line
}

// Uses lists the lines outside an item that name it.
func (w *Workspace) Uses(item form.Item) []Use {
	w.Settle()
	var uses []Use
	file := w.File()
	for _, use := range refactor.Uses(w.source, w.report.design, yamledit.Path(item)) {
		place := form.Item(use.Path)
		if !form.Within(place, item) && (len(uses) == 0 || uses[len(uses)-1].Line != use.Line) {
			uses = append(uses, Use{place, use.Line, file.Title(file.Declared(place)), w.source.LineText(use.Line, use.Line)})
		}
	}
	return uses
}

// String says where the use is.
func (u Use) String() string { return fmt.Sprintf("%s, line %d", u.Where, u.Line) }
