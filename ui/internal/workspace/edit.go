package workspace

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"fyne.io/fyne/v2"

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
				w.selectNow(to, nil)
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
		item := w.Item()
		if e.Op == form.Rename {
			label = "Rename " + w.File().Name(e.Place)
			if slices.Equal(item, e.Place) && w.source.Get(yamledit.Path(form.Parent(item))).Kind == yamldoc.Map {
				to = form.In(form.Parent(item), e.Text)
			}
		}
	}
	return w.changeAndSelect(label, typing, to, func(f *yamledit.File) error {
		return applyAll(f, design, edits)
	})
}

// selectable returns item if the outline shows it, and otherwise nil.
func selectable(item form.Item) form.Item {
	kind := form.KindOf(item)
	if kind == nil || kind.Inline {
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

// Delete removes some items, and selects a neighbour of the first, or its owner.
func (w *Workspace) Delete(items ...form.Item) *Pending {
	w.Settle()
	file, item := w.File(), items[0]
	list, label := form.Parent(item), "Delete "+file.Name(item)
	if len(items) > 1 {
		label = "Delete " + file.Count(items)
	}
	var to form.Item
	if selectable(item) != nil {
		to = w.neighbour(items)
	}
	gone := w.inFileOrder(items)
	if len(file.Keys(list)) == 1 && form.KindIn(list) == nil && selectable(list) == nil { // the last entry of a `set` or the like
		gone = []form.Item{list}
	}
	return w.changeAndSelect(label, "", to, func(f *yamledit.File) error {
		for _, item := range slices.Backward(gone) { // so that the indexes of the others hold
			if err := f.Delete(yamledit.Path(item)); err != nil {
				return err
			}
		}
		return nil
	})
}

// neighbour returns what to select once some items are gone: the one before them, the one after, or their list.
func (w *Workspace) neighbour(items []form.Item) form.Item {
	list := form.Parent(items[0])
	keys := w.File().Keys(list)
	leaves := func(key string) bool {
		return slices.ContainsFunc(items, func(item form.Item) bool { return slices.Equal(item, form.In(list, key)) })
	}
	first := slices.IndexFunc(keys, leaves)
	staying := slices.DeleteFunc(keys, leaves)
	_, _, indexed := w.position(items[0])
	switch {
	case len(staying) == 0:
		return list
	case first <= 0 && indexed:
		return form.In(list, "0")
	default:
		return form.In(list, staying[max(first-1, 0)])
	}
}

func (w *Workspace) inFileOrder(items []form.Item) []form.Item {
	return slices.SortedFunc(slices.Values(items), func(a, b form.Item) int {
		lineA, _, _ := w.source.Lines(yamledit.Path(a))
		lineB, _, _ := w.source.Lines(yamledit.Path(b))
		indexA, _, _ := w.position(a)
		indexB, _, _ := w.position(b)
		return cmp.Or(lineA-lineB, indexA-indexB)
	})
}

// Use is a place that names an item.
type Use struct {
	Place form.Item
	Line  int
	Where string // the item of the outline that holds it, for people
	Text  string // its line
}

// Uses lists the lines outside some items that name one of them.
func (w *Workspace) Uses(items ...form.Item) []Use {
	w.Settle()
	var uses []Use
	file, listed := w.File(), map[int]bool{}
	for _, item := range items {
		for _, use := range refactor.Uses(w.source, w.report.design, yamledit.Path(item)) {
			place := form.Item(use.Path)
			inside := slices.ContainsFunc(items, func(item form.Item) bool { return form.Within(place, item) })
			if !inside && !listed[use.Line] {
				listed[use.Line] = true
				uses = append(uses, Use{place, use.Line, file.Title(file.Declared(place)), w.source.LineText(use.Line, use.Line)})
			}
		}
	}
	return uses
}

// String says where the use is.
func (u Use) String() string { return fmt.Sprintf("%s, line %d", u.Where, u.Line) }
