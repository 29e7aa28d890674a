package shell

import (
	"slices"
	"strings"

	"github.com/repwright/repwright/ui/internal/action"
	"github.com/repwright/repwright/ui/internal/dialogs"
	"github.com/repwright/repwright/ui/internal/form"
)

func options(prefix string, list []*action.Action) (found []dialogs.Option) {
	for _, a := range list {
		if a != nil && a.Available() {
			found = append(found, dialogs.Option{Name: prefix + strings.TrimSuffix(a.Name, "…"), Detail: a.Help, Keys: a.Keys(), Run: a.Do})
		}
	}
	return found
}

func (s *Shell) pickCommand() {
	var all []dialogs.Option
	for _, m := range s.menus() {
		all = append(all, options("", slices.DeleteFunc(m.actions, func(a *action.Action) bool { return a == s.actions.palette }))...)
	}
	all = slices.Concat(all, options("", s.additions(s.work.Item())), options("Example: ", s.exampleActions()), options("Open ", s.recentActions()))
	s.dialogs.Pick("Commands", "Type a command", all)
}

func (s *Shell) pickAddition() {
	s.dialogs.Pick("Add", "Type what to add", options("", s.additions(s.work.Item())))
}

func (s *Shell) pickItem() {
	file := s.work.File()
	var all []dialogs.Option
	var walk func(parent form.Item)
	walk = func(parent form.Item) {
		for _, item := range file.Children(parent) {
			kind := form.KindOf(item)
			if kind != nil {
				all = append(all, dialogs.Option{Name: file.Title(item), Detail: kind.Noun + ": " + file.Summary(item), Run: func() {
					s.work.Select(item)
					s.Window.Canvas().Focus(s.outline)
				}})
			}
			walk(item)
		}
	}
	walk(nil)
	for _, found := range s.views.Findings() {
		all = append(all, dialogs.Option{Name: found.Name, Detail: found.Detail, Run: found.Show})
	}
	s.dialogs.Pick("Go to", "Type the name of anything in the design or the run, or an object's id such as #12", all)
}

func (s *Shell) askTick() {
	s.dialogs.AskText(dialogs.Prompt{Title: "Go to tick", Hint: "a tick such as 450, or a time such as 15s", Verb: "Go", Take: s.views.GoTo})
}
