package shell

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/repwright/repwright/internal/text/figure"
	"github.com/repwright/repwright/ui/internal/chart"
	"github.com/repwright/repwright/ui/internal/dialogs"
	"github.com/repwright/repwright/ui/internal/look"
	"github.com/repwright/repwright/ui/internal/parts"
	"github.com/repwright/repwright/ui/internal/workspace"
)

// problemList is the Problems tab.
type problemList struct {
	content fyne.CanvasObject
	table   *chart.List
}

func newProblemList(s *Shell) *problemList {
	table := chart.NewList(
		chart.Column{Title: "Line", Width: 44}, chart.Column{Title: "Kind", Width: 62, Words: true},
		chart.Column{Title: "In", Share: 1, Words: true}, chart.Column{Title: "Problem", Share: 4, Words: true})
	empty, whole := parts.NewMuted("The design has no problems."), parts.NewParagraph("", "")
	empty.Align = fyne.TextAlignCenter
	l := &problemList{parts.Frame(nil, container.NewStack(table.Surface, empty), whole), table}
	table.OnTapped = func(click chart.Click) {
		p := s.work.Problems()[click.Row]
		table.Choose(click.Row)
		whole.Set(p.Message, parts.SeverityColor(p.IsError()))
		l.content.Refresh()
		s.goToProblem(p)
	}
	s.work.Listen(workspace.Opened|workspace.Checked, func() {
		file, problems := s.work.File(), s.work.Problems()
		table.Set(len(problems), func(row int) []chart.Cell {
			p := problems[row]
			return []chart.Cell{
				{Text: strconv.Itoa(p.Line), Color: look.Color(look.Muted)},
				{Text: p.Severity.String(), Color: look.Color(parts.SeverityColor(p.IsError()))},
				{Text: file.Title(file.Declared(p.Place))}, {Text: p.Message},
			}
		}, -1)
		whole.Set("", "")
		parts.SetVisible(empty, len(problems) == 0)
		s.tabs.SetName(slices.Index(s.tabNames, problemsTab), strings.TrimSuffix(fmt.Sprintf("%s (%d)", problemsTab, len(problems)), " (0)"))
	})
	return l
}

// goToProblem shows a problem in its form, or in the source when no form can mend it.
func (s *Shell) goToProblem(p workspace.Problem) {
	s.reveal(p.Place, p.Line)
	if s.work.Source().Err() != nil || !s.inspector.Mends(p) {
		s.showTab(sourceTab)
		s.source.GoTo(p.Line)
	}
}

// statusBar is the window's last line: the problems or a passing message, then the views' figures.
type statusBar struct {
	content fyne.CanvasObject
	shell   *Shell
	icon    *widget.Icon
	text    *parts.Text
	tip     *parts.Tipped
	message string
	refusal bool // the message is shown even in place of errors
	said    int  // counts messages, so that each takes away only itself
}

// messageTime is how long a passing message stays.
const messageTime = 6 * time.Second

func newStatusBar(s *Shell) *statusBar {
	b := &statusBar{shell: s, icon: widget.NewIcon(nil), text: parts.NewText("")}
	b.text.Shrink = true
	b.tip = parts.NewTipped(container.NewBorder(nil, nil, parts.Inset(b.icon, 2, 3), nil, b.text), "")
	b.tip.OnTapped = func() { s.showTab(problemsTab) }
	b.content = parts.Strip(container.New(parts.Shares{2, 3}, b.tip, s.views.Status()))
	s.work.Listen(workspace.Opened|workspace.Checked, b.update)
	return b
}

// say shows a message for a while, unless there are errors to show.
func (b *statusBar) say(message string) {
	b.said++
	said := b.said
	b.message, b.refusal = message, false
	b.update()
	time.AfterFunc(messageTime, func() {
		b.shell.Do(func() {
			if said == b.said {
				b.message = ""
				b.update()
			}
		})
	})
}

// refuse says why something that the user typed was not taken. It ignores nil.
func (b *statusBar) refuse(err error) {
	if err != nil {
		b.say(dialogs.Sentence(err))
		b.refusal = true
		b.update()
	}
}

func (b *statusBar) update() {
	work := b.shell.work
	var errs []workspace.Problem
	for _, p := range work.Problems() {
		if p.IsError() {
			errs = append(errs, p)
		}
	}
	icon, text, color := theme.NewSuccessThemedResource(theme.ConfirmIcon()), "No problems", look.Muted
	switch unprotected := work.Document().RecoveryErr(); {
	case len(errs) > 0:
		text = figure.Count(len(errs), "error") + ". "
		if work.Failed() && work.Schema() != nil {
			text += "The last good design is running. "
		}
		icon, color = theme.NewColoredResource(theme.ErrorIcon(), theme.ColorNameError), theme.ColorNameError
		text += fmt.Sprintf("Line %d: %s", errs[0].Line, errs[0].Message)
	case unprotected != nil:
		icon, text, color = theme.NewWarningThemedResource(theme.WarningIcon()), unprotected.Error(), theme.ColorNameWarning
	case len(work.Problems()) > 0:
		icon, color = theme.NewWarningThemedResource(theme.WarningIcon()), theme.ColorNameWarning
		text = figure.Count(len(work.Problems()), "warning") + ": " + work.Problems()[0].Message
	}
	if b.message != "" && b.refusal {
		text, color = b.message, theme.ColorNameError
	} else if b.message != "" && len(errs) == 0 {
		text, color = b.message, ""
	}
	b.icon.SetResource(icon)
	b.text.Set(text, color)
	b.tip.Tip = text
}
