package shell

import (
	"path/filepath"
	"strings"

	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/text/tracepath"
	"github.com/repwright/repwright/internal/text/yamldoc"
	"github.com/repwright/repwright/loopback"
	"github.com/repwright/repwright/ui/internal/dialogs"
	"github.com/repwright/repwright/ui/internal/document"
	"github.com/repwright/repwright/ui/internal/form"
)

// This file opens what a scenario can play: captures and traces.

func stemOf(path string) string { return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)) }

// openCapture plays a capture under the open design, or under its own schema.
func (s *Shell) openCapture(path string) {
	text, err := loopback.CaptureDesign(path, ".") // an untitled design is in the working folder
	if err != nil {
		s.dialogs.Fail("Cannot open the capture", err)
		return
	}
	ownSchema := func() {
		s.leave(func() { s.show(document.New(string(text), s.documentOptions()), stemOf(path)) })
	}
	if !s.hasDocument() {
		ownSchema()
		return
	}
	scenario := s.scenarioPlaying(path)
	if scenario != "" {
		s.views.SetScenario(scenario)
		return
	}
	s.dialogs.Ask("Play "+filepath.Base(path),
		"It can become a scenario of "+s.fileName()+", or you can open the schema that the server had as a new design.",
		dialogs.Answer{Name: "Cancel"}, dialogs.Answer{Name: "Open Its Schema", Then: ownSchema},
		dialogs.Answer{Name: "Add as Scenario", Then: func() { s.addCaptureScenario(path) }})
}

// scenarioPlaying returns the name of a scenario that plays a capture, or "".
func (s *Shell) scenarioPlaying(path string) string {
	if s.work.Schema() == nil {
		return ""
	}
	design := model.Of(s.work.Schema())
	for _, scenario := range design.Scenarios {
		if scenario.Capture != nil && tracepath.Relative(design.CapturePath(scenario.Capture), ".") == tracepath.Relative(path, ".") {
			return scenario.Name
		}
	}
	return ""
}

func (s *Shell) addCaptureScenario(path string) {
	scenarios := form.Item{"scenarios"}
	item := form.In(scenarios, s.work.File().FreeName(scenarios, "playtest"))
	relative := tracepath.Relative(path, filepath.Dir(s.work.Document().Path()))
	edit := form.Edit{Op: form.Set, Place: item, Text: "{capture: " + yamldoc.Quote(relative) + "}"}
	s.work.Apply("Add a capture", "", edit).Then(func(err error) {
		s.dialogs.Fail("Cannot add the capture", err)
		if err == nil {
			s.work.Select(item) // which makes it the one that runs
		}
	})
}

func (s *Shell) chooseTrace() {
	s.dialogs.ChooseFile(dialogs.FileChoice{Title: "Import a trace", Folder: s.folder(), Extensions: form.TraceExtensions}, s.importTrace)
}

func (s *Shell) importTrace(path string) {
	s.leave(func() {
		s.dialogs.Import(dialogs.Import{Trace: path, Do: s.Do, Done: func(design string) {
			s.show(document.New(design, s.documentOptions()), stemOf(path))
		}})
	})
}
