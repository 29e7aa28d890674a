package shell

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/inspect/insight"
	"github.com/repwright/repwright/internal/text/yamledit"
	"github.com/repwright/repwright/loopback"
	"github.com/repwright/repwright/ui/internal/tuning"
	"github.com/repwright/repwright/ui/internal/workspace"
)

func (s *Shell) tuningEditor() tuning.Editor {
	return tuning.Editor{
		Do:          s.Do,
		WithSubject: func(use func(tuning.Subject)) { s.whenSound("measure", func() { use(s.subject()) }) },
		Change: func(label string, edit func([]byte) ([]byte, error)) *workspace.Pending {
			return s.work.Change(label, "", func(f *yamledit.File) error {
				edited, err := edit([]byte(f.Text()))
				if err == nil {
					f.ReplaceAll(string(edited))
				}
				return err
			})
		},
	}
}

// subject returns the design with the scenario or the server that runs. While a recording is shown, that is the design's first.
func (s *Shell) subject() tuning.Subject {
	scenario, title := "", "the default scenario"
	if s.recording == "" {
		scenario = s.views.Scenario()
	}
	written := model.Of(s.work.Schema()).Scenarios
	if len(written) > 0 {
		title = "the scenario " + strconv.Quote(cmp.Or(scenario, written[0].Name))
	}
	if s.recording != "" {
		title += ", not the recording"
	}
	options := loopback.Options{Scenario: scenario, Extensions: s.Extensions}
	if s.showsServer() {
		title = s.playServer(&options)
	}
	return tuning.Subject{Path: s.work.CheckedName(), Text: s.work.Document().Text(), Title: title, Options: options}
}

func (s *Shell) tune() {
	s.whenSound("tune", func() {
		s.showTab(tuneTab)
		s.tuner.Run()
	})
}

func (s *Shell) closeTuner() {
	s.tuner.Stop()
	s.tabs.SetOffered(slices.Index(s.tabNames, tuneTab), false)
}

// sweep opens the page, ready to vary a setting of the selected field or class.
func (s *Shell) sweep() {
	s.whenSound("sweep", func() {
		item, prefix := s.work.Selection.Item(), ""
		choices := insight.SweepChoices(model.Of(s.work.Schema()))
		for _, owner := range []string{item.Class(), item.Class() + "." + item.Field()} {
			if slices.ContainsFunc(choices, func(choice string) bool { return strings.HasPrefix(choice, owner+".") }) {
				prefix = owner + "."
			}
		}
		s.showTab(sweepTab)
		s.sweeper.Offer(choices, prefix)
		s.sweeper.Vary.Take(s.Window.Canvas())
	})
}

func (s *Shell) closeSweeper() {
	s.sweeper.Reset()
	s.tabs.SetOffered(slices.Index(s.tabNames, sweepTab), false)
}
