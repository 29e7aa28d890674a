// Package outline shows a design's items as a tree.
package outline

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"github.com/repwright/repwright/ui/internal/form"
	"github.com/repwright/repwright/ui/internal/workspace"
)

// Outline is the tree. It is a list of the items in open branches, and is worked with the arrow keys.
type Outline struct {
	widget.List
	// OnKey sees the keys that the tree itself has no use for.
	OnKey func(fyne.KeyName)

	work     *workspace.Workspace
	commands workspace.Commands
	flipped  map[string]bool // branches that are not as they start: groups open, and the rest closed
	marks    map[string]mark
	nodes    []node
	chosen   int
}

type node struct {
	item         form.Item
	name         string
	depth        int
	branch, open bool
}

// mark is the worst problem in an item.
type mark uint8

const (
	sound mark = iota
	warned
	failed
)

func id(item form.Item) string { return strings.Join(item, "\x00") }

// New returns the outline of a workspace.
func New(w *workspace.Workspace, commands workspace.Commands) *Outline {
	o := &Outline{work: w, commands: commands, flipped: map[string]bool{}}
	o.Length = func() int { return len(o.nodes) }
	o.CreateItem = func() fyne.CanvasObject { return newRow(o) }
	o.UpdateItem = func(i widget.ListItemID, object fyne.CanvasObject) {
		if r, ok := object.(*row); ok {
			r.show(i)
		}
	}
	o.HideSeparators = true
	o.ExtendBaseWidget(o)
	w.Listen(workspace.Opened, func() { o.flipped, o.marks, o.nodes = map[string]bool{}, nil, nil })
	w.Listen(workspace.Edited, o.rebuild)
	w.Listen(workspace.Checked, o.markProblems)
	w.Listen(workspace.Selected, o.reveal)
	return o
}

// Names returns what the tree shows, from the top.
func (o *Outline) Names() []string {
	names := make([]string, len(o.nodes))
	for i, n := range o.nodes {
		names[i] = n.name
	}
	return names
}

func (o *Outline) isOpen(item form.Item) bool { return (len(item) == 1) != o.flipped[id(item)] }

func (o *Outline) setOpen(item form.Item, open bool) { o.flipped[id(item)] = (len(item) == 1) != open }

func (o *Outline) rebuild() {
	file := o.work.File()
	if file.Root == nil && o.nodes != nil {
		return // the text is being typed, and is not YAML for a moment
	}
	o.nodes = []node{{name: file.Name(nil)}}
	var add func(items []form.Item, depth int)
	add = func(items []form.Item, depth int) {
		for _, item := range items {
			children, open := file.Children(item), o.isOpen(item)
			o.nodes = append(o.nodes, node{item, file.Name(item), depth, len(children) > 0, open})
			if open {
				add(children, depth+1)
			}
		}
	}
	add(file.Children(nil), 0)
	selected := o.work.Item()
	o.chosen = slices.IndexFunc(o.nodes, func(n node) bool { return slices.Equal(n.item, selected) })
	o.Refresh()
}

// reveal opens the branches above the selection, and scrolls to it.
func (o *Outline) reveal() {
	for item := form.Parent(o.work.Item()); len(item) > 0; item = form.Parent(item) {
		o.setOpen(item, true)
	}
	o.rebuild()
	if o.chosen >= 0 && o.Size().Height > 0 {
		o.ScrollTo(o.chosen)
	}
}

func (o *Outline) markProblems() {
	o.marks = map[string]mark{}
	for _, p := range o.work.Problems() {
		m := warned
		if p.IsError() {
			m = failed
		}
		for item := o.work.File().Declared(p.Place); ; item = form.Parent(item) {
			o.marks[id(item)] = max(o.marks[id(item)], m)
			if len(item) <= 1 {
				break
			}
		}
	}
	o.Refresh()
}

func (o *Outline) toggle(n node) {
	o.setOpen(n.item, !n.open)
	o.rebuild()
}

// FocusGained implements fyne.Focusable, without the list's own highlight.
func (o *Outline) FocusGained() {}

// FocusLost implements fyne.Focusable.
func (o *Outline) FocusLost() {}

// TypedKey implements fyne.Focusable.
func (o *Outline) TypedKey(e *fyne.KeyEvent) {
	at := max(o.chosen, 0)
	switch n := o.nodes[at]; {
	case e.Name == fyne.KeyDown, e.Name == fyne.KeyRight && n.branch && n.open:
		o.work.Select(o.nodes[min(at+1, len(o.nodes)-1)].item)
	case e.Name == fyne.KeyUp:
		o.work.Select(o.nodes[max(at-1, 0)].item)
	case n.branch && (e.Name == fyne.KeyRight || e.Name == fyne.KeyLeft && n.open):
		o.toggle(n)
	case e.Name == fyne.KeyLeft:
		o.work.Select(o.work.File().Declared(form.Parent(n.item)))
	case o.OnKey != nil:
		o.OnKey(e.Name)
	}
}
