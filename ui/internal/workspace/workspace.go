// Package workspace is the state that the editor's panels show: the open document, its problems, and the last
// design that had no errors. It has no widgets.
//
// Everything here runs on the UI goroutine, save the checking of a design, which never makes an edit wait.
package workspace

import (
	"time"

	"github.com/repwright/repwright/internal/text/yamledit"
	"github.com/repwright/repwright/loopback"
	"github.com/repwright/repwright/ui/internal/document"
	"github.com/repwright/repwright/ui/internal/form"
	"github.com/repwright/repwright/ui/internal/selection"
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
	report    report
	checking  bool   // a check is under way, perhaps of an older text
	waiting   func() // for the check
	listeners []listener

	held  func() // an edit that is still being typed
	timer *time.Timer
}

type listener struct {
	changes Change
	notify  func()
}

// New returns a workspace with an empty document.
func New(o Options) *Workspace {
	w := &Workspace{Options: o, doc: document.New("", document.Options{})}
	w.source = w.doc.File()
	w.Selection.Listen(selection.ItemChanged, func() { w.tell(Selected) })
	return w
}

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
	w.doc, w.source, w.report = doc, doc.File(), report{}
	first := form.Item{}
	if classes := w.File().Children(form.Item{"classes"}); len(classes) > 0 {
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

// Select selects an item.
func (w *Workspace) Select(item form.Item) {
	w.Settle()
	w.Selection.SetItem(item)
}

// typingDelay is the pause after which what was typed goes into the document. It keeps "0." on the way to
// "0.5" from being marked as an error.
const typingDelay = 300 * time.Millisecond

// Hold keeps an edit that is still being typed until Settle, in place of the one held before.
func (w *Workspace) Hold(edit func()) {
	w.Drop()
	w.held = edit
}

// Soon is Hold, but makes the edit by itself once the typing pauses.
func (w *Workspace) Soon(edit func()) { w.After(typingDelay, edit) }

// After is Soon with a pause of another length.
func (w *Workspace) After(pause time.Duration, edit func()) {
	w.Hold(edit)
	var timer *time.Timer
	timer = time.AfterFunc(pause, func() {
		w.Do(func() {
			if w.timer == timer {
				w.Settle()
			}
		})
	})
	w.timer = timer
}

// Holding reports whether an edit is still being typed.
func (w *Workspace) Holding() bool { return w.held != nil }

// Settle makes the edit that is held, if there is one.
func (w *Workspace) Settle() {
	if edit := w.held; edit != nil {
		w.Drop()
		edit()
	}
}

// Drop forgets the edit that is held.
func (w *Workspace) Drop() {
	if w.timer != nil {
		w.timer.Stop()
	}
	w.held, w.timer = nil, nil
}
