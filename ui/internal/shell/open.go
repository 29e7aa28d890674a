package shell

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"github.com/repwright/repwright/engine/record"
	"github.com/repwright/repwright/examples/designs"
	"github.com/repwright/repwright/export"
	"github.com/repwright/repwright/internal/inspect/capturefile"
	"github.com/repwright/repwright/internal/text/textfile"
	"github.com/repwright/repwright/ui/internal/dialogs"
	"github.com/repwright/repwright/ui/internal/document"
	"github.com/repwright/repwright/ui/internal/form"
)

// fileKind is what a file holds. Only a trace is told by its name.
type fileKind uint8

const (
	designFile fileKind = iota
	recordingFile
	captureFile
	traceFile
)

// recordingMark is how every recording starts.
const recordingMark = "REPWREC\n"

// kindOf takes a file that cannot be read for a design: opening it then says what is wrong.
func kindOf(path string) fileKind {
	start, _ := textfile.ReadAtMost(path, 16)
	switch {
	case bytes.HasPrefix(start, []byte(recordingMark)):
		return recordingFile
	case bytes.HasPrefix(start, []byte(capturefile.Magic)):
		return captureFile
	case slices.Contains([]string{".csv", ".tsv"}, strings.ToLower(filepath.Ext(path))):
		return traceFile
	}
	return designFile
}

// Start opens a file, or an example when path is "", and offers any work that a crash left behind.
func (s *Shell) Start(path string) {
	if path != "" {
		s.openAny(path)
		s.work.Settle()
	}
	if !s.hasDocument() {
		s.start(designs.Examples()[0])
	}
	s.offerRecovery(document.Recoverable(s.documentOptions().RecoveryDir))
}

func (s *Shell) hasDocument() bool { return s.work.Document().Path() != "" || s.title != "" }

// openAny opens a file as what it is.
func (s *Shell) openAny(path string) {
	switch kindOf(path) {
	case designFile:
		s.leave(func() {
			s.work.Load(path, s.documentOptions(), func(doc *document.Document) { s.show(doc, "") }).Then(s.failing("Cannot open the file"))
		})
	case recordingFile:
		s.openRecording(path)
	case captureFile:
		s.openCapture(path)
	case traceFile:
		s.importTrace(path)
	}
}

func (s *Shell) open() {
	choice := dialogs.FileChoice{Title: "Open", Folder: s.folder(), Extensions: slices.Concat(designExtensions, form.CaptureExtensions, []string{".json", ".rec", ".csv", ".tsv"})}
	s.dialogs.ChooseFile(choice, s.openAny)
}

func (s *Shell) chooseRecording() {
	s.dialogs.ChooseFile(dialogs.FileChoice{Title: "Open a recording", Folder: s.folder()}, s.openAny)
}

// dropped opens a file that was dragged onto the window.
func (s *Shell) dropped(_ fyne.Position, files []fyne.URI) {
	if len(files) > 0 && !s.dialogs.Busy() {
		s.openAny(files[0].Path())
	}
}

// openRecording shows a recording in the views. Where no design is open, its schema becomes the document.
func (s *Shell) openRecording(path string) {
	var err error
	if !s.hasDocument() {
		err = s.showRecordedSchema(path)
	}
	if err == nil {
		err = s.views.OpenRecording(path)
	}
	if err != nil {
		s.dialogs.Fail("Cannot open the recording", err)
		return
	}
	s.recording = path
	s.tabs.Choose(0)
	s.status.say("Showing the recording " + filepath.Base(path) + ", until the design is next edited.")
}

func (s *Shell) showRecordedSchema(path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	recording, err := record.Read(file)
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	s.show(document.New(string(export.YAML(recording.Schema())), s.documentOptions()), untitled)
	return nil
}

// Browse implements workspace.Commands.
func (s *Shell) Browse(current string, extensions []string, chosen func(path string)) {
	choice := dialogs.FileChoice{Title: "Choose a file", Folder: s.folder(), Extensions: extensions}
	beside := filepath.Join(s.folder(), filepath.FromSlash(current))
	if info, err := os.Stat(beside); err == nil && !info.IsDir() {
		choice.Folder = filepath.Dir(beside)
	}
	s.dialogs.ChooseFile(choice, func(path string) {
		design := s.work.Document().Path()
		relative, err := filepath.Rel(filepath.Dir(design), path)
		if design != "" && err == nil { // an untitled design has no folder yet
			path = relative
		}
		chosen(filepath.ToSlash(path))
	})
}
