package workspace

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/repwright/repwright/internal/text/yamldoc"
	"github.com/repwright/repwright/internal/text/yamledit"
	"github.com/repwright/repwright/ui/internal/form"
)

// Copy returns items of one kind as YAML, under the key of their list, so that they can be pasted here or in any
// text editor.
func (w *Workspace) Copy(items ...form.Item) string {
	w.Settle()
	list := form.Parent(items[0])
	text := list[len(list)-1] + ":\n"
	for _, item := range w.inFileOrder(items) {
		entry := entryText(w.source, yamledit.Path(item))
		text += "  " + strings.ReplaceAll(entry, "\n", "\n  ") + "\n"
	}
	return text
}

// entryText returns an entry of a map or a list with no indentation: as it is written if that can stand alone, and
// otherwise on one line.
func entryText(f *yamledit.File, entry yamledit.Path) string {
	value := yamledit.Flow(f.Get(entry))
	if f.Get(entry[:len(entry)-1]).Kind == yamldoc.List {
		return "- " + value
	}
	alone := entryAlone(f, entry)
	if alone != nil {
		return outdent(alone.Text())
	}
	return yamledit.Scalar(entry[len(entry)-1]) + ": " + value
}

// outdent takes the first line's indentation off every line.
func outdent(text string) string {
	indent := text[:len(text)-len(strings.TrimLeft(text, " "))]
	return strings.ReplaceAll(text[len(indent):], "\n"+indent, "\n")
}

// valueText returns the value of a map's entry. One that is a block keeps its lines, and so its comments.
func valueText(f *yamledit.File, entry yamledit.Path) string {
	value := f.Get(entry)
	alone := entryAlone(f, entry)
	if alone != nil && value.Kind == yamldoc.Map && value.Style == yamldoc.Block {
		_, below, _ := strings.Cut(alone.Text(), "\n")
		return outdent(below)
	}
	return yamledit.Flow(value)
}

// typedLists are the keys of the lists whose items can stand in any of the others.
var typedLists = []string{"fields", "args", "client"}

// destination returns the nearest list to the selection that takes what was copied from a list with this key.
func (w *Workspace) destination(key string) form.Item {
	for item := w.Item(); ; item = form.Parent(item) {
		for _, list := range append([]form.Item{item}, form.Lists(item)...) {
			if form.KindIn(list) == nil {
				continue
			}
			own := list[len(list)-1]
			if own == key || slices.Contains(typedLists, own) && slices.Contains(typedLists, key) && (len(list) > 1 || len(item) > 0) {
				return list
			}
		}
		if len(item) == 0 {
			return nil
		}
	}
}

// Paste adds the items of a YAML text after the selection, and selects them. Those whose names are taken get others.
// A text that does not name its list, as Copy does, goes into the selection's own.
func (w *Workspace) Paste(text string) *Pending {
	w.Settle()
	copied, from := yamledit.Parse(text), yamledit.Path{}
	selected := w.inFileOrder(w.Items())
	after := selected[len(selected)-1]
	list := form.Parent(after)
	entries := copied.Get(nil).Entries()
	if len(entries) == 1 && form.NamesList(entries[0].Key.Value) {
		from = yamledit.Path{entries[0].Key.Value}
		list = w.destination(from[0])
		if list == nil {
			return refused(fmt.Errorf("select something that can have %s first", from[0]))
		}
	}
	source := form.File{Root: copied.Get(nil)}
	keys, kind := source.Keys(form.Item(from)), form.KindIn(list)
	if copied.Err() != nil || len(keys) == 0 || kind == nil || kind.Indexed() != (copied.Get(from).Kind == yamldoc.List) {
		return refused(errors.New("the clipboard holds nothing that can go here"))
	}
	index := len(w.File().Keys(list))
	at, _, _ := w.position(after)
	if slices.Equal(form.Parent(after), list) && at >= 0 {
		index = at + 1
	}
	var pasted []form.Item
	pasting := w.Change("Paste", "", func(f *yamledit.File) error {
		for i, key := range keys {
			item, err := insert(f, list, index+i, copied, from.With(key))
			if err != nil {
				return err
			}
			pasted = append(pasted, item)
		}
		return nil
	})
	pasting.Then(func(err error) {
		if err == nil {
			w.selectNow(pasted[0], pasted)
		}
	})
	return pasting
}

// insert puts an entry of another file into a list, under a name that is free there.
func insert(f *yamledit.File, list form.Item, index int, from *yamledit.File, entry yamledit.Path) (form.Item, error) {
	file, path := form.File{Root: f.Get(nil)}, yamledit.Path(list)
	if !form.KindIn(list).Indexed() {
		name := file.FreeName(list, entry[len(entry)-1])
		return form.In(list, name), f.InsertKey(path, index, name, valueText(from, entry))
	}
	item := form.In(list, strconv.Itoa(index))
	if err := f.Insert(path, index, yamledit.Flow(from.Get(entry))); err != nil || !form.KindIn(list).Named() {
		return item, err
	}
	namePath := yamledit.Path(item)
	if f.Get(namePath).Kind == yamldoc.Map {
		namePath = namePath.With("name")
	}
	return item, f.SetText(namePath, file.FreeName(list, form.File{Root: f.Get(nil)}.Name(item)))
}
