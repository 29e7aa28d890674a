package workspace

import (
	"github.com/repwright/repwright/internal/text/yamledit"
	"github.com/repwright/repwright/ui/internal/document"
)

// Undo takes back the last step, or what is still being typed.
func (w *Workspace) Undo() *Pending { return w.travel(w.doc.UndoText, w.doc.Undo) }

// Redo makes the last undone step again.
func (w *Workspace) Redo() *Pending { return w.travel(w.doc.RedoText, w.doc.Redo) }

func (w *Workspace) travel(destination func() string, step func() bool) *Pending {
	w.Settle()
	text := destination()
	return w.withParsed(func() string { return text }, func() error {
		step()
		return nil
	})
}

// WithDisk parses what the document's file holds now, and then calls use, which may Refresh or Reload the document.
func (w *Workspace) WithDisk(use func() error) *Pending {
	w.Settle()
	path := w.doc.Path()
	return w.withParsed(func() string {
		text, _ := document.ReadText(path) // use meets the same error
		return text
	}, use)
}

// withParsed offers the document a text, which it gets and parses on another goroutine, and then calls change.
func (w *Workspace) withParsed(text func() string, change func() error) *Pending {
	return w.inBackground(func() func() error {
		parsed := yamledit.Parse(text())
		return func() error {
			w.doc.Offer(parsed)
			defer w.Sync()
			return change()
		}
	})
}

// Load reads and parses a file on another goroutine, and gives it to use.
func (w *Workspace) Load(path string, o document.Options, use func(*document.Document)) *Pending {
	w.Settle()
	return w.inBackground(func() func() error {
		doc, err := document.Open(path, o)
		return func() error {
			if err == nil {
				use(doc)
			}
			return err
		}
	})
}
