package shell

import (
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/repwright/repwright/internal/text/figure"
	"github.com/repwright/repwright/ui/internal/action"
	"github.com/repwright/repwright/ui/internal/dialogs"
	"github.com/repwright/repwright/ui/internal/form"
	"github.com/repwright/repwright/ui/internal/look"
	"github.com/repwright/repwright/ui/internal/workspace"
)

// itemActions returns rename, duplicate, move up, move down, find uses and delete, for whatever item returns.
func (s *Shell) itemActions(item func() form.Item) []*action.Action {
	items := func() []form.Item {
		if slices.Equal(item(), s.work.Item()) {
			return s.work.Items()
		}
		return []form.Item{item()}
	}
	listed := func() bool { return form.KindOf(item()) != nil && s.work.File().At(item()) != nil && len(items()) == 1 }
	named := func() bool { return listed() && form.KindOf(item()).Named() }
	move := func(name string, icon fyne.Resource, key fyne.KeyName, by int) *action.Action {
		return &action.Action{
			Name: name, Help: "The order of fields is their order on the wire.", Icon: icon, Shortcut: action.Key(key),
			Enabled: func() bool { return listed() && s.work.CanMove(item(), by) },
			Run:     func() { s.work.Move(item(), by).Then(s.failing("Cannot move it")) },
		}
	}
	return []*action.Action{
		{Name: "Rename", Help: "Rename it, and every use of it.", Shortcut: action.Key(fyne.KeyR), Enabled: named,
			Run: func() { s.inspector.Focus(item()) }},
		{Name: "Duplicate", Help: "Put a copy after it.", Icon: theme.ContentCopyIcon(), Shortcut: action.Key(fyne.KeyD), Enabled: listed,
			Run: func() { s.made(s.work.Duplicate(item())) }},
		move("Move Up", look.ArrowUp, fyne.KeyUp, -1),
		move("Move Down", look.ArrowDown, fyne.KeyDown, 1),
		{Name: "Find Uses…", Help: "List the places that name it.", Shortcut: action.ShiftKey(fyne.KeyF), Enabled: named,
			Run: func() { s.findUses(item()) }},
		{Name: "Delete", Help: "Remove it from the design.", Icon: theme.DeleteIcon(), Shortcut: action.ShiftKey(fyne.KeyK),
			Enabled: func() bool {
				return listed() || len(item()) > 0 && form.KindIn(item()) == nil && s.work.File().At(item()) != nil
			},
			Run: func() { s.remove(items()) }},
	}
}

// additions returns an action for each list that can be added to from an item, the nearest first.
func (s *Shell) additions(item form.Item) (list []*action.Action) {
	for ; ; item = form.Parent(item) {
		list = append(list, s.additionsTo(s.work.File().Offered(item))...)
		if len(item) == 0 {
			return list
		}
	}
}

func (s *Shell) additionsTo(places []form.Item) (list []*action.Action) {
	for _, place := range places {
		kind := form.KindIn(place)
		list = append(list, &action.Action{Name: "Add " + kind.Noun, Help: kind.Help, Run: func() { s.Add(place) }})
	}
	return list
}

// Add implements workspace.Commands.
func (s *Shell) Add(list form.Item) { s.made(s.work.Add(list)) }

// made lets the user name a new item at once.
func (s *Shell) made(item form.Item, making *workspace.Pending) {
	making.Then(func(err error) {
		s.dialogs.Fail("Cannot add it", err)
		if err == nil {
			s.inspector.Focus(item)
		}
	})
}

// failing returns a function that reports an error, if there is one.
func (s *Shell) failing(title string) func(error) {
	return func(err error) { s.dialogs.Fail(title, err) }
}

// Menu implements workspace.Commands.
func (s *Shell) Menu(item form.Item, at fyne.Position) {
	places := s.work.File().Offered(item)
	kind := form.KindIn(item)
	if kind != nil && kind.Grouped {
		places = []form.Item{item}
	}
	list := s.additionsTo(places)
	if len(item) == 2 && item.Scenario() != "" {
		list = append(list, &action.Action{Name: "Run This Scenario", Run: func() { s.views.SetScenario(item.Scenario()) }})
	}
	onItem := slices.DeleteFunc(s.itemActions(func() form.Item { return item }), func(a *action.Action) bool { return !a.Available() })
	if !slices.Equal(item, s.work.Item()) { // the shortcuts act on the selection
		for _, a := range onItem {
			a.Shortcut = nil
		}
	} else if form.KindOf(item) != nil {
		onItem = append(onItem, nil, s.actions.cut, s.actions.copy, s.actions.paste)
	}
	if len(list) > 0 && len(onItem) > 0 {
		list = append(list, nil)
	}
	widget.ShowPopUpMenuAtPosition(fyne.NewMenu("", action.MenuItems(append(list, onItem...)...)...), s.Window.Canvas(), at)
}

// mostUses is how many uses the question before a deletion names.
const mostUses = 8

func (s *Shell) remove(items []form.Item) {
	remove := func() { s.work.Delete(items...).Then(s.failing("Cannot delete it")) }
	uses := s.work.Uses(items...)
	if len(uses) == 0 {
		remove()
		return
	}
	name := s.nameOf(items)
	lines := []string{fmt.Sprintf("Without %s, %s would have errors:", name, figure.Count(len(uses), "place"))}
	for _, use := range uses[:min(len(uses), mostUses)] {
		lines = append(lines, "• "+use.String())
	}
	if len(uses) > mostUses {
		lines = append(lines, fmt.Sprintf("and %d more", len(uses)-mostUses))
	}
	s.dialogs.Ask("Delete "+name+"?", strings.Join(lines, "\n"),
		dialogs.Answer{Name: "Show Uses", Then: func() { s.findUses(items...) }},
		dialogs.Answer{Name: "Delete Anyway", Then: remove}, dialogs.Answer{Name: "Cancel"})
}

func (s *Shell) nameOf(items []form.Item) string {
	if len(items) > 1 {
		return s.work.File().Count(items)
	}
	return s.work.File().Name(items[0])
}

func (s *Shell) findUses(items ...form.Item) {
	name := s.nameOf(items)
	var found []dialogs.Option
	for _, use := range s.work.Uses(items...) {
		found = append(found, dialogs.Option{Name: use.String(), Detail: strings.TrimSpace(use.Text), Run: func() { s.reveal(use.Place, use.Line) }})
	}
	if len(found) == 0 {
		s.dialogs.Ask("Uses of "+name, "Nothing else in the design names it.", dialogs.Answer{Name: "OK"})
		return
	}
	s.dialogs.Pick("Uses of "+name, "Type to narrow the list", found)
}

// reveal shows a place in the outline, the inspector and the source.
func (s *Shell) reveal(place form.Item, line int) {
	s.work.Select(s.work.File().Declared(place))
	if len(place) > len(s.work.Item()) {
		s.inspector.Focus(place)
	}
	s.source.GoTo(line)
}
