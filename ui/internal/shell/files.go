package shell

import (
	"errors"
	"os"
	"path/filepath"
	"slices"

	"fyne.io/fyne/v2"

	"github.com/repwright/repwright/examples/designs"
	"github.com/repwright/repwright/internal/text/textfile"
	"github.com/repwright/repwright/internal/text/yamldoc"
	"github.com/repwright/repwright/ui/internal/dialogs"
	"github.com/repwright/repwright/ui/internal/document"
	"github.com/repwright/repwright/ui/internal/form"
)

var designExtensions = []string{".yaml", ".yml"}

const untitled = "untitled"

func (s *Shell) documentOptions() document.Options {
	return document.Options{RecoveryDir: filepath.Join(s.StateDir, "recovery")}
}

func (s *Shell) offerRecovery(found []document.Unsaved) {
	if len(found) == 0 {
		return
	}
	unsaved, what := found[0], found[0].Path
	if what == "" {
		what = "an untitled design"
	}
	s.dialogs.Ask("Recover unsaved work?",
		"The editor stopped with unsaved changes to "+what+", made on "+unsaved.When.Format("2 January at 15:04")+".",
		dialogs.Answer{Name: "Discard", Then: func() {
			s.dialogs.Fail("Cannot discard it", unsaved.Discard())
			s.offerRecovery(found[1:])
		}},
		dialogs.Answer{Name: "Later", Then: func() { s.offerRecovery(found[1:]) }},
		dialogs.Answer{Name: "Recover", Then: func() {
			s.show(unsaved.Restore(s.documentOptions()), untitled)
			s.changedOutside()
		}})
}

// show replaces the open document, whose changes the user has saved or given up. title names one with no file.
func (s *Shell) show(doc *document.Document, title string) {
	s.dialogs.Fail("Cannot tidy up", s.work.Document().Discard())
	s.running, s.recording, s.title, s.fresh = nil, "", title, true
	s.closeTuner()
	s.closeSweeper()
	s.views.Reset()
	s.dropServer()
	s.work.Open(doc)
	if doc.Path() != "" {
		s.remember(doc.Path())
	}
	doc.Watch(func() { s.Do(s.changedOutside) })
}

func (s *Shell) start(d designs.Design) {
	title := d.Name
	if slices.Contains(designs.Templates(), d) {
		title = untitled
	}
	s.show(document.New(d.Source, s.documentOptions()), title)
}

// leave runs then once no work can be lost by it.
func (s *Shell) leave(then func()) {
	s.work.Settle()
	if !s.work.Document().Dirty() {
		then()
		return
	}
	s.dialogs.Ask("Save your changes?", s.fileName()+" has changes that are not saved.",
		dialogs.Answer{Name: "Don't Save", Then: then}, dialogs.Answer{Name: "Cancel"},
		dialogs.Answer{Name: "Save", Then: func() { s.save(then) }})
}

func (s *Shell) create() {
	var list []dialogs.Option
	for i, d := range slices.Concat(designs.Templates(), designs.Examples()) {
		name := d.Title
		if i >= len(designs.Templates()) {
			name = "Example: " + name
		}
		list = append(list, dialogs.Option{Name: name, Detail: d.Description, Run: func() { s.leave(func() { s.start(d) }) }})
	}
	s.dialogs.Pick("New design", "Choose a template or an example", list)
}

// folder returns where the file chooser starts.
func (s *Shell) folder() string {
	for _, path := range append([]string{s.work.Document().Path()}, s.recent()...) {
		if _, err := os.Stat(path); err == nil {
			return filepath.Dir(path)
		}
	}
	folder, _ := os.Getwd() // "" means the same
	return folder
}

func (s *Shell) fileName() string {
	path := s.work.Document().Path()
	if path != "" {
		return filepath.Base(path)
	}
	return s.title + designExtensions[0]
}

// save writes the document, and runs then, which may be nil, if that worked.
func (s *Shell) save(then func()) {
	s.work.Settle()
	doc := s.work.Document()
	switch err := doc.Save(); {
	case errors.Is(err, document.ErrUntitled):
		s.saveAs(then)
	case errors.Is(err, document.ErrChangedOutside):
		s.showConflict(func() { s.save(then) })
	default:
		s.saved(err, then)
	}
}

func (s *Shell) saveAs(then func()) {
	s.work.Settle()
	choice := dialogs.FileChoice{Title: "Save the design", Folder: s.folder(), Name: s.fileName(), Extensions: designExtensions, Save: true}
	s.dialogs.ChooseFile(choice, func(path string) {
		s.nameAfter(path)
		s.saved(s.work.Document().SaveAs(path), then)
	})
}

// nameAfter gives a design that still has a template's name that of its file. Exports carry the name.
func (s *Shell) nameAfter(path string) {
	name := form.Item{"name"}
	if s.work.File().Text(name) == untitled {
		edit := form.Edit{Op: form.Set, Place: name, Text: yamldoc.Quote(stemOf(path))}
		_ = s.work.Apply("Name the design", "", edit).Wait() // it is saved either way
	}
}

func (s *Shell) saved(err error, then func()) {
	doc := s.work.Document()
	if err != nil {
		answers := []dialogs.Answer{{Name: "Save As…", Then: func() { s.saveAs(then) }}, {Name: "OK"}}
		_, unwritable := doc.Encoding().Encode(doc.Text())
		if unwritable != nil {
			answers[0] = dialogs.Answer{Name: "Save as UTF-8", Then: func() { doc.UseUTF8(); s.save(then) }}
		}
		s.status.say("Not saved.")
		s.dialogs.Ask("The design is not saved", dialogs.Sentence(err), answers...)
		return
	}
	s.remember(doc.Path())
	s.work.Sync()
	s.status.say("Saved " + doc.Path())
	if then != nil {
		then()
	}
}

// saveData writes what a view made, such as a CSV, where the user says.
func (s *Shell) saveData(name string, data []byte) {
	choice := dialogs.FileChoice{Title: "Save", Folder: s.folder(), Name: name, Extensions: []string{filepath.Ext(name)}, Save: true}
	s.dialogs.ChooseFile(choice, func(path string) {
		err := textfile.WriteAtomic(path, data)
		if s.dialogs.Fail("The file is not saved", err); err == nil {
			s.status.say("Saved " + path)
		}
	})
}

func (s *Shell) updateTitle() {
	title := s.fileName()
	if s.work.Document().Dirty() {
		title += " *"
	}
	if s.recording != "" {
		title = filepath.Base(s.recording) + " (recording)"
	}
	if s.showsServer() {
		title += " - " + s.server.Address
	}
	title += " - Repwright"
	if title != s.Window.Title() {
		s.Window.SetTitle(title)
	}
}

func (s *Shell) quit() {
	s.leave(func() {
		s.saveSize()
		s.stop()
		if err := s.work.Document().Discard(); err != nil {
			fyne.LogError("Cannot remove the recovery file", err)
		}
		s.Window.Close()
	})
}
