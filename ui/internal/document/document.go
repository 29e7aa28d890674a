// Package document holds the file that the editor has open: its text, its history, and how it stands with the
// disk. The text is the truth; a design is whatever it parses to, errors and all.
//
// One goroutine uses a Document. Only the callback of Watch comes from another.
package document

import (
	"path/filepath"

	"github.com/repwright/repwright/internal/text/textfile"
	"github.com/repwright/repwright/internal/text/yamledit"
	"github.com/repwright/repwright/ui/internal/watch"
)

// Options configures a Document.
type Options struct {
	// RecoveryDir is where unsaved work is kept against a crash. Empty keeps none.
	RecoveryDir string
}

// Document is an open file.
type Document struct {
	path     string // absolute; empty until it is first saved
	file     *yamledit.File
	encoding textfile.Encoding
	clean    string // the text that there is no need to save
	orphaned bool   // the disk does not hold clean any more
	seen     digest // of the bytes last read from the disk or written to it

	parsed *yamledit.File // see Offer

	history history
	journal *journal       // nil without a RecoveryDir
	watcher *watch.Watcher // nil before Watch
}

// New returns an untitled document, which counts as unchanged until it is edited.
func New(text string, o Options) *Document {
	return &Document{file: yamledit.Parse(text), clean: text, journal: newJournal(o.RecoveryDir)}
}

// Open reads a file, which may hold any text.
func Open(path string, o Options) (*Document, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	disk, err := read(path)
	if err != nil {
		return nil, err
	}
	d := New(disk.text, o)
	d.path, d.encoding, d.seen = path, disk.encoding, disk.digest
	return d, nil
}

// Path returns the file's absolute path, or "" for an untitled document.
func (d *Document) Path() string { return d.path }

// Text returns the text as it is now, with the file's own line ends.
func (d *Document) Text() string { return d.file.Text() }

// File returns the text's structure as it is now, to read. Editing it does not change the document.
func (d *Document) File() *yamledit.File { return d.file.Clone() }

// Dirty reports whether closing the document would lose something.
func (d *Document) Dirty() bool { return d.orphaned || d.Text() != d.clean }

// Encoding returns how the file is saved.
func (d *Document) Encoding() textfile.Encoding { return d.encoding }

// UseUTF8 saves the file as UTF-8 from now on, for text that its old encoding cannot hold.
func (d *Document) UseUTF8() { d.encoding = textfile.UTF8 }

// Edit makes any number of changes as one step of the history; if change fails, it makes none. The label
// names the step, as in "Undo Delete health".
func (d *Document) Edit(label string, change func(*yamledit.File) error) error {
	return d.Type("", label, change)
}

// Type is Edit for keystrokes: changes that follow one another closely, with the same key, are one step.
func (d *Document) Type(key, label string, change func(*yamledit.File) error) error {
	edited := d.File()
	if err := change(edited); err != nil {
		return err
	}
	if edited.Text() != d.Text() {
		d.history.record(key, label, d.Text(), edited.Text())
		d.become(edited.Clone())
	}
	return nil
}

// Undo takes back the last step. It reports whether there was one.
func (d *Document) Undo() bool { return d.travel(&d.history.done, &d.history.undone) }

// Redo makes the last undone step again. It reports whether there was one.
func (d *Document) Redo() bool { return d.travel(&d.history.undone, &d.history.done) }

// UndoLabel returns the label of the step that Undo would take back, if there is one.
func (d *Document) UndoLabel() (label string, ok bool) { return d.history.done.label() }

// RedoLabel returns the label of the step that Redo would make, if there is one.
func (d *Document) RedoLabel() (label string, ok bool) { return d.history.undone.label() }

// UndoText returns the text that Undo would give.
func (d *Document) UndoText() string { return d.history.done.applied(d.Text()) }

// RedoText returns the text that Redo would give.
func (d *Document) RedoText() string { return d.history.undone.applied(d.Text()) }

// Offer hands over a text that was parsed on another goroutine. If the next Undo, Redo, Refresh or Reload leads to
// that text, it need not parse it.
func (d *Document) Offer(parsed *yamledit.File) { d.parsed = parsed }

func (d *Document) parse(text string) *yamledit.File {
	offered := d.parsed
	d.parsed = nil
	if offered != nil && offered.Text() == text {
		return offered
	}
	return yamledit.Parse(text)
}

func (d *Document) travel(from, to *steps) bool {
	text, ok := d.history.travel(from, to, d.Text())
	if ok {
		d.become(d.parse(text))
	}
	return ok
}

func (d *Document) become(file *yamledit.File) {
	d.file = file
	d.protect()
}

// protect brings the recovery journal up to date.
func (d *Document) protect() {
	if d.Dirty() {
		d.journal.keep(&entry{Path: d.path, Text: d.Text(), Encoding: d.encoding, Seen: d.seen})
	} else {
		d.journal.keep(nil)
	}
}

// Close stops the background work. Unsaved changes stay in the recovery directory, for Recoverable to find.
func (d *Document) Close() error {
	d.watcher.Close()
	return d.journal.close()
}

// Discard is Close for a user who chose not to save.
func (d *Document) Discard() error {
	d.journal.keep(nil)
	return d.Close()
}
