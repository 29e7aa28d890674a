package shell

import (
	"github.com/repwright/repwright/internal/text/yamledit"
	"github.com/repwright/repwright/ui/internal/dialogs"
	"github.com/repwright/repwright/ui/internal/document"
)

const conflictTitle = "The file changed in two places"

// changedOutside takes up another program's change to the file, or asks when there are changes here too.
func (s *Shell) changedOutside() {
	s.work.WithDisk(func() error {
		found, err := s.work.Document().Refresh()
		switch {
		case err != nil:
			s.status.say(err.Error())
		case found == document.Reloaded:
			s.status.say("Reloaded: another program changed the file.")
		case found == document.Removed:
			s.status.say("The file is gone from the disk. Save writes it again.")
		case found == document.Conflict:
			s.showConflict(func() {})
		}
		return nil
	})
}

// showConflict shows what was changed here and on the disk, and lets the user keep either or both. kept runs if the
// changes made here stay.
func (s *Shell) showConflict(kept func()) {
	s.dialogs.Dismiss(conflictTitle) // it shows an older change
	doc := s.work.Document()
	sides, err := doc.Sides()
	if err != nil {
		s.dialogs.Fail("Cannot read the file", err)
		return
	}
	keep := func() {
		doc.KeepMine(sides)
		s.work.Sync()
		kept()
	}
	answers := []dialogs.Answer{
		{Name: "Reload", Then: func() { s.work.WithDisk(doc.Reload).Then(s.failing("Cannot reload the file")) }},
		{Name: "Keep Mine", Then: keep},
	}
	question := "Another program has changed " + s.fileName() + ", and you have unsaved changes here. Undo takes back a reload"
	merged, apart := sides.Merge()
	if apart {
		question += " or a merge. The changes are on different lines, so Merge keeps both."
		answers = append(answers, dialogs.Answer{Name: "Merge", Then: func() {
			s.work.Change("Merge", "", func(f *yamledit.File) error {
				f.ReplaceAll(merged)
				return nil
			}).Then(func(error) { keep() })
		}})
	} else {
		question += ". Both changed the same lines, so they cannot be merged."
	}
	s.dialogs.Conflict(conflictTitle, question, sides, append(answers, dialogs.Answer{Name: "Decide Later"})...)
}
