package shell

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/repwright/repwright/internal/design/model"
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

// subject returns the design with the scenario that runs. While a recording is shown, that is the design's first.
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
	return tuning.Subject{
		Path: s.designPath(), Text: s.work.Document().Text(), Title: title,
		Options: loopback.Options{Scenario: scenario, Extensions: s.Extensions},
	}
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
