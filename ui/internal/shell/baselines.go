package shell

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/repwright/repwright/schema"
	"github.com/repwright/repwright/ui/internal/dialogs"
)

// baseline is a version of the design that the user kept under a name.
type baseline struct {
	Name   string    `json:"name"`
	Kept   time.Time `json:"kept"`
	Design string    `json:"design"`
}

// statePath returns the file in one of the state's folders that belongs to this design.
func (s *Shell) statePath(folder string) string {
	return filepath.Join(s.StateDir, folder, fmt.Sprintf("%x.json", sha256.Sum256([]byte(s.designPath()))))
}

func (s *Shell) readBaselines() (kept []baseline, err error) {
	data, err := os.ReadFile(s.statePath("baselines"))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err == nil {
		err = json.Unmarshal(data, &kept)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot read the baselines in %s: %w", s.statePath("baselines"), err)
	}
	return kept, nil
}

// putBaseline replaces the baseline of that name, or deletes it if b has no design.
func (s *Shell) putBaseline(b baseline) error {
	kept, err := s.readBaselines()
	if err != nil {
		return err
	}
	kept = slices.DeleteFunc(kept, func(old baseline) bool { return old.Name == b.Name })
	if b.Design != "" {
		kept = slices.Insert(kept, 0, b)
	}
	return writeRecord(s.statePath("baselines"), kept)
}

func (s *Shell) pickBaseline() {
	kept, err := s.readBaselines()
	if err != nil {
		s.status.refuse(err)
		return
	}
	var compare, remove []dialogs.Option
	for _, b := range kept {
		detail := "Kept on " + b.Kept.Local().Format("2 January 2006 at 15:04")
		compare = append(compare, dialogs.Option{Name: "Compare with " + b.Name, Detail: detail, Run: func() { s.compareWith(b) }})
		remove = append(remove, dialogs.Option{Name: "Delete " + b.Name, Detail: detail, Run: func() {
			if err := s.putBaseline(baseline{Name: b.Name}); err != nil {
				s.status.refuse(err)
			}
		}})
	}
	keep := dialogs.Option{Name: "Keep this version…", Detail: "Give it a name, and pin it. It is still there after the editor closes.", Run: s.keepBaseline}
	s.dialogs.Pick("Named baselines", "Type a name", slices.Concat(compare, []dialogs.Option{keep}, remove))
}

func (s *Shell) keepBaseline() {
	s.whenSound("keep a baseline", func() {
		text, design := s.work.Document().Text(), s.work.Schema()
		s.dialogs.AskText(dialogs.Prompt{Title: "Keep this version", Hint: "a name such as last playtest", Verb: "Keep", Take: func(name string) error {
			if err := s.putBaseline(baseline{Name: name, Kept: time.Now(), Design: text}); err != nil {
				return err
			}
			s.views.PinDesign(name, design)
			return nil
		}})
	})
}

// compareWith parses the baseline in the background, as if it were the design's own file, so that it finds its traces.
func (s *Shell) compareWith(b baseline) {
	path := s.designPath()
	go func() {
		design, err := schema.Parse(path, []byte(b.Design))
		s.Do(func() {
			if err != nil {
				s.status.refuse(fmt.Errorf("the baseline %s has errors: %w", b.Name, err))
			} else if path == s.designPath() {
				s.views.PinDesign(b.Name, design)
			}
		})
	}()
}
