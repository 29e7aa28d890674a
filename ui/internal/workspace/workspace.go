// Package workspace is the state that the editor's panels show: the open document, its problems, and the last
// design that had no errors. It has no widgets.
//
// Everything here runs on the UI goroutine, except parsing: see pending.go for edits, and check.go for the design.
package workspace

import (
	"slices"
	"time"

	"github.com/repwright/repwright/internal/text/yamledit"
	"github.com/repwright/repwright/loopback"
	"github.com/repwright/repwright/ui/internal/document"
	"github.com/repwright/repwright/ui/internal/form"
	"github.com/repwright/repwright/ui/internal/selection"
	"github.com/repwright/repwright/ui/internal/watch"
)

// Change says what happened to the workspace.
type Change uint8

// The changes.
const (
	Opened   Change = 1 << iota // another document
	Edited                      // the text, or whether it is saved
	Checked                     // the problems, and perhaps the design
	Selected                    // the item
)

// Options configures a Workspace.
type Options struct {
	Extensions loopback.Extensions
	// Do runs a function on the UI goroutine, later. Any goroutine may call it.
	Do func(func())
}

// Workspace is one window's design.
type Workspace struct {
	Options
	Selection selection.Selection

	doc       *document.Document
	source    *yamledit.File
	group     []form.Item // the items selected together; nil when there is one
	report    report
	checking  bool   // a check is under way, perhaps of an older text
	waiting   func() // for the check
	listeners []listener

	inputs *watch.Watcher // of the files that the scenarios play
	faults []Problem      // why the last good design cannot run

	held    func() // an edit that is still being typed
	timer   *time.Timer
	queue   []func() // edits that wait for the pending one
	pending *Pending
	busy    bool // an edit of the queue is starting, or the pending one is ending
}

type listener struct {
	changes Change
	notify  func()
}

// New returns a workspace with an empty document.
func New(o Options) *Workspace {
	w := &Workspace{Options: o, doc: document.New("", document.Options{})}
	w.source = w.doc.File()
	w.inputs = watch.New(func() { w.Do(w.checkAgain) })
	w.Selection.Listen(selection.ItemChanged, func() {
		if !slices.ContainsFunc(w.group, func(item form.Item) bool { return slices.Equal(item, w.Selection.Item()) }) {
			w.group = nil
		}
		w.tell(Selected)
	})
	return w
}

// Close stops watching files. The caller closes the document.
func (w *Workspace) Close() { w.inputs.Close() }

// Listen calls notify after each of the given changes.
func (w *Workspace) Listen(changes Change, notify func()) {
	w.listeners = append(w.listeners, listener{changes, notify})
}

func (w *Workspace) tell(changes Change) {
	for _, l := range w.listeners {
		if l.changes&changes != 0 {
			l.notify()
		}
	}
}

// Open makes doc the open document. The caller closes the one before.
func (w *Workspace) Open(doc *document.Document) {
	w.Drop()
	w.Settle()
	w.inputs.Follow()
	w.group = nil
	w.doc, w.source, w.report, w.faults = doc, doc.File(), report{}, nil
	first := form.Item{}
	classes := w.File().Children(form.Item{"classes"})
	if len(classes) > 0 {
		first = classes[0]
	}
	w.tell(Opened | Edited)
	w.Selection.SetItem(first)
	w.check()
}

// Document returns the open document. After changing it directly, call Sync.
func (w *Workspace) Document() *document.Document { return w.doc }

// Source returns the document's text and structure, to read.
func (w *Workspace) Source() *yamledit.File { return w.source }

// File returns the document as forms see it.
func (w *Workspace) File() form.File {
	return form.File{Root: w.source.Get(nil), Design: w.report.design}
}

// Sync shows the document as it now is, and has it checked.
func (w *Workspace) Sync() {
	w.source = w.doc.File()
	w.tell(Edited)
	w.check()
}

// Item returns the selected item of the outline, where it is declared.
func (w *Workspace) Item() form.Item { return w.File().Declared(w.Selection.Item()) }

// Items returns Item, followed by the others that are selected with it.
func (w *Workspace) Items() []form.Item {
	file, items := w.File(), []form.Item{w.Item()}
	for _, item := range w.group {
		declared := file.Declared(item)
		if len(declared) == len(item) && !slices.Equal(declared, items[0]) { // a shorter one is gone
			items = append(items, declared)
		}
	}
	return items
}

// Select selects an item, alone or as one of a group of items of its kind.
func (w *Workspace) Select(item form.Item, group ...form.Item) {
	w.Settle()
	w.selectNow(item, group)
}

func (w *Workspace) selectNow(item form.Item, group []form.Item) {
	regrouped := len(group) > 0 || len(w.group) > 0
	w.group = group
	if regrouped && slices.Equal(item, w.Selection.Item()) {
		w.tell(Selected)
	}
	w.Selection.SetItem(item)
}
